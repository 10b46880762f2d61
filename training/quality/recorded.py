"""Read the training records as labelled sources.

Only the beats of DS1 and svdb are annotated exactly. Elsewhere the detector's count, where they
repeat their shape and two leads agree on them. So train the detector first.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ecgbench.datasets import annotations
from ecgbench.datasets.alarms import ALARM_TIME, PULSE_LEADS, alarm_names, alarm_of
from ecgbench.datasets.annotations import beats_of
from ecgbench.datasets.records import Record, open_record
from ecgbench.datasets.resting import AV_BLOCK, resting_ecgs
from ecgbench.datasets.rhythms import cinc_labels, open_annotations
from ecgbench.ecg.detection.marks import CUTOFF, RATE, likeness, qrs_shapes
from ecgbench.ecg.detection.network import main_peaks, search
from ecgbench.ecg.networks.states import BLOCK, usual_beat
from ecgbench.ecg.signal.normalisation import block_amplitudes, resample
from ecgbench.ecg.signal.preprocessing import interpolate_gaps, runs
from ecgbench.types import Bools, Floats
from training.quality import alarm_spans
from training.quality.clips import STORED_CUTOFF, UNKNOWN_BEAT, Clip, Label, Pool, Source, marks_at
from training.synthetic.waves import detrend

# Seconds inside annotated episodes where shocks and compressions hide what the heart does.
OBSCURED = {"cu08": (485, 509), "cu10": (481, 509), "cu19": (438, 453), "cu20": (270, 509)}
# What vfdb's notes hold. Its "VT" is mostly polymorphic, and its asystole may be fine fibrillation.
NOTES = {
    "VT": Label.VF, "VFL": Label.VT_OR_VF, "VFIB": Label.VF, "ASYS": Label.UNKNOWN,
    "NOISE": Label.CLEAN_OR_NOISY, ("421", "VT"): Label.VT, ("428", "VT"): Label.VT_OR_VF,
    ("611", "VT"): Label.VT, ("418", "N"): Label.CLEAN_OR_VT, ("424", "VFL"): Label.VF,
    ("424", "NOISE"): Label.UNKNOWN, ("424", "NSR"): Label.UNKNOWN,
}  # fmt: skip
FAST = {"AFIB", "AFLT", "STACH", "SVTAC", "PSVT"}
WIDE = {"PACE", "CLBBB", "CRBBB", "IVCD", "WPW"}
ECTOPIC = {"PVC", "BIGU", "TRIGU"}
PLAIN_STEP = 5  # every so many of PTB-XL's other recordings are read
ALARM_SECONDS = 12  # before an alarm, in which its cause lies

Groups = Iterator[tuple[str, Source]]


class Lead(NamedTuple):
    """One lead at RATE, and what the detector finds in it."""

    x: Floats
    peaks: Floats
    clarity: Floats  # for each sample, the share of the beats nearby that repeat their shape
    missing: Bools


def _near(samples: Floats, length: int, seconds: float) -> Floats:
    """Count the given samples within so many seconds of each of `length`."""
    size = 2 * round(seconds * RATE) + 1
    counts = ndimage.uniform_filter1d(marks_at(samples, length) * 1.0, size)
    return np.rint(counts * size)


def read_lead(record: Record, stop: float | None = None) -> Lead:
    values, fs = record.read(0, stop)
    values, gaps = interpolate_gaps(values, fs)
    z = resample(values, fs, RATE, CUTOFF)
    peaks = main_peaks(search(z))
    repeated = peaks[likeness(qrs_shapes(z, peaks), 6) > 0.94]
    clarity = _near(repeated, len(z), 2) / np.maximum(_near(peaks, len(z), 2), 2)
    x = detrend(resample(values, fs, RATE, STORED_CUTOFF)) / np.median(usual_beat(z, peaks).heights)
    missing = marks_at(np.flatnonzero(False if gaps is None else gaps) * RATE / fs, len(z))
    return Lead(x.astype(np.float32), peaks, clarity, missing > 0)


def _agree(lead: Lead, other: Lead) -> Bools:
    """Tell for each sample whether two leads have beats nearby, and the same ones."""
    length = len(lead.x)
    alone = [
        one.peaks[_near(two.peaks, length, 0.09).take(one.peaks.astype(int), mode="clip") == 0]
        for one, two in ((lead, other), (other, lead))
    ]
    return (_near(np.concatenate(alone), length, 0.8) == 0) & (_near(lead.peaks, length, 0.8) > 0)


def _compare(lead: Lead, other: Lead) -> Clip:
    """Label a lead by a second one, which shows its true beats where it is noisy."""
    length, agree = len(lead.x), _agree(lead, other)
    is_clean = agree & (np.maximum(lead.clarity, other.clarity) > 0.7)
    is_worse = ~agree & (lead.clarity < 0.5) & (other.clarity > 0.95)
    labels = np.full(length, Label.CLEAN_OR_NOISY, np.uint8)
    labels[is_clean] = Label.MOSTLY_CLEAN
    labels[is_clean & (lead.clarity > 0.7)] = Label.CLEAN
    is_poor = ~agree & (lead.clarity < 0.25)
    is_quiet = np.repeat(block_amplitudes(lead.x, RATE), BLOCK)[:length] < 0.25
    labels[is_poor], labels[is_poor & is_quiet] = Label.MOSTLY_NOISY, Label.STANDSTILL_OR_NOISY
    marks = np.where(is_worse, marks_at(other.peaks, length), marks_at(lead.peaks, length))
    is_live = _near(lead.peaks, length, 0.8) > 0
    marks[~(is_clean | (is_worse & is_live))] = UNKNOWN_BEAT
    return Clip(lead.x, labels, marks)


def _two_leads(first: Lead, second: Lead) -> Clip:
    parts = zip(_compare(first, second), _compare(second, first), strict=True)
    return Clip._make(np.array(part) for part in parts)


def _uniform(lead: Lead, label: Label) -> Clip:
    x = lead.x[None]
    return Clip(x, np.full(x.shape, label, np.uint8), np.full(x.shape, UNKNOWN_BEAT, np.int8))


def _mark(clip: Clip, span: tuple[float, float] | Floats, label: Label) -> None:
    """Label a span of seconds. In fibrillation, and where nothing is known, nor are the beats."""
    inside = np.s_[:, max(0, round(span[0] * RATE)) : round(span[1] * RATE)]
    clip.labels[inside] = label
    if label in (Label.UNKNOWN, Label.VT_OR_VF, Label.VF):
        clip.marks[inside] = UNKNOWN_BEAT
    elif label == Label.STANDSTILL:
        clip.marks[inside] = 0


def _events(clip: Clip, title: str) -> Groups:
    """Yield a source for the tachycardia of a clip and one for its fibrillation, if it has any."""
    for group, labels in (("vt", [Label.VT]), ("vf", [Label.VT_OR_VF, Label.VF])):
        if len(spots := np.flatnonzero(np.isin(clip.labels[0], labels))):
            yield group, Source(clip, spots[::10], title)


def _holter(dataset: str, name: str) -> Groups:
    records = [open_record(dataset, name, [lead], "atr") for lead in (0, 1)]
    truth, (first, second) = beats_of(records[0]), map(read_lead, records)
    times, clip = truth.samples / records[0].fs, _two_leads(first, second)
    clip.marks[:] = marks_at(times * RATE, len(first.x))
    clip.labels[0] = np.minimum(clip.labels[0], Label.MOSTLY_CLEAN)
    for start, stop in runs(truth.symbols == "V"):
        if stop - start >= 3:
            interval = np.diff(times[start:stop]).mean()
            label = Label.VT if interval < 0.56 else Label.CLEAN_OR_VT
            _mark(clip, (times[start] - 0.1, times[stop - 1] + 0.3), label)
    for span in truth.flutter / records[0].fs:
        _mark(clip, span, Label.VF)
    unusual = (times[~np.isin(truth.symbols, list("NLR"))] * RATE).astype(int)
    yield "holter", Source(clip, title=records[0].title)
    yield "holter", Source(clip, unusual, records[0].title)
    yield from _events(clip, records[0].title)


def _arrest(name: str) -> Groups:
    record = open_record("cudb", name, annotator="atr")
    truth, clip = beats_of(record), _uniform(read_lead(record), Label.MOSTLY_CLEAN)
    times = truth.samples / record.fs
    for start, stop in runs(ndimage.median_filter(np.diff(times), 3) < 0.45):
        _mark(clip, times[[start, stop]], Label.CLEAN_OR_VT)
    rhythms = open_annotations("cudb", name).read()
    clip.labels[0, rhythms.at(np.arange(clip.x.size) / RATE) == "VT"] = Label.VT
    for span in truth.flutter / record.fs:
        _mark(clip, span, Label.VF)
    _mark(clip, OBSCURED.get(name, (0, 0)), Label.UNKNOWN)
    yield "arrest", Source(clip, title=record.title)
    yield from _events(clip, record.title)


def _malignant(name: str) -> Groups:
    records = [open_record("vfdb", name, [lead]) for lead in (0, 1)]
    clip, rhythms = _two_leads(*map(read_lead, records)), open_annotations("vfdb", name).read()
    ends = np.r_[rhythms.onsets[1:], clip.x.shape[1] / RATE]
    for start, end, note in zip(rhythms.onsets, ends, rhythms.names, strict=True):
        if (label := NOTES.get((name, note), NOTES.get(note))) is not None:
            _mark(clip, (start, end), label)
    yield "arrest", Source(clip, title=records[0].title)
    yield from _events(clip, records[0].title)


def _alarm(name: str) -> Groups:
    records = [open_record("cinc2015", name, [lead]) for lead in (0, 1)]
    leads, title = [read_lead(record, ALARM_TIME) for record in records], records[0].title
    clip, (kind, is_true) = _two_leads(*leads), alarm_of(records[0])
    if is_true and kind != "tachycardia":  # the same may have happened before
        clip.labels[clip.labels > Label.MOSTLY_CLEAN] = Label.UNKNOWN
    if is_true and kind in ("vt", "vf"):
        clip.labels[clip.labels != Label.UNKNOWN] = Label.CLEAN_OR_VT
    for group, spans, label in (
        ("true alarm", alarm_spans.TACHYCARDIA, Label.VT),
        ("vf", alarm_spans.FIBRILLATION, Label.VF),
        ("asystole", alarm_spans.STANDSTILL, Label.STANDSTILL),
    ):
        if name in spans:
            _mark(clip, spans[name], label)
            yield group, Source(clip, np.arange(*np.multiply(spans[name], RATE), dtype=int), title)
    for row, lead in enumerate(leads):
        clip.labels[row, lead.missing], clip.marks[row, lead.missing] = Label.UNKNOWN, 0
    yield "bedside", Source(clip, title=title)
    if not is_true or kind == "tachycardia":
        last = np.arange(ALARM_TIME - ALARM_SECONDS, ALARM_TIME) * int(RATE)
        yield "other alarm", Source(clip, last, title)
    for signal in (*PULSE_LEADS, "RESP"):
        if record := records[0].lead_named(signal):
            clip = _uniform(lead := read_lead(record, ALARM_TIME), Label.NO_ECG)
            clip.labels[0, lead.missing] = Label.UNKNOWN
            yield signal, Source(clip, title=title)


def _hand_held(name: str, is_noisy: bool) -> Groups:
    lead = read_lead(record := open_record("cinc2017", name))
    clip = _uniform(lead, Label.MOSTLY_NOISY if is_noisy else Label.MOSTLY_CLEAN)
    if is_noisy:
        clip.labels[0, lead.clarity > 0.8] = Label.CLEAN_OR_NOISY
    elif len(lead.peaks) > 2:
        reach = 0.65 * float(np.median(np.diff(lead.peaks))) / RATE  # so no missed beat is learnt
        is_sure = (lead.clarity > 0.95) & (_near(lead.peaks, len(lead.x), reach) > 0)
        clip.marks[0, is_sure] = marks_at(lead.peaks, len(lead.x))[is_sure]
    yield "noisy" if is_noisy else "hand-held", Source(clip, title=record.title)


def _resting(name: str, number: int, statements: frozenset[str]) -> Groups:
    """Yield a limb lead and another one, cut from beat to beat so that they loop."""
    channels = (number % 3 > 0) * 1, 2 + number % 10
    records = [open_record("ptbxl", name, [channel]) for channel in channels]
    first, second = map(read_lead, records)
    if len(first.peaks) < 5:
        return
    start, stop = first.peaks[[1, -2]].astype(int) - 10
    x, labels, marks = Clip._make(part[:, start:stop] for part in _two_leads(first, second))
    clip = Clip(detrend(x).astype(np.float32), np.minimum(labels, Label.MOSTLY_CLEAN), marks)
    groups = {"fast": FAST, "wide": WIDE, "ectopic": ECTOPIC}
    for group in [group for group, codes in groups.items() if codes & statements] or ["resting"]:
        yield group, Source(clip, title=records[0].title)
    if statements & FAST and statements & WIDE:
        yield "fast and wide", Source(clip, title=records[0].title)


def _every_source() -> Groups:
    for read, names in (
        (partial(_holter, "mitdb"), annotations.DS1),
        (partial(_holter, "svdb"), annotations.SV_TRAINING),
        (_arrest, annotations.CU_TRAINING),
        (_malignant, annotations.VF_TRAINING),
        (_alarm, alarm_names("training")),
    ):
        for name in names:
            yield from read(name)
    labels = cinc_labels()
    for name in annotations.CINC_TRAINING:
        yield from _hand_held(name, labels[name] == "~")
    for number, (name, _, _, statements) in enumerate(resting_ecgs("training")):
        is_wanted = statements & (FAST | WIDE | ECTOPIC) or number % PLAIN_STEP == 0
        if is_wanted and not statements & AV_BLOCK:
            yield from _resting(name, number, statements)


def read_sources() -> Pool:
    """Return every training record, in groups by what it is drawn for."""
    groups = defaultdict(list)
    for group, source in _every_source():
        groups[group].append(source)
    return dict(groups)


def split(groups: Pool) -> tuple[Pool, Pool]:
    """Hold out every fourth record of each database."""
    databases = defaultdict(list)
    for title in sorted({source.title for sources in groups.values() for source in sources}):
        databases[title.partition("/")[0]].append(title)
    titles = {title for titles in databases.values() for title in titles[3::4]}
    kept, held_out = (
        {
            name: [s for s in group if (s.title in titles) == is_held]
            for name, group in groups.items()
        }
        for is_held in (False, True)
    )
    return kept, held_out
