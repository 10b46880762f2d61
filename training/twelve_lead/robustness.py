"""Score the packaged model on fold 9: its reports, and as other machines would have recorded it."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import signal as dsp

from ecgbench.datasets.fetching import folder_of
from ecgbench.datasets.resting import ECG_TABLE
from ecgbench.ecg import diagnose
from ecgbench.ecg.twelve_lead.codes import CODES, NORMAL
from ecgbench.ecg.twelve_lead.diagnosis import choose_reported
from ecgbench.ecg.twelve_lead.ensemble import packaged
from ecgbench.errors import InputError
from ecgbench.papers.ecg.evaluation.twelve_lead import GROUPS, judge
from ecgbench.types import Floats
from training.twelve_lead.cases import Cases, read_cases

RATE = 100  # Hz, of PTB-XL's records
RNG = np.random.default_rng(0)
FINDINGS = (NORMAL, "MI", "STTC", "HYP", "AFIB", "AFLT", "1AVB", "CRBBB", "CLBBB")
ACUTE = ("Stadium I", "Stadium I-II")  # an infarction's first stages


def _causal(x: Floats, cutoff: float, kind: str) -> Floats:
    return dsp.sosfilt(dsp.butter(2, cutoff, kind, fs=RATE, output="sos"), x - x[0], axis=0)


def _hum(x: Floats, fs: int, hertz: float, millivolts: float) -> Floats:
    """Resample to `fs`, and add a sine with its own phase in each lead."""
    x = dsp.resample_poly(x, fs, RATE, padtype="edge")
    cycles = hertz * np.arange(len(x))[:, None] / fs + RNG.random(x.shape[1])
    return x + millivolts * np.sin(2 * np.pi * cycles)


MACHINES: dict[str, Callable[[Floats], tuple[Floats, int]]] = {
    "As recorded": lambda x: (x, RATE),
    "250 Hz, with 0.2 mV of 50 or 60 Hz mains": lambda x: (
        _hum(x, 250, RNG.choice([50, 60]), 0.2),
        250,
    ),
    "A causal high-pass at 0.67 Hz": lambda x: (_causal(x, 0.67, "highpass"), RATE),
    "A causal low-pass at 25 Hz": lambda x: (_causal(x, 25, "lowpass"), RATE),
    "A gain 10% too high or too low": lambda x: (x * RNG.choice([0.9, 1.1]), RATE),
    "0.05 mV of noise, and 0.5 mV of wander": lambda x: (
        _hum(x, RATE, 0.3, 0.5) + RNG.normal(0, 0.05, x.shape),
        RATE,
    ),
    "The first 5 s": lambda x: (x[: 5 * RATE], RATE),
    "The first 2.5 s": lambda x: (x[: 5 * RATE // 2], RATE),
}


def _answer(signal: Floats, fs: int) -> dict[str, float]:
    try:
        return dict(zip(CODES, diagnose(signal, fs).tolist(), strict=True))
    except InputError:
        return {}


def count_reports(cases: Cases) -> pd.DataFrame:
    """Count how often each of `FINDINGS` is reported, and how often its cases are called normal."""
    each = (diagnose(x.T, RATE).to_numpy() for x in cases.signals)
    reported = pd.DataFrame([choose_reported(p, packaged().thresholds) for p in each], None, CODES)
    truth = pd.DataFrame(cases.labels, None, CODES)[[*FINDINGS]]
    table = pd.read_csv(folder_of("ptbxl", [ECG_TABLE]) / ECG_TABLE, index_col="filename_lr")
    stages = table["infarction_stadium1"][[record.name for record in cases.records]]
    truth["acute MI"] = truth["MI"] & stages.isin(ACUTE).to_numpy()
    said = reported.assign(**{"acute MI": reported["MI"]})[truth.columns]
    counts = {"cases": truth, "found": truth & said, "reports": said}
    counts["called normal"] = truth.mul(reported[NORMAL], axis=0)
    return pd.DataFrame({name: flags.sum() for name, flags in counts.items()})


def main() -> None:
    _, signals, labels = cases = read_cases("validation")
    print(count_reports(cases))
    codes = [np.compress(own, CODES).tolist() for own in labels]
    print("machine", *GROUPS, "accuracy", "largest calibration error", "refused", sep=" | ")
    for name, record in MACHINES.items():
        tables = judge([_answer(*record(x.T)) for x in signals], codes, range(len(codes)))
        samples, bins = tables["samples"], tables["calibration"]
        error = (bins["probability"] - bins["share"]).abs().max()
        figures = *samples[[*GROUPS, "right"]].mean(), error
        print(name, *(f"{v:.3f}" for v in figures), samples["refused"].sum(), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
