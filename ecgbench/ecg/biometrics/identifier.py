"""Open-set identification and verification from raw ECG recordings."""

import numbers
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from ecgbench.ecg.biometrics import storage
from ecgbench.ecg.biometrics.scoring import Scorer, enrol, packaged_background, summarise, waveforms
from ecgbench.ecg.biometrics.templates import margins
from ecgbench.ecg.signal.preprocessing import check_rate
from ecgbench.errors import InputError
from ecgbench.types import Floats, Share

MIN_BEATS = 2  # to enrol a person: one beat has no variance
FALSE_ACCEPT_RATE = 0.02  # by default: short of 3%, as some populations have more look-alikes


class Identifier(BaseEstimator):
    """Enrols people from raw recordings of one lead, and names the person in a new one, or nobody.

    Each recording may have its own unit, gain and offset. Lead and polarity must be the same in
    all, and NaN marks a gap.

    Parameters
    ----------
    fs : float
        The sampling rate of all recordings, from 100 to 2,000 Hz.
    false_accept_rate : float or None, default=0.02
        The share of strangers' recordings that may be taken for any enrolled person, however many
        are enrolled. It is a calibrated estimate, not a bound. None rejects nobody (a closed set).

    Attributes
    ----------
    subjects_ : list
        The enrolled people, in the order of the columns of `decision_function`.
    scorer_ : Scorer
        Their templates, with the background cohort.

    References
    ----------
    Open-set identification as in Jain, Ross and Nandakumar (2011), "Introduction to Biometrics".

    Examples
    --------
    >>> from ecgbench.datasets.synthetic import heart
    >>> a, b = heart(0).signal, heart(1).signal
    >>> model = Identifier(fs=250).fit([a[:5000], b[:5000]], ["a", "b"])
    >>> model.predict([1000 * b[-2500:], -a[-2500:]])
    ['b', None]
    """

    def __init__(self, fs: float, false_accept_rate: Share | None = FALSE_ACCEPT_RATE) -> None:
        self.fs = fs
        self.false_accept_rate = false_accept_rate

    def _waveforms(self, signals: Sequence[ArrayLike]) -> list[Floats]:
        check_rate(self.fs)
        if len(signals) and np.ndim(next(iter(signals))) == 0:
            raise InputError("signals must be a list of recordings; put a single one in a list")
        return [waveforms(signal, self.fs) for signal in signals]

    def _threshold(self) -> float:
        rate = self.false_accept_rate
        if rate is None:
            return -np.inf
        if not isinstance(rate, numbers.Real) or not 0 < rate < 1:
            raise InputError(f"false_accept_rate must be None or between 0 and 1, not {rate!r}")
        return self.scorer_.threshold(float(rate))

    def fit(self, signals: Sequence[ArrayLike], subjects: Sequence[Hashable]) -> Self:
        """Enrol one or more people.

        Parameters
        ----------
        signals : sequence of array_like of shape (samples,)
            Recordings of any lengths; 20 s a person is enough.
        subjects : sequence of hashable
            Whose each recording is. A person may have several.
        """
        if not 0 < len(signals) == len(subjects):
            raise InputError(
                f"got {len(signals)} recordings and {len(subjects)} subjects; give one each"
            )
        recordings: dict[Hashable, list[Floats]] = {}
        for subject, beats in zip(subjects, self._waveforms(signals), strict=True):
            recordings.setdefault(subject, []).append(beats)
        people = {subject: np.vstack(own) for subject, own in recordings.items()}
        if short := [str(subject) for subject, beats in people.items() if len(beats) < MIN_BEATS]:
            raise InputError(f"fewer than {MIN_BEATS} usable beats for subject {', '.join(short)}")
        self.subjects_ = list(people)
        self.scorer_ = Scorer(enrol(list(people.values())), packaged_background())
        self._threshold()  # an impossible rate is better refused now
        return self

    def decision_function(self, signals: Sequence[ArrayLike]) -> Floats:
        """Score recordings against every enrolled person.

        Parameters
        ----------
        signals : sequence of array_like of shape (samples,)

        Returns
        -------
        ndarray of shape (recordings, people)
            Higher is more alike; -inf for a recording without beats.
        """
        check_is_fitted(self)
        scores = np.full((len(signals), len(self.subjects_)), -np.inf)
        for row, beats in enumerate(self._waveforms(signals)):
            if len(beats):
                scores[row] = self.scorer_.scores([summarise(beats)])[0]
        return scores

    def predict(self, signals: Sequence[ArrayLike]) -> list[Any]:
        """Name the person in each recording.

        Parameters
        ----------
        signals : sequence of array_like of shape (samples,)

        Returns
        -------
        list
            Each recording's subject, or None for a stranger or a recording without beats.
        """
        scores, threshold = self.decision_function(signals), self._threshold()
        return [self.subjects_[row.argmax()] if row.max() > threshold else None for row in scores]

    def verify(self, signals: Sequence[ArrayLike], claimed: Sequence[Hashable]) -> Floats:
        """Check a claimed identity for each recording.

        Parameters
        ----------
        signals : sequence of array_like of shape (samples,)
        claimed : sequence of hashable
            An enrolled subject for each recording.

        Returns
        -------
        ndarray of shape (recordings,)
            The claim's score less the threshold or the best other person's, whichever is higher:
            above 0 where `predict` names the claimed person. With `false_accept_rate=None` it only
            ranks the claim among the enrolled people.
        """
        check_is_fitted(self)
        if unknown := [str(subject) for subject in claimed if subject not in self.subjects_]:
            raise InputError(f"not enrolled: {', '.join(unknown)}")
        scores, threshold = self.decision_function(signals), self._threshold()
        if len(scores) != len(claimed):
            raise InputError(
                f"got {len(scores)} recordings and {len(claimed)} claims; give one each"
            )
        if self.false_accept_rate is None:
            advantages = margins(scores)
        else:
            advantages = margins(np.c_[scores, np.full(len(scores), threshold)])
        columns = [self.subjects_.index(subject) for subject in claimed]
        return advantages[np.arange(len(columns)), columns]

    def save(self, path: str | Path) -> None:
        """Write the settings and the enrolled people to a file of plain arrays, without pickle.

        It holds their names and average beats, so guard it as you would their recordings.

        Parameters
        ----------
        path : str or Path
            Such as "people.npz". Subjects must be text, numbers or tuples of those.
        """
        check_is_fitted(self)
        check_rate(self.fs)
        self._threshold()
        saved = self.fs, self.false_accept_rate, self.subjects_, self.scorer_.enrolment
        storage.write(Path(path), storage.Saved(*saved))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a fitted model that `save` wrote. The file cannot run code.

        It holds nothing of the packaged weights. With newer ones, the model scores as if it had
        been fitted with those.

        Parameters
        ----------
        path : str or Path
        """
        fs, false_accept_rate, subjects, enrolment = storage.read(Path(path))
        model = cls(fs, false_accept_rate)
        model.subjects_, model.scorer_ = list(subjects), Scorer(enrolment, packaged_background())
        return model
