import numpy as np
import pytest
from made_up import heartbeats

from ecgbench.datasets.records import open_record
from ecgbench.ecg import analyze, detect_beats
from ecgbench.ecg.pipeline.reading import settle_runs

FS = 360
FIRST, BEATS = heartbeats(60)
SECOND = heartbeats(60, waves=[(0.02, 0.012, -0.7), (0.26, 0.045, 0.2)])[0]
TIME = np.arange(len(FIRST)) / FS
MIDDLE = (TIME >= 20) & (TIME < 35)


def spans(result, *kinds):
    return result.episodes[result.episodes["kind"].isin(kinds)][["start", "end"]].to_numpy()


@pytest.fixture
def fibrillation(real_data):
    real_data("cudb")
    x, fs = open_record("cudb", "cu01").read(300, 360)
    return np.interp(TIME, np.arange(len(x)) / fs, x)


@pytest.mark.parametrize("lead", [0, 1])
@pytest.mark.parametrize("fault", ["like fibrillation", "noise", "off", "missing"])
def test_a_fault_in_one_lead_is_no_finding_while_the_other_shows_beats(fault, lead, fibrillation):
    white = np.random.default_rng(0).normal(size=len(TIME))
    other = {"like fibrillation": fibrillation, "noise": white, "off": white / 200}
    leads = np.c_[FIRST, SECOND]
    leads[:, lead] = np.where(MIDDLE, other.get(fault, np.nan), leads[:, lead])
    result = analyze(leads, FS)
    assert not len(spans(result, "vf", "vt", "pause", "unreadable"))
    assert len(result.beats) == pytest.approx(len(BEATS), abs=2)
    assert (result.beats["class"] == "V").sum() <= 2
    assert np.isnan(result.rr).sum() == 1


@pytest.mark.parametrize("other", ["fibrillation", "noise", "missing"])
def test_fibrillation_needs_one_lead_that_shows_it_and_none_with_beats(other, fibrillation):
    white = np.random.default_rng(0).normal(size=len(TIME))
    first = {"fibrillation": -fibrillation[::-1], "noise": white, "missing": np.nan}[other]
    leads = np.c_[np.where(MIDDLE, first, FIRST), np.where(MIDDLE, fibrillation, SECOND)]
    np.testing.assert_allclose(spans(analyze(leads, FS), "vf"), [[20, 35]], atol=3)


@pytest.mark.parametrize("bpm", [140, 180])
def test_a_recording_that_is_all_ventricular_tachycardia_gives_vt(bpm):
    x, _ = heartbeats(60, bpm=bpm, waves=[(0, 0.035, 1.5), (0.2, 0.06, -0.6)])
    result = analyze(x, FS)
    assert np.diff(spans(result, "vt")).sum() > 50
    assert not len(spans(result, "unreadable"))


@pytest.mark.parametrize(
    ("classes", "interval", "probability", "expected"),
    [
        ("NSSSN", 0.4, 0.9, "NVVVV"),
        ("NNNNN", 0.55, 0.9, "NNNNN"),
        ("NVVVN", 0.4, 0.2, "NVVVN"),
        ("NVVVN", 0.4, 0, "NQQQN"),
        ("NVVNN", 0.4, 0, "NVVNN"),
        ("NVVVN", 0.8, 0, "NVVVN"),
    ],
)
def test_only_fast_runs_must_agree_with_the_state(classes, interval, probability, expected):
    settled = settle_runs(np.array([*classes]), interval * np.arange(5), np.full(4, probability))
    assert "".join(settled) == expected


@pytest.mark.parametrize("is_clear", [True, False])
def test_a_short_gap_over_a_qrs_of_the_first_lead_doubles_no_interval(is_clear):
    second = SECOND if is_clear else np.random.default_rng(0).normal(0, 0.3, len(SECOND))
    leads = np.column_stack([FIRST, second])
    leads[BEATS[10::10, None] + np.arange(-18, 18), 0] = np.nan
    result = analyze(leads, FS)
    assert np.nanmax(result.rr) < 1.1 * np.diff(BEATS).max() / FS
    assert not is_clear or len(result.beats) == len(detect_beats(leads, FS)) == len(BEATS)


def test_af_is_found_in_a_gap_of_the_first_lead(real_data):
    real_data("mitdb")
    parts = [("122", 0, 100), ("201", 0, 90), ("122", 100, 400)]  # AF within sinus rhythm
    leads = np.column_stack(
        [
            np.concatenate([open_record("mitdb", n, [lead]).read(a, b).values for n, a, b in parts])
            for lead in (0, 1)
        ]
    )
    leads[98 * FS : 192 * FS, 0] = np.nan
    assert np.diff(spans(analyze(leads, FS), "af")).sum() == pytest.approx(90, abs=25)
