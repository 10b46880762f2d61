"""Template matching of heartbeats, for ECG biometrics.

Each person is a few prototype beats. A probe is compared with them by cosine distance after
within-class covariance normalisation (whitening). The distance is a tangent distance: it discounts
the directions in which one heart's beats change from day to day.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg
from scipy.cluster import hierarchy
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data

from ecgbench.ecg.biometrics.shapes import TIMES
from ecgbench.ecg.signal.preprocessing import median
from ecgbench.errors import InputError
from ecgbench.types import Bools, Floats, Ints

N_FEATURES = len(TIMES) + 1  # the normalised waveform, then its log amplitude
EPSILON = 1e-12  # keeps a flat beat from dividing by zero

MAX_BEATS = 2000  # per person or probe, since clustering is quadratic; more are thinned evenly
MAX_PROTOTYPES = 30  # per person: room for ectopic beats and changes of posture
BEATS_PER_PROTOTYPE = 5  # on average at least, so that each averages some noise away
OUTLIER_LIMIT = 2  # times the median squared residual; ectopic and noisy beats are clipped to it
TRIM_LIMIT = 3  # times the median squared residual; beats beyond it stay out of a mean
BATCH = 512  # beats scored at a time, which bounds the memory

# Regularisers of the within-person covariance, in units of a beat's variance.
BETWEEN_WEIGHT = 0.08  # a person drifts a little in the directions in which people differ
RIDGE = 0.025  # white noise, so that no direction is trusted without limit
LOG_GAIN_VARIANCE = 0.15**2  # amplitude changes by about 15% with electrode placement

DISTANCE_FLOOR = 0.02  # smaller squared distances are noise, and earn no higher score
PRIOR_WEIGHT = 0.1  # of a prototype's log share of its person's beats: rare shapes count less

# Where the waves lie, in seconds from the middle of the QRS.
PQ_START = -0.1  # the PQ segment gives the isoelectric level
PQ_END = -0.06
QRS_HALF_WIDTH = 0.075  # holds a wide complex too
QRS_TAPER = 0.01  # a soft edge keeps the tangents smooth
T_PEAK = 0.25  # the point about which the T wave widens

# One standard deviation of each day-to-day change.
QRS_SHIFT = 0.003  # s: alignment error
QRS_STRETCH = 0.05  # share of its width
T_SHIFT = 0.012  # s: the QT change that the heart rate does not explain
T_STRETCH = 0.1  # share of its width
P_SHIFT = 0.004  # s: change of the PR interval
T_SCALE = 0.25  # share of its height
P_SCALE = 0.25  # share of its height


class Template(NamedTuple):
    """The beats of a person or of a probe, averaged in clusters."""

    prototypes: Floats  # (clusters, N_FEATURES)
    weights: Floats  # (clusters,): each one's share of the beats


def standardise(shapes: Floats) -> Floats:
    """Bring each beat, along the last axis, to zero mean and unit variance."""
    centred = shapes - shapes.mean(axis=-1, keepdims=True)
    return centred / (centred.std(axis=-1, keepdims=True) + EPSILON)


def is_usual(beats: Floats) -> Bools:
    """Mark the rows that are no outliers, and so may be averaged."""
    squares = ((beats - median(beats.T)) ** 2).sum(axis=1)
    return squares <= TRIM_LIMIT * median(squares)


def normalise(shapes: Floats) -> Floats:
    """Split beats into waveform and amplitude.

    Parameters
    ----------
    shapes : ndarray of shape (beats, len(TIMES))
        Rows of `beat_shapes`, in any unit.

    Returns
    -------
    ndarray of shape (beats, N_FEATURES)
        Each beat at zero mean and unit variance, then the log of its standard deviation.
    """
    return np.c_[standardise(shapes), np.log(shapes.std(axis=1) + EPSILON)]


def _cut(merges: Floats, count: int) -> Floats:
    """Label the leaves of a linkage with `count` clusters. `fcluster` is slow to check it."""
    leaves = len(merges) + 1
    labels = list(range(2 * leaves - 1))
    for i, (left, right) in reversed(list(enumerate(merges[: leaves - count, :2].astype(int)))):
        labels[left] = labels[right] = labels[leaves + i]
    return np.array(labels[:leaves])


def make_template(beats: Floats) -> Template:
    """Cluster beats by waveform, with Ward's linkage, and average each cluster.

    Parameters
    ----------
    beats : ndarray of shape (beats, N_FEATURES)
        Rows of `normalise`; one at least.
    """
    beats = beats[:: int(np.ceil(len(beats) / MAX_BEATS))]
    count = min(MAX_PROTOTYPES, len(beats) // BEATS_PER_PROTOTYPE)
    clusters: Floats = np.ones(len(beats))
    if count > 1:
        clusters = _cut(hierarchy.ward(beats[:, :-1]), count)
    members = clusters == np.unique(clusters)[:, None]
    return Template(members @ beats / members.sum(axis=1, keepdims=True), members.mean(axis=1))


def first_rows(templates: Sequence[Template]) -> Ints:
    """Return where each template begins in a stack of all their prototypes."""
    return np.cumsum([0, *(len(template.weights) for template in templates[:-1])])


def robust_covariance(beats: Floats) -> Floats:
    """Return one person's covariance about the median beat, with outlying beats winsorised.

    Parameters
    ----------
    beats : ndarray of shape (beats, N_FEATURES)
        Rows of `normalise`.

    Returns
    -------
    ndarray of shape (N_FEATURES, N_FEATURES)
    """
    residuals = beats - median(beats.T)
    squares = (residuals**2).sum(axis=1) + EPSILON
    residuals *= np.sqrt(np.minimum(1, OUTLIER_LIMIT * median(squares) / squares))[:, None]
    return residuals.T @ residuals / len(beats)


def _tangents(prototypes: Floats) -> Floats:
    """Return one standard deviation of each daily change, (prototypes, changes, N_FEATURES)."""
    shape = prototypes[:, :-1]
    slope = np.gradient(shape, TIMES, axis=1)
    height = shape - shape[:, (TIMES > PQ_START) & (TIMES < PQ_END)].mean(axis=1, keepdims=True)
    in_qrs = expit((QRS_HALF_WIDTH - np.abs(TIMES)) / QRS_TAPER)
    in_p, in_t = (1 - in_qrs) * (TIMES < 0), (1 - in_qrs) * (TIMES > 0)
    time_warps = [
        QRS_SHIFT * in_qrs,
        QRS_STRETCH * in_qrs * TIMES,
        T_SHIFT * in_t,
        T_STRETCH * in_t * (TIMES - T_PEAK),
        P_SHIFT * in_p,
    ]
    scalings = [T_SCALE * height * in_t, P_SCALE * height * in_p]
    changes = np.stack([*(slope * warp for warp in time_warps), *scalings], axis=1)
    # `normalise` removes any change of offset or of overall amplitude.
    changes -= changes.mean(axis=2, keepdims=True)
    changes -= (changes * shape[:, None]).mean(axis=2, keepdims=True) * shape[:, None]
    return np.pad(changes, [(0, 0), (0, 0), (0, 1)])


class Gallery:
    """People's templates, whitened and ready to be compared with probes.

    Parameters
    ----------
    templates : sequence of Template
        One for each person.
    covariance : ndarray of shape (N_FEATURES, N_FEATURES)
        The within-person covariance; positive definite.
    log_amplitude : float
        The log amplitude of a typical beat, which is subtracted so that the unit cancels.

    References
    ----------
    Simard, LeCun and Denker (1993), "Efficient pattern recognition using a new transformation
    distance".
    """

    def __init__(
        self, templates: Sequence[Template], covariance: Floats, log_amplitude: float = 0
    ) -> None:
        prototypes = np.concatenate([template.prototypes for template in templates])
        weights = [template.weights for template in templates]
        self.first_rows = first_rows(templates)
        self.log_priors = PRIOR_WEIGHT * np.log(np.concatenate(weights))
        self.origin = np.r_[np.zeros(len(TIMES)), log_amplitude]
        self.whitening = linalg.inv(linalg.cholesky(covariance))

        whitened = (prototypes - self.origin) @ self.whitening
        lengths = np.linalg.norm(whitened, axis=1)
        self.prototypes = whitened / lengths[:, None]
        tangents = np.tensordot(_tangents(prototypes), self.whitening, 1) / lengths[:, None, None]
        gram = tangents @ tangents.mT + np.eye(tangents.shape[1]) / np.median(lengths) ** 2
        self.tangents = np.linalg.inv(np.linalg.cholesky(gram)) @ tangents  # Woodbury identity
        self.offsets = (self.tangents * self.prototypes[:, None]).sum(axis=2)

    def beat_scores(self, beats: Floats) -> Floats:
        """Return the −log distance to the nearest prototype, as (beats, people)."""
        probes = (beats - self.origin) @ self.whitening
        probes /= np.linalg.norm(probes, axis=1, keepdims=True)
        along_tangents = np.tensordot(probes, self.tangents, (1, 2)) - self.offsets
        distances = 2 - 2 * probes @ self.prototypes.T - (along_tangents**2).sum(axis=2)
        return self.best_of_each(-np.log(distances + DISTANCE_FLOOR))

    def best_of_each(self, scores: Floats) -> Floats:
        """Reduce scores of (beats, prototypes) to (beats, people). Rare shapes count less."""
        return np.maximum.reduceat(self.log_priors + scores, self.first_rows, axis=1)

    def scores(self, probe: Template) -> Floats:
        """Return each person's weighted mean of `beat_scores` over a probe's prototypes."""
        return probe.weights @ self.beat_scores(probe.prototypes)


def margins(scores: Floats) -> Floats:
    """Subtract from each score the best of the other people's, which cancels a probe's noise.

    Parameters
    ----------
    scores : ndarray of shape (probes, people)
        Higher is more alike; -inf for a probe without beats.

    Returns
    -------
    ndarray of shape (probes, people)
        Positive only for each probe's best match. With one person, the scores themselves.
    """
    if scores.shape[1] < 2:
        return scores
    second, best = np.sort(np.nan_to_num(scores, neginf=0), axis=1)[:, -2:].T[:, :, None]
    return scores - np.where(scores == best, second, best)


class BeatMatcher(ClassifierMixin, BaseEstimator):
    """Closed-set identification from single beats.

    It always names an enrolled person, and takes amplitude as evidence, so all beats must be in
    one unit. `Identifier` takes raw recordings in any unit, and rejects strangers.

    Attributes
    ----------
    classes_ : ndarray of shape (people,)
        The labels, in the order of the scores' columns.
    gallery_ : Gallery
        The enrolled templates.

    References
    ----------
    Hatch, Kajarekar and Stolcke (2006), "Within-class covariance normalization for SVM-based
    speaker recognition".
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Enrol people.

        Parameters
        ----------
        X : array_like of shape (beats, len(TIMES))
            Rows of `beat_shapes`, in mV.
        y : array_like of shape (beats,)
            Whose each beat is.
        """
        shapes, y = validate_data(self, X, y)
        if shapes.shape[1] != len(TIMES):
            raise InputError(f"X must be rows of beat_shapes, with {len(TIMES)} columns")
        self.classes_, labels = np.unique(y, return_inverse=True)
        people = [normalise(shapes[labels == person]) for person in range(len(self.classes_))]
        medians = np.array([np.median(beats, axis=0) for beats in people])
        within = np.mean([robust_covariance(beats) for beats in people], axis=0)
        between = np.cov(medians - medians.mean(axis=0), rowvar=False, bias=True)
        covariance = within + RIDGE * np.eye(N_FEATURES) + BETWEEN_WEIGHT * between
        covariance[-1, -1] += LOG_GAIN_VARIANCE
        templates = [make_template(beats) for beats in people]
        self.gallery_ = Gallery(templates, covariance, medians[:, -1].mean())
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score rows of `beat_shapes`, as (beats, people): higher is more alike."""
        check_is_fitted(self)
        beats = normalise(validate_data(self, X, reset=False))
        batches = gen_batches(len(beats), BATCH)
        return np.vstack([self.gallery_.beat_scores(beats[batch]) for batch in batches])

    def recording_scores(self, X: Floats) -> Floats:
        """Score each person for one recording's beats, which are first averaged in clusters."""
        return self.gallery_.scores(make_template(normalise(X)))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the label of each beat's best match."""
        scores = self.decision_function(X)
        return self.classes_[scores.argmax(axis=1)]
