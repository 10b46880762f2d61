import doctest
import inspect

import pytest

from ecgbench import learners
from ecgbench.filters.alpha_beta import alpha_beta
from ecgbench.learners.simulation import RepeatLast

ESTIMATORS = [getattr(learners, name) for name in learners.__all__]


@pytest.mark.parametrize("documented", [*ESTIMATORS, RepeatLast, alpha_beta])
def test_the_docstrings_example_runs(documented):
    results = doctest.testmod(inspect.getmodule(documented))
    assert results.attempted
    assert not results.failed
