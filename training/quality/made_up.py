"""Made-up sources, for what the records hold too little of. Many reuse recorded beats."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from ecgbench.ecg.detection.marks import RATE, qrs_shapes
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import runs
from ecgbench.types import Floats, Ints
from training.quality.clips import (
    STORED_CUTOFF,
    UNKNOWN_BEAT,
    Clip,
    Label,
    Pool,
    Source,
    excerpt,
    marks_at,
    typical_height,
)
from training.synthetic import FS, artefacts, extremes, strips
from training.synthetic.draws import log_uniform, polyline
from training.synthetic.waves import change_speed, detrend, fibrillation_waves

LENGTH = round(strips.SECONDS * RATE)


def _source(
    x: Floats, label: Label | Ints, beats: Floats | Ints | None, height: float = 0
) -> Source:
    """Wrap a strip at FS, whose `beats` are None if unknown. It is scaled down by `height`."""
    y = resample(x, FS, RATE, STORED_CUTOFF)
    y = detrend(y) / (height or typical_height(y) + 0.03 * np.ptp(y))
    marks: Ints = np.full(len(y), UNKNOWN_BEAT, np.int8)
    if beats is not None:
        marks = marks_at(beats * RATE / FS, len(y))
    labels = np.broadcast_to(label, len(y)).astype(np.uint8)
    return Source(Clip(y.astype(np.float32)[None], labels[None], marks[None]))


def _recorded_beat(rng: Generator, sources: list[Source], is_odd: bool = False) -> Floats:
    """Draw a beat on `extremes.TIME`, 1 high: any, or a premature one of another shape."""
    while True:
        clip = sources[rng.integers(len(sources))].clip
        x, marks = clip.x[lead := rng.integers(len(clip.x))], clip.marks[lead]
        if len(beats := np.flatnonzero(marks[:-50] == 1)) < 4:
            continue
        chosen = rng.integers(1, len(beats))
        if is_odd:
            shapes, intervals = qrs_shapes(x, beats * 1.0), np.diff(beats, prepend=-1000)
            correlations = shapes @ np.median(shapes, axis=0)
            chosen = correlations.argmin()
            if correlations[chosen] > 0.6 or intervals[chosen] > 0.9 * np.median(intervals):
                continue
        around = x.take(beats[chosen] + np.arange(-40, 60), mode="wrap")
        beat = extremes.cut_beat(resample(around, RATE, FS, STORED_CUTOFF), 0.4 * FS)
        if is_odd:  # without the last T wave
            beat = detrend(
                np.where(extremes.TIME < -0.12, np.interp(-0.12, extremes.TIME, beat), beat)
            )
        return beat / (np.ptp(beat) + 1e-9)


def _ventricular_beat(rng: Generator, pool: Pool) -> Floats:
    if rng.random() < 0.25:
        return extremes.wide_beat(rng)
    return _recorded_beat(rng, pool["ectopic"], is_odd=True)


def _on_strip(beat: Floats) -> Floats:
    return np.interp(strips.BEAT_TIME, extremes.TIME, beat, 0, 0)


def atrial_activity(rng: Generator, pool: Pool) -> Floats:
    """Draw `extremes.p_waves` for a QRS of height 1, also taller, faster and more angular."""
    speed, own = rng.choice([1, rng.uniform(0.85, 1.45)]), _recorded_beat(rng, pool["resting"])
    x = extremes.p_waves(rng, int(strips.LENGTH * speed) + 2, rng.choice([1, 1.4]), own)
    if rng.random() < 0.35:  # cut off the waves' feet
        x -= x.clip(*np.array([-1, 1]) * rng.uniform(0.05, 0.3) * np.abs(x).max())
    if rng.random() < 0.15:  # biphasic, as in V1
        slopes = np.gradient(x)
        x = slopes * np.ptp(x) / (np.ptp(slopes) + 1e-9)
    return change_speed(x, speed, strips.LENGTH)


def standstill(rng: Generator, pool: Pool) -> Source:
    return _source(atrial_activity(rng, pool), Label.STANDSTILL, np.empty(0), height=1)


def rhythm(rng: Generator, pool: Pool) -> Source:
    """Draw narrow beats at 18 to 330 a minute, an escape rhythm, or fast and wide AF."""
    kind = rng.random()
    if kind < 0.2:
        beats = strips.beat_samples(rng, 60 / rng.uniform(90, 170), irregular=True)
        x = strips.place_beats(rng, _on_strip(_recorded_beat(rng, pool["wide"])), beats)
        return _source(x, Label.CLEAN, beats)
    beat = extremes.narrow_beat(rng) if rng.random() < 0.4 else _recorded_beat(rng, pool["resting"])
    rate = rng.uniform(140, 330) if kind < 0.5 else log_uniform(rng, 18, 140)
    if kind > 0.8:
        beat, rate = _ventricular_beat(rng, pool), log_uniform(rng, 18, 95)
    x, peaks = extremes.repeat_beat(rng, beat, rate, strips.LENGTH)
    if rate < 60 and rng.random() < 0.5:  # complete block
        x += 0.6 * atrial_activity(rng, pool)
    return _source(x, Label.CLEAN, peaks, height=0.7 if rate < 60 else 0)


def tachycardia(rng: Generator, pool: Pool) -> Source:
    rate = rng.uniform(115, 250)
    x, peaks = extremes.repeat_beat(rng, _ventricular_beat(rng, pool), rate, strips.LENGTH)
    if rng.random() < 0.25:  # it waxes and wanes
        x *= polyline(rng.uniform(0.4, 1.3, 8), len(x))
    return _source(x, Label.VT, peaks)


def looped_tachycardia(rng: Generator, pool: Pool) -> Source:
    """Draw some whole beats of a recorded run. A source is a loop, so they become sustained."""
    while True:
        sources = pool["true alarm" if rng.random() < 0.75 else "vt"]
        clip = sources[rng.integers(len(sources))].clip
        spans = runs(clip.labels[lead := rng.integers(len(clip.x))] == Label.VT)
        if len(spans := spans[spans[:, 1] - spans[:, 0] > 1.7 * RATE]):
            break
    first, last = spans[rng.integers(len(spans))]
    start = rng.integers(first + 10, last - 1.5 * RATE)
    x = clip.x[lead, start : min(last, start + 400)]
    slopes = np.lib.stride_tricks.sliding_window_view(np.diff(x), 40)
    period = 70 + np.square(slopes[70:] - slopes[0]).sum(axis=1).argmin()
    x = detrend(x[: period + 1])[None, :-1].astype(np.float32)
    x /= typical_height(np.tile(x[0], 4)) + 0.03 * np.ptp(x)
    marks = np.full(x.shape, UNKNOWN_BEAT, np.int8)
    return Source(Clip(x, np.full(x.shape, Label.VT, np.uint8), marks))


def fibrillation(rng: Generator, pool: Pool) -> Source:
    if rng.random() < 0.5:
        x = fibrillation_waves(rng, strips.LENGTH)
    else:
        x = strips.polymorphic(rng, [_on_strip(_ventricular_beat(rng, pool)) for _ in range(3)])
    return _source(strips.add_resuscitation(rng, x / np.ptp(x) * 1.5), Label.VF, None)


def altered(rng: Generator, pool: Pool, group: str) -> Source:
    """Draw a record as another patient's might be: mixed, reversed, distorted or resuscitated."""
    x, labels, _ = excerpt(rng, pool[group], LENGTH + 1, 1.3)
    if (labels == Label.VF).all():
        other = excerpt(rng, pool[group], LENGTH + 1, 1.3)
        if (other.labels == Label.VF).all() and rng.random() < 0.6:
            x = x / typical_height(x) + rng.uniform(-1, 1) * other.x / typical_height(other.x)
        x = x[:: rng.choice([1, 1, -1])]
    height = float(np.ptp(x.reshape(-1)[:LENGTH].reshape(-1, int(RATE)), axis=1).mean()) + 1e-9
    y = resample(x / height, RATE, FS, STORED_CUTOFF)[: strips.LENGTH]
    return _source(strips.add_resuscitation(rng, strips.distort(rng, y)), labels[:LENGTH], None)


