"""The runner's own cost beside benchopt and Hydra's multirun, on grids whose cells do nothing.

Each tool is started as its users start it, with one worker, and draws no figures. Hydra keeps no
cache, so it has no second run.
"""

import tempfile
from pathlib import Path

from benchmarks.commands import compile_package, timed
from benchmarks.timing import report

FILES = {
    "squares.yaml": "{kind: squares, seed: 0, methods: square, count: COUNT}",
    "squares.py": """
import ecgbench

def square(number):
    return {"samples": [{"square": number**2}]}

@ecgbench.kind("squares")
class Squares(ecgbench.Experiment):
    metrics = [ecgbench.mean("square", "Square", "lower")]
    count: int

    def unit(self):
        return "number"

    def axes(self):
        return ["method"]

    def cells(self):
        for number in range(self.count):
            yield ecgbench.Cell(square, {"number": number}, {"method": "square", "number": number})
""",
    "hydra_app.py": """
import hydra

@hydra.main(version_base=None)
def main(config):
    return config.number**2

main()
""",
    "grid/objective.py": """
from benchopt import BaseObjective

class Objective(BaseObjective):
    name = "square"

    def set_data(self, number):
        self.number = number

    def get_objective(self):
        return {"number": self.number}

    def evaluate_result(self, square):
        return {"value": square}

    def get_one_result(self):
        return {"square": 0}
""",
    "grid/datasets/numbers.py": """
from benchopt import BaseDataset

class Dataset(BaseDataset):
    name = "numbers"
    parameters = {"number": list(range(COUNT))}

    def get_data(self):
        return {"number": self.number}
""",
    "grid/solvers/square.py": """
from benchopt import BaseSolver

class Solver(BaseSolver):
    name = "square"
    sampling_strategy = "run_once"

    def set_objective(self, number):
        self.number = number

    def run(self, _):
        self.square = self.number**2

    def get_result(self):
        return {"square": self.square}
""",
}
COMMANDS = {
    "ours": "-m ecgbench run squares.yaml --plugin squares.py --jobs 1",
    "benchopt": "-m benchopt run grid --no-plot --no-timeout --n-jobs 1",
    "Hydra": "hydra_app.py --multirun +number=range(COUNT)",
}
MAX_PEER_CELLS = 1000  # ten times that takes either peer many minutes


def compare(count: int, peers: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in FILES.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_text(text.replace("COUNT", str(count)))

        def seconds(tool: str) -> float:
            words = COMMANDS[tool].replace("COUNT", str(count)).split()
            return timed(words, scratch, ECGBENCH_CACHE=scratch)

        task = f"runner, {count:,} cells"
        report(f"{task}, one worker", seconds("ours"), {peer: seconds(peer) for peer in peers})
        caching = [peer for peer in peers if peer != "Hydra"]
        report(f"{task}, cached", seconds("ours"), {peer: seconds(peer) for peer in caching})


def main() -> None:
    compile_package()
    for count in (100, 1000, 10_000):
        compare(count, ["benchopt", "Hydra"] if count <= MAX_PEER_CELLS else [])
