"""The models that identify a system."""

from ecgbench.runner.roles import Role, offer

REGRESSORS = Role(
    "regressor",
    {
        "ann": offer("ecgbench.learners:MLP", "ANN", warm_up={"epochs": 1}),
        "fis": offer("ecgbench.learners:FIS", "FIS", warm_up={"epochs": 1}),
        "anfis": offer("ecgbench.learners:ANFIS", "ANFIS", warm_up={"max_iter": 1}),
        "linear": offer("sklearn.linear_model:LinearRegression", "Linear model"),
        "repeat": offer("ecgbench.learners.simulation:RepeatLast", "Last output repeated"),
    },
    takes="class",
    scikit_learn="regressor",
)
