"""The titles of a recording's metrics, and their rows in a run's tables."""

import numpy as np
import pandas as pd

from ecgbench.analysis.report.findings import DESCRIPTIONS
from ecgbench.ecg.rhythm.kinds import KINDS
from ecgbench.report.statistics.claims import CLAIM_COLUMNS

CLASS_NAMES = {
    "N": "Normal",
    "S": "Supraventricular",
    "V": "Ventricular",
    "F": "Fusion",
    "Q": "Paced or unclassifiable",
}
TITLES = {
    "duration_min": "Length (minutes)",
    "unreadable_min": "Unreadable (minutes)",
    "heart_rate": "Mean heart rate (a minute)",
    "beats": "Beats counted",
    **{f"beats_{name.lower()}": f"{title} ({name})" for name, title in CLASS_NAMES.items()},
    "beats_ectopic": "Ectopic, by their timing",
    "qrs_axis": "QRS axis (degrees)",
    **{f"{name}_ms": f"Median {name.upper()} (ms)" for name in ("pr", "qrs", "qt")},
    "qtc_fridericia_ms": "QTc by Fridericia (ms)",
    "qtc_bazett_ms": "QTc by Bazett (ms)",
    "af_min": "Atrial fibrillation (minutes)",
    "longest_pause_s": "Longest pause (s)",
    "mean_nn_ms": "Mean interval between normal beats (ms)",
    "sdnn_ms": "Its standard deviation, SDNN (ms)",
    "rmssd_ms": "Its change from beat to beat, RMSSD (ms)",
    "pnn50": "Changes of over 50 ms, pNN50 (%)",
    "sdann_ms": "SDANN (ms)",
    "triangular_index": "Triangular index",
    **{f"{band}_ms2": f"{band.upper()} power (ms²)" for band in ("vlf", "lf", "hf")},
    "lf_hf": "LF over HF",
    "sd1_ms": "Poincaré SD1 (ms)",
    "sd2_ms": "Poincaré SD2 (ms)",
    "dfa_alpha1": "DFA α1",
    "dfa_alpha2": "DFA α2",
    "sample_entropy": "Sample entropy",
    "beats_missed": "Missed beats",
    "beats_extra": "Extra beats, taken out",
    "left_out": "Intervals left out of variability (%)",
    "min_heart_rate": "Lowest heart rate (a minute)",
    "max_heart_rate": "Highest heart rate (a minute)",
    "longest_rr_s": "Longest interval (s)",
    **{f"burden_{name.lower()}": f"{CLASS_NAMES[name]} beats (%)" for name in "SV"},
    "burden_ectopic": "Ectopic beats (%)",
    "burden_af": "Atrial fibrillation (% of readable time)",
    **{f"couplets_{name.lower()}": f"{CLASS_NAMES[name]} couplets" for name in "SV"},
    **{f"episodes_{kind}": f"Episodes: {DESCRIPTIONS[kind].title}" for kind in KINDS},
}
TITLES |= {
    f"{period}_{name}": f"By {period}: {title}"
    for period in ("day", "night")
    for name, title in {
        "mean_nn_ms": "mean interval (ms)",
        "sdnn_ms": "SDNN (ms)",
        "rmssd_ms": "RMSSD (ms)",
        "pnn50": "pNN50 (%)",
        **{name: TITLES[name] for name in ("lf_ms2", "hf_ms2", "lf_hf")},
    }.items()
}


def result_tables(values: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return metrics.csv and claims.csv for single values, with no interval and no verdict."""
    blanks = {"ci_low": np.nan, "ci_high": np.nan, "n": 1, "paper": np.nan}
    return {
        "metrics.csv": values.assign(**blanks, verdict=pd.Series(dtype="str")),
        "claims.csv": pd.DataFrame(columns=CLAIM_COLUMNS, dtype="str"),
    }
