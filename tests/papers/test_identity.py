import pickle
from pathlib import Path

import numpy as np
import pytest
from made_up import person, write_record

import ecgbench
from ecgbench.papers.identity.recogniser import Split, fit
from ecgbench.papers.identity.schema import recognisers

SMALL = {"dataset": "own", "beats": 20, "splits": 2}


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
    table5 = ecgbench.run("identity/table5", settings=SMALL)
    accuracy = table5.metrics.query("metric == 'accuracy'").set_index("method")["value"]
    assert accuracy["ipso-svm"] > 95
    assert set(table5.manifest["figures"]) == {"scores", "convergence", "confusion"}
    table6 = ecgbench.run("identity/table6", settings=SMALL | {"subjects": [2, 3]})
    assert table6.manifest["cells"]["cached"] == 2
    assert len(ecgbench.run("identity/table4", settings=SMALL).metrics) == 21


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
    run = ecgbench.run("identity/protocols", settings=SMALL | settings)
    best = run.metrics.query("method == 'best' and metric == 'accuracy'").set_index("protocol")[
        "value"
    ]
    assert best.round(1).to_dict() == {
        "paper": 100,
        "later": 100,
        "same-day": 100,
        "other-day": 66.7,
    }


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
    accuracy = ecgbench.run("identity/protocols", settings=settings).metrics.query(
        "metric == 'accuracy'"
    )
    assert accuracy.set_index("protocol")["value"].to_dict() == {"paper": 100, "other-day": 100}
