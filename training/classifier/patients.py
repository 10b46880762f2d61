"""Read the classifier's training records, with a label for each beat."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import signal as dsp

from ecgbench.datasets.alarms import ALARM_TIME, alarm_names, alarm_of
from ecgbench.datasets.annotations import (
    AAMI,
    DS1,
    PACED,
    PACED_TRAINING,
    SV_TRAINING,
    VF_TRAINING,
)
from ecgbench.datasets.records import Record, open_record, record_names
from ecgbench.datasets.resting import RestingEcg
from ecgbench.datasets.rhythms import AF, Annotations, open_annotations
from ecgbench.ecg import detect_beats
from ecgbench.ecg.beats.classification import CLASSES
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import interpolate_gaps
from ecgbench.types import Floats, Ints
from training.atrial.cases import read_resting, without_block
from training.classifier import weak_labels
from training.synthetic import FS, N, Q, V
from training.synthetic.rhythms import UNKNOWN, Timing

CLEAR_SAMPLES = round(0.5 * FS)  # to both neighbours, so that a beat's window holds it alone
MIN_BEATS = 6
HIGH_PASS = dsp.butter(2, 0.3, "highpass", fs=FS, output="sos")
LABELS = {symbol: list(CLASSES).index(name) for symbol, name in AAMI.items()} | {PACED: Q}
# Of the resting ECGs with such a statement, one in so many is read.
READ_ONE_IN = dict.fromkeys("PACE WPW AFLT PVC PAC SVTAC PSVT SVARR BIGU TRIGU".split(), 1)
READ_ONE_IN |= {"CLBBB": 2, "CRBBB": 2, "STACH": 2, "AFIB": 4, "SARRH": 4, "IVCD": 4}
PLAIN_ONE_IN = 32
LEAD_II, OTHER_LEADS = 1, [0, *range(2, 12)]


class Patient(NamedTuple):
    """One recording, with its beats."""

    record: Record
    leads: Floats  # (leads, samples) at FS; the first is lead II if there is one
    beats: Ints  # sample indices
    labels: Ints  # rows of `ALLOWED`
    clear: Ints  # the sinus beats whose windows hold no other
    ventricular: Ints  # the V beats whose T wave is clear of the next beat


class Sources(NamedTuple):
    """All that the classifier learns from."""

    annotated: list[Patient]  # by cardiologists, beat by beat
    resting: list[Patient]
    alarmed: list[Patient]
    arrested: list[Patient]  # vfdb's, with sustained ventricular rhythms
    timings: dict[Annotations, Timing]

    def records(self) -> list[Record | Annotations]:
        """List the training records."""
        patients = self.annotated + self.resting + self.alarmed + self.arrested
        return [*(patient.record for patient in patients), *self.timings]


def clear_beats(beats: Ints, labels: Ints) -> Ints:
    """Return the normal beats that follow another, and are far from both neighbours."""
    free = np.diff(beats, prepend=beats[0], append=beats[-1]) > CLEAR_SAMPLES
    return beats[free[:-1] & free[1:] & (labels == N) & (np.roll(labels, 1) == N)]


def _patient(record: Record, leads: Floats, beats: Ints, labels: Ints) -> Patient:
    whole = (np.diff(beats, append=beats[-1]) > CLEAR_SAMPLES) & (labels == V)
    return Patient(record, leads, beats, labels, clear_beats(beats, labels), beats[whole])


def _prepare(leads: Iterable[Floats], fs: float) -> Floats:
    resampled = np.array([resample(x, fs, FS, 0.45 * min(fs, FS)) for x in leads])
    return dsp.sosfiltfilt(HIGH_PASS, resampled, padlen=int(FS)).astype(np.float32)


def _read(
    dataset: str, name: str, channels: list[int], seconds: float | None = None
) -> tuple[Record, Floats]:
    record = open_record(dataset, name)
    leads = [interpolate_gaps(*replace(record, channel=c).read(0, seconds))[0] for c in channels]
    return record, _prepare(leads, record.fs)


def _detect(leads: Floats) -> Ints:
    return np.unique(detect_beats(leads[0], FS))


def _annotated(dataset: str, name: str) -> Patient:
    record, leads = _read(dataset, name, [1, 0] if name == "114" else [0, 1])  # MLII first
    times, symbols, *_ = open_annotations(dataset, name).read()
    beats = np.rint(times * FS).astype(int).clip(0, leads.shape[1] - 1)
    return _patient(record, leads, beats, np.array([LABELS.get(s, UNKNOWN) for s in symbols]))


def resting_patients(ecgs: list[RestingEcg]) -> Iterator[Patient]:
    """Read lead II and three others of the PTB-XL ECGs that have the most to teach."""
    rng = np.random.default_rng(0)
    for number, ecg in enumerate(ecgs):
        if all(number % READ_ONE_IN.get(code, PLAIN_ONE_IN) for code in ecg.statements):
            continue
        record, channels = open_record("ptbxl", ecg.name), rng.choice(OTHER_LEADS, 3, False)
        leads = _prepare(read_resting(ecg.name)[[LEAD_II, *channels]], record.fs)
        if len(beats := _detect(leads)) >= MIN_BEATS:
            labels = weak_labels.resting_labels(leads, beats, ecg.statements)
            patient = _patient(record, leads, beats, labels)
            has_p_waves = not ecg.statements & weak_labels.IRREGULAR
            yield patient if has_p_waves else patient._replace(clear=beats[:0])


def _alarmed() -> Iterator[Patient]:
    for name in alarm_names("training"):
        record, leads = _read("cinc2015", name, [0, 1], ALARM_TIME)
        if len(beats := _detect(leads)) >= MIN_BEATS:
            labels = weak_labels.alarm_labels(leads, beats, alarm_of(record))
            yield _patient(record, leads, beats, labels)


def _arrested(name: str) -> Patient:
    record, leads = _read("vfdb", name, [0, 1])
    notes = open_annotations("vfdb", name).read().at((beats := _detect(leads)) / FS)
    return _patient(record, leads, beats, weak_labels.noted_labels(leads, beats, notes))


def _timing(annotations: Annotations) -> Timing:
    rhythms = annotations.read()
    symbols, rows = np.unique(rhythms.symbols, return_inverse=True)
    classes = np.array([LABELS.get(symbol, N) for symbol in symbols], np.int8)[rows]
    return Timing.of(rhythms.times, classes, rhythms.at(rhythms.times) == AF)


def read_sources() -> Sources:
    """Read every training record."""
    annotated = {"mitdb": [*DS1, *PACED_TRAINING], "svdb": SV_TRAINING}
    timed = [open_annotations("ltafdb", name) for name in record_names("ltafdb")]
    return Sources(
        [_annotated(dataset, name) for dataset, names in annotated.items() for name in names],
        list(resting_patients(without_block("training"))),
        list(_alarmed()),
        [_arrested(name) for name in VF_TRAINING],
        {annotations: _timing(annotations) for annotations in timed},
    )
