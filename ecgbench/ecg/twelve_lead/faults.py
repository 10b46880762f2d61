"""What is wrong with a twelve-lead ECG's recording, so that it must not be diagnosed."""

from itertools import combinations

import numpy as np

from ecgbench.ecg.signal.gaps import mark_long_gaps
from ecgbench.ecg.signal.preprocessing import runs
from ecgbench.ecg.twelve_lead.electrodes import misplacement
from ecgbench.ecg.twelve_lead.leads import INDEPENDENT, LEADS, LIMB_WEIGHTS
from ecgbench.ecg.twelve_lead.measurements import BEFORE, QRS, MedianBeat
from ecgbench.types import Bools, Floats

MAX_GAP_SHARE = 0.2
MIN_HEIGHT = 0.03  # mV of a lead's QRS; the least in 6,000 of PTB-XL's ECGs is 0.048
TALLEST = (0.3, 15.0)  # mV of the tallest lead's QRS, which runs from 0.67 to 9.4 in those
MIN_HEIGHT_TO_NOISE = 4  # noise alone gives about 3
MAX_COPY_ERROR = 0.005  # of a lead's spread
MAX_LIMB_ERROR = 0.25  # of the tallest limb lead, by which one may differ from what I and II give
EDGE_SECONDS, MIN_EDGE = 0.01, 0.04  # s and mV; a clipped wave drops so far on both sides
MIN_CLIPPED_SECONDS = 0.04  # in all

Faults = dict[str, list[str]]  # the leads that have each kind; none if it concerns them all


def _is_clipped(lead: Floats, fs: float) -> bool:
    """Tell whether a lead rests on its highest or lowest value, between steep edges."""
    edge, held = max(round(EDGE_SECONDS * fs), 1), 0
    for limit in (np.nanmin(lead), np.nanmax(lead)):
        first, stop = runs(lead == limit).T
        drops = np.abs(lead.take([first - edge, stop - 1 + edge], mode="clip") - limit)
        is_flat_top = (stop - first > edge) & (drops.min(axis=0) > MIN_EDGE)
        held += (stop - first)[is_flat_top].sum()
    return held >= MIN_CLIPPED_SECONDS * fs


def _copies(signal: Floats, among: Bools) -> Bools:
    """Flag each lead that another repeats."""
    found = np.zeros(len(LEADS), bool)
    x = signal[:, among][np.isfinite(signal[:, among]).all(axis=1)].T
    for (i, a), (j, b) in combinations(zip(np.flatnonzero(among), x, strict=True), 2):
        found[[i, j]] |= len(a) > 0 and np.std(a - b) <= MAX_COPY_ERROR * np.std(a)
    return found


def _lead_faults(signal: Floats, fs: float, beat: MedianBeat | None) -> Faults:
    """Give each lead the first fault that it has."""
    missing = np.isnan(signal).mean(axis=0) > MAX_GAP_SHARE
    marked = np.array([mark_long_gaps(lead, fs) for lead in signal.T])
    flat, noisy = np.isnan(marked).mean(axis=1) > MAX_GAP_SHARE, np.zeros(len(LEADS), bool)
    if beat is not None:
        heights = np.ptp(beat.mv[:, BEFORE + QRS], axis=1)
        flat[INDEPENDENT] |= heights[INDEPENDENT] < MIN_HEIGHT
        noisy[INDEPENDENT] = (heights < MIN_HEIGHT_TO_NOISE * beat.noise)[INDEPENDENT]
    is_live = ~missing & ~flat
    clipped = [live and _is_clipped(lead, fs) for live, lead in zip(is_live, signal.T, strict=True)]
    flags = {"missing": missing, "flat": flat, "clipped": clipped, "noisy": noisy}
    if is_live[:6].all():  # a flat limb lead makes two others equal
        flags["duplicated"] = _copies(signal, is_live)
    first = [next((kind for kind in flags if flags[kind][i]), None) for i in range(len(LEADS))]
    found = {kind: [LEADS[i] for i, own in enumerate(first) if own == kind] for kind in flags}
    return {kind: leads for kind, leads in found.items() if leads}


def find_faults(signal: Floats, fs: float, beat: MedianBeat | None) -> Faults:
    """Check about 10 s of (samples, 12) in mV, given their `median_beat`.

    Returns
    -------
    dict of str to list of str
        The leads that are "missing", "flat", "clipped", "noisy" or "duplicated". If there are none
        such, at most one of "no beats", "scale", "unrelated" (the limb leads break Einthoven's
        law) and the `SWAPS`, with no leads.
    """
    if faults := _lead_faults(signal, fs, beat):
        return faults
    if beat is None:
        return {"no beats": []}
    qrs = beat.mv[:, BEFORE + QRS]
    heights, errors = np.ptp(qrs, axis=1), np.ptp(qrs[:6] - LIMB_WEIGHTS @ qrs[:2], axis=1)
    if not TALLEST[0] < heights.max() < TALLEST[1]:
        return {"scale": []}
    if errors.max() > MAX_LIMB_ERROR * heights[:6].max():
        return {"unrelated": []}
    return {swap: []} if (swap := misplacement(beat)) else {}
