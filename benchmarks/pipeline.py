"""The whole analysis of a recording, beside NeuroKit2's `ecg_process`.

NeuroKit2 takes minutes and many gigabytes on a day, so that is timed only by
`python -m benchmarks.pipeline`.
"""

import warnings
from functools import partial

import neurokit2
import numpy as np

from benchmarks.timing import once, report, seconds
from ecgbench.datasets.records import open_record
from ecgbench.ecg import analyze


def main(peer_limit: float = 1800) -> None:
    """`peer_limit` is the longest recording, in s, to give NeuroKit2."""
    record, fs = open_record("mitdb", "233").read()
    for name, length in (("30 s", 30), ("30 min", 1800), ("24 h", 86_400)):
        signal, peers = np.resize(record, round(length * fs)), {}
        timer = seconds if length < 60 else once
        if length <= peer_limit:
            with warnings.catch_warnings(action="ignore"):
                peers["NeuroKit2"] = timer(partial(neurokit2.ecg_process, signal, round(fs)))
        report(f"analyze, {name}", timer(partial(analyze, signal, fs, jobs=1)), peers)


if __name__ == "__main__":
    main(np.inf)
