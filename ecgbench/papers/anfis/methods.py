"""The models that identify a system."""

from ecgbench.runner.roles import Role, offer

REGRESSORS = Role(
    "regressor",
    {
        "ann": offer("ecgbench.learners:MLP", "ANN", warm_up={"epochs": 1}, iterations="epochs"),
        "fis": offer("ecgbench.learners:FIS", "FIS", warm_up={"epochs": 1}, iterations="epochs"),
        "anfis": offer(
            "ecgbench.learners:ANFIS", "ANFIS", warm_up={"max_iter": 1}, iterations="max_iter"
        ),
        "linear": offer("sklearn.linear_model:LinearRegression", "Linear model"),
        "repeat": offer("ecgbench.learners.simulation:RepeatLast", "Last output repeated"),
    },
    takes="class",
    # The parameter that limits its iterations, if `loss_curve_` holds the MSE of each.
    traits={"iterations": ""},
    scikit_learn="regressor",
)
