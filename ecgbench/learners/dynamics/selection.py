"""Trying lags, kinds of model and sizes, each scored by a free run on held-out samples."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ecgbench.errors import InputError
from ecgbench.learners.dynamics import blocks, growth, series_parallel
from ecgbench.learners.dynamics.averaging import Average, weigh
from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.output_error import PlantData, minimise
from ecgbench.learners.dynamics.series_parallel import Regression
from ecgbench.learners.dynamics.validation import Errors, validate
from ecgbench.types import Floats

SEARCH_SAMPLES = 8000  # on which the choices are made
FINAL_SAMPLES = 100_000  # on which the chosen models are trained
FINAL_ITERATIONS = 8
MIN_GAIN = 0.05  # of loss, for a larger model to count as better
PATIENCE = 2  # larger models that may fail to be
NEAR_LOSS = 0.1  # nonlinear models start from the smallest lags within this of the best,
SMALL_ORDERS = (2, 3)  # and from these orders, as a linear model spends lags on the nonlinearity
LONG_ORDERS = (2, 3, 6)  # which a regressor tries with and without dead time, on a long record
LONG_SAMPLES = 3000  # past these, one fold is enough for a regressor
EXACT_RMSE = 1e-7  # less is rounding
MAX_GRID = 128  # rules of an ANFIS regressor, which multiply with each lag that is tried

# Each grows ever larger models from a linear one.
FAMILIES: dict[str, Callable[..., Iterator[Any]]] = {
    "anfis": growth.fuzzy,
    "polynomial": partial(growth.fuzzy, polynomial=True),
    "mixed": partial(growth.fuzzy, cubics=2),
    "wiener-hammerstein": blocks.wiener_hammerstein,
}
BEST = ["anfis", "mixed", "wiener-hammerstein"]  # a mixed model starts out as a polynomial one


class Candidate(NamedTuple):
    family: str
    lags: Lags
    step: int  # its place among the family's models
    rmse: float  # on held-out samples
    loss: float
    model: Any = None
    errors: Any = None


def _rmse(errors: Floats) -> float:
    return float(rmse) if np.isfinite(rmse := np.sqrt(np.mean(errors**2))) else np.inf


def _candidate(family: str, lags: Lags, step: int, model: Any, errors: Errors) -> Candidate:
    loss = errors.loss(errors.taps)
    return Candidate(family, lags, step, _rmse(errors.held_out), loss, model, errors)


def _best(candidates: Iterable[Candidate]) -> Candidate:
    return min(candidates, key=lambda each: each.loss)


def _search_record(record: PlantData) -> PlantData:
    """Return the most varied stretch, since a record may open or end at rest."""
    firsts = np.linspace(0, max(len(record.y) - SEARCH_SAMPLES, 0), 20).astype(int)
    first = max(set(firsts), key=lambda k: record.y[k : k + SEARCH_SAMPLES].std())
    return record.part(slice(first, first + SEARCH_SAMPLES))


def _linear(record: PlantData, tried: list[Lags], first: int) -> list[Candidate]:
    """Return an ARX and a Box-Jenkins model for each of the lags, up to one that is exact."""
    found = []
    for lags in tried:
        found.append(_candidate("linear", lags, 0, *growth.arx(record, lags, first)))
        model = growth.linear(record, lags)
        found.append(_candidate("linear", lags, 1, model, validate(model, record, first)))
        if found[-1].rmse < EXACT_RMSE:
            break
    return found


def _starts(linear: list[Candidate]) -> list[Candidate]:
    """Return the Box-Jenkins models from which nonlinear ones grow."""
    linear = [each for each in linear if each.step]
    starts = [next(each for each in linear if each.loss <= _best(linear).loss + NEAR_LOSS)]
    for order in SMALL_ORDERS:
        if own := [each for each in linear if each.lags.order == order]:
            # The wider window, as what a linear model takes for dead time may be a filter's lag.
            starts.append(min(own, key=lambda each: (each.lags.inputs != order + 1, each.loss)))
    return list({each.lags: each for each in starts}.values())


def _grow(record: PlantData, family: str, start: Candidate, first: int) -> Iterator[Candidate]:
    least, failures = start.loss, 0
    for step, model in enumerate(FAMILIES[family](record, start.model)):
        grown = _candidate(family, start.lags, step, model, validate(model, record, first))
        yield grown
        failures = 0 if grown.loss < least - MIN_GAIN else failures + 1
        least = min(least, grown.loss)
        if failures == PATIENCE:
            return


def average(
    record: PlantData, tried: list[Lags], families: list[str]
) -> tuple[Average, list[Candidate], Floats]:
    """Return the average of the good models, all that were tried, and the weight of each."""
    search, first = _search_record(record), max(lags.memory for lags in tried)
    found = _linear(search, tried, first)
    fallback = _best(found).model
    if found[-1].rmse < EXACT_RMSE:
        weights = np.eye(len(found))[-1]
    else:
        for start in _starts(found):
            found += [each for family in families for each in _grow(search, family, start, first)]
        taps = _best(found).errors.taps  # one filter for all, so that no misfit passes for noise
        losses = [each.errors.loss(taps) for each in found]
        weights = weigh(losses, len(search.y) - first)
    models = [each.model for each, weight in zip(found, weights, strict=True) if weight]
    if len(record.y) > SEARCH_SAMPLES:
        last = record.part(slice(-FINAL_SAMPLES, None))
        started = (model.with_initial_state(last.u, last.y[:100]) for model in models)
        models = [minimise(model, last, FINAL_ITERATIONS) for model in started]
    peak = float(np.abs(record.y).max())
    scale = max(_rmse(found[weights.argmax()].errors.fitted), EXACT_RMSE)
    return Average(models, weights[weights > 0], fallback, peak, scale), found, weights


def regression(
    record: PlantData, tried: list[Lags], regressor: Any, pairs: int
) -> tuple[Regression, list[Candidate], Floats]:
    """Return the same for any regressor, of which the best fit alone has weight."""
    if isinstance(sets := getattr(regressor, "n_mfs", None), int):
        tried = [lags for lags in tried if sets**lags.size <= MAX_GRID] or tried[:1]
    search, first = _search_record(record), max(lags.memory for lags in tried)
    refit = partial(series_parallel.refit, search, regressor=regressor, pairs=pairs)
    folds = series_parallel.folds(len(search.y), first)
    starts = {each.lags for each in _starts(_linear(search, tried, first))}
    if len(search.y) > LONG_SAMPLES:
        folds = folds[-1:]
        starts |= {a for a in tried if a.order in LONG_ORDERS and a.inputs == a.order + 1}
    found, refusal = [], None
    for lags in sorted(starts):
        try:
            for step, fits in enumerate(zip(*(refit(lags, fold) for fold in folds), strict=False)):
                rmse = _rmse(np.concatenate([errors for _, errors in fits]))
                found.append(Candidate(type(regressor).__name__, lags, step, rmse, rmse))
        except InputError as error:  # such as too many rules for these lags
            refusal = error
    if not (finite := [each for each in found if np.isfinite(each.loss)]):
        raise refusal or FloatingPointError("every model that was tried diverges in a free run")
    best = _best(finite)
    *_, (model, _) = islice(refit(best.lags, np.ones(len(search.y), bool)), best.step + 1)
    return model, found, np.array([float(each is best) for each in found])
