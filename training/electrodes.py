"""Fit the check of the limb electrodes: a softmax over their six placements, on PTB-XL.

`python -m benchmarks.twelve_lead` scores the packaged check.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from ecgbench.datasets.records import open_record
from ecgbench.datasets.resting import RestingEcg, resting_ecgs
from ecgbench.ecg.networks.unet import WEIGHTS
from ecgbench.ecg.twelve_lead.electrodes import features
from ecgbench.ecg.twelve_lead.measurements import median_beat
from ecgbench.types import Floats

RATE = 100  # Hz
EVERY = 6  # of the usual ECGs one is taken in so many, which is plenty for 72 weights
UNUSUAL = {"PACE", "CRBBB", "LPFB", "RVH", "AFLT", "ALMI", "LMI"}  # these can look like a swap


def read(ecg: RestingEcg) -> Floats:
    first = open_record("ptbxl", ecg.name)
    return np.column_stack([lead.read().values for lead in first.every_lead()])


def fit(x: Floats) -> Floats:
    """Return the ridge weights that favour the first placement of (ECGs, placements, features)."""

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = x @ weights
        expected = np.einsum("np,npf->f", softmax(scores, axis=1), x)
        value = np.sum(logsumexp(scores, axis=1) - scores[:, 0]) + weights @ weights / 2
        return value, expected - x[:, 0].sum(axis=0) + weights

    return minimize(loss, np.zeros(x.shape[2]), jac=True, method="L-BFGS-B").x


def main() -> None:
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
