"""A model of a measured plant, which predicts its output from past inputs and outputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

import numpy as np
import pandas as pd
from annotated_types import Interval
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from ecgbench.errors import InputError
from ecgbench.learners.dynamics import lags, selection, storage
from ecgbench.learners.dynamics.output_error import PlantData
from ecgbench.learners.parameters import check_parameters
from ecgbench.types import Count, Floats
from ecgbench.writing import replace_text

MIN_SAMPLES = 30
MAX_INPUTS = 20
MAX_LAGS = 100
DIVERGED_RATIO = 100  # a run has diverged at this many times the largest output to be expected

Family = Literal["anfis", "linear", "polynomial", "mixed", "wiener-hammerstein", "best"]
LagCount = Annotated[int, Interval(ge=1, le=MAX_LAGS)]


def _finite(values: ArrayLike, name: str) -> Floats:
    array = np.asarray(values, float)
    if not np.isfinite(array).all():
        sample = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise InputError(f"{name} must be finite, but sample {sample} is not")
    return array


def _inputs(u: ArrayLike | None, samples: int) -> Floats:
    if u is None:
        return np.empty((samples, 0))
    inputs = _finite(u, "u")
    if inputs.ndim not in (1, 2) or not inputs.size:
        raise InputError(f"u must be (samples,) or (samples, inputs), not {inputs.shape}")
    return inputs.reshape(len(inputs), -1)


def _output(y: ArrayLike, name: str) -> Floats:
    output = np.atleast_1d(_finite(y, name))
    if output.shape[1:] not in ((), (1,)):
        raise InputError(f"{name} must be (samples,), not {output.shape}; fit a model for each")
    return output.ravel()


class NARX(BaseEstimator):
    """y(k) = f(y(k−1), …, u(k), u(k−1), …), trained and chosen by the error of its free run.

    Models with many lags, dead times and sizes are tried, and those that do well on held-out
    blocks of the training data are averaged.

    Parameters
    ----------
    regressor : str or regressor
        "anfis" grows fuzzy rules on a linear model, as long as validation gains. "polynomial"
        grows cubic terms, and "mixed" some of those and then rules. "wiener-hammerstein" puts a
        static curve between two filters. "best" draws on all of these, and "linear" on none.
        Anything with `fit` and `predict` is fitted one step ahead, and then again to its own free
        run.
    output_lags, input_lags : int, optional
        How many samples of the output, and of each input, the model sees.
    delay : int, optional
        The lag of the latest input that it sees. 0 allows direct feedthrough.
    pairs : int
        The most training pairs that a regressor of your own gets.

    Attributes
    ----------
    lags_ : Lags
        The `outputs`, `inputs` and `delays` of the model with the most weight.
    family_ : str
        That model's kind.
    validation_ : DataFrame
        Each model that was tried, with its `weight`, and its free-run `rmse` on held-out samples,
        in y's unit.

    References
    ----------
    Ljung (1999), "System Identification: Theory for the User", 2nd edition, for ARX and
    Box-Jenkins models. MacKay (1992), "Bayesian interpolation", Neural Computation 4(3), for the
    regularisation.

    Examples
    --------
    >>> from scipy.signal import lfilter
    >>> u = np.random.default_rng(0).uniform(-2, 2, 600)
    >>> y = lfilter([0, 0.5], [1, -0.8], np.tanh(u))
    >>> model = NARX().fit(u[:400], y[:400])
    >>> bool(np.std(model.simulate(u[400:], y[400:410]) - y[400:]) < 0.01)
    True
    """

    def __init__(
        self,
        regressor: Family | Any = "best",
        output_lags: LagCount | None = None,
        input_lags: LagCount | None = None,
        delay: Annotated[int, Interval(ge=0, le=10_000)] | None = None,
        pairs: Count = 5000,
    ) -> None:
        self.regressor = regressor
        self.output_lags = output_lags
        self.input_lags = input_lags
        self.delay = delay
        self.pairs = pairs

    def _has_own_regressor(self) -> bool:
        return hasattr(self.regressor, "predict") and not isinstance(self.regressor, type)

    def _choose(
        self, record: PlantData, tried: list[lags.Lags]
    ) -> tuple[Any, list[selection.Candidate], Floats]:
        if self._has_own_regressor():
            return selection.regression(record, tried, self.regressor, self.pairs)
        if self.regressor not in get_args(Family):
            names = ", ".join(get_args(Family))
            raise InputError(f"regressor must be an instance, as MLP() is, or one of {names}")
        name = str(self.regressor)
        families = {"best": selection.BEST, "linear": []}.get(name, [name])
        return selection.average(record, tried, families)

    def fit(self, u: ArrayLike | None, y: ArrayLike) -> Self:
        """u: (samples,), (samples, inputs) or None; y: (samples,), at the same even steps."""
        output = _output(y, "y")
        inputs = _inputs(u, len(output))
        check_parameters(self)
        if max(self.output_lags or 0, self.input_lags or 0) > MAX_LAGS:
            raise InputError(f"output_lags and input_lags may be {MAX_LAGS} at most")
        if len(inputs) != len(output):
            raise InputError(f"u has {len(inputs):,} samples, but y has {len(output):,}")
        if inputs.shape[1] > MAX_INPUTS:
            raise InputError(f"u has {inputs.shape[1]:,} inputs; the limit is {MAX_INPUTS}")
        size = (self.output_lags or 1) + (self.input_lags or 1) * inputs.shape[1]
        if len(output) < (needed := max(MIN_SAMPLES, 4 * (size + (self.delay or 0)))):
            raise InputError(f"fitting needs {needed} samples or more, not {len(output)}")
        signals = np.c_[output, inputs]
        self.means_ = signals.mean(axis=0)
        self.stds_ = np.where(np.ptp(signals, axis=0) > 0, signals.std(axis=0), 1)
        signals = (signals - self.means_) / self.stds_
        self.peaks_ = np.abs(signals).max(axis=0).clip(1)
        output, inputs = signals[:, 0].copy(), signals[:, 1:].copy()
        start = slice(selection.SEARCH_SAMPLES)
        given = self.output_lags, self.input_lags, self.delay
        noise_lags = 0 if self._has_own_regressor() else lags.NOISE_LAGS  # it has no noise model
        tried = lags.candidates(inputs[start], output[start], *given, noise_lags)
        record = PlantData(output[:, None] if u is None else inputs, output)
        # On these small matrices, threads only wait for each other, for long on a busy machine.
        with threadpool_limits(1, "blas"), np.errstate(all="ignore"):
            self.model_, found, weights = self._choose(record, tried)
            if u is None:
                self.model_ = self.model_.closed()
                found = [each._replace(lags=each.lags.closed()) for each in found]
            self.validation_ = pd.DataFrame(
                {"family": c.family, **c.lags._asdict(), "step": c.step}
                | {"rmse": c.rmse * self.stds_[0], "weight": weight, "chosen": weight > 0}
                for c, weight in zip(found, weights, strict=True)
            )
        self.family_, self.lags_, *_ = found[weights.argmax()]
        return self

    def simulate(self, u: ArrayLike | None, y_start: ArrayLike, steps: int | None = None) -> Floats:
        """A free run as long as u, which opens with the known outputs `y_start`.

        Parameters
        ----------
        u : array-like of shape (samples,) or (samples, inputs), or None
            At the sampling rate and in the units of the training data.
        y_start : array-like of shape (known,)
            One output at least. More give a better estimate of the initial state.
        steps : int, optional
            In place of u, for a series with no input: how many outputs follow the known ones.

        Returns
        -------
        ndarray of shape (samples,)
            In the unit of y.

        Raises
        ------
        FloatingPointError
            If the run of a regressor of your own diverges.
        """
        check_is_fitted(self)
        if (u is None) != isinstance(steps, int | np.integer) or (steps or 0) < 0:
            raise InputError("give either u, or with u=None a count of `steps` to forecast")
        known = _output(y_start, "y_start")
        inputs = _inputs(u, len(known) + (steps or 0))
        if inputs.shape[1] != (fitted := len(self.means_) - 1):
            raise InputError(f"u has {inputs.shape[1]} inputs, but the model has {fitted}")
        if not 1 <= len(known) <= len(inputs):
            raise InputError(f"y_start needs 1 to {len(inputs):,} samples, not {len(known):,}")
        inputs = (inputs - self.means_[1:]) / self.stds_[1:]
        start = (known - self.means_[0]) / self.stds_[0]
        with np.errstate(all="ignore"):
            outputs = self.model_.simulate(inputs, start)
        overdrive = (np.abs(inputs) / self.peaks_[1:]).max(initial=1)
        limit = DIVERGED_RATIO * max(self.peaks_[0] * overdrive, np.abs(start).max())
        if len(lost := np.flatnonzero(~(np.abs(outputs) <= limit))):
            raise FloatingPointError(
                f"the free run diverged at sample {lost[0]:,}; its input reaches"
                f" {overdrive:.3g} times as far as the training input"
            )
        return np.r_[known, outputs[len(known) :] * self.stds_[0] + self.means_[0]]

    def rules(self, inputs: Sequence[str] | None = None, output: str = "y") -> str:
        """The model as lines of text, or "" if its regressor has no rules.

        `inputs` has a name for each input, and `output` names y.
        """
        check_is_fitted(self)
        count = len(self.means_) - 1
        if inputs and len(inputs) != count:
            raise InputError(f"inputs must list a name for each input ({count}), not {inputs!r}")
        usual = ["u"] if count == 1 else [f"u{j + 1}" for j in range(count)]
        signals = lags.Signals([output, *(inputs or usual)], self.means_, self.stds_)
        return "\n".join(self.model_.rules(signals))

    def to_json(self) -> str:
        """The fitted model as text. Its regressor must be one of ours, or a linear model."""
        check_is_fitted(self)
        return storage.dumps(dict(vars(self)))

    def save(self, path: str | Path) -> None:
        """Write `to_json` to a file."""
        replace_text(Path(path), self.to_json())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a saved model. The file holds numbers and names only, so no code runs."""
        model = cls()
        try:
            state = storage.loads(Path(path).read_text("utf-8"))
            model.__dict__.update(state)
            u = np.tile(model.means_[1:], (2, 1))
            model.simulate(u if u.size else None, model.means_[:1], None if u.size else 1)
        except (ValueError, TypeError, KeyError, AttributeError, IndexError, RecursionError):
            raise InputError(f"{path} is not a saved NARX model, or is damaged") from None
        return model
