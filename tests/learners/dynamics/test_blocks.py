import numpy as np
from scipy.signal import lfilter

from ecgbench.learners.dynamics.blocks import Blocks
from ecgbench.learners.dynamics.output_error import PlantData

U = np.r_[0, np.random.default_rng(0).uniform(-1, 1, 100)][:, None]
X = lfilter([0, 0, 1, 0.5], [1, -0.6], U[:, 0])
KNOT = np.median(X)
Y = lfilter([0.8], [1, 0.3], 0.1 + 2 * X - np.abs(X - KNOT))
FILTERS = [0, 0, 1, 0.5, -0.6, 0.8, 0.3]  # both states, B₁, A₁, B₂ and A₂
MODEL = Blocks(np.r_[FILTERS, 0.1, 2, -1], (1, 1, 0, 1), delay=2, knots=np.array([KNOT]))


def test_it_is_a_filter_a_curve_and_a_filter_and_stays_so_when_enlarged():
    for model in (MODEL, MODEL.enlarge(), MODEL.enlarge().enlarge().enlarge()):
        np.testing.assert_allclose(model.run(U)[0], Y, atol=1e-12)


def test_the_curve_comes_back_from_a_straight_line():
    straight = Blocks(np.r_[FILTERS, 0, 1], MODEL.orders, MODEL.delay, np.empty(0))
    fitted = straight.with_knots(1, PlantData(U, Y))
    np.testing.assert_allclose(fitted.parameters, MODEL.parameters, atol=1e-7)
