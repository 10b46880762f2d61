"""Train the beat classifier: `python -m training.classifier`.

With `--validate` it saves nothing, and cross-validates over the training records.
"""

import sys
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from sklearn.metrics import classification_report
from torch import Tensor
from torch.nn import functional

from ecgbench.datasets.annotations import AAMI, DS1, PACED, PACED_TRAINING, SV_TRAINING, beats_of
from ecgbench.datasets.records import open_record
from ecgbench.ecg.beats.classification import CLASSES, classify_beats
from ecgbench.ecg.beats.features import beat_features
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import band_pass, windows
from ecgbench.types import Floats, Ints
from training import unet
from training.records import read_leads
from training.synthetic import FS, F, N, Q, S, V, splicing
from training.synthetic.augmentation import hasten, recolour
from training.synthetic.beat_banks import (
    OFFSETS,
    BeatBank,
    borrow_beats,
    gaussian_bank,
    supraventricular_beats,
)
from training.synthetic.draws import log_uniform, random_lead
from training.synthetic.noise import random_noise

RECORDS = {"mitdb": [*DS1, *PACED_TRAINING], "svdb": SV_TRAINING}
RECORDINGS = 70_000  # drawn once, because their features cost more than a training step
STEPS = 20_000
LENGTH = 64  # beats in an example
OFFSET_STD = 0.15  # added to each feature of an example, so that none names a patient
WIDTH = 32  # channels of the network
FOLDS = 3
FUSION_BIAS = 1  # log odds; fusion beats are so rare that the likeliest class is seldom F
MADE_UP_RATIO = 0.2  # recordings of Gaussian waves for each of those from patients
SPLICED_SHARE = 0.4  # of recordings; their rhythm is synthetic
HASTENED_SHARE = 0.15  # of the recorded stretches; they are made a sinus tachycardia
VT_SHARE = 0.16  # of recordings; they get ventricular tachycardia
SUSTAINED_SHARE = 0.2  # of those; they hold nothing else
SVT_SHARE = 0.05  # of the rest; they get supraventricular tachycardia
# With no normal beats beside it, an atrial tachycardia cannot be told from a sinus one, and the
# latter is far more common. So its beats count as N, up to a rate that is seldom sinus at rest.
MIN_NORMAL_SHARE = 0.05  # normal beats for each S beat
MAX_SINUS_BPM = 150
BANK_SIZE = 40  # beats of each class to splice from
CLEAR_SAMPLES = round(0.5 * FS)  # to both neighbours, so that a beat's window holds it alone
MARGIN_SAMPLES = round(0.4 * FS)  # kept beyond a stretch's outer beats
UNSCORED = -100  # the label that the loss ignores

LabelledFeatures = tuple[Floats, Ints]  # features and classes


class Patient(NamedTuple):
    leads: Floats  # (2, samples) at FS, MLII first
    beats: Ints  # sample indices
    classes: Ints  # indices into CLASSES, or UNSCORED
    clear: Ints  # the normal beats whose windows hold no other
    ventricular: Ints  # the V beats whose T wave is clear of the next beat


def _clear_beats(beats: Ints, classes: Ints) -> Ints:
    free = np.diff(beats, prepend=beats[0], append=beats[-1]) > CLEAR_SAMPLES
    return beats[free[:-1] & free[1:] & (classes == N) & (np.roll(classes, 1) == N)]


def read(dataset: str, name: str) -> Patient:
    leads = np.array([band_pass(lead, FS, 0.3, None) for lead in read_leads(dataset, name)])
    record = open_record(dataset, name, annotator="atr")
    samples, symbols, _ = beats_of(record)
    index = {symbol: list(CLASSES).index(aami) for symbol, aami in AAMI.items()} | {PACED: Q}
    classes = np.array([index.get(symbol, UNSCORED) for symbol in symbols])
    beats = np.rint(samples * FS / record.fs).astype(int).clip(0, leads.shape[1] - 1)
    if name == "114":  # the one record whose second lead is MLII
        leads = leads[::-1]
    whole = np.diff(beats, append=beats[-1]) > CLEAR_SAMPLES
    return Patient(
        leads, beats, classes, _clear_beats(beats, classes), beats[whole & (classes == V)]
    )


def _segments(leads: Floats, beats: Ints) -> Floats:
    return np.array([windows(lead, beats, OFFSETS) for lead in leads])


