"""What can be read of a chunk: its beats, and the state of each second."""

from typing import NamedTuple

import numpy as np

from ecgbench.ecg.detection.methods import detect_beats
from ecgbench.ecg.detection.second_lead import LeadBeats, join
from ecgbench.ecg.networks.states import VT
from ecgbench.ecg.quality.assessment import Assessment, combine, decide, examine
from ecgbench.ecg.rhythm.series import FAST_BPM
from ecgbench.ecg.signal.checks import Choice
from ecgbench.ecg.signal.preprocessing import interpolate_gaps, runs
from ecgbench.types import Floats, Ints

MUCH_CLEARER = 0.4  # the second lead's mean advantage in clarity, from which it takes over
VT_CERTAIN, VT_POSSIBLE = 0.7, 0.05  # probabilities of ventricular tachycardia
MIN_VT_BPM = 120  # below it, the network takes bundle branch block for a tachycardia


class Reading(NamedTuple):
    """What can be read of a chunk."""

    lead: int  # the one in which waves are measured
    peaks: Ints
    assessment: Assessment
    tachycardia: Floats  # the probability of ventricular tachycardia in each second
    gaps: Ints  # the samples that this lead lacks, and that no clear other lead makes up for


def read_leads(leads: Floats, fs: float, detector: Choice) -> Reading:
    """Detect the beats of one or two leads, and judge each second from both."""
    each, offers = [], []
    for x in leads.T:
        peaks = np.unique(detect_beats(x, fs, detector))
        each.append(evidence := examine(*interpolate_gaps(x, fs), fs, peaks))
        offers.append(LeadBeats(peaks, np.flatnonzero(np.isnan(x)), evidence.clarity))
    if len(each) == 1:
        return Reading(0, peaks, decide(evidence), evidence.probabilities[VT], offers[0].gaps)
    both, advantage = combine(*each), offers[1].clarity - offers[0].clarity
    lead = int(advantage.sum() > MUCH_CLEARER * np.sum(~both.missing))
    peaks, gaps = join(offers[lead], offers[1 - lead], fs)
    return Reading(lead, peaks.clip(0, len(leads) - 1), decide(both), both.probabilities[VT], gaps)


def settle_runs(classes: np.ndarray, times: Floats, tachycardia: Floats) -> np.ndarray:
    """Return the classes with V in a ventricular tachycardia, and Q in a run that cannot be one."""
    probability = np.interp(times, np.arange(len(tachycardia)) + 0.5, tachycardia)
    is_rapid = np.diff(times, prepend=-np.inf) < 60 / MIN_VT_BPM
    classes = np.where((probability > VT_CERTAIN) & is_rapid, "V", classes)
    for first, stop in runs(classes == "V"):
        is_fast = (times[first:stop][2:] - times[first:stop][:-2] < 2 * 60 / FAST_BPM).any()
        if is_fast and probability[first:stop].max() < VT_POSSIBLE:
            classes[first:stop] = "Q"
    return classes
