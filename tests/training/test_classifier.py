"""The classifier's weak labels, on made-up beats whose classes are known; and its loss."""

import numpy as np
import pytest
import torch

from ecgbench.datasets.alarms import ALARM_TIME, Alarm
from ecgbench.datasets.synthetic import NORMAL, VENTRICULAR, sum_waves
from training.classifier import fitting, recordings, weak_labels
from training.synthetic import FS, N, Q, S, V, noise
from training.synthetic.rhythms import N_OR_S, NOT_ECTOPIC, NOT_V, UNKNOWN, Timing
from training.synthetic.waves import overlap_add

RR = {"N": 0.8, "S": 0.55, "V": 0.45}  # s before a beat


def strip(classes, speed=1):
    """Two leads and their beats."""
    beats = np.rint(np.cumsum([RR[name] * FS / speed for name in classes])).astype(int)
    time = np.arange(-100, 100) / FS
    waves = [sum_waves(time, VENTRICULAR if name == "V" else NORMAL) for name in classes]
    x = overlap_add(np.array(waves), beats - 100, beats[-1] + 100)
    return np.array([x, -2 * x]), beats


@pytest.mark.parametrize(
    ("classes", "statements", "expected"),
    [
        ("NNNSNNN", {"PAC"}, [N, N, N, S, N, N, N]),
        ("NNNSNNN", {"NORM"}, [N, N, N, N_OR_S, N, N, N]),
        ("NNNSNNN", {"AFIB"}, [N] * 7),
        ("NVNVNVN", {"PVC"}, [N, V, N, V, N, V, N]),
        ("NNNVNNN", {"NORM"}, [N, N, N, UNKNOWN, N, N, N]),
        ("NNNVVVNNN", {"AFIB"}, [N] * 3 + [NOT_V] * 3 + [N] * 3),
        ("NNNVNNN", {"PACE"}, [Q, Q, Q, UNKNOWN, Q, Q, Q]),
    ],
)
def test_a_statement_labels_the_beats_that_it_can_mean(classes, statements, expected):
    assert weak_labels.resting_labels(*strip(classes), frozenset(statements)).tolist() == expected


@pytest.mark.parametrize(("is_true", "run"), [(True, V), (False, NOT_V)])
def test_the_run_before_an_alarm_is_v_only_if_the_alarm_is_true(is_true, run):
    sinus = round(ALARM_TIME / RR["N"]) - 8
    labels = weak_labels.alarm_labels(*strip("N" * sinus + "VVVVVNNN"), Alarm("vt", is_true))
    assert set(labels[sinus:-3]) == {run} and set(labels[:sinus]) <= {NOT_V, NOT_ECTOPIC}


@pytest.mark.parametrize(("middle", "expected"), [("N", NOT_ECTOPIC), ("S", NOT_V)])
def test_a_monitored_rhythm_is_sinus_only_if_its_rate_never_jumps(middle, expected):
    leads, beats = strip("N" * 30 + middle * 30 + "N" * 30)
    assert set(weak_labels.alarm_labels(leads, beats, Alarm("asystole", False))[1:-1]) == {expected}


def test_a_note_of_sinus_rhythm_leaves_its_odd_beats_open():
    notes = np.repeat(["N", "VT", "NOISE"], [5, 3, 1])
    labels = weak_labels.noted_labels(*strip("NNVNNVVVN"), notes)
    assert labels.tolist() == [N_OR_S, N_OR_S, UNKNOWN, N_OR_S, N_OR_S, V, V, V, UNKNOWN]


def test_most_excerpts_of_a_long_recording_hold_its_one_run():
    classes = np.full(10_000, N)
    classes[5000:5004] = S
    timing = Timing.of(np.cumsum(np.where(classes == S, 0.4, 0.8)), classes, classes < 0)
    rng = np.random.default_rng(0)
    intervals, labels, _ = np.transpose([timing.excerpt(rng, 40) for _ in range(50)], (1, 0, 2))
    assert 0.5 < np.mean((labels == S).any(axis=1)) < 1
    np.testing.assert_allclose(intervals, np.where(labels == S, 0.4, 0.8))


@pytest.mark.parametrize(("rate", "expected"), [(120, N), (190, S)])
def test_s_beats_with_no_normal_ones_are_taught_as_n_unless_very_fast(monkeypatch, rate, expected):
    monkeypatch.setattr(noise, "read_noise", lambda: np.zeros((3, 2, 50_000)))
    monkeypatch.setattr(recordings, "LEAD_OFF_SHARE", 0)
    leads, beats = strip("N" * 40, rate / 75)
    lone = recordings.LabelledLead(leads[0], beats, np.full(40, S))
    assert set(recordings.recorded_features(np.random.default_rng(0), lone)[1]) == {expected}


def test_the_padding_of_a_short_example_is_not_scored(monkeypatch):
    monkeypatch.setattr(fitting, "DROPPED_SHARE", 0)
    classes = np.array([N, V, N, S, N])
    recording = np.tile(10.0 * classes, (46, 1)).T, classes
    features, labels = (part.numpy() for part in next(fitting.batches([recording] * 2)))
    np.testing.assert_allclose(features[:, 0, :5], 10 * labels[:, :5], atol=2)
    assert (labels[:, 5:] == UNKNOWN).all() and not features[..., 5:].any()


@pytest.mark.parametrize("seed", range(5))
def test_the_beats_that_a_paroxysm_hastens_are_s(seed):
    leads, beats = strip("N" * 60)
    sinus = recordings.LabelledLead(leads[0], beats, np.full(60, N))
    _, beats, labels = recordings.with_paroxysm(np.random.default_rng(seed), sinus)
    np.testing.assert_array_equal(labels[1:] == S, np.diff(beats) < 0.9 * RR["N"] * FS)


@pytest.mark.parametrize(("label", "chance"), [(V, 0.3), (N_OR_S, 0.3), (NOT_V, 0.7), (UNKNOWN, 1)])
def test_the_loss_is_the_log_probability_of_all_that_a_label_allows(label, chance):
    logits = torch.tensor([0.1, 0.2, 0.3, 0.1, 0.2, 0.1]).log()[None, :, None]
    value = fitting.loss(
        logits.repeat(1, 1, fitting.LENGTH), torch.full((1, fitting.LENGTH), label)
    )
    assert value.item() == pytest.approx(-np.log(chance), abs=1e-5)


def test_a_blocked_beat_loses_its_qrs_and_keeps_its_p_wave():
    (x, _), beats = strip("N" * 400)
    whole = recordings.LabelledLead(x, beats, np.full(400, N))
    blocked = recordings.with_block(np.random.default_rng(1), whole)
    cut = np.setdiff1d(beats, blocked.beats)
    assert 0 < len(cut) <= 200 and set(np.diff(blocked.beats)) == {200, 400}
    assert np.abs(blocked.x[cut]).max() < 0.1 * x[beats].min() and set(blocked.labels) == {N}
    np.testing.assert_array_equal(blocked.x[cut - 45], x[cut - 45])
