import numpy as np
import pytest
from scipy.optimize import rosen

from ecgbench.optimize.swarm import minimise


@pytest.mark.parametrize("improved", [True, False])
def test_finds_rosenbrocks_minimum_inside_the_box(improved):
    def objective(x):
        assert (np.abs(x) <= 2).all()
        return rosen(x) if x[0] > -1 else np.nan

    search = minimise(objective, [-2, -2], [2, 2], improved=improved, iterations=200, seed=0)
    np.testing.assert_allclose(search.position, 1, atol=0.03)
    assert (np.diff(search.history) <= 0).all()


@pytest.mark.parametrize("value", [np.inf, np.nan])
def test_an_objective_that_is_never_finite(value):
    with pytest.raises(ValueError, match="infinite or NaN at every position"):
        minimise(lambda x: value, [0], [1])


def test_one_number_stands_for_all_dimensions():
    assert minimise(lambda x: (x - 0.5) ** 2, -1, 1, seed=0).position == pytest.approx([0.5], 1e-2)
    assert minimise(np.sum, [0, 1], 2, seed=0).position == pytest.approx([0, 1])


@pytest.mark.parametrize("lower", [[2], [-np.inf], [[0]]])
def test_a_bad_box_is_refused(lower):
    with pytest.raises(ValueError, match="finite vectors"):
        minimise(np.sum, lower, [1])
