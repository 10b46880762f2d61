import numpy as np
import pytest
from dipole import NAMES, resting_ecg

from ecgbench.ecg.twelve_lead.leads import complete
from ecgbench.ecg.twelve_lead.measurements import measure

SIGNAL = resting_ecg()


@pytest.mark.parametrize("axis", [-60, 0, 45, 120])
def test_the_axis_is_that_of_the_heart_vector(axis):
    assert measure(resting_ecg(axis=axis), 250)["qrs_axis"] == pytest.approx(axis, abs=5)


@pytest.mark.parametrize("fs", [100, 1000])
def test_the_intervals_and_heights_are_those_of_the_waves(fs):
    found = measure(resting_ecg(fs=fs), fs)
    assert found["heart_rate"] == pytest.approx(60, abs=0.5)
    assert found[["pr_ms", "qrs_ms", "qt_ms"]].tolist() == pytest.approx([160, 90, 395], abs=25)
    assert found["r_V5"] == pytest.approx(SIGNAL[:, 10].max(), rel=0.1)


def test_a_slow_conduction_lengthens_its_own_interval():
    change = measure(resting_ecg(pr=0.26, widening=1.7), 250) - measure(SIGNAL, 250)
    assert change[["pr_ms", "qrs_ms"]].tolist() == pytest.approx([100, 63], abs=25)


def test_nothing_is_measured_without_beats():
    assert measure(np.zeros((2500, 12)), 250).isna().all()


@pytest.mark.parametrize("pair", [["I", "II"], ["I", "III"], ["aVL", "aVF"]])
def test_any_two_limb_leads_give_the_others(pair):
    signal, derived = complete({name: SIGNAL[:, NAMES.index(name)] for name in NAMES[6:] + pair})
    np.testing.assert_allclose(signal, SIGNAL, atol=1e-12)
    assert set(derived) == set(NAMES[:6]) - set(pair)


def test_four_blank_columns_are_derived_too():
    blanked = SIGNAL * np.isin(NAMES, NAMES[2:6], invert=True)
    signal, _ = complete(dict(zip(NAMES, blanked.T, strict=True)))
    np.testing.assert_allclose(signal, SIGNAL, atol=1e-12)
