"""Draws the README's picture from results/reference: `python docs/findings.py`."""

from collections import Counter
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from ecgbench.report.figures import STYLE, VERDICT_COLOURS
from ecgbench.report.scoreboard import papers
from ecgbench.runs.folders import find_runs

DOCS = Path(__file__).parent
PAPERS = {
    "radar": "Radar tracking by an iterated UKF",
    "alpha-beta": "An α-β filter with learned gains",
    "anfis": "System identification by ANFIS",
    "identity": "Identifying people by their ECG",
}
MEANINGS = {
    "holds": "Holds:\nbetter, as claimed",
    "equivalent": "Equivalent:\nno difference that matters",
    "undecided": "Undecided:\nthe data cannot tell",
    "reversed": "Reversed:\nworse, not better",
}


def verdicts() -> dict[str, Counter[str]]:
    """How many of each paper's claims got each verdict."""
    standings = papers(find_runs(DOCS.parent / "results" / "reference")[0])
    return {name: Counter(claim.verdict for _, claim in standings[name].claims) for name in PAPERS}


def draw(counts: dict[str, Counter[str]]) -> Figure:
    figure = Figure((8, 2.7), layout="constrained")
    axes = figure.subplots()
    starts = [0] * len(counts)
    for verdict, meaning in MEANINGS.items():
        widths = [paper[verdict] for paper in counts.values()]
        colour = VERDICT_COLOURS[verdict]
        bars = axes.barh(
            PAPERS.values(), widths, 0.75, starts, color=colour, ec="white", label=meaning
        )
        labels = [str(width or "") for width in widths]
        axes.bar_label(bars, labels, label_type="center", color="white", weight="bold")
        starts = [start + width for start, width in zip(starts, widths, strict=True)]
    axes.set(xticks=[], frame_on=False)
    axes.invert_yaxis()
    axes.grid(False)
    axes.tick_params(length=0, labelsize=10)
    total = sum(counts.values(), Counter())
    title = f"Of {total.total()} claims in four papers, {total['holds']} hold"
    figure.suptitle(title, weight="bold", size=12)
    figure.legend(loc="outside lower center", ncols=len(MEANINGS))
    return figure


if __name__ == "__main__":
    with matplotlib.rc_context(STYLE):
        draw(verdicts()).savefig(DOCS / "findings.png")
