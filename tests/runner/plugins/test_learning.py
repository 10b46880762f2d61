"""A user's methods that learn from records."""

from pathlib import Path

import pytest
from made_up import heartbeats, write_record

from ecgbench.papers.catalogue import KINDS
from ecgbench.runner.execution import planning
from ecgbench.runner.execution.running import RunOptions, execute
from ecgbench.runner.plugins import extensions

PLUGIN = """
import numpy as np
from scipy.signal import find_peaks

import ecgbench


class Learner:
    def __init__(self, share: float = 0.5):
        self.share = share

    def fit(self, records):
        with open("fits.txt", "a") as log:
            print(*[record.name for record in records], file=log)
        self.height = np.mean([record.signal[record.beats].mean() for record in records])
        self.usual = records[0].classes[0]


@ecgbench.method("detector", "peaks")
class Peaks(Learner):
    def predict(self, signal, fs):
        return find_peaks(signal, self.share * self.height, distance=0.2 * fs)[0]


@ecgbench.method("denoiser", "clip")
class Clip(Learner):
    def predict(self, signal, fs):
        return signal.clip(max=self.height)


@ecgbench.method("beat classifier", "usual")
class Usual(Learner):
    def predict(self, signal, fs, beats):
        return [self.usual] * len(beats)


@ecgbench.method("delineator", "offsets")
class Offsets:
    def fit(self, records):
        waves = records[0].waves.drop(columns="r")
        self.offsets = waves.sub(records[0].beats, axis=0).mean().to_numpy()

    def predict(self, signal, fs, beats):
        return beats[:, None] + self.offsets


@ecgbench.method("recogniser", "height")
class Height:
    def fit(self, signals, people):
        self.heights = np.array([signal.max() for signal in signals])[np.argsort(people)]

    def decision_function(self, signals):
        return [-abs(signal.max() - self.heights) for signal in signals]
"""
DATA = "training: train\ndataset: test\n"


@pytest.fixture(autouse=True)
def study():
    Path("mine.py").write_text(PLUGIN)
    for i, name in enumerate(["train/a", "train/b", "valid/c", "test/d", "test/e"]):
        signal, beats = heartbeats(20, seed=i)
        write_record(f"study/{name}", signal * (1.5 if name == "test/e" else 1), beats=beats)
    yield
    extensions.use_files([])


def config(kind, text):
    Path("study/mine.yaml").write_text(f"kind: {kind}\nseed: 1\n{text}")
    return Path("study/mine.yaml")


def run(kind, text):
    extensions.use_files([Path("mine.py")])
    done = execute(
        planning.plan_file(config(kind, text), KINDS), RunOptions(in_process=True, jobs=1)
    )
    assert done.info.failures == []
    return done


def test_one_fit_is_shared_and_cached():
    first = run("beat-detection", "training: train\ndataset: valid\nmethods: [peaks]")
    second = run("beat-detection", DATA + "methods: [peaks]")
    assert Path("fits.txt").read_text() == "a b\n"
    for each in (first, second):
        assert each.metrics.query("metric != 'seconds'")["value"].tolist() == [100, 100]
    run("beat-detection", "training: valid\ndataset: test\nmethods: [peaks]")
    assert Path("fits.txt").read_text() == "a b\nc\n"


def test_a_learner_is_tuned_on_a_folder_beside_the_config():
    tune = (
        "{vary: {methods.peaks.share: [3, 0.5]}, metric: sensitivity, validation: {dataset: valid}}"
    )
    tried = run("beat-detection", f"{DATA}methods: [peaks]\ntune: {tune}").detail("tuning")
    assert tried[["value", "chosen"]].to_numpy().tolist() == [[0, 0], [100, 1]]
    assert Path("fits.txt").read_text() == "a b\n" * 2


def test_a_beat_classifier_learns():
    metrics = run("beat-classes", DATA + "methods: [usual]").metrics.set_index("metric")
    assert metrics["value"]["accuracy"] == 100


def test_a_delineator_learns():
    data = "training: {name: synthetic, records: synthetic1}\nmethods: [offsets]\n"
    done = run("delineation", data + "dataset: {name: synthetic, records: synthetic2}")
    found = done.metrics.query("metric == 'sensitivity' and point == 'qrs_on'")["value"]
    assert set(found) == {100}


def test_a_recogniser_takes_whole_recordings():
    text = "dataset: test\nlater: test\nenrol: [0, 10]\nprobe: [10, 20]\npiece: 5\n"
    metrics = run("identity-protocols", text + "methods: [height, identifier]").metrics
    accuracy = metrics.query("metric == 'accuracy'").set_index(["method", "protocol"])["value"]
    assert accuracy.index.tolist() == [("height", "later"), ("identifier", "later")]
    assert accuracy["height", "later"] == 100


@pytest.mark.parametrize(
    ("kind", "method"),
    [("pauses", "peaks"), ("paced-beats", "usual"), ("ventricular-runs", "usual")],
)
def test_other_kinds_fit_too(kind, method):
    extensions.use_files([Path("mine.py")])
    noise = "" if kind == "ventricular-runs" else "noise_source: synthetic\n"
    cells = planning.plan_file(config(kind, f"{DATA}{noise}methods: [{method}]"), KINDS).cells
    for cell in cells:
        assert [r.name for r in cell.arguments["method"].training.arguments["records"]] == [
            "a",
            "b",
        ]


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("beat-detection", "dataset: test\nmethods: [peaks]", "needs `training`"),
        ("beat-detection", "training: test\ndataset: test\nmethods: [peaks]", "without=[d,e]"),
        ("analysis", "methods: [clip]", "must be fitted"),
        ("variability", "dataset: test\nmethods: [peaks]", "must be fitted"),
        ("sine-denoising", "dataset: test\nmethods: [clip]", "must be fitted"),
        ("identity", "dataset: test\nmethods: {lda: {denoiser: clip}}", "must be fitted"),
        ("identity", "dataset: test\nmethods: [height]", "whole recordings"),
        ("identity-protocols", "dataset: test\nmethods: [height]", "whole recordings"),
        (
            "beat-detection",
            DATA + "methods: [peaks]\ntune: {vary: {methods.peaks.share: [1, 2]},"
            " metric: sensitivity, validation: {dataset.records: d}}",
            "must not share",
        ),
    ],
)
def test_what_cannot_be_fitted_fairly_is_refused(refused, kind, text, message):
    assert message in refused("run", config(kind, text), "--plugin", "mine.py")
