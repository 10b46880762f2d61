"""The models that identify a system, and the plants that a plugin adds."""

from ecgbench import Role, offer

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
        "narx": offer("ecgbench.learners:NARX", "NARX (ours)", simulates=True),
        "best": offer("ecgbench.learners:NARX", "Best NARX (ours)", simulates=True),
    },
    takes="class",
    traits={
        "iterations": "",  # the parameter that limits them, if `loss_curve_` holds each one's MSE
        "simulates": False,  # it has `fit(u, y)` and `simulate(u, y_start)`, for measured plants
    },
    scikit_learn="regressor",
)
# y(k+1) = f([y(k), y(k−1), …], [u(k), u(k−1), …]), with this many of each.
PLANTS = Role("plant", traits={"output_lags": 1, "input_lags": 1})
