"""The kinds `beat-classes`, `paced-beats` and `ventricular-runs`."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from ecgbench import Cell, Method, Run
from ecgbench.datasets.annotations import DS1
from ecgbench.datasets.records import Record
from ecgbench.ecg.beats.classification import CLASSES
from ecgbench.errors import InputError
from ecgbench.metrics import POSITIVE, f1, mean, pooled
from ecgbench.papers.common.plots import COLOURS
from ecgbench.papers.common.recordings import EACH_RECORD, Recordings
from ecgbench.papers.ecg.benchmark import WithTraining
from ecgbench.papers.ecg.evaluation import beat_classes, ventricular_runs
from ecgbench.papers.ecg.methods import BEAT_CLASSIFIERS
from ecgbench.papers.ecg.noise import NoiseSource, noise_records
from ecgbench.plots import Plot, dots, heat_map, legend_above, panels, scores, select
from ecgbench.schema import Name, Several


def _takes_features(method: Method) -> bool:
    return method.needs_fit and not method.traits["learns"]


def _second_lead(record: Record) -> Record:
    if (second := record.second_lead()) is None:
        raise InputError(f"record {record.title} has no second ECG lead for a row with `leads: 2`")
    return second


class BeatClasses(WithTraining):
    """Classifiers are scored on `dataset`. Those that need training get `training`."""

    metrics = [
        pooled("accuracy", "Accuracy (%)", "correct", "wrong"),
        *(f1(f"f1_{c}", f"F1 {c.upper()}", f"tp_{c}", f"fp_{c}", f"fn_{c}") for c in "nsvf"),
        *(
            pooled(f"{name}_{c}", f"{name.title()} {c.upper()} (%)", f"tp_{c}", f"{errors}_{c}")
            for name, errors in (("sensitivity", "fn"), ("predictivity", "fp"))
            for c in "nsvf"
        ),
    ]
    role = BEAT_CLASSIFIERS
    row_keys = beat_classes.Preparation
    scores_paced_beats: ClassVar[bool] = False
    drawn_metrics: ClassVar[list[str]] = ["accuracy", "f1_s", "f1_v"]

    training: Recordings = Recordings(name="mitdb", records=DS1, lead=["MLII"])
    """The records that classifiers with `fit` are fitted to."""
    noise_source: NoiseSource = "nstdb"
    """Where the noise comes from."""
    shown: Name | None = None
    """The row whose confusion matrix is drawn; the last by default."""

    def tasks(self, records: list[Record]) -> Iterator[list[Cell]]:
        arguments = {"records": records, "paced": self.scores_paced_beats, "seed": self.seed}
        yield [Cell(beat_classes.score, arguments, {})]

    def row_arguments(self, label: str, method: Method, row: Any, records: list[Record]) -> Any:
        paired = records if row.leads == 2 else []
        return {
            "given": row,
            "training": self.examples(label) if _takes_features(method) else [],
            "sources": [] if row.noise_db is None else noise_records(self.noise_source),
            "others": [_second_lead(record) for record in paired],
        }

    def datasets(self) -> list[str]:
        noisy = any("noise_db" in (settings or {}) for settings in self.methods.values())
        return [*super().datasets(), self.noise_source] if noisy else super().datasets()

    def figures(self, run: Run) -> Iterator[Plot]:
        yield scores(run, self.drawn_metrics, COLOURS)
        pairs = run.detail("confusion")
        method = self.shown if self.shown in set(pairs["method"]) else pairs["method"].iloc[-1]
        counts = pairs[pairs["method"] == method].pivot_table("beats", "true", "predicted", "sum")
        counts = counts.reindex(CLASSES if "Q" in counts.index else CLASSES[:-1], columns=CLASSES)
        counts = counts.rename_axis(index="Annotated", columns="Classified")
        figure, (axes,) = panels(width=5)
        heat_map(axes, counts, "Beats", "{:,.0f}", norm="log")
        yield Plot("confusion", f"The confusion matrix of '{method}'.", figure)


class PacedBeats(BeatClasses):
    """`beat-classes` with paced beats scored as Q. Their fusions with normal beats are left out."""

    metrics = [
        pooled("sensitivity_q", "Paced beats called Q (%)", "tp_q", "fn_q"),
        pooled("specificity_q", "Other beats not called Q (%)", "tn_q", "fp_q"),
        f1("f1_v", "F1 V", "tp_v", "fp_v", "fn_v"),
        mean("found_v", "Beats called V, a record", None, bounds=POSITIVE),
        mean("annotated_v", "V beats, a record", None, bounds=POSITIVE),
    ]
    scores_paced_beats = True
    drawn_metrics = ["sensitivity_q", "specificity_q", "f1_v"]
    unit_table = EACH_RECORD


class VentricularRuns(WithTraining):
    """A record's own V beats are put end to end between two of its normal beats."""

    metrics = [
        pooled("sensitivity_v", "Beats called V (%)", "v", "not_v"),
        pooled("vt", "Runs with a vt episode (%)", "vt", "no_vt"),
        pooled("vt_or_vf", "Runs with vt or vf (%)", "alarm", "silent"),
    ]
    role = BEAT_CLASSIFIERS
    row_keys = ventricular_runs.Route
    other_axes = ["length", "rate"]

    lengths: Several[Annotated[int, Field(ge=3, le=10_000)] | Literal["throughout"]] = [3, 10, 50]
    """An axis, `length`: the beats in a run, or `throughout` for a recording of nothing else."""
    rates: Several[Annotated[int, Field(gt=100, le=300)]] = [110, 180, 250]
    """An axis, `rate`: beats a minute."""
    context: float = Field(30, ge=5, le=3600)
    """Seconds of the record on each side of a run, and the length of a run `throughout`."""

    def tasks(self, records: list[Record]) -> Iterator[list[Cell]]:
        shared = self.model_dump(include={"lengths", "rates", "context", "seed"})
        score = ventricular_runs.score
        yield [Cell(score, shared | {"record": r}, {"record": r.name}) for r in records]

    def row_arguments(self, label: str, method: Method, row: Any, records: list[Record]) -> Any:
        if _takes_features(method):
            raise InputError(f"'{label}' needs training, which only `beat-classes` gives it")
        if row.through == "analyze" and not method.traits["weights"]:
            raise InputError(f"'{label}': `analyze` always uses the packaged classifier")
        return {"given": row}

    def figures(self, run: Run) -> Iterator[Plot]:
        rows = select(run.metrics, {"rate": ventricular_runs.ALL}).astype({"length": str})
        figure, columns = panels(1, 2, 3, sharey=True)
        for axes, metric in zip(columns, ("sensitivity_v", "vt"), strict=True):
            dots(axes, rows[rows["metric"] == metric], COLOURS, along="length")
            axes.set_xlabel(run.info.metrics[metric])
        columns[0].set_ylabel("Beats in the run")
        legend_above(figure)
        yield Plot("runs", "Runs at every rate together, with 95% intervals over records.", figure)
