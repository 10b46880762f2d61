import numpy as np
import pytest

from ecgbench.analysis.methods import DELINEATORS, DENOISERS, DETECTORS
from ecgbench.datasets.synthetic import heart
from ecgbench.ecg import analyze, delineation, denoising, detection


def test_a_recording_with_a_gap():
    signal, beats, *_ = heart(1, 60)
    signal[5000:7500] = np.nan
    result = analyze(np.c_[signal, np.zeros(len(signal))], 250)
    kept = (beats < 5000) | (beats >= 7500)
    np.testing.assert_allclose(result.beats["r"].to_numpy(int), beats[kept], atol=2)
    assert result.episodes.to_numpy().tolist() == [["unreadable", 20, 30]]
    whole = np.diff(beats)[kept[1:] & kept[:-1]]
    assert result.summary["heart_rate"] == pytest.approx(60 * 250 / whole.mean(), abs=0.1)


def test_configs_and_python_know_the_same_methods():
    for role, module in (
        (DENOISERS, denoising),
        (DETECTORS, detection),
        (DELINEATORS, delineation),
    ):
        chosen = role.choose(dict.fromkeys(role.offers))
        assert {name: method.implementation() for name, method in chosen.items()} == module.METHODS
