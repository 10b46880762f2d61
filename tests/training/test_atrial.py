"""The rhythms and examples that the atrial network learns from."""

import numpy as np
import pytest

from ecgbench.datasets.synthetic import NORMAL, sum_waves
from training.atrial import cases, examples
from training.synthetic import atrial
from training.synthetic.atrial import TIME, Donor

PR = 0.16


def timelines(rhythm):
    return [rhythm(np.random.default_rng(seed), PR) for seed in range(40)]


def donor(noise=0.0, rr=0.9):
    p_wave = np.gradient(sum_waves(TIME + NORMAL[0, 0], NORMAL[:1]))
    qrsts = np.gradient(sum_waves(TIME, NORMAL[1:]))[None]
    noises = np.random.default_rng(0).normal(0, noise, (12, 100))
    return Donor(np.array([p_wave] * 12), np.array([qrsts] * 12), noises, PR, rr)


def test_in_second_degree_block_every_p_wave_has_a_beat_or_is_blocked():
    for line in timelines(atrial.second_degree):
        conducted = np.setdiff1d(line.sinus, line.blocked)
        delays = line.beats - conducted[:, None]
        assert len(line.blocked) > 0
        assert ((delays > PR - 1e-9) & (delays < PR + 0.3)).any(axis=1).all()


@pytest.mark.parametrize("rhythm", [atrial.slow_sinus, atrial.ectopy, atrial.fibrillation])
def test_the_look_alikes_have_no_block(rhythm):
    for line in timelines(rhythm):
        assert len(line.blocked) == 0
        assert (np.diff(line.beats) > 0).all()


@pytest.mark.parametrize("rhythm", [atrial.second_degree, atrial.slow_sinus])
def test_a_made_up_signal_has_its_beats_where_its_timeline_says(rhythm):
    for seed in range(10):
        x, line = atrial.draw_recording(np.random.default_rng(seed), rhythm, [donor()], [donor()])
        steep = np.flatnonzero(abs(x) > 0.4 * abs(donor().qrsts).max())
        assert abs(steep[:, None] - 100 * line.beats).min(axis=0).max() < 4


def test_block_is_never_drawn_under_noise_that_hides_its_p_waves():
    donors = [donor(), donor(noise=1)]
    for seed in range(10):
        rng = np.random.default_rng(seed)
        x, _ = atrial.draw_recording(rng, atrial.third_degree, donors, donors)
        assert np.median(abs(x)) < 0.02


@pytest.mark.parametrize("seed", range(6))
def test_added_block_has_p_waves_only_at_its_new_times(seed):
    beats, time = 0.8 + 1.3 * np.arange(7), np.arange(1000) / 100

    def slopes(p_waves):
        return np.gradient(sum(sum_waves(time - t + NORMAL[0, 0], NORMAL[:1]) for t in p_waves))

    own = slopes(np.r_[beats, beats[-1] + 1.3] - PR)
    x, p_waves = atrial.add_block(np.random.default_rng(seed), own, beats, donor(rr=1.3), 0)
    assert np.sum((p_waves > 0) & (p_waves < 10)) > len(beats) + 1
    assert np.corrcoef(x, slopes(p_waves))[0, 1] > 0.95


STEADY, UNEVEN = np.full(8, 0.8), np.resize([0.6, 0.9], 8)


@pytest.mark.parametrize(
    ("codes", "rr", "expected"),
    [
        ({"AFIB", "PVC"}, UNEVEN, ("AF", 1)),
        ({"AFIB", "PACE"}, STEADY, ("regular", 0)),
        ({"AFLT"}, UNEVEN, ("flutter", 0)),
        ({"PVC"}, UNEVEN, ("irregular", np.nan)),
        ({"SR"}, 1.5 * STEADY, ("slow", 0)),
    ],
)
def test_a_resting_ecg_is_labelled_only_as_far_as_its_statements_go(codes, rr, expected):
    np.testing.assert_equal(cases.pool_and_label(frozenset(codes), rr), expected)


def test_an_example_keeps_its_labels_on_their_intervals(monkeypatch):
    monkeypatch.setattr(examples, "_degrade", lambda rng, x, size, noisy: x)
    marks = np.cumsum(np.resize([70, 70, 140], 14))
    labels = np.float32([0 * marks, np.diff(marks, prepend=0) > 100])
    slopes = np.random.default_rng(0).normal(size=(1, 1400))
    case = cases.Case("made up", "", slopes, marks, np.ones((9, 14)), labels)
    pools = {pool: [case] for pool in examples.SHARES}
    for seed in range(10):
        x, y = examples.example(pools, np.random.default_rng(seed))
        beats = np.flatnonzero(x[-1])
        np.testing.assert_array_equal(y[1, beats[:-1] + 3], np.diff(beats) > 13)
