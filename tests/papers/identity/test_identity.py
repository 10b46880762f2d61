import pickle
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from computed import computed, plan
from made_up import person, write_record
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

import ecgbench
from ecgbench.papers.identity import evaluation
from ecgbench.papers.identity.recogniser import Split, first_beats, fit, split_beats
from ecgbench.papers.identity.rows import recognisers
from ecgbench.papers.identity.schema import Identity

SMALL = {"dataset": "own", "beats": 20, "splits": 2, "withheld": None, "claims": []}


@pytest.fixture
def own_people():
    for number in range(3):
        write_record(f"own/p{number}", person(number, 60), 250)


@pytest.mark.parametrize(
    "settings", [{"use": "ipso-svm", "iterations": 3}, {"use": "svm"}, {"use": "pnn"}]
)
def test_changing_the_test_part_changes_nothing_that_is_fitted(settings):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(90, 22)), np.arange(90) % 3
    X[::7, 4] = np.nan
    data = Split(X, y, np.arange(60), np.arange(60, 90))
    changed = data._replace(
        X=np.r_[X[:60], 9 * rng.normal(size=(30, 22))], y=np.r_[y[:60], y[:30] // 2]
    )
    recogniser = recognisers({"row": settings})["row"]
    assert pickle.dumps(fit(recogniser, data, 1)) == pickle.dumps(fit(recogniser, changed, 1))


def test_tables_share_their_searches(own_people):
    table5 = ecgbench.run("identity/table5", settings=SMALL, jobs=1)
    accuracy = table5.metrics.query("metric == 'accuracy'").set_index("method")["value"]
    assert accuracy["ipso-svm"] > 95
    assert set(table5.manifest["figures"]) >= {"scores", "convergence", "confusion"}
    history = table5.detail("searches").query("method == 'ipso-svm' and split == 0")["error"]
    gains = table5.samples.query("method == 'ipso-svm'")["last_gain"]
    assert gains.iloc[0] == (history > history.min()).sum()
    assert table5.samples["shortfall"].count() == 2
    table6 = plan("identity/table6", SMALL | {"subjects": [2, 3]})
    assert len({*table6.keys} & {*plan("identity/table5", SMALL).keys}) == 2  # one a split


def test_a_split_in_time_trains_on_the_earliest_beats_and_scores_people(own_people):
    (cell,) = plan("demo/identity", SMALL | {"methods": ["best"], "split_by": "time"}).cells
    arguments = {key: value for key, value in cell.arguments.items() if key != "folds"}
    X, y, train, test = split_beats(**arguments)
    beats = first_beats(arguments["people"][1], arguments["recogniser"], 0, 20)
    np.testing.assert_array_equal(X[train][y[train] == 1], beats[:14])
    np.testing.assert_array_equal(X[test][y[test] == 1], beats[14:])
    write_record("own/p3", person(3, 60), 250)
    groups = {"methods": ["best"], "split_by": "time", "subjects": [2, 4], "every_group": True}
    people = computed("demo/identity", SMALL | groups).groupby("subjects")["person"].agg(sorted)
    assert people.tolist() == [["p0", "p1", "p2", "p3"]] * 2


def test_stretches_in_time_follow_each_other_and_are_the_units(own_people):
    settings = SMALL | {"methods": ["best"], "split_by": "time", "stretches": 2}
    planned = plan("demo/identity", settings)
    for cell, start in zip(planned.cells, (0, 20), strict=True):
        arguments = {key: value for key, value in cell.arguments.items() if key != "folds"}
        X, y, train, test = split_beats(**arguments)
        beats = first_beats(arguments["people"][1], arguments["recogniser"], 0, 40)[start:]
        np.testing.assert_array_equal(X[train][y[train] == 1], beats[:14])
        np.testing.assert_array_equal(X[test][y[test] == 1], beats[14:20])
    assert computed("demo/identity", settings)["split"].tolist() == [0, 1]
    assert (planned.config.unit(), planned.config.overlap_of("accuracy", {})) == ("split", 0)


def test_a_row_takes_other_parameters_at_some_values_of_the_axes(own_people):
    changes = [{"train_share": 0.5, "c": 5}, {"train_share": 0.5, "subjects": 3, "g": 7}]
    methods = {"svm": {"c": 1, "g": 2, "parameters_at": changes}}
    axes = {"methods": methods, "subjects": [2, 3], "train_shares": [0.5, 0.7], "splits": 1}
    cells = plan("demo/identity", SMALL | axes).cells
    found = [tuple(cell.arguments["recogniser"].classifier.parameters.values()) for cell in cells]
    assert found == [(5, 2), (1, 2), (5, 7), (1, 2)]


def test_a_denoisers_parameters_reach_it():
    signal = person(0, 20) + np.random.default_rng(0).normal(0, 0.05, 5000)
    denoisers = "heursure", {"use": "heursure"}, {"use": "heursure", "down_to": 10}
    named, plain, stronger = (
        recognisers({"svm": {"denoiser": each, "delineator": "wavelet"}})["svm"].features(
            signal, 250
        )
        for each in denoisers
    )
    np.testing.assert_array_equal(named, plain)
    assert not np.array_equal(named, stronger, equal_nan=True)


def test_a_search_is_compared_with_that_of_the_next_split():
    methods = {"ipso-svm": {"compare_searches": True}, "svm": None}
    config = Identity(kind="identity", seed=1, dataset="mitdb", methods=methods)
    ends = pd.DataFrame({"split": [0, 1, 2], "c": [10, 20, 20], "g": [3, 2, 2]})
    samples = pd.concat([ends.assign(method=label) for label in methods], ignore_index=True)
    gaps = config.take_samples({"samples": samples})["search_gap"]
    np.testing.assert_allclose(gaps, [100, 0, 100] + [np.nan] * 3)


def test_a_slow_row_runs_on_the_first_splits(own_people):
    methods = {"best": {"first_splits": 2}, "pnn": {"first_splits": 9}}
    cells = plan("demo/identity", SMALL | {"methods": methods, "splits": 3}).cells
    assert [tuple(cell.labels.values()) for cell in cells] == [
        *product(["best"], range(2)),
        *product(["pnn"], range(3)),
    ]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("sweep={split_by: [chance, time]}", "vary it in `withheld`"),
        ("methods.pnn.scan_fitness=true", "needs a swarm"),
        ("methods.pnn.compare_searches=true", "needs a classifier with a search"),
        ("methods.pnn.denoiser={use: heursure, down: 30}", "methods.pnn.denoiser.down: unknown"),
        ("methods.pnn.parameters_at=[{train_share: 0.7, cc: 1}]", "cc: unknown key"),
        ("stretches=3", "needs `split_by: time`"),
    ],
)
def test_settings_that_cannot_work_are_refused(refused, setting, message):
    assert message in refused("run", "demo/identity", "--set", setting)


