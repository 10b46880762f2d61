import numpy as np
from made_up import heartbeats, write_record

import ecgbench


def test_a_diverged_run_is_reported_and_the_rest_of_the_table_stands():
    methods = {
        "linear": None,
        "wild": {"use": "DummyRegressor", "strategy": "constant", "constant": 1e6},
    }
    run = ecgbench.run("anfis/table2", settings={"methods": methods, "trials": 3})
    free = run.metrics.query("metric == 'free_run_mse' and system == 'system2'").set_index(
        "method"
    )["value"]
    assert np.isfinite(free).to_dict() == {"linear": True, "wild": False}
    assert run.manifest["status"] == "complete"


def test_more_data_and_rules_generalise_better():
    systems = {"system1": {"pairs": [100, 1000], "sets": [2, 5]}}
    run = ecgbench.run("anfis/generalisation", settings={"systems": systems, "trials": 1})
    errors = run.metrics.query("metric == 'test_mse'").set_index(["method", "pairs", "rules"])[
        "value"
    ]
    assert errors["anfis", 1000, 25] < 1e-3 < errors["anfis", 100, 4] < errors["linear", 100, 0]


def test_control_and_real_records():
    control = ecgbench.run("anfis/control", settings={"methods": ["anfis", "linear"], "trials": 1})
    tracking = control.metrics.query("metric == 'tracking_mse' and period == 25")["value"]
    assert tracking.is_monotonic_increasing
    write_record("own/a", heartbeats(20)[0])
    real = ecgbench.run(
        "anfis/real-ecg", settings={"dataset": "own", "methods": ["linear", "repeat"]}
    )
    assert real.metrics.query("metric == 'test_mse'")["value"].is_monotonic_increasing
