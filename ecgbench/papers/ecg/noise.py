"""Recorded noise from the MIT-BIH Noise Stress Test Database, added at a chosen SNR."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal

import numpy as np
from scipy.signal import resample_poly

from ecgbench.datasets.fetching import SIGNALS, fetch_records
from ecgbench.datasets.records import Record, open_record
from ecgbench.types import Floats

Noise = Literal["bw", "ma", "em", "mixed"]
Source = Literal["nstdb", "synthetic"]


def noise_records(source: Source) -> list[Record]:
    names = "bw", "ma", "em"
    fetch_records(source, names, SIGNALS)
    return [open_record(source, name) for name in names]


@lru_cache(maxsize=6)
def _noise(record: Record, fs: float) -> Floats:
    """The second half of a noise record. Our models were trained on the first."""
    ratio = Fraction(fs / record.fs).limit_denominator(1000)
    return resample_poly(
        record.read(record.length / record.fs / 2).values, *ratio.as_integer_ratio(), padtype="edge"
    )


def with_noise(
    clean: Floats,
    fs: float,
    sources: list[Record],
    kind: str,
    snr_db: float,
    rng: np.random.Generator,
) -> Floats:
    """The signal with a random stretch of noise. "mixed" is the three kinds at equal power."""
    noise = np.zeros(len(clean))
    for source in [source for source in sources if kind in (source.name, "mixed")]:
        recorded = _noise(source, fs)
        there_and_back = np.r_[recorded, recorded[::-1]]  # repeats with no jump
        piece = there_and_back.take(
            rng.integers(len(recorded)) + np.arange(len(clean)), mode="wrap"
        )
        noise += (piece - piece.mean()) / piece.std()
    return clean + noise * clean.std() / noise.std() * 10 ** (-snr_db / 20)
