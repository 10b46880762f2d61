"""AV block, in drawn waves and in real beats cut out. Training uses neither recipe."""

import numpy as np
import pytest
from scipy import signal as dsp

from ecgbench.datasets.records import open_record
from ecgbench.datasets.synthetic import NORMAL, VENTRICULAR, sum_waves
from ecgbench.ecg import analyze, detect_beats
from ecgbench.ecg.rhythm.atrial_waves import FRAME, lead_slopes, wave_features

FS = 250
COUNTS = np.arange(40)
SINUS = 0.5 + np.cumsum(0.75 + 0.01 * np.sin(COUNTS))  # where a conducted beat would come


def ecg(atria, ventricles, qrst=NORMAL[1:]):
    x, time = 0.008 * np.random.default_rng(0).normal(size=30 * FS), np.arange(-FS, FS + 1) / FS
    for times, waves in (atria, NORMAL[:1]), (ventricles, qrst):
        impulses = np.isin(np.arange(len(x)), np.rint(times * FS))
        x += dsp.fftconvolve(impulses, sum_waves(time, waves), "same")
    return x


def block_seconds(signal, fs=FS):
    episodes = analyze(signal, fs).episodes.query("kind == 'av_block'")
    return (episodes["end"] - episodes["start"]).sum()


BLOCKS = {
    "2:1": (SINUS, SINUS[::2]),
    "mobitz": (SINUS, SINUS[COUNTS % 4 < 3]),
    "wenckebach": (SINUS, (SINUS + np.resize([0, 0.1, 0.15, 0], 40))[COUNTS % 4 < 3]),
    "complete": (SINUS, 1.72 * COUNTS),
    "complete, wide": (SINUS, 1.72 * COUNTS, VENTRICULAR),
}
LOOK_ALIKES = {
    "bradycardia": (SINUS[::2], SINUS[::2]),
    "u waves": (SINUS[::2], SINUS[::2], np.vstack([NORMAL[1:], [0.46, 0.05, 0.06]])),
    "first degree": (SINUS, SINUS + 0.15),
    "sinus pauses": (SINUS[COUNTS % 5 < 4], SINUS[COUNTS % 5 < 4]),
    "junctional": (SINUS[:0], SINUS[::2]),
}


@pytest.mark.parametrize("name", BLOCKS)
def test_block_is_found(name):
    assert block_seconds(ecg(*BLOCKS[name])) > 15


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_a_slow_rhythm_is_no_block(name):
    assert block_seconds(ecg(*LOOK_ALIKES[name])) == 0


def test_a_second_lead_overrules_a_false_p_wave_unless_it_is_missing():
    block, slow = ecg(*BLOCKS["2:1"]), ecg(*LOOK_ALIKES["bradycardia"])
    assert block_seconds(np.column_stack([block, slow])) < 5
    assert block_seconds(np.column_stack([block, np.nan * slow])) > 15


def test_block_gives_no_variability():
    assert "rmssd_ms" in analyze(ecg(*LOOK_ALIKES["bradycardia"]), FS).summary
    assert "rmssd_ms" not in analyze(ecg(*BLOCKS["2:1"]), FS).summary


@pytest.mark.parametrize(("cut", "seconds"), [(slice(1, -1, 2), 20), (slice(20, 21), 1)])
def test_a_real_rhythm_is_block_once_qrs_complexes_are_cut_out(real_data, cut, seconds):
    real_data("mitdb")
    x, fs = open_record("mitdb", "101").read(600, 640)
    assert block_seconds(x, fs) == 0
    for beat in detect_beats(x, fs)[cut]:
        start, stop = beat - round(0.06 * fs), beat + round(0.5 * fs)
        x[start:stop] = np.linspace(x[start], x[stop], stop - start)
    assert block_seconds(x + 0.005 * np.random.default_rng(0).normal(size=len(x)), fs) > seconds


def test_the_mean_beat_leaves_only_the_waves_that_keep_no_step_with_the_qrs():
    beats = 1 + 1.6 * np.arange(18)
    conducted = ecg(beats, beats)
    stray = conducted + sum_waves(np.arange(len(conducted)) / FS - 14.8, NORMAL[:1])
    features = wave_features(lead_slopes(stray, FS), np.rint(100 * beats).astype(int))
    rest, likeness = (abs(features[rows]).max(axis=0) for rows in (slice(8, 12), slice(12, 16)))
    frame = (14.8 + NORMAL[0, 0]) * 100 / FRAME
    assert abs(10 + rest[10:-20].argmax() - frame) < 1.5
    assert likeness[int(frame) - 1 : int(frame) + 2].max() > 1
