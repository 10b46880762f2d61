"""The kinds `fibrillation` and `signal-quality`."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ecgbench import Cell, Run
from ecgbench.datasets.records import Record
from ecgbench.datasets.rhythms import cinc_labels
from ecgbench.ecg.quality.assessment import FIBRILLATION, READABLE, UNREADABLE
from ecgbench.metrics import PERCENT, mean, pooled
from ecgbench.papers.common.recordings import Recordings
from ecgbench.papers.common.training_records import refuse_seen
from ecgbench.papers.ecg.benchmark import WithNoise
from ecgbench.papers.ecg.evaluation.quality import score_recordings, score_windows
from ecgbench.papers.ecg.methods import ASSESSORS
from ecgbench.papers.ecg.noise import noise_records
from ecgbench.plots import GREY, INK, RED, SKY, Plot, in_figure, legend_above, panels

STATES = {
    READABLE: ("readable", SKY),
    UNREADABLE: ("unreadable", GREY),
    FIBRILLATION: ("fibrillation", RED),
}
MAX_RECORDS_DRAWN = 40


class Fibrillation(WithNoise):
    """Ventricular flutter and fibrillation, in 5 s windows. One that spans an edge is left out."""

    metrics = [
        pooled("sensitivity", "Sensitivity (%)", "tp", "fn"),
        pooled("specificity", "Specificity (%)", "tn", "fp"),
        pooled("episodes", "Episodes found (%)", "caught", "missed"),
    ]
    role = ASSESSORS
    other_axes = ["group"]

    controls: Recordings | None = None
    """Further annotated records, for false alarms."""

    def tasks(self, records: list[Record]) -> Iterator[list[Cell]]:
        controls = self.controls.open(self.annotator) if self.controls else []
        refuse_seen([method for method, _ in self.rows().values()], controls, "controls")
        noises = noise_records(self.noise_source)
        groups = {"patients": records, "controls": controls, "noise": noises}
        yield [
            Cell(
                score_windows,
                {"record": record, "noise": group == "noise"},
                {"group": group, "record": record.name},
                group == "patients",
            )
            for group, members in groups.items()
            for record in members
        ]

    def figures(self, run: Run) -> Iterator[Plot]:
        stretches = run.detail("stretches")
        method = stretches["method"].iloc[0]
        stretches = stretches[stretches["method"] == method]
        records = stretches["record"].unique()[:MAX_RECORDS_DRAWN]
        figure, (axes,) = panels(height=1.2 + 0.3 * len(records))
        for row, record in enumerate(records):
            own = stretches[stretches["record"] == record]
            spans = np.column_stack([own["start"], own["end"] - own["start"]])
            for state, (name, colour) in STATES.items():
                axes.broken_barh(
                    spans[own["state"] == state], (row - 0.2, 0.5), fc=colour, label=name
                )
            marked = spans[own["annotated"].astype(bool)]
            axes.broken_barh(marked, (row - 0.4, 0.15), fc=INK, label="annotated fibrillation")
        axes.set_yticks(range(len(records)), [in_figure(str(record)) for record in records])
        axes.invert_yaxis()
        axes.set_xlabel("Time (s)")
        legend_above(figure)
        yield Plot("timelines", "Each second's state, under the annotated episodes.", figure)


class SignalQuality(WithNoise):
    """How much of each recording is called unreadable. None of them holds fibrillation."""

    metrics = [
        mean("mostly_unreadable", "Mostly unreadable (%)", None, bounds=PERCENT),
        mean("unreadable", "Time unreadable (%)", None, bounds=PERCENT),
        mean("fibrillation", "False fibrillation (%)", "lower", bounds=PERCENT),
        mean("no_ecg", "Called no ECG (%)", "lower", bounds=PERCENT),
    ]
    role = ASSESSORS
    annotator = None
    other_axes = ["group"]

    labelled: bool = True
    """Whether the folder has a REFERENCE-v3.csv in which `~` marks the noisy recordings."""

    def tasks(self, records: list[Record]) -> Iterator[list[Cell]]:
        labels = cinc_labels(records[0].dataset) if self.labelled else {}
        groups = defaultdict(list)
        for record in records:
            groups["noisy" if labels.get(record.name) == "~" else "others"].append(record)
        groups["noise"] = noise_records(self.noise_source)
        yield [
            Cell(score_recordings, {"records": own, "noise": group == "noise"}, {"group": group})
            for group, own in groups.items()
        ]

    def figures(self, run: Run) -> Iterator[Plot]:
        samples = run.samples[run.samples["method"] == run.samples["method"].iloc[0]]
        figure, (axes,) = panels()
        limits = np.linspace(0, 100, 201)
        for group, rows in samples.groupby("group", sort=False):
            reached = (rows["unreadable"].to_numpy()[:, None] >= limits).mean(axis=0)
            axes.plot(limits, 100 * reached, label=in_figure(str(group)))
        axes.axvline(50, color=GREY, lw=0.8)
        axes.set_xlabel("Time unreadable, at least (%)")
        axes.set_ylabel("Recordings (%)")
        legend_above(figure)
        yield Plot("shares", "How much of the recordings of each group is unreadable.", figure)
