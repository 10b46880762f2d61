"""Fit the threshold to strangers' best scores, in populations that differ in lead and in health."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import QuantileRegressor

from ecgbench.datasets.records import open_record, record_names
from ecgbench.datasets.resting import RestingEcg
from ecgbench.datasets.subjects import from_folders
from ecgbench.ecg.biometrics.identifier import MIN_BEATS
from ecgbench.ecg.biometrics.scoring import (
    Background,
    Scorer,
    enrol,
    summarise,
    threshold_terms,
    waveforms,
)
from ecgbench.ecg.biometrics.templates import Template
from ecgbench.types import Floats
from training.identifier import visits

POPULATION = 400  # people at most
STRANGERS = 100  # in each gallery at most
GALLERIES = {1: 40, 2: 30, 3: 30, 5: 20, 10: 15, 20: 12, 40: 12, 100: 6, 250: 3}  # of each size
RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
COVERAGE = 0.9  # of the populations and sizes should keep within a rate
# Of the threshold on the enrolled people's resemblance. A fitted slope is flattened by the
# resemblance's own noise, and lets in strangers where a whole population looks alike.
SLOPE = 0.8


class Person(NamedTuple):
    beats: Floats  # `waveforms` to enrol on
    probes: list[Template]


class Trial(NamedTuple):
    """One gallery, and each stranger's best score in it."""

    people: int
    resemblance: float
    scores: Floats


def odd_ecgid() -> list[str]:
    return [name for name in record_names("ecgiddb") if int(Path(name).parent.name[-1]) % 2]


def _population(people: list[list[Floats]]) -> list[Person]:
    """Enrol each on their first `waveforms`. As a stranger, each shows any of theirs."""
    usable = ([beats for beats in own if len(beats) >= MIN_BEATS] for own in people)
    return [Person(own[0], [summarise(beats) for beats in own]) for own in usable if own]


def populations(resting: list[RestingEcg], hand_held: list[str]) -> dict[str, list[Person]]:
    """Return groups of people. Those of a group share a lead and a kind of device."""
    healthy = [ecg for ecg in resting if "NORM" in ecg.statements]
    groups = {}
    for kind, ecgs, leads in (
        ("anyone", resting, {"I": 0, "II": 1, "V2": 3}),
        ("healthy", healthy, {"I": 0, "II": 1, "V5": 6}),
    ):
        own = list(visits.resting(ecgs[:POPULATION]))
        for lead, row in leads.items():
            groups[f"{kind}, {lead}"] = [[waveforms(v.leads[row], v.fs)] for v in own]
    records = [open_record("cinc2017", name) for name in hand_held]
    groups["hand-held"] = [[waveforms(*record.read())] for record in records]
    subjects = from_folders([open_record("ecgiddb", name) for name in odd_ecgid()])
    groups["ECG-ID"] = [[waveforms(*r.read()) for r in subject.recordings] for subject in subjects]
    return {name: _population(people) for name, people in groups.items()}


def trials(people: list[Person], background: Background) -> Iterator[Trial]:
    """Enrol random sets of each size, and score others as strangers."""
    rng = np.random.default_rng(0)
    for size, count in GALLERIES.items():
        for _ in range(count if size < len(people) else 0):
            enrolled, others = np.split(rng.permutation(len(people)), [size])
            scorer = Scorer(enrol([people[i].beats for i in enrolled]), background)
            strangers = [people[i].probes for i in np.resize(others, STRANGERS)]
            probes = [own[rng.integers(len(own))] for own in strangers]
            yield Trial(size, scorer.resemblance, scorer.scores(probes).max(axis=1))


def regress(groups: list[list[Trial]]) -> Floats:
    """Return the coefficients of `threshold_terms` that keep most populations within each rate."""
    terms, quantiles = [], []
    for group in groups:
        for size, own in groupby(group, key=lambda trial: trial.people):
            scores = [
                trial.scores - SLOPE * threshold_terms(0.5, size, trial.resemblance)[-1]
                for trial in own
            ]
            terms += [threshold_terms(rate, size, 0)[:-1] for rate in RATES]
            quantiles += [np.quantile(scores, 1 - rate) for rate in RATES]
    regression = QuantileRegressor(quantile=COVERAGE, alpha=0, fit_intercept=False)
    return np.r_[regression.fit(terms, quantiles).coef_, SLOPE]


def calibrate(groups: dict[str, list[Person]], background: Background) -> Floats:
    return regress([list(trials(people, background)) for people in groups.values()])
