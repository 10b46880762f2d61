"""Train the beat classifier on DS1: `python -m training.classifier`.

With `--validate` it saves nothing, and cross-validates over DS1's records.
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

from ecgbench.datasets.annotations import AAMI, DS1, beats_of
from ecgbench.datasets.records import open_record
from ecgbench.ecg.beat_features import beat_features
from ecgbench.ecg.classification import CLASSES
from ecgbench.ecg.preprocessing import band_pass, windows
from ecgbench.types import Floats, Ints
from training import unet
from training.augmentation import FS, log_uniform, random_lead, random_noise, read_leads
from training.rhythms import OFFSETS, BeatBank, N, V, splice

RECORDINGS = 4000  # drawn once, because their features cost more than a training step
STEPS = 5000
LENGTH = 64  # beats in an example
FOLDS = 2
SPLICED = 0.55  # the share of recordings whose rhythm is synthetic
BANK_SIZE = 40  # beats of each class to splice from
CLEARANCE = round(0.5 * FS)  # samples to both neighbours, so that a beat's window holds it alone
MARGIN = round(0.4 * FS)  # samples kept beyond a stretch's outer beats
UNSCORED = -100  # the label that the loss ignores

LabelledFeatures = tuple[Floats, Ints]  # features and classes


class Patient(NamedTuple):
    leads: Floats  # (2, samples) at FS, MLII first
    beats: Ints  # sample indices
    classes: Ints  # indices into CLASSES, or UNSCORED


def read(name: str) -> Patient:
    leads = np.array([band_pass(lead, FS, 0.3, None) for lead in read_leads("mitdb", name)])
    samples, symbols, _ = beats_of(open_record("mitdb", name, annotator="atr"))
    classes = [
        list(CLASSES).index(AAMI[symbol]) if symbol in AAMI else UNSCORED for symbol in symbols
    ]
    beats = np.rint(samples * FS / 360).astype(int).clip(0, leads.shape[1] - 1)
    if name == "114":  # the one record whose second lead is MLII
        leads = leads[::-1]
    return Patient(leads, beats, np.array(classes))


def _bank(rng: Generator, patient: Patient) -> BeatBank:
    """Clean normal beats from one stretch, and ventricular ones from anywhere, in one lead."""
    leads, beats, classes = patient
    isolated = (np.diff(beats, prepend=beats[0]) > CLEARANCE) & (
        np.diff(beats, append=beats[-1]) > CLEARANCE
    )
    normal = beats[isolated & (classes == N) & (np.roll(classes, 1) == N)]
    normal = normal[rng.integers(len(normal) - BANK_SIZE) :][:BANK_SIZE]
    ventricular = rng.permutation(beats[1:-1][classes[1:-1] == V])[:BANK_SIZE]
    segments = np.array([windows(lead, np.r_[normal, ventricular], OFFSETS) for lead in leads])
    lead = segments[0] if rng.random() < 0.5 else random_lead(rng, segments)
    return BeatBank(lead[: len(normal)], lead[len(normal) :])


def recording(patients: list[Patient], rng: Generator) -> LabelledFeatures:
    """The features (beats, 46) and classes (beats,) of a recorded or spliced stretch."""
    patient = patients[rng.integers(len(patients))]
    count = rng.choice([12, 40, 200, 300, 300, 400])
    if rng.random() < SPLICED:
        donors = [p for p in patients if np.sum(p.classes == V) > 30]
        x, beats, classes = splice(
            rng, _bank(rng, patient), _bank(rng, donors[rng.integers(len(donors))]), count
        )
    else:
        first = rng.integers(len(patient.beats) - count)
        beats = patient.beats[first : first + count]
        classes = patient.classes[first : first + count]
        start = max(beats[0] - MARGIN, 0)
        leads = patient.leads[:, start : beats[-1] + MARGIN]
        beats = beats - start
        x = leads[0] if rng.random() < 0.5 else random_lead(rng, leads)
    if rng.random() < 0.5:
        noise_std = log_uniform(rng, 0.02, 0.4) * x.std()
        x = x + noise_std * np.resize(random_noise(rng, min(len(x), 30_000)), len(x))
    speed = rng.choice(np.arange(0.84, 1.2, 0.04))
    return beat_features(np.ascontiguousarray(x), FS * speed, beats), classes


def example(recordings: list[LabelledFeatures], rng: Generator) -> LabelledFeatures:
    """LENGTH beats: features (46, LENGTH), each with a random offset, and classes (LENGTH,)."""
    features, classes = recordings[rng.integers(len(recordings))]
    start = rng.integers(max(1, len(classes) - LENGTH))
    padding = max(0, LENGTH - len(classes))
    rows = slice(start, start + LENGTH)
    noisy = features[rows] + 0.1 * rng.standard_normal(features.shape[1], np.float32)
    labels = np.pad(classes[rows], (0, padding), constant_values=UNSCORED)
    return np.pad(noisy, [(0, padding), (0, 0)]).T, labels


def loss(logits: Tensor, classes: Tensor) -> Tensor:
    return functional.cross_entropy(logits, classes, ignore_index=UNSCORED)


def fit(patients: list[Patient], share: float = 1) -> unet.UNet:
    rng = np.random.default_rng(0)
    recordings = [recording(patients, rng) for _ in range(round(share * RECORDINGS))]
    model = unet.UNet(recordings[0][0].shape[1], len(CLASSES), stride=1, width=32, levels=4)
    unet.train(
        model, partial(example, recordings), loss, round(share * STEPS), batch=32, weight_decay=0.2
    )
    return model.eval()


def validate(patients: list[Patient]) -> None:
    truth, predicted = [], []
    for fold in range(FOLDS):
        model = fit([p for i, p in enumerate(patients) if i % FOLDS != fold], share=0.4)
        for name, (leads, beats, classes) in list(zip(DS1, patients, strict=True))[fold::FOLDS]:
            features = np.pad(beat_features(leads[0], FS, beats), [(0, -len(beats) % 8), (0, 0)])
            labels = model(torch.from_numpy(features.T)[None])[0].argmax(0).numpy()[: len(beats)]
            truth.append(classes[classes >= 0])
            predicted.append(labels[classes >= 0])
            print(
                name,
                np.bincount(4 * truth[-1] + predicted[-1], minlength=16).reshape(4, 4).tolist(),
            )
    print(
        classification_report(
            np.concatenate(truth), np.concatenate(predicted), target_names=CLASSES, digits=3
        )
    )


if __name__ == "__main__":
    everyone = [read(name) for name in DS1]
    if "--validate" in sys.argv:
        validate(everyone)
    else:
        unet.save("classifier", fit(everyone).export(), mitdb=DS1)
