import pickle
from datetime import date
from enum import IntEnum
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from made_up import person
from scipy.cluster import hierarchy
from scipy.signal import resample_poly

from ecgbench.datasets.records import open_record, record_names
from ecgbench.datasets.synthetic import heart
from ecgbench.ecg import Identifier
from ecgbench.ecg.biometrics import identifier
from ecgbench.ecg.biometrics.fiducial_features import fiducial_features
from ecgbench.ecg.biometrics.scoring import packaged_background, summarise, waveforms
from ecgbench.ecg.biometrics.templates import make_template
from ecgbench.ecg.delineation.methods import COLUMNS
from ecgbench.ecg.networks.unet import WEIGHTS
from ecgbench.errors import InputError

NAMES = [f"p{i}" for i in range(30)]


@pytest.fixture(scope="module")
def enrolled():
    return Identifier(fs=250).fit([person(i) for i in range(30)], NAMES)


def test_names_people_at_another_heart_rate_and_gain(enrolled):
    probes = [1.1 * person(i, 8, seed=1, bpm=85) + 3 for i in range(30)]
    assert list(enrolled.decision_function(probes).argmax(axis=1)) == list(range(30))
    assert sum(name is not None for name in enrolled.predict(probes)) >= 24


def test_ventricular_beats_do_not_spoil_a_short_probe():
    signals = [heart(i).signal for i in range(5)]
    model = Identifier(250).fit([x[:5000] for x in signals], list("abcde"))
    assert model.predict([x[-2500:] for x in signals]) == list("abcde")


def test_probes_score_the_same_together_as_alone(enrolled):
    signals = [person(1, seed=1), person(3, 2, seed=1), person(2, 60, seed=1)]
    together = enrolled.scorer_.scores([summarise(waveforms(x, 250)) for x in signals])
    np.testing.assert_allclose(together, enrolled.decision_function(signals), atol=1e-4)


def test_a_probe_without_beats_is_nobody(enrolled):
    holed = person(3, seed=2)
    holed[900:1500] = np.nan
    assert enrolled.predict([np.zeros(2500), [], holed]) == [None, None, "p3"]


def test_verify_is_positive_exactly_where_predict_names_the_claim(enrolled):
    probes = [person(4, seed=1), -person(4, seed=1), np.zeros(2500)]
    assert enrolled.predict(probes) == ["p4", None, None]
    assert list(enrolled.verify(probes, ["p4"] * 3) > 0) == [True, False, False]
    assert (enrolled.verify(probes, ["p5"] * 3) < 0).all()
    with pytest.raises(ValueError, match="not enrolled: q"):
        enrolled.verify([person(4)], ["q"])
    with pytest.raises(ValueError, match="1 recordings and 2 claims"):
        enrolled.verify([person(4)], ["p4", "p5"])


def test_a_given_rate_is_roughly_honoured_among_people_who_look_alike():
    # The rate is a mean over who is enrolled, so one set of people is too few.
    people = [person(i, 10) for i in range(150)]
    models = [Identifier(250).fit(people[i : i + 30], NAMES) for i in range(0, 150, 30)]
    for rate, lowest, highest in [(0.01, 0, 0.05), (0.1, 0.03, 0.2), (None, 1, 1)]:
        names = [
            name
            for i, model in enumerate(models)
            for name in model.set_params(false_accept_rate=rate).predict(people[30 * i - 30 :][:30])
        ]
        assert lowest <= np.mean([name is not None for name in names]) <= highest


def test_the_enrolled_raise_a_threshold_that_is_far_too_low_for_their_kind(monkeypatch):
    background = packaged_background()
    lax = background._replace(coefficients=background.coefficients - [5, 0, 0, 0, 0])
    monkeypatch.setattr(identifier, "packaged_background", lambda: lax)
    model = Identifier(250).fit([person(i, 10) for i in range(20)], NAMES[:20])
    assert model.predict([person(i, 10) for i in range(100, 130)]).count(None) >= 24


