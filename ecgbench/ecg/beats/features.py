"""Features of each beat: its timing, its own shape, and how it compares with the other beats.

The gains and offsets here only bring each feature to a range of about ±1. The classifier was
trained on these values in this order, so a change to either means training it again.
"""

import math

import numpy as np

from ecgbench.ecg.beats.dominant_beat import DominantBeat, block_template, track
from ecgbench.ecg.beats.windows import (
    AROUND_QRS,
    QRS,
    QRST,
    RATE,
    STEP,
    P,
    ScaledLead,
    T,
    centred,
    column,
    correlations,
    detrended,
    rms,
    sharpness,
)
from ecgbench.ecg.signal.preprocessing import running_percentile
from ecgbench.types import Floats, Ints

BLOCK_BEATS = 256  # that share one template, and among which similar beats are sought
PR_SEGMENT = slice(column(-0.128), column(-0.08))  # the isoelectric reference
# Where the bins of the residual start, in s. They are narrowest over the QRS.
BIN_STARTS = (-0.128, -0.08, -0.048, -0.024, 0.0, 0.024, 0.048, 0.08, 0.128, 0.192, 0.272)
PROFILE_START = round(-0.144 * RATE)  # samples; before the spike of a wide paced beat
PROFILE_BINS, PROFILE_WIDTH = 10, 6  # of slope and curvature across the QRS; samples in each
ALIKE_DISTANCE = 0.2  # squared, over the sum of energies; within it, two beats are alike
# The timing that is averaged over beats that look alike.
MEAN_TIMING = "pre_over_local post_over_pre pre_over_longest pre_rr compensation change".split()
P_BINS = np.arange(0, P.stop - 6, 4)  # columns at which the search for a P wave starts
TYPICAL_QUANTILE = 0.15  # of the distances to the template; low, so that it is a normal beat's
SHORTEST_RR = 0.2  # s; the refractory period
LONGEST_RR = 3  # s; a longer pause says no more about the beat
SLOWER_LOG_RATIO = 0.12  # of intervals; more than a tachycardia's own rate varies
RATE_STEP = 0.04  # log intervals are rounded to this, so that few rates are searched for
LOG_RR_GAIN = 4  # makes a beat that is a quarter early about −1


def _fisher_z(a: Floats, b: Floats) -> Floats:
    """Return Fisher's transform of the correlation, shrunk a little to keep it finite."""
    return np.arctanh(0.98 * np.vecdot(a, b) / (a.shape[-1] * rms(a) * rms(b)))


def _typical(values: Floats) -> float:
    rank = int(TYPICAL_QUANTILE * len(values))
    return float(np.partition(values, rank)[rank])


def _squared_distances(waves: Floats) -> tuple[Floats, Floats]:
    """Return the squared distances between every two rows, and the sums of their energies."""
    products = waves @ waves.T
    energies = np.diag(products) + np.diag(products)[:, None] + 1e-6
    return energies - 2 * products, energies


def _compare(waves: Floats, template: Floats) -> dict[str, Floats]:
    """Compare one wave of every beat with the same wave of the template."""
    distance = np.log(rms(waves - template))
    typical = _typical(distance)
    return {
        "correlation_with_template": _fisher_z(waves, template),
        "correlation_with_previous": _fisher_z(waves, np.roll(waves, 1, axis=0)),
        "amplitude_ratio": np.log(rms(waves) / rms(template)),
        "distance": distance + 3,
        "excess_distance": distance - typical,
        "template_snr": np.full(len(waves), np.log(rms(template)) - typical),
    }


def _shape_features(shapes: Floats) -> Floats:
    """Measure what tells a ventricular beat without a template: width, and a large opposite T."""
    qrs = shapes[:, QRS] - shapes[:, PR_SEGMENT].mean(axis=1, keepdims=True)
    size, slopes = rms(centred(qrs)), np.abs(np.diff(shapes[:, AROUND_QRS])) + 1e-6
    t_wave = shapes[:, T].mean(axis=1) - shapes[:, PR_SEGMENT].mean(axis=1)
    weights = slopes**2 / (slopes**2).sum(axis=1, keepdims=True)
    time = np.arange(slopes.shape[1])
    spread = np.sqrt((weights @ time**2 - (weights @ time) ** 2).clip(0.1))
    return np.column_stack(
        [
            2 * sharpness(shapes) + 1.5,
            2 * np.log(spread / 3),
            2 * np.log(slopes.mean(axis=1) / slopes.max(axis=1)) + 3,
            np.log(rms(detrended(shapes[:, T])) / size) + 1.5,
            np.log(rms(detrended(shapes[:, P])) / size) + 2,
            np.arcsinh(3 * t_wave * qrs.mean(axis=1) / size**2),
        ]
    )


