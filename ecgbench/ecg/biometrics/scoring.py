"""How alike a recording is to each enrolled person, and how alike a stranger's may be.

A score joins two matchers. The embedding knows how hearts change between visits. The tangent
distance of `templates` keeps the finer detail, and knows the enrolled people's noise.
`training/identifier` builds the `Background`.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri
from sklearn.utils import gen_batches

from ecgbench.ecg.biometrics.embedding import EmbeddingWeights, embed, likeness
from ecgbench.ecg.biometrics.shapes import TIMES, beat_shapes
from ecgbench.ecg.biometrics.templates import (
    BATCH,
    N_FEATURES,
    PRIOR_WEIGHT,
    Gallery,
    Template,
    first_rows,
    is_usual,
    make_template,
    robust_covariance,
    standardise,
)
from ecgbench.ecg.networks.unet import WEIGHTS
from ecgbench.types import Floats

EMBEDDING_SHARE = 0.7  # of a score

# The tangent distance's covariance is a weighted sum, in units of a beat's variance.
VISIT_WEIGHT = 0.25  # the changes between visits; the tangents cover the rest of them
NOISE_WEIGHT = 0.75  # the enrolled people's, from beat to beat
HALF_NOISE_PEOPLE = 10  # the count of enrolled people at which theirs gets half that weight
RIDGE = 0.015  # white noise, so that no direction is trusted without limit

NEIGHBOURS = 3  # the best-matching other people, whose mean score tells how common a waveform is
NEIGHBOUR_WEIGHT = 0.35  # for the probe, and again for the template
RESEMBLANCE_QUANTILE = 0.75  # of the enrolled people's best scores as strangers to each other
HALF_TRUST_PEOPLE = 6  # others that each must be compared with, for that quantile to count half


class Background(NamedTuple):
    """What is known of people in general."""

    network: EmbeddingWeights
    cohort: Floats  # (people, N_FEATURES): the mean beat of each
    covariance: Floats  # (N_FEATURES, N_FEATURES): between one person's visits
    coefficients: Floats  # of `threshold_terms`


class Enrolment(NamedTuple):
    """What is kept of the enrolled people's recordings. No packaged weight has a part in it."""

    templates: list[Template]
    noise: Floats  # (N_FEATURES, N_FEATURES): their mean covariance from beat to beat


@cache
def packaged_background() -> Background:
    """Load the packaged model. Read without pickle, the file cannot run code."""
    with np.load(WEIGHTS / "identifier.npz", allow_pickle=False) as file:
        network = EmbeddingWeights(
            *(file[field].astype(np.float32) for field in EmbeddingWeights._fields)
        )
        return Background(network, *(file[field].astype(float) for field in Background._fields[1:]))


def without_amplitude(shapes: Floats) -> Floats:
    """Return beats as `normalise` does, (beats, N_FEATURES), but with log amplitudes of 0."""
    beats = np.zeros((len(shapes), N_FEATURES))
    beats[:, :-1] = standardise(shapes[:, : len(TIMES)])
    return beats


def waveforms(signal: ArrayLike, fs: float) -> Floats:
    """Return a lead's beats, (beats, N_FEATURES), in a form that is free of its unit."""
    return without_amplitude(beat_shapes(signal, fs))


def summarise(beats: Floats) -> Template:
    """Stack the mean of the usual `waveforms`, which has the least noise, on their clusters."""
    prototypes, weights = make_template(beats)
    mean = beats[is_usual(beats)].mean(axis=0)
    return Template(without_amplitude(np.vstack([mean, prototypes])), np.r_[1, weights])


def enrol(people: Sequence[Floats]) -> Enrolment:
    """Summarise each person's `waveforms`."""
    noise = sum(map(robust_covariance, people), np.zeros((N_FEATURES, N_FEATURES))) / len(people)
    return Enrolment([summarise(beats) for beats in people], noise)


