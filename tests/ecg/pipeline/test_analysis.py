import numpy as np
import pandas as pd
import pytest
from made_up import heartbeats

from ecgbench.analysis.methods import DELINEATORS, DENOISERS, DETECTORS
from ecgbench.datasets.synthetic import heart
from ecgbench.ecg import analyze, classify_beats, delineate
from ecgbench.ecg.delineation import methods as delineation
from ecgbench.ecg.denoising import methods as denoising
from ecgbench.ecg.detection import methods as detection
from ecgbench.errors import InputError


def test_a_recording_with_a_gap():
    signal, beats, *_ = heart(1, 60)
    signal[5000:7500] = np.nan
    result = analyze(np.c_[signal, np.zeros(len(signal))], 250)
    kept = (beats < 5000) | (beats >= 7500)
    np.testing.assert_allclose(result.beats["r"].to_numpy(int), beats[kept], atol=2)
    assert result.episodes.iloc[:, :3].to_numpy().tolist() == [["unreadable", 20, 30]]
    whole = np.diff(beats)[kept[1:] & kept[:-1]]
    assert result.summary["heart_rate"] == pytest.approx(60 * 250 / whole.mean(), abs=0.1)


def test_the_second_lead_is_read_from_the_start_where_the_first_starts_late():
    signal, beats, *_ = heart(1, 60)
    late = np.where(np.arange(len(signal)) < 45 * 250, 0, signal)
    result = analyze(np.c_[late, signal], 250)
    np.testing.assert_allclose(result.beats["r"].to_numpy(int), beats, atol=2)
    assert result.episodes.empty and result.lead.all()


def test_a_table_with_missing_cells_and_a_column_of_text_is_read():
    signal, beats, *_ = heart(1, 20)
    table = pd.DataFrame({"i": signal, "ii": signal}, dtype="Float64").assign(note="rest")
    table.loc[0, "i"] = pd.NA
    assert analyze(table, 250).summary["beats"] == len(beats)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: analyze([], 250), "two samples or more"),
        (lambda x: analyze([x, x], 250), "transpose"),
        (lambda x: analyze([x, x[1:]], 250), "real numbers"),
        (lambda x: analyze(pd.DataFrame({"time": "noon", "ecg": x}), 250), "real numbers.*noon"),
        (lambda x: analyze(1000 * x, 250), "convert the signal to mV"),
        (lambda x: analyze(x, 250, jobs=-1), "jobs must be"),
        (lambda x: delineate(x, 250, np.array([300])), "method must be a function or one of best"),
        (lambda x: classify_beats(x, 250, x > 0.8), "not a mask"),
    ],
)
def test_a_likely_mistake_gets_an_error_that_names_it(call, message):
    with pytest.raises(InputError, match=message):
        call(heart(1, 10).signal)


def test_configs_and_python_know_the_same_methods():
    for role, module in (
        (DENOISERS, denoising),
        (DETECTORS, detection),
        (DELINEATORS, delineation),
    ):
        chosen = role.choose(dict.fromkeys(role.offers))
        assert {name: method.implementation() for name, method in chosen.items()} == module.METHODS


def test_a_beat_of_a_ventricular_tachycardia_is_not_also_paced(monkeypatch):
    def paced(leads, fs, beats):
        return np.full(len(beats), "Q"), np.ones(len(beats), bool), np.zeros(len(beats), bool)

    monkeypatch.setattr("ecgbench.ecg.pipeline.steps.label_beats", paced)
    monkeypatch.setattr(
        "ecgbench.ecg.pipeline.steps.settle_runs", lambda c, *_: np.full_like(c, "V")
    )
    kinds = set(analyze(heartbeats(20, bpm=130)[0], 360).episodes["kind"])
    assert "vt" in kinds and "paced" not in kinds
