"""Made-up twelve-lead ECGs with textbook signs, for the demo. They are no evidence."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from ecgbench.datasets.resting import ECG_TABLE
from ecgbench.datasets.synthetic import gaussian
from ecgbench.types import Floats

FS = 100  # Hz, as in PTB-XL
COLUMNS = ["I", "II", "III", "aVR", "aVL", "aVF", *(f"V{n}" for n in range(1, 7))]
# The centre after the R peak (s) and the width (s) of P, Q, R, S and T, then their heights (mV)
# in I, II and V1 to V6.
NORMAL = np.array(
    [
        (-0.15, 0.022, 0.08, 0.13, 0.04, 0.06, 0.06, 0.06, 0.06, 0.05),
        (-0.022, 0.008, -0.05, -0.06, 0.2, 0.35, 0.15, 0, -0.08, -0.08),
        (0, 0.011, 0.7, 1, -0.2, 0.2, 0.8, 1.4, 1.3, 1),
        (0.022, 0.01, -0.1, -0.15, -0.8, -1.2, -0.8, -0.45, -0.25, -0.1),
        (0.25, 0.05, 0.23, 0.3, 0.03, 0.5, 0.5, 0.45, 0.35, 0.26),
    ]
)
LEFT_BLOCK = np.array(
    [
        NORMAL[0],
        (-0.03, 0.016, 0.3, 0.2, -0.7, -1, -0.7, -0.2, 0.4, 0.5),
        (0, 0.02, 0.5, 0.3, -1.3, -2, -1.8, -0.9, 0.5, 0.7),
        (0.045, 0.02, 0.6, 0.2, -0.7, -1.1, -1, -0.5, 0.6, 0.8),
        (0.27, 0.06, -0.2, -0.05, 0.5, 0.8, 0.7, 0.3, -0.2, -0.3),
    ]
)
RATES = {"SBRAD": 43, "STACH": 122, "AFIB": 95}  # a minute
CASES = (
    ("NORM", "SR"),
    ("NORM", "SBRAD"),
    ("NORM", "STACH"),
    ("AFIB", "ISC_"),
    ("1AVB", "SR"),
    ("CLBBB", "SR"),
    ("ASMI", "SR"),
    ("LVH", "ISC_", "SR"),
)
PEOPLE = 24  # in the test fold, and again in the training folds


def _waves(codes: Collection[str], interval: float) -> Floats:
    """Return the rows of `NORMAL`, as these statements and an RR interval in s change them."""
    waves = (LEFT_BLOCK if "CLBBB" in codes else NORMAL).copy()
    p, qrs, t = waves[0], waves[1:4], waves[4]
    t[0] *= np.sqrt(interval / 0.85)
    if "1AVB" in codes:
        p[0] -= 0.13
    if "AFIB" in codes:
        p[2:] = 0
    if "ASMI" in codes:  # no R in V1 to V3
        qrs[:, 4:7], t[4:7] = [[-0.4], [-1], [-0.5]], -0.1
    if "LVH" in codes:
        qrs[:, 2:] *= 2.2
    if "ISC_" in codes:
        t[[2, 3, 7, 8, 9]] *= -0.8
    return waves


def resting_ecg(
    codes: Collection[str] = (), person: int = 0, seconds: float = 10, fs: float = FS
) -> Floats:
    """Return (samples, 12) in mV, with the signs of any of the codes in `CASES`.

    `person` is the seed, which decides the rate and the waves' heights.
    """
    rng, time = np.random.default_rng(person), np.arange(round(seconds * fs)) / fs
    rate = next((RATES[code] for code in codes if code in RATES), 70) * rng.uniform(0.95, 1.05)
    waves, spread = _waves(codes, 60 / rate), 0.25 if "AFIB" in codes else 0.01
    heights = waves[:, 2:] * rng.uniform(0.85, 1.15, (len(waves), 1))
    peaks = np.cumsum(60 / rate * rng.lognormal(0, spread, round(seconds * 3))) - 0.2
    x = sum(gaussian(time[:, None] - peak, *waves.T[:2]) for peak in peaks) @ heights
    if "AFIB" in codes:
        x += 0.03 * np.sin(40 * time + 3 * np.sin(5 * time))[:, None]
    x += 0.005 * rng.standard_normal(x.shape)
    i, ii = x.T[:2]
    return np.column_stack([i, ii, ii - i, -(i + ii) / 2, i - ii / 2, ii - i / 2, x[:, 2:]])


def write_dataset(folder: Path) -> None:
    """Write a CSV file for each person, and a table of labels with PTB-XL's columns."""
    rows = []
    for person in range(2 * PEOPLE):
        codes, name = CASES[person % len(CASES)], f"resting{person + 1}"
        table = pd.DataFrame(resting_ecg(codes, person), columns=COLUMNS)
        table.insert(0, "time", table.index / FS)
        table.to_csv(folder / f"{name}.csv", index=False, float_format="%.3f", lineterminator="\n")
        rows.append((name, person + 1, 10 if person < PEOPLE else 1, dict.fromkeys(codes, 100)))
    labels = pd.DataFrame(rows, columns=["filename_lr", "patient_id", "strat_fold", "scp_codes"])
    labels.to_csv(folder / ECG_TABLE, index=False, lineterminator="\n")
