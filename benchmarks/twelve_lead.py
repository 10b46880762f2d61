"""How often the findings on intervals, and the check of the electrodes, are right in PTB-XL.

Run it as `python -m benchmarks.twelve_lead`. It reads fold 9, which nothing here was fitted on.
"""

import numpy as np
import pandas as pd

from ecgbench.analysis.report.findings import LONG_INTERVALS, long_intervals
from ecgbench.datasets.resting import resting_ecgs
from ecgbench.ecg import analyze
from ecgbench.ecg.twelve_lead.electrodes import SWAPS
from ecgbench.ecg.twelve_lead.faults import find_faults
from ecgbench.ecg.twelve_lead.measurements import measure_beat, median_beat
from ecgbench.errors import InputError
from ecgbench.types import Floats
from training.electrodes import RATE, read

BLOCKS = {"CRBBB", "CLBBB"}
# The statements in which each interval is long, and all that bear such a finding out.
CASES = {"pr_ms": {"1AVB"}, "qrs_ms": BLOCKS, "qtc_fridericia_ms": {"LNGQT"}}
CONFIRMING = {
    "pr_ms": {"1AVB", "LPR"},
    "qrs_ms": {*BLOCKS, "IVCD", "WPW", "PACE"},
    "qtc_fridericia_ms": {"LNGQT"},
}


def swap_arms(signal: Floats) -> Floats:
    """Turn I over, and exchange II with III and aVR with aVL."""
    return signal[:, [0, 2, 1, 4, 3, *range(5, 12)]] * np.r_[-1, np.ones(11)]


def judge(signal: Floats) -> dict[str, bool]:
    """Return each finding from lead II and from all leads, and what the checks say."""
    beat, swapped = median_beat(signal, RATE), swap_arms(signal)
    faults = find_faults(signal, RATE, beat)
    found = {
        "any fault": bool(faults),
        "false swaps": any(swap in faults for swap in SWAPS),
        "swaps found": SWAPS[1] in find_faults(swapped, RATE, median_beat(swapped, RATE)),
    }
    try:
        alone = analyze(signal[:, 1], RATE).summary
    except InputError:
        alone = {}
    for leads, values in {"lead II": alone, "all leads": measure_beat(beat).to_dict()}.items():
        long = [own for own, _ in long_intervals(values)]
        found |= {f"{name}, {leads}": own in long for name, own in LONG_INTERVALS.items()}
    return found


def main() -> None:
    ecgs = resting_ecgs("validation")
    table = pd.DataFrame([judge(read(ecg)) for ecg in ecgs])

    def having(codes: set[str]) -> pd.Series:
        return pd.Series([bool(ecg.statements & codes) for ecg in ecgs])

    def share(flags: pd.Series) -> str:
        return f"{flags.sum()} of {len(flags)} ({flags.mean():.1%})"

    for column, flags in table.items():
        if (name := str(column).partition(",")[0]) not in CASES:
            print(f"{column}: {share(flags)}")
            continue
        print(
            f"{column}: in {share(flags[having(CASES[name])])} cases and"
            f" {share(flags[having({'NORM'})])} normal ECGs;"
            f" confirmed in {share(having(CONFIRMING[name])[flags])}"
        )


if __name__ == "__main__":
    main()
