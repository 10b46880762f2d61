"""The kind `simulated-plants`."""

from collections.abc import Iterator
from itertools import product
from typing import Literal

from pydantic import Field

from ecgbench import Cell, Experiment, Run
from ecgbench.datasets.simulated_plants import FAMILIES
from ecgbench.metrics import POSITIVE, SECONDS, SHARE, mean
from ecgbench.papers.anfis import plots, simulated
from ecgbench.papers.anfis.methods import REGRESSORS
from ecgbench.plots import Plot


class SimulatedPlants(Experiment):
    """Free-run errors on short and noisy records, as ratios to that of a well-chosen ARX model."""

    metrics = [
        mean("ratio", "Error over ARX's", "lower", bounds=POSITIVE),
        mean("worse", "Share over 1.05", "lower", bounds=SHARE),
        mean("hindsight_ratio", "Over ARX's in hindsight", "lower", bounds=POSITIVE),
        mean("clean_ratio", "Over ARX's, without the noise", "lower", bounds=POSITIVE),
        mean("true_ratio", "The true plant's over ARX's", None, bounds=POSITIVE),
        SECONDS,
    ]

    family: Literal["development", "held-out"] = "development"
    """Ten structures of plant. `NARX` was designed on the first family."""
    trials: int = Field(5, ge=1, le=1000)
    """Plants drawn of each structure."""

    def unit(self) -> str:
        return "plant"

    def axes(self) -> list[str]:
        return ["method"]

    def cells(self) -> Iterator[Cell]:
        shared = {"family": self.family, "seed": self.seed}
        for (label, method), structure, trial in product(
            REGRESSORS.choose(self.methods).items(), FAMILIES[self.family], range(self.trials)
        ):
            arguments = shared | {"method": method, "structure": structure, "trial": trial}
            labels = {"method": label, "plant": f"{structure} {trial + 1}"}
            yield Cell(simulated.score, arguments, labels)

    def figures(self, run: Run) -> Iterator[Plot]:
        return plots.ratios(run)