def test_the_scan_finds_the_best_fitness_that_libsvm_finds(monkeypatch):
    rng = np.random.default_rng(0)
    y = np.arange(120) % 3
    data = Split(rng.normal(size=(120, 4)) + y[:, None], y, np.arange(90), np.arange(90, 120))
    monkeypatch.setattr(evaluation, "split_beats", lambda *_: data)
    swarm = recognisers({"ipso-svm": {"c_range": [4, 8], "g_range": [0.5, 2]}})["ipso-svm"]
    X = (data.X[:90] - data.X[:90].min(axis=0)) / np.ptp(data.X[:90], axis=0)
    lattice = product(2 ** np.arange(2, 3.1, 0.5), 2 ** np.arange(-1, 1.1, 0.5))
    best = max(cross_val_score(SVC(C=c, gamma=g), X, y[:90], cv=3).mean() for c, g in lattice)
    assert evaluation.scan_fitness([], swarm)["scans"] == [
        {"scanned_fitness": pytest.approx(100 * best)}
    ]


def test_a_late_gain_is_counted_after_the_eighth_iteration():
    history = np.array([0.9] * 8 + [0.95, 0.97, 0.97])
    measures = evaluation._search_measures(history)
    assert (measures["last_gain"], measures["late_gain"]) == (9, pytest.approx(2))


def test_folds_are_the_units_of_cross_validation(own_people):
    run = ecgbench.run("identity/table4", settings=SMALL | {"c": [0.01, 256]}, jobs=1)
    assert set(run.metrics["n"]) == {6}
    table = run.metrics.pivot(index="g", columns="c", values="value")
    np.testing.assert_allclose(table.loc["mean"], table.drop("mean").mean())
    kernels = computed("identity/table1", SMALL)
    assert kernels.query("method == 'rbf'")["split"].tolist() == list(range(6))


def test_folds_overlap_by_a_half_and_splits_by_their_sizes():
    keys = {"kind": "identity", "seed": 1, "dataset": "mitdb", "methods": ["svm"]}
    assert Identity(**keys, scoring="3-fold").overlap_of("accuracy", {}) == 0.5
    assert Identity(**keys).overlap_of("accuracy", {"train_share": 0.8}) == pytest.approx(0.25)


def test_every_group_scores_each_person_once(own_people):
    write_record("own/p3", person(3, 60), 250)
    run = ecgbench.run("identity/table8", settings=SMALL | {"subjects": [2], "start": 0}, jobs=1)
    assert run.detail("confusion").groupby("true")["beats"].sum().tolist() == [2 * 6] * 4


def test_protocols(own_people):
    for number in range(3):
        for take, day in ((1, 1), (2, 1), (10, 5)):
            signal = person(number, seed=take) * (number + take != 12)  # p2's last probe is flat
            write_record(
                f"days/p{number}/r{take}",
                signal + 1e-9,
                250,
                comments=[f"ECG date: 0{day}.01.2020"],
            )
    settings = {"later": "own", "days": "days", "enrol": [0, 20], "probe": [40, 60]}
    run = ecgbench.run("identity/protocols", settings=SMALL | settings, jobs=1)
    best = run.metrics.query("method == 'best' and metric == 'accuracy'").set_index("protocol")[
        "value"
    ]
    assert best.round(1).to_dict() == {
        "paper": 100,
        "later": 100,
        "same-day": 100,
        "other-day": 66.7,
    }
    enrolled = run.samples.query("protocol == 'later'")["enrolled_beats"]
    assert enrolled.between(12, 40).all()  # in 20 s


def test_a_short_subject_or_a_missing_lead_is_named(own_people, refused):
    assert "subject p0 has" in refused(
        "run", "identity/table1", "--set", "dataset=own", "--jobs", 1
    )
    message = refused("run", "identity/table1", "--set", "dataset={path: own, lead: V5}")
    assert "p0 has no lead V5; its leads are MLII" in message


def test_csv_recordings_with_a_table_of_people():
    Path("lab").mkdir()
    rows = ["Recordings", "File;Person;Day"]
    for number, take in np.ndindex(3, 2):
        np.savetxt(
            f"lab/{number}-{take}.csv", person(number, 12, seed=take), header="ecg", comments=""
        )
        rows.append(f"{number}-{take}.csv;p{number};{take}")
    Path("lab/people.csv").write_text("\n".join(rows))
    people = {"people": "lab/people.csv", "fs": 250}
    settings = SMALL | {"dataset": people, "days": people, "later": None, "methods": ["best"]}
    accuracy = computed("identity/protocols", settings).groupby("protocol")["accuracy"].mean()
    assert accuracy.to_dict() == {"paper": 100, "other-day": 100}
