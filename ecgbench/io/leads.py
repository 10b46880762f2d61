"""A recording's leads: what a header says of them, their samples, and choosing one by name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ecgbench.errors import InputError
from ecgbench.types import Floats

# Millivolts in one of each unit, by its symbol in lower case. The micro sign and mu both occur.
MILLIVOLTS = {"mv": 1.0, "uv": 1e-3, "µv": 1e-3, "μv": 1e-3, "v": 1e3}
# "ECG" or "EKG", or a limb, augmented, chest or monitoring lead as a word of its own.
ECG_LEAD = r"e[ck]g|(?<![a-z])((ml)?i{1,3}|av[rlf]|(v|cm|mcl?)\d)(?![a-z\d])"


class Signal(NamedTuple):
    """Evenly spaced samples of one lead.

    Attributes
    ----------
    values : ndarray of shape (samples,)
        In mV, with NaN for gaps.
    fs : float
        The sampling rate in Hz.
    """

    values: Floats
    fs: float


class Lead(NamedTuple):
    """What a recording's header says of one lead.

    Attributes
    ----------
    name : str
        Such as "II".
    fs : float or None
        The sampling rate in Hz. None where only the samples tell, as with a time column.
    unit : str or None
        The unit of the stored values, such as "uV". None, where none is stated, is read as mV.
    length : int or None
        In samples. None where only the samples tell.
    label : str
        The name as the file spells it, such as "Lead II (uV)".
    description : str
        What a report may call it, such as "column 3 (II)".
    """

    name: str
    fs: float | None
    unit: str | None
    length: int | None
    label: str
    description: str


def voltage_unit(symbol: str | None) -> str | None:
    """A unit of voltage as it is usually written, such as "mV" for "MV"; None for any other."""
    if symbol and symbol.lower() in MILLIVOLTS:
        return f"{symbol.lower()[:-1]}V"
    return None


def choose_lead(leads: Sequence[Lead], wanted: Sequence[str | int], where: str) -> int:
    """The position of the first wanted lead that exists.

    Parameters
    ----------
    leads : sequence of Lead
    wanted : sequence of str or int
        Labels, names in any case, or positions from 0. "ECG" is any lead that is named like one.
    where : str
        What the error calls the recording, if it has none of them.
    """
    labels = [lead.label for lead in leads]
    names = [lead.name.strip().lower() for lead in leads]
    for choice in wanted:
        if isinstance(choice, str) and choice in labels:
            return labels.index(choice)
        word = str(choice).lower()
        if word in names:
            return names.index(word)
        if word == "ecg" and (found := [name for name in names if re.search(ECG_LEAD, name)]):
            return names.index(found[0])
        if re.fullmatch(r"\d+", word) and int(word) < len(leads):
            return int(word)
    known = ", ".join(lead.name for lead in leads)
    raise InputError(f"{where} has no lead {wanted[0]}; its leads are {known}")
