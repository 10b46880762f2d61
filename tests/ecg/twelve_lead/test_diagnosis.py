import numpy as np
import pandas as pd
import pytest
from scipy import signal as dsp

from ecgbench.datasets.synthetic_resting import resting_ecg
from ecgbench.ecg import diagnose, statements
from ecgbench.ecg.networks.unet import WEIGHTS
from ecgbench.ecg.twelve_lead.codes import CODES, DIAGNOSES, STATEMENTS
from ecgbench.errors import InputError

FS = 500


@pytest.fixture(scope="module")
def normal():
    return resting_ecg(fs=FS)


@pytest.fixture(scope="module")
def infarct():
    return resting_ecg(["ASMI"], fs=FS)


def reported(probabilities):
    rows = statements(probabilities)
    return set(rows["code"][rows["reported"]])


def changed(signal, where, value):
    signal = signal.copy()
    signal[where] = value
    return signal


def test_a_normal_ecg_is_called_normal(normal):
    found = diagnose(normal, FS)
    assert found.index.is_unique
    assert (len(STATEMENTS), set(found.index)) == (71, {*STATEMENTS, "MI", "STTC", "CD", "HYP"})
    assert found.between(0, 1).all()
    assert reported(found) == {"NORM", "SR"}
    assert (WEIGHTS / "twelve_lead.npz").stat().st_size < 3e6


@pytest.mark.parametrize("code", ["SBRAD", "STACH", "AFIB", "1AVB", "CLBBB", "ASMI", "LVH"])
def test_a_textbook_sign_raises_its_statement(normal, code):
    found = diagnose(resting_ecg([code], fs=FS), FS)
    assert found[code] > max(0.2, 10 * diagnose(normal, FS)[code])
    assert all(found[name] >= found[list(own)].max() for name, own in DIAGNOSES.items())


@pytest.mark.parametrize("fs", [100, 128, 257.3, 1000, 8000])
def test_the_rate_does_not_matter(infarct, fs):
    found = diagnose(resting_ecg(["ASMI"], fs=fs), fs)
    np.testing.assert_allclose(found, diagnose(infarct, FS), atol=0.15)


@pytest.mark.parametrize("seconds", [2.5, 4, 10.2, 35])
def test_any_length_is_diagnosed(seconds):
    assert {"ASMI", "MI"} <= reported(diagnose(resting_ecg(["ASMI"], seconds=seconds), 100))


def test_offset_mains_wander_and_filters_change_little(infarct):
    time = np.arange(len(infarct))[:, None] / FS
    others = [infarct + 300, dsp.lfilter(*dsp.butter(2, 40, fs=FS), infarct, axis=0)]
    others += [infarct + 0.2 * np.sin(2 * np.pi * hertz * time) for hertz in (0.2, 50, 60)]
    for other in others:
        np.testing.assert_allclose(diagnose(other, FS), diagnose(infarct, FS), atol=0.15)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e7, 0])
def test_a_gap_in_all_leads_is_left_out(normal, value):
    gappy = changed(normal, np.s_[4 * FS : 6 * FS], value)
    parts = diagnose(normal[: 4 * FS], FS), diagnose(normal[6 * FS :], FS)
    np.testing.assert_allclose(diagnose(gappy, FS), np.mean(parts, axis=0), atol=1e-6)


def test_short_gaps_in_one_lead_and_lost_samples_are_bridged(normal):
    gappy = changed(normal, np.s_[::50], np.nan)
    gappy[np.arange(len(gappy)) % (2 * FS) < FS // 10, 8] = np.nan
    assert reported(diagnose(gappy, FS)) == {"NORM", "SR"}


def test_the_derived_limb_leads_may_be_absent(normal):
    assert diagnose(changed(normal, np.s_[:, 2:6], np.nan), FS).equals(diagnose(normal, FS))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (np.transpose, "transpose it"),
        (lambda x: x[:, :8], r"\(samples, 12\)"),
        (lambda x: x[:FS], "2.5 s or more, not 1 s"),
        (lambda x: x[:0], "2.5 s or more"),
        (lambda x: x * 1000, "divide microvolts"),
        (lambda x: x / 1000, "multiply volts"),
        (lambda x: changed(x, np.s_[:, 8], 0), "flat or missing in V3;"),
        (lambda x: changed(x, np.s_[:, :2], np.nan), "flat or missing in I, II;"),
        (np.zeros_like, "flat or missing"),
        (lambda x: np.random.default_rng(0).normal(0, 0.3, x.shape), "no heartbeat"),
        (lambda x: "ecg.csv", "real numbers"),
    ],
)
def test_bad_input_is_refused(normal, spoil, message):
    with pytest.raises(InputError, match=message):
        diagnose(spoil(normal), FS)


@pytest.mark.parametrize("fs", [0, 50, np.nan, "500"])
def test_a_bad_rate_is_refused(normal, fs):
    with pytest.raises(InputError, match="fs must be"):
        diagnose(normal, fs)


@pytest.mark.parametrize(
    ("likely", "expected"),
    [
        ({"NORM": 0.99, "SR": 0.9}, {"NORM", "SR"}),
        ({"NORM": 0.99, "CRBBB": 0.9}, {"CRBBB"}),
        ({"NORM": 0.99, "WPW": 0.9}, {"WPW"}),
        ({"AFIB": 0.9, "SR": 0.8, "1AVB": 0.8, "LVH": 0.7}, {"AFIB", "LVH"}),
        ({"AFIB": 0.8, "SR": 0.9, "1AVB": 0.7}, {"SR", "1AVB"}),
    ],
)
def test_reported_statements_agree_with_each_other(likely, expected):
    assert reported(pd.Series(likely).reindex(CODES, fill_value=0.01)) == expected


def test_statements_are_in_words_and_in_order(infarct):
    rows = statements(diagnose(infarct, FS))
    assert list(rows) == ["code", "statement", "probability", "reported", "predictivity"]
    assert rows["probability"].is_monotonic_decreasing
    row = rows.set_index("code").loc["ASMI"]
    assert row["statement"] == "Anteroseptal infarction"
    assert 0.5 < row["predictivity"] < 1
