import numpy as np
import pytest
from dipole import resting_ecg

from ecgbench.ecg.twelve_lead.faults import find_faults
from ecgbench.ecg.twelve_lead.measurements import median_beat

SIGNAL = resting_ecg()


def faults(signal):
    return find_faults(signal, 250, median_beat(signal, 250))


@pytest.mark.parametrize("axis", [-60, 45, 110])
def test_a_deviated_axis_is_no_swap(axis):
    assert faults(resting_ecg(axis=axis)) == {}


@pytest.mark.parametrize(
    ("swap", "kind"), [((1, 0, 2), "arms swapped"), ((2, 1, 0), "arm and leg swapped")]
)
def test_swapped_electrodes_are_named(swap, kind):
    assert faults(resting_ecg(swap=swap)) == {kind: []}


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        (np.nan, {"missing": ["V4"]}),
        (0.3, {"flat": ["V4"]}),
        (SIGNAL[:, 9].clip(max=0.4), {"clipped": ["V4"]}),
        (np.random.default_rng(0).normal(0, 0.5, 2500), {"noisy": ["V4"]}),
        (SIGNAL[:, 8], {"duplicated": ["V3", "V4"]}),
    ],
)
def test_a_faulty_lead_is_named(lead, expected):
    signal = SIGNAL.copy()
    signal[:, 9] = lead
    assert faults(signal) == expected


def test_a_wrong_gain_or_order_is_noticed():
    assert faults(20 * SIGNAL) == faults(SIGNAL / 10) == {"scale": []}
    assert faults(SIGNAL[:, [0, 1, 2, 3, 5, 4, *range(6, 12)]]) == {"unrelated": []}