def _profile(samples: Floats) -> Floats:
    """Measure slope and curvature across the QRS. Pacing gives a slow wave a sharp start."""
    height = np.ptp(samples, axis=1, keepdims=True) + 1e-3
    starts = PROFILE_WIDTH * np.arange(PROFILE_BINS)
    slope = np.add.reduceat(np.abs(np.diff(samples[:, 1:])), starts, axis=1)
    curvature = np.maximum.reduceat(np.abs(np.diff(samples, 2)), starts, axis=1)
    return np.log(np.hstack([slope / height + 0.05, 4 * curvature / height + 0.05])) + 1.2


def _p_curvature(shapes: Floats) -> Floats:
    """Measure the curvature before the QRS at a P wave's scale, where a T wave has little."""
    curvature = shapes[:, 5 : P.stop] - (shapes[:, : P.stop - 5] + shapes[:, 10 : P.stop + 5]) / 2
    height = np.ptp(shapes[:, QRS], axis=1, keepdims=True) + 1e-3
    return np.log(np.maximum.reduceat(np.abs(curvature), P_BINS, axis=1) / height + 0.005) + 3.5


def _p_waves(shapes: Floats, template: Floats, pre_rr: Floats, similarity: Floats) -> Floats:
    """Return each P window without the T wave before it, as far as the template predicts that."""
    lags = np.exp(pre_rr)[:, None] * (RATE / STEP) + np.arange(P.start, P.stop)
    tails = np.interp(lags, np.arange(len(template)), template - template[-1])
    return detrended(shapes[:, P] - np.roll(similarity, 1)[:, None] * tails.astype(np.float32))


def _mean_of_similar(shapes: Floats, samples: Floats, values: Floats) -> Floats:
    """Average the shape and `values` over the beats of similar shape, which lowers the noise."""
    distances, energies = _squared_distances(centred(shapes[:, AROUND_QRS]))
    weights = np.square((1 - distances / (ALIKE_DISTANCE * energies)).clip(0))
    np.fill_diagonal(weights, 1)
    counts = weights.sum(axis=1, keepdims=True)
    weights /= counts
    means, p_sizes = weights @ shapes, rms(detrended(shapes[:, P]))
    return np.column_stack(
        [
            np.log(counts) / 2 - 1,
            np.log(counts / len(shapes)) / 2 + 1,
            2 * rms(detrended(means[:, P])) / (weights @ p_sizes) - 1,
            weights @ values,
            _shape_features(means),
            _p_curvature(means),
            _profile(weights @ samples),
        ]
    )


def _mean_of_nearest(waves: Floats, values: Floats) -> Floats:
    """Average over the other beats with the nearest waves: an ectopic focus is always early."""
    distances, _ = _squared_distances(waves)
    np.fill_diagonal(distances, distances.max())
    nearest = distances.min(axis=1, keepdims=True).clip(1e-6)
    weights = (nearest / distances.clip(1e-6)) ** 2
    weights *= weights
    return weights @ values / weights.sum(axis=1, keepdims=True)


def _block_features(
    trace: ScaledLead,
    places: Ints,
    timing: dict[str, Floats],
    dominant: DominantBeat,
    overall: DominantBeat,
) -> Floats:
    qrs = centred(dominant.shape[QRS])
    scale = np.float32(np.sign(qrs[np.abs(qrs).argmax()] + 1e-9) * (np.ptp(qrs) + 1e-3))
    shapes, template = trace.shapes(places) / scale, dominant.shape / scale
    samples = trace.samples(places, PROFILE_START, PROFILE_BINS * PROFILE_WIDTH + 2) / scale
    pre_rr, similarity = timing["pre_rr"], correlations(shapes, template)

    p_waves = _p_waves(shapes, template, pre_rr, similarity.clip(0) ** 2)
    dominant_p = _p_waves(template[None], template, np.array([dominant.rr]), np.ones(1))[0]
    p_wave = _compare(p_waves, dominant_p)
    columns = [*p_wave.values()]
    for wave, prepare in ((QRS, centred), (T, detrended), (QRST, centred)):
        columns += _compare(prepare(shapes[:, wave]), prepare(template[wave])).values()
    residual = shapes - template
    residual -= residual[:, PR_SEGMENT].mean(axis=1, keepdims=True)
    binned = np.add.reduceat(residual, [column(start) for start in BIN_STARTS], axis=1)

    averaged = [*(timing[name] for name in MEAN_TIMING), p_wave["correlation_with_template"]]
    values = np.column_stack([*averaged, similarity]).astype(np.float32)
    own = _shape_features(np.vstack([shapes, template]))
    return np.column_stack(
        [
            *columns,
            np.arcsinh(binned),
            own[:-1],
            own[:-1] - own[-1],
            LOG_RR_GAIN * (pre_rr - dominant.rr),
            LOG_RR_GAIN * (pre_rr - overall.rr),
            np.arctanh(0.98 * correlations(shapes, overall.shape / scale)),
            2 * (sharpness(shapes) - sharpness(overall.shape / scale)),
            _mean_of_similar(shapes, centred(samples), values),
            _mean_of_nearest(p_waves, values[:, :4]),
            _mean_of_nearest(detrended(shapes[:, QRST]), values),
        ]
    ).astype(np.float32)