def test_a_closed_set_verifies_by_the_lead_over_the_best_other_person():
    model = Identifier(250, false_accept_rate=None).fit([person(0), person(1)], ["a", "b"])
    ((a, b),) = model.decision_function([person(2)])
    np.testing.assert_allclose(model.verify([person(2)] * 2, ["a", "b"]), [a - b, b - a])


@pytest.mark.parametrize("rate", [0, 1, -0.1, np.nan, "low"])
def test_an_impossible_rate_is_refused(rate):
    with pytest.raises(ValueError, match="false_accept_rate must be"):
        Identifier(250, rate).fit([person(0)], ["a"])


@pytest.mark.parametrize("rate", [0.01, None])
def test_unit_gain_and_offset_do_not_change_the_scores(rate):
    units = [(1, 0), (1e3, 0), (1e-3, 0), (200, 1024)]  # mV, µV, V and converter counts
    signals, probes = [person(i) for i in range(4)], [person(i, seed=1) for i in range(4)]

    def converted(recordings, units):
        return [gain * x + offset for x, (gain, offset) in zip(recordings, units, strict=True)]

    plain = Identifier(250, rate).fit(signals, NAMES[:4])
    mixed = Identifier(250, rate).fit(converted(signals, units), NAMES[:4])
    np.testing.assert_allclose(
        mixed.decision_function(converted(probes, units[::-1])),
        plain.decision_function(probes),
        atol=0.01,
    )
    assert mixed.predict(converted(probes, units[::-1])) == NAMES[:4]


@pytest.mark.parametrize("fs", [128, 1000])
def test_people_enrolled_at_one_rate_are_named_at_another(fs):
    model = Identifier(250).fit([person(i) for i in range(5)], NAMES[:5])
    probes = [resample_poly(person(i, seed=1), fs, 250) for i in range(5)]
    assert list(model.set_params(fs=fs).decision_function(probes).argmax(axis=1)) == [*range(5)]


def test_real_strangers_are_rejected_by_default_however_few_are_enrolled(real_data, monkeypatch):
    real_data("mitdb")
    names = [name for name in record_names("mitdb") if name != "202"]  # 201 again
    records = [open_record("mitdb", name, ("MLII", 0)) for name in names]
    enrolments = [record.read(60, 120).values for record in records]
    probes = [record.read(600, 610).values for record in records]
    # A hundred galleries share these recordings, so the beats of each are cut out only once.
    beats = {id(signal): waveforms(signal, 360) for signal in enrolments + probes}
    monkeypatch.setattr(identifier, "waveforms", lambda signal, fs: beats[id(signal)])
    for size in (1, 2, 3, 10, 24):
        genuine, strangers = [], []
        for first in range(0, len(names), min(size, 4)):
            own = (first + np.arange(size)) % len(names)
            model = Identifier(360).fit([enrolments[i] for i in own], list(own))
            for i, name in enumerate(model.predict(probes)):
                if i in own:
                    genuine.append(name == i)
                else:
                    strangers.append(name is not None)
        assert np.mean(strangers) <= 0.03, size
        assert np.mean(genuine) >= 0.8, size


def test_the_packaged_model_has_not_seen_the_test_half():
    with np.load(WEIGHTS / "identifier.npz", allow_pickle=False) as file:
        sources = [name.split("/") for name in file["trained_on"]]
    assert {source[0] for source in sources} == {"ptbxl", "cinc2017", "ecgiddb"}
    assert all(int(source[1][-2:]) % 2 for source in sources if source[0] == "ecgiddb")


def test_bad_enrolments_are_named():
    with pytest.raises(ValueError, match="usable beats for subject flat"):
        Identifier(250).fit([person(0), np.zeros(5000)], ["a", "flat"])
    with pytest.raises(ValueError, match="list of recordings"):
        Identifier(250).fit(person(0), np.zeros(5000))


