"""The twelve standard leads: their order, and how they are related."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ecgbench.errors import InputError
from ecgbench.types import Floats

LEADS = ("I", "II", "III", "aVR", "aVL", "aVF", "V1", "V2", "V3", "V4", "V5", "V6")
LIMB, CHEST = LEADS[:6], LEADS[6:]
INDEPENDENT = [0, 1, 6, 7, 8, 9, 10, 11]
# Each limb lead as a sum of I and II, by Einthoven and Goldberger.
LIMB_WEIGHTS = np.array([[1, 0], [0, 1], [-1, 1], [-0.5, -0.5], [1, -0.5], [-0.5, 1]])


def check_twelve(signal: ArrayLike) -> Floats:
    """Return floats of shape (samples, 12), with NaN for masked values."""
    if isinstance(signal, pd.DataFrame):
        columns = {str(name).lower(): name for name in signal}
        if all(name.lower() in columns for name in LEADS):
            signal = signal[[columns[name.lower()] for name in LEADS]]
    try:
        if np.iscomplexobj(signal):
            raise TypeError("they are complex")
        x: Floats = np.ma.filled(np.ma.asarray(signal, float), np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"signal must hold real numbers: {error}") from None
    if x.ndim != 2 or x.shape[1] != len(LEADS):
        hint = "; transpose it" * (x.ndim == 2 and len(x) == len(LEADS))
        raise InputError(f"signal must be of shape (samples, 12), not {x.shape}{hint}")
    return x


def complete(recorded: Mapping[str, Floats]) -> tuple[Floats, list[str]]:
    """Put leads in the standard order, and derive the absent limb leads from any two others.

    Returns
    -------
    signal : ndarray of shape (samples, 12)
        NaN in a lead that is absent and cannot be derived.
    derived : list of str
    """
    leads = {
        name: lead
        for name, lead in recorded.items()
        if name not in LIMB[2:] or not np.isnan(lead).all()
    }
    # Some devices keep columns for the four that they omit, and leave them blank or zero.
    if not any(np.nan_to_num(leads[name]).any() for name in LIMB[2:] if name in leads):
        leads = {name: lead for name, lead in leads.items() if name not in LIMB[2:]}
    pair = [i for i, name in enumerate(LIMB) if name in leads][:2]
    derived = [name for name in LIMB if name not in leads] if len(pair) == 2 else []
    if derived:
        weights = LIMB_WEIGHTS @ np.linalg.inv(LIMB_WEIGHTS[pair])
        leads = dict(zip(LIMB, weights @ [leads[LIMB[i]] for i in pair], strict=True)) | leads
    blank = np.full(len(next(iter(recorded.values()))), np.nan)
    return np.column_stack([leads.get(name, blank) for name in LEADS]), derived
