"""Compile an analysis's last steps on a second core, while the command compiles its first ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from ecgbench.code_hash import machine_code_folder
from ecgbench.home import cache_folder, is_writable
from ecgbench.runner.execution.pool import Pool

LAST_STEP = "ecgbench.ecg.delineation.network"


def run_last_steps() -> None:
    """Run them on a few made-up beats, which leaves their machine code in the cache."""
    import numpy as np

    from ecgbench.ecg.delineation.methods import fiducial_points
    from ecgbench.ecg.rhythm.atrial import atrial_rhythm

    fs, beats = 250.0, np.arange(100, 2500, 200)
    x, is_beat = np.sin(np.arange(2500.0)), np.ones(len(beats), bool)
    fiducial_points(x, fs, beats=beats)
    atrial_rhythm(x[:, None], fs, beats, is_beat, ~is_beat)


@contextmanager
def compiling_ahead(jobs: int | None) -> Iterator[None]:
    """Compile beside a block, if the cache lacks the code and `jobs` leaves a core for it."""
    with Pool(jobs) as pool:
        if is_writable(cache_folder()) and not any(machine_code_folder(LAST_STEP).glob("*.nbc")):
            pool.start([LAST_STEP], lambda _: run_last_steps)
        yield
