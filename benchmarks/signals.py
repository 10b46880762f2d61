"""Denoising, beat classes, twelve leads and identity, on records outside training."""

import warnings
from functools import partial

import neurokit2
import numpy as np

from benchmarks.timing import report, seconds
from ecgbench.datasets.annotations import DS2
from ecgbench.datasets.records import open_record
from ecgbench.datasets.synthetic_resting import resting_ecg
from ecgbench.ecg import Identifier, classify_beats, denoise, detect_beats, diagnose
from ecgbench.papers.common.signals import reference, snr_db
from ecgbench.papers.ecg.evaluation.denoising import CLEAN_BAND
from ecgbench.papers.ecg.noise import noise_records, with_noise
from ecgbench.runner.execution.cells import stream


def accuracy() -> None:
    """The SNR at 0 dB in, on the stretches and the noise of `ecg/denoising`."""
    records, sources = [open_record("mitdb", name) for name in DS2], noise_records("nstdb")
    for kind in ("bw", "ma", "em"):
        snrs = []
        for record in records:
            clean = reference(record.read(300, 420).values, record, CLEAN_BAND)
            noisy = with_noise(clean, 360.0, sources, kind, 0, stream(1, record.name, kind))
            snrs.append(
                [snr_db(clean, method(noisy, 360)) for method in (denoise, neurokit2.ecg_clean)]
            )
        print("{}: ours {:.1f} dB, NeuroKit2 {:.1f} dB".format(kind, *np.mean(snrs, axis=0)))


def main() -> None:
    warnings.simplefilter("ignore")
    record = open_record("mitdb", "212").read().values
    for name, signal in (("10 s", record[:3600]), ("30 min", record), ("5 h", np.tile(record, 10))):
        peer = {"NeuroKit2 (a linear filter)": seconds(partial(neurokit2.ecg_clean, signal, 360))}
        report(f"denoise, {name}", seconds(partial(denoise, signal, 360)), peer)
        beats = detect_beats(signal, 360)
        report(f"classify_beats, {name}", seconds(partial(classify_beats, signal, 360, beats)))
    for fs in (100, 500):
        report(f"diagnose, 10 s at {fs} Hz", seconds(partial(diagnose, resting_ecg(fs=fs), fs)))
    signals = [open_record("mitdb", name).read(0, 20).values for name in DS2]
    for copies in (1, 10):
        model, people = Identifier(360), range(copies * len(signals))
        report(
            f"Identifier.fit, {len(people)} people",
            seconds(partial(model.fit, copies * signals, people)),
        )
        report(
            f"Identifier.predict, 1 of {len(people)}", seconds(partial(model.predict, signals[:1]))
        )


if __name__ == "__main__":
    accuracy()
