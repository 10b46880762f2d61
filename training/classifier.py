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
from ecgbench.ecg.signals import band_pass
from ecgbench.types import Floats, Ints
from training import unet
from training.rhythms import SPAN, Bank, N, V, splice
from training.variety import FS, log_uniform, read_leads, some_lead, some_noise

RECORDINGS, STEPS = 4000, 5000
LENGTH = 64  # beats in an example
FOLDS = 2
UNSCORED = -100

Recording = tuple[Floats, Ints]  # features and classes


class Patient(NamedTuple):
    leads: Floats
    beats: Ints
    classes: Ints


def read(name: str) -> Patient:
    leads = np.array([band_pass(lead, FS, 0.3, None) for lead in read_leads("mitdb", name)])
    samples, symbols, _ = beats_of(open_record("mitdb", name, annotator="atr"))
    classes = [
        list(CLASSES).index(AAMI[symbol]) if symbol in AAMI else UNSCORED for symbol in symbols
    ]
    beats = np.rint(samples * FS / 360).astype(int).clip(0, leads.shape[1] - 1)
    return Patient(leads[:: -1 if name == "114" else 1], beats, np.array(classes))  # MLII first


def _bank(rng: Generator, patient: Patient) -> Bank:
    """Clean normal beats from one stretch, and ventricular ones from anywhere, in one lead."""
    leads, beats, classes = patient
    roomy = (np.diff(beats, prepend=beats[0]) > 125) & (np.diff(beats, append=beats[-1]) > 125)
    normal = beats[roomy & (classes == N) & (np.roll(classes, 1) == N)]
    normal = normal[rng.integers(len(normal) - 40) :][:40]
    ventricular = rng.permutation(beats[1:-1][classes[1:-1] == V])[:40]
    windows = leads[:, (np.r_[normal, ventricular][:, None] + SPAN).clip(0, leads.shape[1] - 1)]
    return Bank(
        *np.split(windows[0] if rng.random() < 0.5 else some_lead(rng, windows), [len(normal)])
    )


def recording(patients: list[Patient], rng: Generator) -> Recording:
    patient, count = patients[rng.integers(len(patients))], rng.choice([12, 40, 200, 300, 300, 400])
    if rng.random() < 0.55:
        donors = [p for p in patients if np.sum(p.classes == V) > 30]
        x, beats, classes = splice(
            rng, _bank(rng, patient), _bank(rng, donors[rng.integers(len(donors))]), count
        )
    else:
        first = rng.integers(len(patient.beats) - count)
        beats, classes = (
            patient.beats[first : first + count],
            patient.classes[first : first + count],
        )
        start = max(beats[0] - 100, 0)
        leads, beats = patient.leads[:, start : beats[-1] + 100], beats - start
        x = leads[0] if rng.random() < 0.5 else some_lead(rng, leads)
    if rng.random() < 0.5:
        x = x + log_uniform(rng, 0.02, 0.4) * x.std() * np.resize(
            some_noise(rng, min(len(x), 30_000)), len(x)
        )
    speed = rng.choice(np.arange(0.84, 1.2, 0.04))
    return beat_features(np.ascontiguousarray(x), FS * speed, beats), classes


def example(recordings: list[Recording], rng: Generator) -> Recording:
    features, classes = recordings[rng.integers(len(recordings))]
    start, lack = rng.integers(max(1, len(classes) - LENGTH)), max(0, LENGTH - len(classes))
    rows = slice(start, start + LENGTH)
    blurred = features[rows] + 0.1 * rng.standard_normal(features.shape[1], np.float32)
    return np.pad(blurred, [(0, lack), (0, 0)]).T, np.pad(
        classes[rows], (0, lack), constant_values=UNSCORED
    )


def loss(logits: Tensor, classes: Tensor) -> Tensor:
    return functional.cross_entropy(logits, classes, ignore_index=UNSCORED)


def fit(patients: list[Patient], share: float = 1) -> unet.UNet:
    rng = np.random.default_rng(0)
    recordings = [recording(patients, rng) for _ in range(round(share * RECORDINGS))]
    model = unet.UNet(recordings[0][0].shape[1], len(CLASSES), stride=1, width=32, levels=4)
    unet.train(model, partial(example, recordings), loss, round(share * STEPS), batch=32, decay=0.2)
    return model.eval()


def validate(patients: list[Patient]) -> None:
    truth, said = [], []
    for fold in range(FOLDS):
        model = fit([p for i, p in enumerate(patients) if i % FOLDS != fold], share=0.4)
        for name, (leads, beats, classes) in list(zip(DS1, patients, strict=True))[fold::FOLDS]:
            features = np.pad(beat_features(leads[0], FS, beats), [(0, -len(beats) % 8), (0, 0)])
            guesses = model(torch.from_numpy(features.T)[None])[0].argmax(0).numpy()[: len(beats)]
            truth.append(classes[classes >= 0])
            said.append(guesses[classes >= 0])
            print(name, np.bincount(4 * truth[-1] + said[-1], minlength=16).reshape(4, 4).tolist())
    print(
        classification_report(
            np.concatenate(truth), np.concatenate(said), target_names=CLASSES, digits=3
        )
    )


if __name__ == "__main__":
    everyone = [read(name) for name in DS1]
    if "--validate" in sys.argv:
        validate(everyone)
    else:
        unet.save("classifier", fit(everyone).arrays(), mitdb=DS1)
