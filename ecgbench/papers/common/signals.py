"""Clean references, and how near a denoised signal comes to one."""

import numpy as np

from ecgbench.datasets.records import Record
from ecgbench.ecg.preprocessing import band_pass, interpolate_gaps
from ecgbench.errors import InputError
from ecgbench.types import Floats


def reference(signal: Floats, record: Record, band: tuple[float, float]) -> Floats:
    """The signal band-passed, to stand for a clean one."""
    values, _ = interpolate_gaps(signal, record.fs)
    if not np.ptp(values):
        raise InputError(f"record {record.title} is flat, so it has no SNR; leave it out")
    return band_pass(values, record.fs, *band)


def snr_db(clean: Floats, estimate: Floats) -> float:
    return float(10 * np.log10(np.sum(clean**2) / (np.sum((estimate - clean) ** 2) + 1e-30)))
