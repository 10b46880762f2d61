import os
import subprocess
import sys
from pathlib import Path

from ecgbench.cli.compiling import LAST_STEP

AHEAD = "from ecgbench.cli.compiling import run_last_steps; run_last_steps()"


def test_an_analysis_uses_the_code_that_was_compiled_ahead():
    def compiled_by(*words):
        environment = os.environ | {"ECGBENCH_CACHE": "empty"}
        subprocess.run([sys.executable, *words], env=environment, check=True, capture_output=True)
        return set(Path("empty").rglob("*.nbc"))

    ahead = compiled_by("-c", AHEAD)
    modules = {file.parent.name for file in ahead}
    later = compiled_by("-m", "ecgbench", "analyze", "demo", "--jobs", "1") - ahead
    assert {LAST_STEP, "ecgbench.ecg.rhythm.atrial_waves"} <= modules
    assert later
    assert [file for file in later if not file.name.endswith(".1.nbc")] == []
    assert LAST_STEP not in {file.parent.name for file in later}
