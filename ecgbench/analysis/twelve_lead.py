"""The twelve-lead part of `ecgbench analyze`: strips are checked, measured and diagnosed."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ecgbench.analysis.severity import EPISODE_OF, LIKELY, SERIOUS, WIDE_QRS
from ecgbench.analysis.sheet_rows import lay_out
from ecgbench.datasets.lead_names import INVERTED_AVR, StandardLeads
from ecgbench.datasets.records import Record
from ecgbench.ecg.rhythm.kinds import STATE_KINDS
from ecgbench.ecg.signal.gaps import mark_gaps, mark_long_gaps
from ecgbench.ecg.signal.preprocessing import MAX_RATE, runs
from ecgbench.ecg.twelve_lead.codes import NORMAL
from ecgbench.ecg.twelve_lead.diagnosis import ABNORMAL, MIN_SECONDS, diagnose, statements
from ecgbench.ecg.twelve_lead.electrodes import SWAPS
from ecgbench.ecg.twelve_lead.faults import Faults, find_faults
from ecgbench.ecg.twelve_lead.leads import INDEPENDENT, LEADS, complete
from ecgbench.ecg.twelve_lead.measurements import GLOBAL, MedianBeat, measure_beat, median_beat
from ecgbench.ecg.variability.measures import MEASURES
from ecgbench.ecg.variability.periods import PERIODS
from ecgbench.errors import InputError
from ecgbench.io.leads import MILLIVOLTS
from ecgbench.types import Floats

SECONDS = 10  # of a strip, as a resting ECG lasts
SPARE_SECONDS = 2  # so little more is not worth another strip
MAX_STRIPS = 12  # that are read of a long recording
SURE = 0.9  # a disease this probable in one strip is not averaged away
COLUMNS = ["code", "statement", "probability", "reported"]
INTERVALS = [name for name in GLOBAL if name.endswith("_ms")]
WIRING = {*SWAPS, "unrelated", "scale"}  # faults that stay while the recorder is connected
NO_PR = {"AFIB", "AFLT", "3AVB", "PACE"}
NOT_SINUS = ("af", "svt", "vt")  # kinds of episode
NO_VARIABILITY = {"AFIB", "AFLT", "PACE"}
SINUS = ["SR", "SBRAD", "STACH", "SARRH", "1AVB", "LPR"]  # statements that need a P wave

Span = tuple[float, float]  # s


class CheckedStrip(NamedTuple):
    """A stretch of the twelve leads."""

    span: Span
    signal: Floats  # (samples, 12) in mV
    fs: float
    derived: list[str]
    beat: MedianBeat | None
    faults: Faults
    probabilities: pd.Series | None  # of the statements, if it has no faults

    @property
    def sort_key(self) -> tuple[int, float]:
        """The count of faulty leads, and the noise."""
        count = sum(map(len, self.faults.values()))
        return count, np.inf if self.beat is None else self.beat.noise.mean()


def _share(episodes: pd.DataFrame, kinds: tuple[str, ...], span: Span) -> float:
    """Return the share of a span that some kinds of episode cover."""
    times = episodes[["start", "end"]].to_numpy(float)[np.isin(episodes["kind"].to_numpy(), kinds)]
    return np.diff(times.clip(*span)).sum() / (span[1] - span[0])


def _spans(span: Span, episodes: pd.DataFrame) -> list[Span]:
    """Cover a recording with strips, or spread `MAX_STRIPS` over its readable part."""
    start, end = span
    seconds = min(SECONDS, end - start)
    count = max(math.ceil((end - start - SPARE_SECONDS) / SECONDS), 1)
    starts = np.linspace(start, end - seconds, count).round(3)
    is_readable = np.ones(count, bool)
    for first, last in episodes[episodes["kind"].isin(STATE_KINDS)][["start", "end"]].to_numpy():
        is_readable &= (starts >= last) | (starts + seconds <= first)
    parts = np.array_split(starts[is_readable] if is_readable.any() else starts, MAX_STRIPS)
    return [(own[len(own) // 2], own[len(own) // 2] + seconds) for own in parts if len(own)]


def _read(leads: dict[str, Record], span: Span) -> tuple[Floats, float, list[str]]:
    """Return (samples, 12) with NaN for what is missing, its rate, and the derived leads."""
    records = {name: replace(own, max_fs=MAX_RATE) for name, own in leads.items()}
    fs = next(iter(records.values())).fs
    recorded = {name: np.full(round((span[1] - span[0]) * fs), np.nan) for name in records}
    for name, own in records.items():
        if own.length > span[0] * fs + 1:
            values = own.read(*span).values[: len(recorded[name])]
            recorded[name][: len(values)] = mark_gaps(values, fs, holds=False)
    if INVERTED_AVR in recorded:
        recorded.setdefault("aVR", -recorded.pop(INVERTED_AVR))
    signal, derived = complete(recorded)
    return signal, fs, derived


def _recorded_part(signal: Floats, fs: float) -> slice:
    """Return the longest stretch without a gap in all leads at once, such as padding."""
    found = runs(np.isfinite([mark_long_gaps(lead, fs) for lead in signal.T]).sum(axis=0) > 0)
    return slice(*found[np.diff(found).argmax()]) if len(found) else slice(0, len(signal))


def _unscaled(leads: dict[str, Record], signal: Floats) -> list[str]:
    """List the leads in no known unit. A flat lead that holds a whole number only seems so."""
    unknown = {name for name, own in leads.items() if own.lead.unit not in (None, *MILLIVOLTS)}
    is_varied = np.fmax.reduce(signal) > np.fmin.reduce(signal)
    return [name for name in np.compress(is_varied, LEADS).tolist() if name in unknown]


def _strip(leads: dict[str, Record], span: Span, episodes: pd.DataFrame) -> CheckedStrip:
    """Read, check and diagnose a span. The first fault found hides those that follow from it."""
    signal, fs, derived = _read(leads, span)
    part = _recorded_part(signal, fs)
    signal, span = signal[part], (span[0] + part.start / fs, span[0] + part.stop / fs)
    strip = CheckedStrip(span, signal, fs, derived, None, {}, None)
    if len(signal) < round(MIN_SECONDS * fs):
        return strip._replace(faults={"short": []})
    if unscaled := _unscaled(leads, signal):
        return strip._replace(faults={"unit": unscaled})
    if _share(episodes, ("vf",), span):
        return strip._replace(faults={"no beats": []})
    strip = strip._replace(beat=median_beat(signal, fs))
    if faults := find_faults(signal, fs, strip.beat):
        return strip._replace(faults=faults)
    if _share(episodes, STATE_KINDS, span) <= 1 / 2:
        with suppress(InputError):  # the model finds its own beats, and may find none
            return strip._replace(probabilities=diagnose(signal, fs))
    return strip._replace(faults={"no beats": []})


def _strips_to_report(strips: list[CheckedStrip]) -> list[CheckedStrip]:
    """Keep the sound strips, unless as many show that the recorder was wrongly connected."""
    sound = [strip for strip in strips if not strip.faults]
    miswired = [strip for strip in strips if WIRING & strip.faults.keys()]
    return sound if len(sound) > len(miswired) else miswired or strips


def _measured(strips: list[CheckedStrip], episodes: pd.DataFrame) -> dict[str, float]:
    """Return the axis and the median intervals, where most strips have them."""
    rows = pd.DataFrame([measure_beat(strip.beat)[["qrs_axis", *INTERVALS]] for strip in strips])
    has_pr = [not _share(episodes, ("af", "av_block", "paced"), strip.span) for strip in strips]
    rows["pr_ms"] = rows["pr_ms"].where(has_pr)
    medians = rows.median().where(2 * rows.count() >= len(rows))
    medians["qrs_axis"] = np.angle(np.exp(1j * np.radians(rows["qrs_axis"])).mean(), deg=True)
    return medians.dropna().round(1).to_dict()


def _pooled(strips: list[CheckedStrip]) -> tuple[pd.Series, pd.DataFrame]:
    """Return the recording's probabilities, and each strip's of the passing diseases.

    Those are sure in one strip but not on average. They get their highest, and the rest the mean.
    """
    each = pd.DataFrame([strip.probabilities for strip in strips], range(len(strips)))
    highest, mean = each.max(), each.mean()
    is_passing = ABNORMAL & (highest >= SURE) & (mean < LIKELY)
    return highest.where(is_passing, mean), each.loc[:, is_passing]


def _statements(
    probabilities: pd.Series,
    strips: list[CheckedStrip],
    episodes: pd.DataFrame,
    is_normal_possible: bool,
) -> pd.DataFrame:
    """Return the statements, withholding those that the rest of the analysis contradicts."""
    found, withheld = statements(probabilities), []
    if np.mean([_share(episodes, NOT_SINUS, strip.span) for strip in strips]) > 1 / 2:
        withheld += SINUS
    if not is_normal_possible or episodes["kind"].isin([*SERIOUS, "af", "paced"]).any():
        withheld.append(NORMAL)
    found["reported"] &= ~found["code"].isin(withheld)
    return found.round({"probability": 4, "predictivity": 3})


def _fault_rows(faults: list[Faults]) -> dict[str, list[str]]:
    """List each kind of fault once, with every lead that has it in some strip."""
    kinds = list(dict.fromkeys(kind for own in faults for kind in own))
    leads = [dict.fromkeys(lead for own in faults for lead in own.get(kind, ())) for kind in kinds]
    return {"fault": kinds, "leads": [", ".join(own) for own in leads]}


def _without_variability(tables: dict[str, Any]) -> dict[str, Any]:
    (summary,) = tables["samples"]
    kept = {
        name: tables[name] for name in tables if name not in ("poincare", "spectrum", "windows")
    }
    if "hours" in kept:
        kept["hours"] = kept["hours"].assign(sdnn_ms=np.nan, rmssd_ms=np.nan)
    dropped = {*MEASURES, *(f"{period}_{name}" for period in PERIODS for name in MEASURES)}
    return kept | {"samples": [{k: v for k, v in summary.items() if k not in dropped}]}


def _refusal(faults: Faults) -> dict[str, Any]:
    return {"statements": pd.DataFrame(columns=COLUMNS), "faults": _fault_rows([faults])}


def with_twelve_leads(
    tables: dict[str, Any], leads: StandardLeads, span: Span, is_lead_chosen: bool
) -> dict[str, Any]:
    """Add the sheet, and the statements or the faults, to the tables of a recording's rhythm.

    The intervals over all leads replace those of one lead, unless the user has chosen that lead.
    """
    if apart := [name for name in leads.apart if LEADS.index(name) in INDEPENDENT]:
        return tables | _refusal({"apart": apart})
    episodes, (summary,) = tables["episodes"], tables["samples"]
    read = [_strip(leads.together, own, episodes) for own in _spans(span, episodes)]
    strips = _strips_to_report(read)
    shown = min(strips, key=lambda strip: strip.sort_key)
    probabilities, passing = (pd.Series(), pd.DataFrame()) if shown.faults else _pooled(strips)
    if not passing.empty:
        shown = strips[passing.max(axis=1).to_numpy().argmax()]
    facts = {
        "start": round(shown.span[0], 3),
        "end": round(shown.span[1], 3),
        "strips": len(strips),
        "strips_read": len(read),
        "passing": " ".join(passing),
        "derived": ", ".join(shown.derived),
        "is_unnamed": leads.is_unnamed,
        "is_unit_assumed": any(own.lead.unit is None for own in leads.together.values()),
        "is_over_all_leads": not (shown.faults or is_lead_chosen),
    }
    tables = tables | {"twelve_lead": [facts]}
    if not shown.faults.keys() & {"unit", "short"}:
        tables["sheet"] = lay_out(shown.signal, shown.fs)
        tables["strips"] = tables["strips"][tables["strips"]["example"] != "N"]  # the sheet has it
    if shown.faults:
        return tables | _refusal(shown.faults)

    measured = _measured(strips, episodes)
    if is_lead_chosen:
        summary = {name: measured[name] for name in measured if name not in INTERVALS} | summary
    else:
        summary = {name: summary[name] for name in summary if name not in INTERVALS} | measured
    is_narrow = round(summary.get("qrs_ms", 0)) < WIDE_QRS
    found = _statements(probabilities, strips, episodes, is_narrow and 2 * len(strips) >= len(read))
    if len(strips) < len(read):
        tables["strip_faults"] = _fault_rows([strip.faults for strip in read])
    codes = set(found["code"][found["reported"]])
    if codes & NO_PR:
        summary.pop("pr_ms", None)
    tables |= {
        "samples": [summary],
        "statements": found[COLUMNS],
        "predictivity": found[["code", "predictivity"]],
    }
    # The rhythm's analysis has left out only the episodes that it found itself.
    is_missed = {EPISODE_OF[code] for code in codes & NO_VARIABILITY} - set(episodes["kind"])
    return _without_variability(tables) if is_missed else tables