def _draw_bank(rng: Generator, patient: Patient) -> BeatBank:
    """Draw clean normal beats from one stretch, and ventricular ones from anywhere, in one lead."""
    normal = patient.clear[rng.integers(max(1, len(patient.clear) - BANK_SIZE)) :][:BANK_SIZE]
    ventricular = rng.permutation(patient.ventricular)[:BANK_SIZE]
    segments = _segments(patient.leads, np.r_[normal, ventricular])
    lead = segments[0] if rng.random() < 0.5 else random_lead(rng, segments)
    return BeatBank(lead[: len(normal)], lead[len(normal) :])


def _draw_stretch(
    rng: Generator, patient: Patient, count: int
) -> tuple[Floats, Ints, Ints, Floats]:
    """Draw recorded beats in a lead that may turn, as with posture, and that lead's V beats."""
    first = rng.integers(len(patient.beats) - count)
    if len(atrial := np.flatnonzero(patient.classes == S)) > 10 and rng.random() < 0.4:
        first = (rng.choice(atrial) - rng.integers(count)).clip(0, len(patient.beats) - count)
    beats, classes = patient.beats[first : first + count], patient.classes[first : first + count]
    start = max(beats[0] - MARGIN_SAMPLES, 0)
    leads = patient.leads[:, start : beats[-1] + MARGIN_SAMPLES]
    weights = np.eye(2)[0] if rng.random() < 0.5 else random_lead(rng, np.eye(2))
    x = weights @ leads
    if rng.random() < 0.12:
        turned = log_uniform(rng, 0.4, 2.5) * (weights + rng.normal(0, 0.35, 2)) @ leads
        turning = (np.arange(len(x)) - rng.integers(len(x))) / (FS * log_uniform(rng, 0.5, 60))
        x = x + turning.clip(0, 1) * (turned - x)
    pool = _segments(patient.leads, rng.permutation(patient.ventricular)[:BANK_SIZE])
    beats = beats - start
    if rng.random() < HASTENED_SHARE:
        factor = rng.uniform(0.4, 0.62) * FS / np.median(np.diff(beats))
        x, beats = hasten(x, beats, float(np.clip(factor, 0.5, 1)))
    return x, beats, classes, np.tensordot(weights, pool, 1)


def _record_features(rng: Generator, x: Floats, beats: Ints) -> tuple[Floats, float]:
    """Add noise, and change the speed and the recorder. Return features and beats a minute."""
    if rng.random() < 0.4:
        x = recolour(rng, x)
    if rng.random() < 0.4:
        noise_std = log_uniform(rng, 0.02, 0.7) * x.std()
        x = x + noise_std * np.resize(random_noise(rng, min(len(x), 15_000)), len(x))
    fs = FS * rng.choice(np.arange(0.88, 1.15, 0.04))
    if rng.random() < 0.15:
        x, fs, beats = resample(x, FS, FS / 2, 45.0).astype(float), fs / 2, beats // 2
    return beat_features(np.ascontiguousarray(x), fs, beats), 60 * fs / np.median(np.diff(beats))


def recording(patients: list[Patient], rng: Generator) -> LabelledFeatures:
    """Draw the features (beats, features) and classes (beats,) of a recorded or spliced stretch."""
    donors = [p for p in patients if len(p.ventricular) > 20]
    donor = _draw_bank(rng, donors[rng.integers(len(donors))])
    count = rng.choice([12, 40, 120, 250, 250, 250, 250, 750])
    if rng.random() < SPLICED_SHARE:
        hosts = [p for p in patients if len(p.clear) > BANK_SIZE]
        bank = _draw_bank(rng, hosts[rng.integers(len(hosts))])
        (x, beats, classes), pool = splicing.splice(rng, bank, donor, count), bank.ventricular
    else:
        x, beats, classes, pool = _draw_stretch(rng, patients[rng.integers(len(patients))], count)
    return _finish_recording(rng, x, beats, classes, pool, donor)


def made_up_recording(rng: Generator) -> LabelledFeatures:
    """Draw a `recording` from Gaussian waves, which are cleaner than any patient's."""
    bank, donor = gaussian_bank(rng), gaussian_bank(rng)
    x, beats, classes = splicing.splice(rng, bank, donor, rng.choice([12, 40, 120]))
    x = x + log_uniform(rng, 0.001, 0.03) * rng.standard_normal(len(x))
    return _finish_recording(rng, x, beats, classes, bank.ventricular, donor)


