"""Label the beats of recordings that have only a statement, a rhythm note or an alarm.

Several leads together show which beats have the usual shape. That, the timing and the recording's
label narrow each beat's class down. The network then learns it from one lead.
"""

import numpy as np
from scipy import ndimage

from ecgbench.datasets.alarms import ALARM_TIME, Alarm
from ecgbench.ecg.beats.windows import centred, rms
from ecgbench.ecg.signal.preprocessing import running_percentile, windows
from ecgbench.types import Bools, Floats, Ints
from training.synthetic import FS, N, Q, S, V
from training.synthetic.rhythms import MAX_SINUS_BPM, N_OR_S, NOT_ECTOPIC, NOT_V, UNKNOWN

QRS = np.arange(-24, 28, 2)  # samples around a mark
SHIFTS = np.arange(-12, 13, 2)  # samples by which a mark may be off
USUAL, ODD = 0.9, 0.7  # correlations with the usual QRS; between them, a beat is neither
EARLY, ON_TIME = 0.85, 0.93  # of the sinus interval
FAST_RR = 0.6  # s
ALARM_SECONDS = 12  # before an alarm, in which its cause lies
STEADY_CHANGE = 0.08  # the most that a sinus rhythm's log interval changes within a few beats

# PTB-XL's statements.
IRREGULAR = {"AFIB", "AFLT"}
ATRIAL_ECTOPY = {"PAC", "SVARR", "BIGU", "TRIGU"}
VENTRICULAR_ECTOPY = {"PVC", "BIGU", "TRIGU"}
ATRIAL_TACHYCARDIA = {"SVTAC", "PSVT"}


def _intervals(beats: Ints) -> Floats:
    """Return the interval in s before each beat, with the median for the first."""
    rr = np.diff(beats) / FS
    return np.r_[np.median(rr), rr]


def _shapes(leads: Floats, beats: Ints) -> tuple[Bools, Bools]:
    """Tell which beats have the usual QRS in most leads, and which have another."""
    rr, likeness = _intervals(beats), []
    for lead in leads:
        waves = centred(windows(lead, beats[:, None] + SHIFTS, QRS))
        waves /= rms(waves)[..., None]
        usual = np.median(waves[rr >= np.median(rr), len(SHIFTS) // 2], axis=0)
        likeness.append((waves @ usual).max(axis=1) / (len(QRS) * rms(usual)))
    middle = np.median(likeness, axis=0)
    return middle > USUAL, middle < ODD


def _in_fast_run(chosen: Bools, rr: Floats) -> Bools:
    return ndimage.binary_opening(chosen & (rr < FAST_RR), np.ones(3))


def resting_labels(leads: Floats, beats: Ints, statements: frozenset[str]) -> Ints:
    """Label the beats of a resting ECG from its statements, which may leave ectopy out."""
    (usual, odd), rr = _shapes(leads, beats), _intervals(beats)
    if "PACE" in statements:  # any other statement describes the heart's own beats
        return np.where(usual & (len(statements) == 1), Q, UNKNOWN)
    follows_usual = usual & np.roll(usual, 1)
    share = rr / np.median(rr[follows_usual] if follows_usual.any() else rr)
    if statements & IRREGULAR:
        conducted = np.full(len(beats), N)
    elif statements & ATRIAL_TACHYCARDIA:
        conducted = np.where(rr < 60 / MAX_SINUS_BPM, S, N_OR_S)
    else:
        is_atrial = bool(statements & ATRIAL_ECTOPY) & follows_usual & (share < EARLY)
        is_sinus = (share > ON_TIME) & (rr > ON_TIME * np.roll(rr, -1))
        is_sinus |= (share > EARLY) & (not statements & ATRIAL_ECTOPY)
        conducted = np.select([is_atrial, is_sinus], [S, N], N_OR_S)
    is_ventricular = bool(statements & VENTRICULAR_ECTOPY) and "PAC" not in statements
    labels = np.select([usual, odd & is_ventricular], [conducted, V], UNKNOWN)
    if "PVC" not in statements:
        labels[_in_fast_run(~usual, rr)] = NOT_V
    labels[[0, -1]] = np.where(usual[[0, -1]], labels[[0, -1]], UNKNOWN)  # an end may cut them
    return labels


def noted_labels(leads: Floats, beats: Ints, notes: np.ndarray) -> Ints:
    """Label beats from vfdb's rhythm note at each. Its sinus rhythm holds many ectopic beats."""
    ventricular = np.isin(notes, ["VT", "VFL"])
    labels = np.where(ventricular & (_intervals(beats) < FAST_RR), V, UNKNOWN)
    for rhythm in set(notes) & {"N", "NSR", "BI", "NOD", "SVTA"}:
        own = np.flatnonzero(notes == rhythm)
        labels[own[_shapes(leads, beats[own])[0]]] = N_OR_S
    return labels


def alarm_labels(leads: Floats, beats: Ints, alarm: Alarm) -> Ints:
    """Label the beats before an alarm. Whether they are paced is not known."""
    (usual, odd), rr = _shapes(leads, beats), _intervals(beats)
    is_recent = beats > (ALARM_TIME - ALARM_SECONDS) * FS
    if alarm.is_true and alarm.kind in ("vt", "vf"):
        is_run = is_recent & _in_fast_run(odd, rr)
        return np.select([is_run, usual & (rr > FAST_RR)], [V, NOT_V], UNKNOWN)
    # A steady rhythm is sinus, whatever movement does to the shape of its beats.
    local = running_percentile(rr, 50, 15)
    is_steady = np.abs(np.log(local[5:] / local[:-5])).max() < STEADY_CHANGE
    on_time = ndimage.binary_erosion(np.abs(rr / local - 1) < 1 - ON_TIME, np.ones(3))
    is_sinus = is_steady & on_time & (local > 60 / MAX_SINUS_BPM)
    is_artefact = is_recent & ndimage.binary_opening(~usual, np.ones(3)) & (not alarm.is_true)
    return np.select([is_sinus, usual | is_artefact], [NOT_ECTOPIC, NOT_V], UNKNOWN)