def _intervals(places: Ints) -> tuple[Floats, Floats]:
    """Return the logarithms of the RR intervals in s before and after each beat."""
    log_rr = np.zeros(1)
    if len(places) > 1:
        log_rr = np.log(np.clip(np.diff(places) / RATE, SHORTEST_RR, LONGEST_RR))
    first, last = np.median(log_rr[:9]), np.median(log_rr[-9:])
    return np.r_[first, log_rr][: len(places)], np.r_[log_rr, last][: len(places)]


def _sudden_start(log_rr: Floats) -> Floats:
    """Return how abruptly the rhythm last left a clearly slower rate, however long ago that was.

    An ectopic tachycardia starts within a beat or two, and a sinus one over many.
    """
    levels, level = np.unique(np.rint(log_rr / RATE_STEP), return_inverse=True)
    is_slower = log_rr > RATE_STEP * levels[:, None] + SLOWER_LOG_RATIO
    beats = np.arange(len(log_rr), dtype=np.int32)
    last = np.maximum.accumulate(np.where(is_slower, beats, -1), axis=1)[level, beats]
    drop = log_rr.take(last - 1, mode="clip") - log_rr.take(last + 2, mode="clip")
    return np.where(last < 0, 0, drop)


def _timing_features(pre_rr: Floats, post_rr: Floats) -> dict[str, Floats]:
    """Describe timing, from the logarithms of the RR intervals before and after each beat."""
    median_of_9 = running_percentile(pre_rr, 50, 9)
    median_of_61 = running_percentile(pre_rr, 50, 61)
    change = np.abs(post_rr - pre_rr)
    swing = np.resize([1, -1], len(pre_rr))  # turns bigeminy into a constant
    alternation = swing * running_percentile(swing * (pre_rr - post_rr), 50, 9)
    irregularity = running_percentile(change, 50, 31)
    pair = np.logaddexp(pre_rr, post_rr) - np.log(2)  # the mean interval, steady in bigeminy too
    level = running_percentile(pair, 50, 9)
    return {
        "pre_rr": pre_rr,
        "pre_over_local": LOG_RR_GAIN * (pre_rr - median_of_9),
        "pre_over_minute": LOG_RR_GAIN * (pre_rr - median_of_61),
        "pre_over_longest": LOG_RR_GAIN * (pre_rr - running_percentile(pre_rr, 90, 61)),
        "pre_over_five_minutes": LOG_RR_GAIN * (pre_rr - running_percentile(pre_rr, 50, 301)),
        "post_over_minute": LOG_RR_GAIN * (post_rr - median_of_61),
        "post_over_pre": LOG_RR_GAIN * (post_rr - pre_rr),
        "compensation": 2 * LOG_RR_GAIN * (pair - median_of_9),
        "irregularity": np.log(irregularity + 0.005) + 3,
        "least_irregularity": np.log(running_percentile(change, 20, 61) + 0.005) + 3.5,
        "standardised_prematurity": np.arcsinh((pre_rr - median_of_9) / (irregularity + 0.01)),
        "alternation": np.arcsinh(20 * alternation),
        "change": np.log(change + 0.005) + 3,
        # A pacemaker keeps to one interval, even between the heart's own beats.
        "off_fixed_rate": np.log(np.abs(pre_rr - running_percentile(pre_rr, 65, 61)) + 0.005) + 3,
        "sudden_start": LOG_RR_GAIN * _sudden_start(level),
        "sudden_end": LOG_RR_GAIN * _sudden_start(level[::-1])[::-1],
    }


def beat_features(x: Floats, fs: float, beats: Ints) -> Floats:
    """Return the beat classifier's input, which does not depend on the signal's sign and scale.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead, without gaps.
    fs : float
        Its sampling rate in Hz.
    beats : ndarray of int of shape (beats,)
        Increasing sample indices, at least one.

    Returns
    -------
    float32 ndarray of shape (beats, features)
        Timing; P, QRS, T and QRST against the dominant beat; the beat's own shape; and the mean
        timing and shape of the beats that look like it.
    """
    trace = ScaledLead(x, fs, beats)
    blocks = np.array_split(np.arange(len(beats)), math.ceil(len(beats) / BLOCK_BEATS))
    places = np.concatenate([trace.middles(trace.marks[b]) for b in blocks])
    pre_rr, post_rr = _intervals(places)
    dominant = track(
        [block_template(trace.shapes(places[b]), pre_rr[b], post_rr[b]) for b in blocks]
    )
    overall = sorted(dominant, key=lambda beat: beat.score)[3 * len(dominant) // 4]
    timing = _timing_features(pre_rr, post_rr)
    rows = []
    for block, beat in zip(blocks, dominant, strict=True):
        own = {name: values[block] for name, values in timing.items()}
        morphology = _block_features(trace, places[block], own, beat, overall)
        rows.append(np.column_stack([*own.values(), morphology]).astype(np.float32))
    del trace  # the largest array, which need not outlive the features' copy
    return np.vstack(rows)