def test_a_saved_model_comes_back_with_its_names_settings_and_scores(tmp_path):
    names = ["a\0'é", 7, 2.5, (1, "x", None), b"y", np.int32(8), np.str_("z"), 10**30, True]
    model = Identifier(250, None).fit([person(i, 8) for i in range(len(names))], names)
    model.save(tmp_path / "people")
    loaded = Identifier.load(str(tmp_path / "people"))
    assert [(type(name), name) for name in loaded.subjects_] == [(type(n), n) for n in names]
    assert loaded.get_params() == {"fs": 250, "false_accept_rate": None}
    probes = [person(i, 8, seed=1) for i in (0, 3, 40)]
    np.testing.assert_array_equal(loaded.decision_function(probes), model.decision_function(probes))


@pytest.mark.parametrize(
    "name", [date(2020, 1, 1), IntEnum("Staff", "A").A, (np.int64(1),), np.nan]
)
def test_a_name_that_would_change_is_refused_and_the_old_file_stays(tmp_path, name):
    (path := tmp_path / "people.npz").write_text("old")
    with pytest.raises(InputError, match="cannot save the subject"):
        Identifier(250).fit([person(0, 5)], [name]).save(path)
    assert path.read_text() == "old"


def test_a_file_saved_under_other_weights_scores_as_a_new_fit(tmp_path, monkeypatch):
    signals, probes = [person(i, 8) for i in range(3)], [person(1, 8, seed=1)]
    before = Identifier(250).fit(signals, list("abc"))
    before.save(tmp_path / "people.npz")
    old = packaged_background()
    new = old._replace(network=old.network._replace(blocks=old.network.blocks[:1]))
    monkeypatch.setattr(identifier, "packaged_background", lambda: new)
    fresh = Identifier(250).fit(signals, list("abc")).verify(probes, ["b"])
    assert Identifier.load(tmp_path / "people.npz").verify(probes, ["b"]) == fresh
    assert fresh != before.verify(probes, ["b"])


class Touches:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_damaged_or_foreign_file_gets_one_error_and_runs_no_code(tmp_path, enrolled):
    enrolled.save(path := tmp_path / "people.npz")
    whole, trap = path.read_bytes(), Touches(tmp_path / "ran")
    with np.load(path) as file:
        arrays = dict(file)
    flipped = whole[:9000] + bytes([whole[9000] ^ 1]) + whole[9001:]
    files = [b"", whole[:-50], flipped, pickle.dumps(trap), (WEIGHTS / "detector.npz").read_bytes()]
    for change in (
        {"format": "ecgbench Identifier 0"},
        {"subjects": arrays["subjects"][1:]},
        {"subjects": np.array([trap])},
        {"noise": np.nan * arrays["noise"]},
        {"noise": -100 * arrays["noise"]},
        {"settings": [250, 3]},
    ):
        np.savez(path, **arrays | change)
        files.append(path.read_bytes())
    for content in files:
        path.write_bytes(content)
        with pytest.raises(InputError, match="is damaged, or is not in the format"):
            Identifier.load(path)
    assert not trap.path.exists()


def test_prototypes_are_the_means_of_scipys_clusters():
    beats = waveforms(person(0, 40), 250)
    labels = hierarchy.fcluster(hierarchy.ward(beats), len(beats) // 5, "maxclust")
    expected = pd.DataFrame(beats).groupby(labels).mean().to_numpy()
    np.testing.assert_allclose(np.sort(make_template(beats).prototypes, 0), np.sort(expected, 0))


def test_the_22_features_of_a_worked_example():
    first = [10, 20, 30, 40, 44, 50, 57, 60, 80, 100, 115]
    waves = pd.DataFrame([first, np.add(first, 200)], columns=COLUMNS, dtype="Int64")
    waves.loc[1, ["p_on", "p_peak", "p_off", "q"]] = None
    features = fiducial_features(np.arange(400.0) ** 2, 100, waves)
    distances = [200, 6, 7, 30, 50, 40, 20, 30, 65, 24, 34, 43, 58, 80, 20, 35]
    amplitudes = [564, -749, 1536, -6751, -300, -3600]
    np.testing.assert_allclose(features[0], [*np.divide(distances, 100), *amplitudes])
    assert features[1, 1] == 0.1  # the onset stands in for Q
    assert np.isnan(features[1]).sum() == 9