def _finish_recording(
    rng: Generator, x: Floats, beats: Ints, classes: Ints, pool: Floats, donor: BeatBank
) -> LabelledFeatures:
    """Put runs of tachycardia into some recordings, and return the features and classes."""
    if rng.random() < VT_SHARE:
        if len(pool) < 3 or rng.random() < 0.3:
            height = np.median(np.ptp(windows(x, beats, OFFSETS), axis=1))
            pool = borrow_beats(rng, donor.ventricular, height)
        if rng.random() < SUSTAINED_SHARE:
            x, beats, classes = splicing.sustained_tachycardia(rng, pool, len(beats))
        else:
            x, beats, classes = splicing.insert_runs(rng, x, beats, classes, pool, V)
    elif rng.random() < SVT_SHARE and len(clear := _clear_beats(beats, classes)) > 3:
        pool = supraventricular_beats(rng, windows(x, clear[:BANK_SIZE], OFFSETS))
        x, beats, classes = splicing.insert_runs(rng, x, beats, classes, pool, S)
    features, rate = _record_features(rng, x, beats)
    if rate < MAX_SINUS_BPM and np.sum(classes == N) < MIN_NORMAL_SHARE * np.sum(classes == S):
        classes = np.where(classes == S, N, classes)
    return features.astype(np.float16), classes


def example(recordings: list[LabelledFeatures], rng: Generator) -> LabelledFeatures:
    """Draw LENGTH beats: features (features, LENGTH), each with a random offset, and classes."""
    features, classes = recordings[rng.integers(len(recordings))]
    start = rng.integers(max(1, len(classes) - LENGTH + 1))
    rows = slice(start, start + LENGTH)
    count = len(classes[rows])
    noisy, labels = np.zeros((LENGTH, features.shape[1]), np.float32), np.full(LENGTH, UNSCORED)
    noisy[:count] = features[rows] + OFFSET_STD * rng.standard_normal(features.shape[1], np.float32)
    labels[:count] = classes[rows]
    return noisy.T, labels


def loss(logits: Tensor, classes: Tensor) -> Tensor:
    """Return the cross-entropy, where either class is right for N_OR_S."""
    logs = logits.log_softmax(1)
    logs = torch.cat([logs, logs[:, [N, S]].logsumexp(1, keepdim=True)], 1)
    return functional.nll_loss(logs, classes, ignore_index=UNSCORED)


def draw(patients: list[Patient], count: int) -> list[LabelledFeatures]:
    """Draw the same `count` recordings every time, and some made-up ones."""
    rng = np.random.default_rng(0)
    recordings = [recording(patients, rng) for _ in range(count)]
    return recordings + [made_up_recording(rng) for _ in range(round(MADE_UP_RATIO * count))]


def fit(patients: list[Patient]) -> dict[str, np.ndarray]:
    recordings = draw(patients, RECORDINGS)
    model = unet.UNet(recordings[0][0].shape[1], len(CLASSES), stride=1, width=WIDTH, levels=4)
    unet.train(model, partial(example, recordings), loss, STEPS, batch=128, weight_decay=0.6)
    weights = model.export()
    weights["last_bias"][F] += FUSION_BIAS
    return weights


def validate(patients: list[Patient]) -> None:
    """Print how `classify_beats` does on the first lead of held-out patients."""
    truth, predicted = [], []
    for fold in range(FOLDS):
        others = [p for i, p in enumerate(patients) if i % FOLDS != fold]
        with unet.in_place_of("classifier", fit(others)):
            for leads, beats, classes, *_ in patients[fold::FOLDS]:
                truth.append(CLASSES[classes[classes >= 0]])
                predicted.append(classify_beats(leads[0], FS, beats)[classes >= 0])
    print(classification_report(np.concatenate(truth), np.concatenate(predicted), digits=3))


def main() -> None:
    patients = [read(dataset, name) for dataset, names in RECORDS.items() for name in names]
    if "--validate" in sys.argv:
        validate(patients)
    else:
        unet.save("classifier", fit(patients), **RECORDS)


if __name__ == "__main__":
    main()
