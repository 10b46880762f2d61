"""Fit the check of the limb electrodes: a softmax over their six placements, on PTB-XL.

With `--validate`, swap the arms in each ECG of fold 9, and count what the packaged check says.
"""

import sys

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from ecgbench.datasets.records import open_record
from ecgbench.datasets.resting import RestingEcg, resting_ecgs
from ecgbench.ecg.networks.unet import WEIGHTS
from ecgbench.ecg.twelve_lead.electrodes import features, misplacement
from ecgbench.ecg.twelve_lead.leads import LEADS
from ecgbench.ecg.twelve_lead.measurements import median_beat
from ecgbench.types import Floats

RATE = 100  # Hz
EVERY = 6  # of the usual ECGs one is taken in so many, which is plenty for 72 weights
UNUSUAL = {"PACE", "CRBBB", "LPFB", "RVH", "AFLT", "ALMI", "LMI"}  # these can look like a swap
GROUPS = {"AF": {"AFIB"}, "paced": {"PACE"}, "normal": {"NORM"}}


def read(ecg: RestingEcg) -> Floats:
    first = open_record("ptbxl", ecg.name)
    return np.column_stack([lead.read().values for lead in first.every_lead()])


def swap_arms(signal: Floats) -> Floats:
    """Turn I over, and exchange II with III and aVR with aVL."""
    return signal[:, [0, 2, 1, 4, 3, *range(5, len(LEADS))]] * np.r_[-1, np.ones(len(LEADS) - 1)]


def fit(x: Floats) -> Floats:
    """Return the ridge weights that favour the first placement of (ECGs, placements, features)."""

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = x @ weights
        expected = np.einsum("np,npf->f", softmax(scores, axis=1), x)
        value = np.sum(logsumexp(scores, axis=1) - scores[:, 0]) + weights @ weights / 2
        return value, expected - x[:, 0].sum(axis=0) + weights

    return minimize(loss, np.zeros(x.shape[2]), jac=True, method="L-BFGS-B").x


def validate() -> None:
    ecgs, rows = resting_ecgs("validation"), []
    for signal in map(read, ecgs):
        beats = median_beat(signal, RATE), median_beat(swap_arms(signal), RATE)
        rows.append([bool(beat and misplacement(beat)) for beat in beats])
    table = pd.DataFrame(rows, columns=["false alarms", "swaps found"])
    print("all", len(table), table.sum().to_dict())
    for name, codes in GROUPS.items():
        own = table[[bool(ecg.statements & codes) for ecg in ecgs]]
        print(name, len(own), own.sum().to_dict())


def main() -> None:
    if "--validate" in sys.argv:
        return validate()
    ecgs = [
        ecg
        for ecg in resting_ecgs("training")
        if int(ecg.name.removesuffix("_lr")[-5:]) % EVERY == 0 or ecg.statements & UNUSUAL
    ]
    beats = filter(None, (median_beat(read(ecg), RATE) for ecg in ecgs))
    weights = fit(np.array([features(beat) for beat in beats]))
    np.savez_compressed(WEIGHTS / "electrodes.npz", weights=weights.astype(np.float16))


if __name__ == "__main__":
    main()
