"""Which of a file's channels are the twelve standard leads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ecgbench.datasets.records import Record
from ecgbench.ecg.twelve_lead.leads import CHEST, LEADS

INVERTED_AVR = "-aVR"  # stands between I and II in Cabrera's order
MIN_LEADS, MIN_CHEST_LEADS = 6, 3  # with fewer, a recording was not meant to have twelve
USUAL_COUNTS = (12, 15)  # of channels; the last three of 15 are X, Y and Z
SPELLINGS = {
    **{name.lower(): name for name in LEADS},
    **{f"{prefix}{name.lower()}": name for name in LEADS[:3] for prefix in ("d", "ml")},
    **dict.fromkeys(["-avr", "avr-", "avrneg", "negavr", "minusavr"], INVERTED_AVR),
}
# These name the electrodes of an EEG too.
NUMBERED = {
    **{f"{prefix}{n}": name for n, name in enumerate(LEADS[:3], 1) for prefix in "dl"},
    **{f"c{n}": name for n, name in enumerate(CHEST, 1)},
}
_EEG = r"cz|c7|d4|l4"
_FILLER = (
    r"^\w+\.(?=\S)|\(.*?\)|\[.*?\]|-\s*(ref|wct)$"
    r"|mdc|e[ck]g|lead|channel|ableitung|d[ée]riva[tc]i[oó]n|einthoven|goldberger|wilson"
)


class StandardLeads(NamedTuple):
    """The standard leads of a recording that was meant to have twelve."""

    together: dict[str, Record]  # by name; these share a rate and a start
    apart: list[str]  # the others
    is_unnamed: bool  # the standard order was assumed


def _folded(label: str) -> str:
    """Reduce a label such as "ECG Lead V-1 (uV)" to "v1". A leading or last minus stays."""
    text = label.lower().replace("−", "-").replace("–", "-")
    text = re.sub(r"(e[ck]g|lead)(-|\s+-\s+)", "", text)
    text = re.sub(r"^(?:e[ck]g|lead)\s*[(\[](.*?)[)\]]", r"\1", text)  # as in "ECG (V1)"
    return re.sub(r"(?<=\w)-(?=\w)|[\s_.:]", "", re.sub(_FILLER, "", text))


def standard_names(labels: Sequence[str]) -> list[str | None]:
    """Return each channel's standard name, or None for a channel that is no standard lead."""
    keys = [_folded(label) for label in labels]
    is_eeg = any(re.fullmatch(_EEG, key) for key in keys)
    return [(SPELLINGS if is_eeg else SPELLINGS | NUMBERED).get(key) for key in keys]


def _is_unnamed(labels: Sequence[str]) -> bool:
    """Tell whether there are as many channels as usual, with only numbers to tell them apart."""
    return len(labels) in USUAL_COUNTS and len({re.sub(r"\d+", "", own) for own in labels}) == 1


def standard_leads(first: Record) -> StandardLeads | None:
    """Find the standard leads of the recording that `first` is a lead of."""
    channels = first.every_lead()
    labels = [own.lead.name for own in channels]
    is_unnamed = _is_unnamed(labels)
    names = LEADS if is_unnamed else standard_names(labels)
    named = {own: name for name, own in zip(names, channels, strict=False) if name}
    found = set(named.values())
    if len(found) < MIN_LEADS or len(found & set(CHEST)) < MIN_CHEST_LEADS:
        return None
    # A file may hold a lead twice, as in a second series or a median beat.
    groups: dict[tuple[object, ...], dict[str, Record]] = defaultdict(dict)
    for own in sorted(named, key=lambda own: -(own.lead.length or 0)):
        groups[own.lead.fs, own.lead.origin].setdefault(named[own], own)
    best = max(
        groups, key=lambda key: (len(groups[key]), key == (first.lead.fs, first.lead.origin))
    )
    apart = [name for name in LEADS if name in found - set(groups[best])]
    return StandardLeads(groups[best], apart, is_unnamed)
