from itertools import cycle

import numpy as np
import pytest

from ecgbench.datasets.annotations import AAMI
from ecgbench.datasets.synthetic import NORMAL, VENTRICULAR, heart
from ecgbench.ecg import classify_beats
from ecgbench.ecg.beats.classification import label_beats
from ecgbench.ecg.networks import unet
from ecgbench.ecg.signal.preprocessing import band_pass, running_percentile

FS = 250
# Beside those of the synthetic heart: centre (s), width (s) and height (mV) of each wave.
BLOCKED = np.array(
    [(-0.18, 0.022, 0.15), (-0.02, 0.02, 0.8), (0.03, 0.02, 0.9), (0.26, 0.05, -0.3)]
)
PACED = np.array([(-0.07, 0.003, 0.8), *VENTRICULAR])


def rhythm(*parts, jitter=0.02):
    """A signal and its beats, from parts of (waves, count, beats a minute)."""
    rng = np.random.default_rng(0)
    shapes = [waves for waves, count, _ in parts for _ in range(count)]
    intervals = np.concatenate([np.full(count, 60 / rate) for _, count, rate in parts])
    intervals *= 1 + jitter * np.sin(1.1 * np.arange(len(shapes)))
    beats = FS // 2 + np.rint(np.cumsum(intervals) * FS).astype(int)
    x, near = 0.01 * rng.standard_normal(beats[-1] + FS), np.arange(-FS // 2, FS // 2)
    for beat, (centres, widths, heights) in zip(beats, map(np.transpose, shapes), strict=True):
        x[beat + near] += np.exp(-0.5 * ((near[:, None] / FS - centres) / widths) ** 2) @ heights
    return x, beats


@pytest.mark.parametrize(("person", "fs", "gain"), [(0, 128, 1), (1, 360, -1), (2, 1000, 200)])
def test_synthetic_ectopic_beats_at_any_rate_sign_and_scale(person, fs, gain):
    signal, beats, symbols, _ = heart(person, fs=fs)
    assert classify_beats(gain * signal, fs, beats).tolist() == [AAMI[symbol] for symbol in symbols]


def test_beats_in_any_order_and_any_number():
    signal, beats, _, _ = heart(0)
    whole = classify_beats(signal, 250, beats)
    assert classify_beats(signal, 250, list(beats[::-1])).tolist() == whole[::-1].tolist()
    for few in ([], [0], [0, len(signal) - 1]):
        assert len(classify_beats(signal, 250, few)) == len(few)
    assert set(classify_beats(np.full(999, np.nan), 250, [100, 400, 700])) <= set("NQ")
    with pytest.raises(ValueError, match="sample indices from 0 to 29999"):
        classify_beats(signal, 250, [30_000])


@pytest.mark.parametrize("rate", [110, 180, 250])
@pytest.mark.parametrize("count", [3, 20, 500])
def test_a_ventricular_run_is_v_even_if_it_outnumbers_the_normal_beats(count, rate):
    x, beats = rhythm((NORMAL, 20, 70), (VENTRICULAR, count, rate), (NORMAL, 20, 70))
    classes = classify_beats(x, FS, beats)
    assert set(classes[:20]) | set(classes[-20:]) == {"N"}
    assert np.mean(classes[20:-20] == "V") >= 0.95


@pytest.mark.parametrize(
    ("waves", "rate", "expected"),
    [(VENTRICULAR, 170, "V"), (BLOCKED, 70, "N"), (NORMAL, 190, "NS")],
)
def test_one_rhythm_throughout(waves, rate, expected):
    x, beats = rhythm((waves, 60, rate))
    assert set(classify_beats(x, FS, beats)) <= set(expected)


@pytest.mark.parametrize("rate", [105, 122, 130])
@pytest.mark.parametrize("waves", [NORMAL, NORMAL[1:]], ids=["with P", "without P"])
def test_a_steady_fast_rhythm_is_n_with_no_slower_beats_beside_it(waves, rate):
    x, beats = rhythm((waves, 300, rate), jitter=0.003)
    classes = classify_beats(x, FS, beats)
    assert set(classes) <= {"N", "F"} and np.mean(classes == "N") > 0.97


@pytest.mark.parametrize(("count", "rate"), [(5, 140), (30, 140), (60, 120)])
def test_the_same_rate_is_s_where_it_starts_and_stops_suddenly(count, rate):
    x, beats = rhythm((NORMAL, 100, 80), (NORMAL[1:], count, rate), (NORMAL, 100, 80))
    classes = classify_beats(x, FS, beats)
    assert set(classes[:100]) | set(classes[-100:]) == {"N"}
    assert np.mean(classes[100:-100] == "S") >= 0.8


def test_the_sinus_beats_after_a_spell_of_block_are_n():
    x, beats = rhythm(*[(NORMAL, 40, 36), (NORMAL, 80, 72)] * 3)
    assert np.mean(classify_beats(x, FS, beats) == "N") > 0.95


def test_a_rate_that_rises_and_falls_by_degrees_is_sinus_even_with_movement():
    ramp = [(NORMAL, 1, rate) for rate in np.geomspace(70, 140, 60)]
    x, beats = rhythm((NORMAL, 100, 70), *ramp, (NORMAL, 60, 140), *ramp[::-1], (NORMAL, 100, 70))
    movement = band_pass(np.random.default_rng(0).normal(0, 0.4, len(x)), FS, 1, 8)
    x[beats[130] : beats[250]] += movement[beats[130] : beats[250]]
    assert np.mean(classify_beats(x, FS, beats) == "N") > 0.98


@pytest.mark.parametrize(("waves", "rate"), [(NORMAL, 150), (BLOCKED, 90)])
def test_conducted_atrial_fibrillation_is_n(waves, rate):
    rates = rate * np.random.default_rng(0).lognormal(0, 0.22, 200)
    x, beats = rhythm(*[(waves[1:], 1, each) for each in rates])
    assert np.mean(classify_beats(x, FS, beats) == "N") > 0.95


def test_the_dominant_beat_drifts_into_its_opposite_and_survives_a_run():
    turns = np.linspace(0, np.pi, 30)
    other = NORMAL * [[1, 1, 1], [1, 1, -3], [1, 1, 0], [1, 1, 4], [1, 1, 1]]
    shapes = [np.r_[NORMAL * [1, 1, np.cos(a)], other * [1, 1, np.sin(a)]] for a in turns]
    parts = [(waves, 60, 70) for waves in shapes]
    x, beats = rhythm(*parts[:25], (VENTRICULAR, 500, 160), *parts[25:])
    assert "".join(classify_beats(x, FS, beats)) == "N" * 1500 + "V" * 500 + "N" * 300


@pytest.fixture
def answer(monkeypatch):
    """Make the network give these rows of logits for N, S, V, F, Q and no beat, lead by lead."""

    def give(*leads):
        answers, apply = cycle(np.transpose(logits) for logits in leads), unet.apply
        own = unet.load("classifier")
        monkeypatch.setattr(
            unet, "apply", lambda model, x: next(answers) if model is own else apply(model, x)
        )

    return give


@pytest.mark.parametrize(("sure", "expected"), [(0, 0), (2, 0), (20, 60)])
def test_a_doubtful_beat_is_paced_only_among_surely_paced_ones(answer, sure, expected):
    x, beats = rhythm((NORMAL, 60, 70))
    logits = np.tile([8, 0, 0, 0, 9, 0], (60, 1))
    logits[30 : 30 + sure, 4] = 18
    answer(logits)
    assert label_beats(x, FS, beats).paced.sum() == expected


def test_a_lead_counts_as_far_as_it_shows_the_beat_and_an_odd_beat_that_none_shows_is_q(answer):
    x, beats = rhythm((NORMAL, 4, 70))
    normal, hidden, ventricular = [2, 0, 0, 0, 0, -9], [0, 0, 9, 0, 0, 14], [0, 0, 9, 0, 0, -9]
    answer([normal, hidden, hidden, normal], [hidden, normal, hidden, ventricular])
    assert "".join(classify_beats(np.c_[x, x], FS, beats)) == "NNQV"


def test_every_beat_of_a_mouse_is_q():
    x, beats = rhythm((NORMAL, 60, 70))
    assert set(classify_beats(x, 8 * FS, beats)) == {"Q"}


def test_no_beat_is_s_in_atrial_fibrillation(answer):
    rates = 60 / np.random.default_rng(0).lognormal(-0.4, 0.22, 200)
    x, beats = rhythm(*[(NORMAL[1:], 1, rate) for rate in rates])
    answer([[0, 9, 0, 0, 0, 0]] * 200)
    assert set(classify_beats(x, FS, beats)) == {"N"}
    assert set(label_beats(x, FS, beats).classes) == {"S"}


def test_paced_beats_are_q_and_a_ventricular_beat_among_them_is_v():
    early = VENTRICULAR * [1, 0.8, -1]
    x, beats = rhythm((PACED, 30, 70), (early, 1, 115), (PACED, 30, 70), jitter=0)
    classes, paced, _ = label_beats(x, FS, beats)
    assert "".join(classes) == "Q" * 30 + "V" + "Q" * 30
    np.testing.assert_array_equal(paced, classes == "Q")


@pytest.mark.parametrize("kept", [1, 5, 15])
def test_a_beat_cut_by_the_edge_or_a_gap_is_not_ectopic_or_paced(answer, kept):
    x, beats = rhythm((NORMAL, 13, 70))
    answer([[0, 0, 9, 0, 0, 0]] * 13)
    holed = np.where(np.arange(len(x)) < beats[-1] + kept, x, np.nan)
    for signal in (x[: beats[-1] + kept], holed):
        classes, paced, cut = label_beats(signal[beats[0] - kept :], FS, beats - beats[0] + kept)
        assert cut.tolist() == [True, *[False] * 11, signal is not holed]
        assert "".join(classes) == "Q" + 11 * "V" + "Q" and not paced.any()


@pytest.mark.parametrize("off", [0, 1])
def test_either_lead_may_be_off_for_a_while(off):
    signal, beats, symbols, _ = heart(1, 60)
    leads = np.c_[signal, signal]
    leads[: beats[40] + 130, off] = 0
    assert classify_beats(leads, FS, beats).tolist() == [AAMI[symbol] for symbol in symbols]


def test_a_spell_of_motion_artefact_in_the_second_lead_changes_no_class():
    signal, beats, *_ = heart(1, 120)
    second = signal.copy()
    second[7500:20_000] += 20 * band_pass(np.random.default_rng(0).normal(size=12_500), FS, 1, 8)
    classes = classify_beats(np.c_[signal, second], FS, beats)
    np.testing.assert_array_equal(classes, classify_beats(signal, FS, beats))


@pytest.mark.parametrize("mains", [50, 50.03, 60])
def test_a_second_lead_of_powerline_noise_alone_changes_no_class(mains):
    signal, beats, *_ = heart(1, 120)
    second = np.sin(2 * np.pi * mains * np.arange(len(signal)) / FS)
    classes = classify_beats(np.c_[signal, second], FS, beats)
    np.testing.assert_array_equal(classes, classify_beats(signal, FS, beats))


def test_a_second_lead_shows_what_the_first_hides_and_a_useless_one_changes_nothing():
    def lead(ectopic):
        return rhythm(*[(NORMAL, 9, 70), (ectopic, 1, 110), (NORMAL, 1, 51)] * 8)

    (first, beats), (second, _) = lead(NORMAL[1:]), lead(VENTRICULAR)
    both = classify_beats(np.column_stack([first, second]), FS, beats)
    alone = classify_beats(second, FS, beats)
    assert "".join(alone) == ("N" * 9 + "VN") * 8
    assert "V" not in classify_beats(first, FS, beats) and "V" in both
    noise = np.random.default_rng(1).normal(size=len(second))
    for useless in (noise, 0 * noise, np.nan * noise):
        assert (classify_beats(np.column_stack([second, useless]), FS, beats) == alone).all()


@pytest.mark.parametrize("length", [1, 2, 5, 14, 40, 400])
@pytest.mark.parametrize("size", [9, 61, 301])
def test_running_medians_of_short_strips(length, size):
    x = np.random.default_rng(length).normal(size=length)
    mirrored = np.r_[x, x[::-1]]
    windows = mirrored.take(np.arange(length)[:, None] + np.arange(size) - size // 2, mode="wrap")
    np.testing.assert_array_equal(running_percentile(x, 50, size), np.median(windows, axis=1))
