"""Delineators against a cardiologist's wave boundaries."""

import numpy as np
import pandas as pd

from ecgbench.datasets.records import Record
from ecgbench.ecg import delineate, detect_beats
from ecgbench.ecg.waves import WAVE_POINTS
from ecgbench.papers.common.waves import annotated_part, point_errors
from ecgbench.runner.cells import Tables
from ecgbench.runner.methods import Method

STRIP_SECONDS = 3


def score(leads: list[Record], method: Method) -> Tables:
    fs, find = leads[0].fs, method.build()
    tables: list[pd.DataFrame] = []
    for lead in reversed(leads):
        signal, truth = annotated_part(lead)
        beats = detect_beats(signal, fs, method.traits["detector"])
        tables.insert(
            0,
            delineate(
                signal,
                fs,
                lambda x, fs, at: method.expect(find(x, fs, at), (len(at), len(WAVE_POINTS))),
                beats,
            ),
        )
    rows = []
    for point in WAVE_POINTS:
        errors = np.array([point_errors(truth, table, point, fs) for table in tables])
        nearest = np.nan_to_num(np.abs(errors), nan=np.inf).argmin(axis=0)
        for lead_choice, error in (("better", np.choose(nearest, errors)), ("first", errors[0])):
            hits = error[~np.isnan(error)]
            row = {
                "lead": lead_choice,
                "point": point,
                "found": len(hits),
                "missed": len(error) - len(hits),
            }
            row |= {"sum": hits.sum(), "squares": hits @ hits}
            if len(error):
                rows.append(row | {"sd_ms": hits.std(ddof=1) if len(hits) > 1 else np.nan})

    shown = np.arange(round(STRIP_SECONDS * fs)) + int(truth["r"].iloc[0] - 0.5 * fs)
    shown = shown[(shown >= 0) & (shown < len(signal))]
    strip = {"time": (shown - shown[0]) / fs, "mv": signal[shown].round(4)}
    for name, table in (("annotated", truth), ("found", tables[0])):
        strip[name] = np.select(
            [np.isin(shown, table[p].dropna()) for p in WAVE_POINTS], WAVE_POINTS, ""
        )
    return {"samples": rows, "strips": strip}
