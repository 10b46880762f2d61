"""An entry of `systems`, in the kind `identification`."""

from typing import Annotated, Any

from pydantic import Field

from ecgbench import Method, Methods
from ecgbench.datasets.plants import BENCHMARKS
from ecgbench.datasets.systems import SYSTEMS
from ecgbench.errors import suggest
from ecgbench.learners.narx import LagCount
from ecgbench.papers.anfis.methods import PLANTS, REGRESSORS
from ecgbench.schema import Location, Name, Section, SettingError, Several, UnknownName
from ecgbench.types import Count, Positive


class Setup(Section):
    """How one system is identified. `path` makes it a measured plant of your own."""

    path: Location | None = None
    """A CSV file with a row for each sample, at even steps."""
    inputs: Several[Name] = ["u"]
    """Its input columns."""
    output: Name = "y"
    """Its output column."""
    encoding: str = "utf-8"
    """Its encoding."""
    train_share: float = Field(0.7, ge=0.1, le=0.95)
    """The share of its rows, from the start, to train on. The rest is the test."""
    test_path: Location | None = None
    """A second such file to test on. All of `path` is then training data."""
    known: Count = 50
    """The first outputs of a measured test, from which the free run starts."""
    output_lags: LagCount | None = None
    """Past outputs that a regressor sees of a measured plant; chosen by validation by default."""
    input_lags: LagCount | None = None
    """The same for each input."""
    max_pairs: Count = 2000
    """The most training pairs that a regressor gets of a measured plant."""
    parameters: dict[str, Any] = {}
    """The parameters of a plugin's plant."""
    pairs: Several[Annotated[int, Field(ge=10)]] = [200]
    """Training pairs. Several make an axis."""
    sets: Several[Annotated[int, Field(ge=1, le=100)]] | None = None
    """An axis: `n_mfs` of each ANFIS, shown as its number of rules."""
    skip: list[tuple[int, int]] = []
    """Combinations of `pairs` and `sets` to leave out."""
    input_range: tuple[float, float] | None = None
    """The range of the random training input; for `ecg`, the seconds that pairs are drawn from."""
    goal: Positive | None = None
    """A training MSE. Each model's iterations, work and time to reach it are measured."""
    strict_goal: Positive | None = None
    """A second, lower one. The iterations to reach it are counted in the same fit."""
    max_trials: Count | None = None
    """The most seeds for this system, where it needs fewer than `trials`."""
    methods: dict[Name, dict[str, Any]] = {}
    """Parameters that a row takes for this system alone."""

    def plugin_plant(self, name: str) -> Method:
        try:
            return PLANTS.choose({name: self.parameters}, "systems")[name]
        except UnknownName:
            hint = suggest(name, [*SYSTEMS, *BENCHMARKS])
            problem = f"no system is called '{name}' (your own needs a `path` or --plugin); {hint}"
            raise SettingError(("systems",), problem) from None

    def choose(self, methods: Methods, system: str) -> dict[str, Method]:
        shared = REGRESSORS.choose(methods)
        own: Methods = {
            label: (methods[label] or {}) | extra
            for label, extra in self.methods.items()
            if label in methods
        }
        try:
            return shared | REGRESSORS.choose(own)
        except SettingError as error:
            raise SettingError(("systems", system, *error.path), error.message) from None
