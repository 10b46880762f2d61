import numpy as np
import pytest

from ecgbench.optimize.herding import STREAMS, circle_map, herd, restart, sinusoidal_map

BOX = np.array([-3.0, 10.0]), np.array([3.0, 12.0])


@pytest.mark.parametrize("chaotic", [True, False])
def test_finds_the_bottom_of_a_bowl(chaotic):
    centre = np.array([1.2, 11.3])
    best, cost = herd(lambda x, c: np.sum((x - c) ** 2), centre, *BOX, chaotic, 4, 8, 60)
    np.testing.assert_allclose(best, centre, atol=0.1)
    assert cost == np.sum((best - centre) ** 2)


def test_an_objective_that_is_never_finite_costs_infinity():
    assert herd(lambda x, _: np.nan, None, *BOX)[1] == np.inf


def test_chaotic_maps_at_points_worked_out_by_hand():
    assert circle_map(0.25) == pytest.approx(0.45 - 1 / (4 * np.pi))
    assert sinusoidal_map(0.5) == pytest.approx(0.575)


@pytest.mark.parametrize(("step", "is_chaotic"), [(circle_map, False), (sinusoidal_map, True)])
def test_only_the_sinusoidal_map_drives_near_points_apart(step, is_chaotic):
    a, b, widest = 0.7, 0.7 + 1e-9, 0.0
    for _ in range(2000):
        a, b = step(a), step(b)
        widest = max(widest, abs(a - b))
    assert widest > 0.1 if is_chaotic else widest < 1e-8


@pytest.mark.parametrize("chaotic", [True, False])
def test_carried_generators_go_on_where_the_last_call_stopped(chaotic):
    def visited(carried):
        seen = []
        herd(lambda x, _: seen.append(x[0]) or x[0], None, *BOX, chaotic, carried=carried)
        return seen

    restart(streams := np.empty(STREAMS))
    assert visited(None) == visited(None) == visited(streams) != visited(streams)