def threshold_terms(false_accept_rate: float, people: int, resemblance: float) -> Floats:
    """Return the regressors of the score that a share of strangers exceed with a best match.

    With one person, all that is known is the rate's normal deviate. The more are enrolled, the
    more their `resemblance` to each other tells of the strangers around them.
    """
    deviate = -ndtri(-np.expm1(np.log1p(-false_accept_rate) / people))  # by Šidák's correction
    trust = (people - 1) / (people - 1 + HALF_TRUST_PEOPLE)
    return np.array([1, deviate, trust, trust * deviate, trust * resemblance])


class Scorer:
    """Scores probes against enrolled people, with adaptive symmetric score normalisation.

    A common waveform has to match more closely than a rare one: a score is set against those of
    the nearest others, among the enrolled people and the background cohort.

    Attributes
    ----------
    resemblance : float
        A quantile of the people's best scores as strangers to the rest; 0 for one person.

    References
    ----------
    Matějka and others (2017), "Analysis of score normalization in multilingual speaker
    recognition". We subtract a share of the neighbours' mean, and do not divide by their spread.
    """

    def __init__(self, enrolment: Enrolment, background: Background) -> None:
        self.enrolment, self.background = enrolment, background
        self.people = len(enrolment.templates)
        covariance = (
            VISIT_WEIGHT * background.covariance
            + NOISE_WEIGHT * self.people / (self.people + HALF_NOISE_PEOPLE) * enrolment.noise
            + RIDGE * np.eye(N_FEATURES)
        )
        whole = np.ones(1)
        everyone = enrolment.templates + [Template(beat[None], whole) for beat in background.cohort]
        self.gallery = Gallery(everyone, covariance)
        self.embeddings = self._embed(np.concatenate([own.prototypes for own in everyone]))

        means = np.array([own.prototypes[0] for own in enrolment.templates])
        raw = np.vstack([self._raw(means[batch]) for batch in gen_batches(self.people, BATCH)])
        np.fill_diagonal(raw, -np.inf)
        self.commonness = np.sort(raw)[:, -NEIGHBOURS:].mean(axis=1)
        self.resemblance = 0.0
        if self.people > 1:
            as_strangers = self._normalise(raw).max(axis=1)
            self.resemblance = float(np.quantile(as_strangers, RESEMBLANCE_QUANTILE))

    def _embed(self, beats: Floats) -> Floats:
        return embed(self.background.network, beats[:, :-1])

    def _raw(self, beats: Floats) -> Floats:
        """Score beats against the enrolled and then the cohort, as (beats, everyone)."""
        learnt = self.gallery.best_of_each(likeness(self._embed(beats) @ self.embeddings.T))
        return EMBEDDING_SHARE * learnt + (1 - EMBEDDING_SHARE) * self.gallery.beat_scores(beats)

    def _normalise(self, raw: Floats) -> Floats:
        own, best = raw[:, : self.people], np.sort(raw)[:, -NEIGHBOURS - 1 :]
        others = (best.sum(axis=1, keepdims=True) - np.maximum(own, best[:, :1])) / NEIGHBOURS
        return own - NEIGHBOUR_WEIGHT * (self.commonness + others)

    def scores(self, probes: Sequence[Template]) -> Floats:
        """Score each probe by its closest prototype, as (probes, people): higher is more alike."""
        prototypes, weights = map(np.concatenate, zip(*probes, strict=True))
        scores = self._normalise(self._raw(prototypes) + PRIOR_WEIGHT * np.log(weights)[:, None])
        return np.maximum.reduceat(scores, first_rows(probes))

    def threshold(self, false_accept_rate: float) -> float:
        """Return the score that this share of strangers should exceed with their best match.

        The regression trusts `resemblance` only in part. Where that is beyond the regression's
        estimate of the same quantile, the people are look-alikes, and the excess is added in full.
        """
        coefficients = self.background.coefficients
        fitted, expected = (
            float(coefficients @ threshold_terms(rate, self.people, self.resemblance))
            for rate in (false_accept_rate, 1 - RESEMBLANCE_QUANTILE)
        )
        return fitted + max(0, self.resemblance - expected)
