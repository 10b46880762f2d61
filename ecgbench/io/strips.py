"""Join the strips in which a file stores a lead, such as DICOM's groups and HL7's sequence sets."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ecgbench.io.leads import JOIN_GAP, MAX_JITTER, MAX_SAMPLES
from ecgbench.io.loaded import Channel
from ecgbench.io.recording import DamagedFileError

MAX_KEPT_GAP = 60  # s; strips further apart are separate tracings, which JOIN_GAP divides


class Strip(NamedTuple):
    """An unbroken stretch of one channel."""

    channel: Channel
    start: float = 0  # s
    timebase: int = 0  # starts can be compared only between strips with the same one


def _join(strips: list[Strip]) -> Channel:
    """Join the strips of one lead, which share a rate and a unit."""
    strips = sorted(strips, key=lambda s: (s.timebase, s.start, -len(s.channel.values)))
    first = strips[0]
    fs = first.channel.fs or 0
    parts, notes = [first.channel.values], []
    last = first
    for strip in strips[1:]:
        values, before = strip.channel.values, last.channel.values
        gap = strip.start - last.start - len(before) / fs
        if strip.timebase != last.timebase or gap > MAX_KEPT_GAP:
            gap = JOIN_GAP
            notes.append(
                f"The file holds separate tracings. They were joined with gaps of {JOIN_GAP} s,"
                " so times after the first one are not the recorder's."
            )
        elif gap < -MAX_JITTER:
            shared = round(-gap * fs)
            repeated, values = values[:shared], values[shared:]
            if not np.array_equal(repeated, before[-shared:][: len(repeated)], equal_nan=True):
                notes.append(
                    "The file holds strips of this lead that overlap in time and differ."
                    " Only the first of them, or the longest, was read there."
                )
            if not len(values):
                continue
        parts += [np.broadcast_to(np.nan, round(gap * fs) if gap > MAX_JITTER else 0), values]
        last = strip
    if sum(map(len, parts)) > MAX_SAMPLES:
        raise DamagedFileError(f"a lead may have {MAX_SAMPLES:,} samples at most, with its gaps")
    return first.channel._replace(
        values=np.concatenate(parts),
        origin=(first.timebase, first.start),
        notes=tuple(dict.fromkeys(notes)),
    )


def join_strips(sets: Iterable[Iterable[Strip]]) -> list[Channel]:
    """Make one channel of each lead's strips, with NaN between them.

    Each of `sets` holds strips that were recorded together. Two of those are two leads, even if
    they have the same label.
    """
    leads: dict[tuple[object, ...], list[Strip]] = defaultdict(list)
    for strips in sets:
        labels = []
        for strip in strips:
            label, fs, unit = strip.channel[:3]
            labels.append(label)
            leads[label, labels.count(label), fs, unit].append(strip)
    return [_join(strips) for strips in leads.values()]