def noise(rng: Generator, _: Pool) -> Source:
    x = artefacts.noise(rng) if rng.random() < 0.8 else artefacts.artefact(rng)
    return _source(x, Label.NOISY, np.empty(0))


def other_signal(rng: Generator, _: Pool) -> Source:
    x = artefacts.pulse_wave(rng) if rng.random() < 0.6 else artefacts.slow_signal(rng)
    return _source(x, Label.NO_ECG, np.empty(0))


# How each group is drawn, and how many sources it holds.
GROUPS: dict[str, tuple[Callable[[Generator, Pool], Source], int]] = {
    "standstill": (standstill, 4000),
    "made-up rhythm": (rhythm, 5000),
    "made-up vt": (tachycardia, 3000),
    "looped vt": (looped_tachycardia, 1500),
    "made-up vf": (fibrillation, 1500),
    "altered vf": (partial(altered, group="vf"), 4000),
    "altered arrest": (partial(altered, group="arrest"), 2000),
    "noise": (noise, 6000),
    "other signal": (other_signal, 1000),
}


def add_made_up(rng: Generator, pool: Pool) -> Pool:
    """Return the recorded groups together with those of GROUPS."""
    return pool | {
        group: [draw(rng, pool) for _ in range(count)] for group, (draw, count) in GROUPS.items()
    }
