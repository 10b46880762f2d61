"""The labels of each training example must describe the signal that comes with them."""

import numpy as np
import pytest

from ecgbench.datasets.annotations import AnnotatedBeats
from ecgbench.datasets.synthetic import gaussian, sum_waves
from ecgbench.ecg import classify_beats
from ecgbench.ecg.delineation.waves import P_PEAK, QRS_OFF, QRS_ON
from ecgbench.ecg.networks.unet import load
from training import delineator, denoiser, detector, unet
from training.synthetic import FS, F, N, Q, S, V, augmentation, delineated, noise, splicing
from training.synthetic.beat_banks import OFFSETS, BeatBank

PEAKS = np.arange(100, 19_900, 200)


def beat(time):
    return sum_waves(time, [(-40, 5, 0.1), (0, 2.5, 1), (65, 10, 0.2)])


LEAD = beat(np.arange(20_000) % 200 - 100)
BANK = BeatBank(np.tile(beat(OFFSETS), (5, 1)), np.tile(gaussian(OFFSETS, 0, 12), (5, 1)))


@pytest.fixture
def rng(monkeypatch):
    """Seeded, with white noise in place of the noise records."""
    white = np.random.default_rng(1).normal(size=(3, 2, 50_000))
    monkeypatch.setattr(noise, "read_noise", lambda: white)
    return np.random.default_rng(0)


def test_warping_tells_where_each_peak_went(rng):
    bounds = PEAKS[:, None] + detector.TYPICAL_BOUNDS
    warped, positions = augmentation.warp_beats(rng, LEAD, bounds, np.ones(5))
    assert abs(len(warped) - len(LEAD)) > 100
    assert (warped[np.rint(positions[PEAKS]).astype(int)] > 0.9).all()


def test_spliced_beats_have_the_shape_and_timing_of_their_class(rng, monkeypatch):
    monkeypatch.setattr(splicing, "BUNDLE_BRANCH_BLOCK_SHARE", 0)
    seen, atrial_ratios, atrial, ventricular = set(), [], [], []
    for _ in range(80):
        x, beats, classes = splicing.splice(rng, BANK, BANK, 100)
        seen |= set(classes.tolist())
        sharpness = np.abs(x[beats] - (x[beats - 6] + x[beats + 6]) / 2)
        assert (sharpness[classes == N] > 0.7).all()
        atrial += list(sharpness[classes == S])
        ventricular += list(sharpness[classes == V])
        rr = np.diff(beats, prepend=0)
        if (classes == S).any() and (classes[1:] == N).any():
            atrial_ratios.append(np.median(rr[classes == S]) / np.median(rr[classes == N]))
    assert seen >= {N, S, V, F, Q}
    assert np.median(ventricular) < 0.3 and np.median(atrial) > 0.7  # some S beats are aberrant
    assert np.quantile(atrial_ratios, 0.9) < 1


def test_a_run_is_fast_and_its_marks_and_those_after_it_are_on_their_beats(rng):
    for _ in range(20):
        normal = np.full(len(PEAKS), N)
        x, beats, classes = splicing.insert_runs(rng, LEAD, PEAKS, normal, BANK.ventricular, V)
        assert np.sum(classes == N) == len(PEAKS)
        assert (x[beats] > np.maximum(x[beats - 5], x[beats + 5])).all()
        within = (classes[1:] == V) & (classes[:-1] == V)
        assert np.diff(beats)[within].max() <= 0.6 * FS


def test_synthetic_points_are_in_order_and_lie_on_their_waves(rng):
    inside_qrs = []
    for _ in range(40):
        x, peaks, points = delineated.synthesise(rng, [None], 2000)
        for peak, row in zip(peaks, points, strict=True):
            assert (np.diff(row[row > delineated.ABSENT]) >= 0).all()
            assert row[QRS_ON] <= peak <= row[QRS_OFF]
            if 100 < peak < 1900:
                start = round(peak) - 40
                steepest = start + np.abs(np.diff(x[start : start + 80])).argmax()
                inside_qrs.append(row[QRS_ON] - 1 <= steepest <= row[QRS_OFF])
    assert np.mean(inside_qrs) > 0.95


def test_the_detectors_targets_are_the_frames_of_the_peaks(rng):
    truth = AnnotatedBeats(PEAKS, np.full(len(PEAKS), "N"), np.empty((0, 2), int))
    patient = detector.Patient(np.array([LEAD, LEAD]), truth, PEAKS)
    energy = np.zeros(5)  # from two frames before a labelled beat to two after
    for _ in range(30):
        y, target = detector.example([patient], rng)
        assert y.shape == (1, len(target) * detector.STRIDE)
        frames = (y.reshape(len(target), -1) ** 2).sum(axis=1)
        energy += [np.roll(target, lag) @ frames for lag in range(-2, 3)]
    assert energy[2] > 1.5 * np.delete(energy, 2).max()


def test_the_delineators_targets_follow_a_warped_recording(rng):
    points = PEAKS[:, None] + np.array([-52.0, -40, -28, -8, 8, 42, 65, 88])
    bounds = PEAKS[:, None] + np.array([-52.0, -28, -8, 8, 88])
    leads = np.array([LEAD, LEAD])
    patient = delineator.Patient(leads, PEAKS[20:-20] * 1.0, points[20:-20], PEAKS, bounds)
    on_qrs = []
    for _ in range(40):
        y, beats, targets = delineator.example([patient], [delineator.make_donor(patient)], rng)
        for peak, row in zip(beats, targets, strict=True):
            if 40 < peak < delineator.LENGTH - 40:
                steepest = peak - 30 + np.abs(np.diff(y[0, peak - 30 : peak + 30])).argmax()
                on_qrs.append(row[QRS_ON] <= steepest <= row[QRS_OFF])
                assert row[P_PEAK] < row[QRS_ON]
    assert np.mean(on_qrs) > 0.95


def test_the_denoisers_input_less_its_target_is_the_clean_signal(rng):
    sine = np.sin(2 * np.pi * 5 * np.arange(20_000) / FS)
    for _ in range(5):
        channels, target, power = denoiser.example([[np.array([sine, sine])]], rng)
        clean = channels[0] - target
        assert clean.var() == pytest.approx(power, rel=1e-3)
        assert np.diff(clean, 2).std() < 0.02 * clean.std()


def test_hastening_shortens_the_intervals_and_leaves_the_qrs_as_it_is():
    faster, beats = augmentation.hasten(LEAD, PEAKS, 0.6)
    np.testing.assert_allclose(np.diff(beats), 0.6 * np.diff(PEAKS), atol=1)
    qrs = np.arange(-12, 13)
    np.testing.assert_allclose(faster[beats[:, None] + qrs], LEAD[PEAKS[:, None] + qrs], atol=0.15)


def test_validation_runs_other_weights_and_then_the_packaged_ones_again():
    packaged = load("classifier")._asdict()
    always_v = packaged | {"last_bias": np.float32([0, 0, 1000, 0, 0, 0])}
    with unet.in_place_of("classifier", always_v):
        assert set(classify_beats(LEAD, FS, PEAKS)) == {"V"}
    assert set(classify_beats(LEAD, FS, PEAKS)) == {"N"}
