"""The twelve standard leads: their order, their names in files, and how they are related."""

import numpy as np
from numpy.typing import ArrayLike

from ecgbench.errors import InputError
from ecgbench.types import Floats

LEADS = ("I", "II", "III", "aVR", "aVL", "aVF", "V1", "V2", "V3", "V4", "V5", "V6")
INDEPENDENT = [0, 1, 6, 7, 8, 9, 10, 11]
# Each limb lead as a sum of I and II, by Einthoven and Goldberger.
LIMB_WEIGHTS = np.array([[1, 0], [0, 1], [-1, 1], [-0.5, -0.5], [1, -0.5], [-0.5, 1]])


def check_twelve(signal: ArrayLike) -> Floats:
    """Return floats of shape (samples, 12), with NaN for masked values."""
    try:
        x = np.ma.filled(np.ma.asarray(signal, float), np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"signal must hold real numbers: {error}") from None
    if x.ndim != 2 or x.shape[1] != len(LEADS):
        hint = "; transpose it" * (x.ndim == 2 and len(x) == len(LEADS))
        raise InputError(f"signal must be of shape (samples, 12), not {x.shape}{hint}")
    return x
