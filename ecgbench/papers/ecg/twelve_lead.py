"""The kind `twelve-lead`."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from ecgbench import Cell, Method, Run
from ecgbench.datasets.records import Record
from ecgbench.datasets.resting import RestingEcg, labels_of
from ecgbench.ecg.twelve_lead.codes import CODES, with_superclasses
from ecgbench.errors import InputError, suggest
from ecgbench.metrics import SHARE, mean, pooled, total
from ecgbench.papers.common.plots import COLOURS
from ecgbench.papers.ecg.benchmark import WithTraining
from ecgbench.papers.ecg.evaluation.twelve_lead import GROUPS, fit, score
from ecgbench.papers.ecg.methods import DIAGNOSERS
from ecgbench.plots import GREY, Plot, colour, in_figure, legend_above, panels, scores


def _codes(ecgs: list[RestingEcg]) -> list[list[str]]:
    for ecg in ecgs:
        for code in ecg.statements.difference(CODES):
            hint = suggest(str(code), CODES)
            raise InputError(f"record {ecg.name} has the unknown code {code}; {hint}")
    return [sorted(with_superclasses(ecg.statements)) for ecg in ecgs]


def _calibration(run: Run) -> Plot:
    figure, (axes,) = panels(height=4.2)
    axes.plot([0, 1], [0, 1], color=GREY, lw=0.8, ls="--")
    for method, own in run.detail("calibration").groupby("method", sort=False):
        shade = colour(method, COLOURS)
        axes.plot(own["probability"], own["share"], "o-", color=shade, label=in_figure(method))
    axes.set(xlabel="Stated probability", ylabel="Share that are true")
    legend_above(figure)
    return Plot("calibration", "All codes of all ECGs, in ten bins of probability.", figure)


def _codes_by_cases(run: Run) -> Plot:
    figure, (axes,) = panels()
    rows = run.detail("codes").drop_duplicates(["method", "code"])
    for method, own in rows.groupby("method", sort=False):
        shade = colour(method, COLOURS)
        axes.plot(own["cases"], own["auc"], "o", ms=4, color=shade, label=in_figure(method))
    axes.set(xlabel="ECGs with the code", ylabel="AUC", xscale="log")
    legend_above(figure)
    return Plot("codes", "A dot for each code. details/codes.csv names them.", figure)


class TwelveLead(WithTraining):
    """The statements of resting twelve-lead ECGs, against a table of labels like PTB-XL's.

    A method is a function of the twelve leads and their rate. It returns probabilities by code.
    """

    metrics = [
        mean("superclasses", "AUC for the superclasses", "higher", bounds=SHARE),
        mean("statements", "AUC for all statements", "higher", bounds=SHARE),
        mean("rhythms", "AUC for the rhythms", "higher", bounds=SHARE),
        pooled("accuracy", "Accuracy (%)", "right", "wrong"),
        pooled("sensitivity", "Sensitivity (%)", "tp", "fn"),
        pooled("specificity", "Specificity (%)", "tn", "fp"),
        total("refused", "ECGs refused", "lower"),
    ]
    role = DIAGNOSERS
    annotator = None

    def unit(self) -> str:
        return "person"

    def training_step(self, label: str, method: Method) -> Method:
        records, tested = self.examples(label), self.records()
        ecgs = labels_of(records)
        shared = {ecg.person for ecg in ecgs} & {ecg.person for ecg in labels_of(tested)}
        if shared and records[0].dataset == tested[0].dataset:
            raise InputError(f"person {min(shared)} has ECGs in both `training` and `dataset`")
        arguments = {"method": method, "records": records, "codes": _codes(ecgs), "seed": self.seed}
        return replace(method, training=Cell(fit, arguments, {"method": label}))

    def tasks(self, records: list[Record]) -> Iterator[Cell]:
        ecgs = labels_of(records)
        truth = {"codes": _codes(ecgs), "people": [ecg.person for ecg in ecgs]}
        yield Cell(score, {"records": records, "seed": self.seed} | truth, {})

    def planned_samples(self, cells: list[Cell]) -> pd.DataFrame:
        scored = [cell for cell in cells if "people" in cell.arguments]
        rows = [cell.labels | {"person": p} for cell in scored for p in cell.arguments["people"]]
        return pd.DataFrame(rows).drop_duplicates()

    def figures(self, run: Run) -> Iterator[Plot]:
        yield scores(run, [*GROUPS], COLOURS, along="method")
        yield _calibration(run)
        if run.has("codes"):
            yield _codes_by_cases(run)
