import numpy as np
import pytest

from ecgbench.datasets.annotations import AAMI
from ecgbench.datasets.synthetic import heart
from ecgbench.ecg import classify_beats
from ecgbench.ecg.preprocessing import running_percentile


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
    assert set(classify_beats(np.full(999, np.nan), 250, [100, 400, 700])) <= set("NSVF")
    with pytest.raises(ValueError, match="sample indices from 0 to 29999"):
        classify_beats(signal, 250, [30_000])


@pytest.mark.parametrize("length", [1, 2, 5, 14, 40, 400])
@pytest.mark.parametrize("size", [9, 61, 301])
def test_running_medians_of_short_strips(length, size):
    x = np.random.default_rng(length).normal(size=length)
    mirrored = np.r_[x, x[::-1]]
    windows = mirrored.take(np.arange(length)[:, None] + np.arange(size) - size // 2, mode="wrap")
    np.testing.assert_array_equal(running_percentile(x, 50, size), np.median(windows, axis=1))
