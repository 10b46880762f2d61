from pathlib import Path

import numpy as np
import pytest
from made_up import person, write_record

import ecgbench
from ecgbench.errors import InputError
from ecgbench.papers.identity.open_set import galleries
from ecgbench.runner.plugins import extensions

PLUGIN = """
import numpy as np, ecgbench

@ecgbench.method("recogniser", "level")
class Level:
    def fit(self, signals, people):
        assert people == list(range(len(people)))
        self.levels = np.array([x.mean() for x in signals])

    def decision_function(self, signals):
        return -np.abs(np.array([x.mean() for x in signals])[:, None] - self.levels)

    def predict(self, signals):
        scores = self.decision_function(signals)
        return [row.argmax() if row.max() > -0.3 else None for row in scores]
"""
# Each one's level at enrolment, later that day, and on another day. c comes back much like a.
LEVELS = {"a": (1, 1, 1), "b": (2, 2, 2.4), "c": (3, 3, 1.1)}


@pytest.fixture
def config():
    Path("level.py").write_text(PLUGIN)
    for number, (name, levels) in enumerate(LEVELS.items()):
        for visit, level in enumerate(levels):
            signal, date = person(number, 8, seed=visit), f"ECG date: 1{visit // 2}.12.2004"
            signal += level - signal.mean()
            write_record(f"people/{name}/rec_{visit}", signal, 250, comments=[date])
    own = {"dataset": {"path": "people"}, "enrolled": [2, "all"]}
    yield {"kind": "identity-open-set", "seed": 1, "populations": {"own": own}}
    extensions.use_files([])


def run(config, *methods):
    return ecgbench.run(config | {"methods": list(methods)}, plugins=["level.py"], jobs=1)


@pytest.mark.parametrize(("people", "size"), [(45, 1), (45, 44), (45, 45), (433, 50)])
def test_everyone_is_tested_once_while_enrolled(people, size):
    chosen = list(galleries(np.arange(people), size))
    assert sorted(np.concatenate([tested for _, tested in chosen])) == list(range(people))
    assert all(len({*enrolled}) == size and {*tested} <= {*enrolled} for enrolled, tested in chosen)


def test_the_shares_of_a_worked_example(config):
    metrics = run(config, "level", "identifier").metrics
    values = metrics.set_index(["method", "enrolled", "metric"])["value"].dropna().sort_index()
    assert values["level", 2, "strangers"] == pytest.approx(100 / 6)
    assert values["level", 3].to_dict() == pytest.approx(
        {"owners": 400 / 6, "other_day": 100 / 3, "ranked_first": 500 / 6}
    )
    assert values["identifier", 3, "ranked_first"] == 100


def test_visits_are_those_of_the_last_two_folds_who_came_back(config):
    rows = [("a/rec_0", 1, 9), ("a/rec_1", 1, 9), ("b/rec_0", 2, 10), ("b/rec_2", 2, 10)]
    rows += [("c/rec_0", 3, 8), ("c/rec_1", 3, 8), ("c/rec_2", 4, 10)]
    lines = [
        "filename_lr,patient_id,strat_fold,scp_codes",
        *(f"{a},{b},{c},{{}}" for a, b, c in rows),
    ]
    Path("people/ptbxl_database.csv").write_text("\n".join(lines))
    config["populations"]["own"] |= {"protocol": "visits", "enrolled": ["all"]}
    samples = run(config, "level").samples
    assert samples[["person", "accepted", "refused"]].astype(int).to_numpy().tolist() == [
        [1, 1, 0],
        [2, 0, 1],
    ]


@pytest.mark.parametrize(
    ("change", "method", "message"),
    [
        ({"enrolled": [4]}, "level", "it has 3 people"),
        ({"matching": "d/.*"}, "level", "no records"),
        ({"matching": ".*_0"}, "level", "nobody has a second recording"),
        ({"protocol": "later"}, "level", "shorter than 810 s"),
        ({"protocol": "later", "probes": [70]}, "level", "before all `probes`"),
        ({"dataset": {"people": "level.py"}, "matching": "a"}, "level", "no `matching`"),
        ({}, "best", "needs a recogniser"),
    ],
)
def test_what_cannot_be_scored_is_refused(config, change, method, message):
    config["populations"]["own"] |= change
    with pytest.raises(InputError, match=message):
        run(config, method)
