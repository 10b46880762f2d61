"""What a twelve-lead diagnosis is compared with. `python -m training.twelve_lead` fits `linear`."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

from ecgbench.ecg.networks.unet import WEIGHTS
from ecgbench.ecg.twelve_lead.codes import CODES
from ecgbench.ecg.twelve_lead.measurements import GLOBAL, measure
from ecgbench.types import Floats

MAX_SPREADS = 5  # standard deviations; a measurement beyond counts as that far


def commonest(signal: Floats, fs: float) -> dict[str, float]:
    """Give each code its commoner answer in PTB-XL: only sinus rhythm is in most of its ECGs."""
    return dict.fromkeys(CODES, 0.0) | {"SR": 1.0}


def terms(measured: Floats, centres: Floats, spreads: Floats) -> Floats:
    """Return the regression's inputs, for `measure`'s values along the last axis.

    Each has a slope on either side of its centre, as both too much and too little can be a sign.
    An absent interval, such as the PR in fibrillation, has a term of its own.
    """
    z = np.nan_to_num((measured - centres) / spreads).clip(-MAX_SPREADS, MAX_SPREADS)
    return np.concatenate([z, np.abs(z), np.isnan(measured[..., : len(GLOBAL)])], axis=-1)


@cache
def _fitted() -> list[Floats]:
    with np.load(WEIGHTS / "twelve_lead_linear.npz", allow_pickle=False) as file:
        return [file[key].astype(float) for key in ("centres", "spreads", "slopes", "offsets")]


def linear(signal: Floats, fs: float) -> pd.Series:
    """Apply a logistic regression for each code to the axis, intervals and amplitudes."""
    centres, spreads, slopes, offsets = _fitted()
    inputs = terms(measure(signal, fs).to_numpy(), centres, spreads)
    return pd.Series(expit(slopes @ inputs + offsets), CODES)
