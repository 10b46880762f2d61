"""The sentences of a recording's report."""

from ecgbench.analysis.figures import clock
from ecgbench.runs.run import Run

# What `ecg/beat-classes` measures at our own detections. A test holds them to its committed run.
MEASURED = {"accuracy": 97.4, "f1_v": 0.96, "f1_s": 0.81, "f1_f": 0.16}
LISTED_STRETCHES = 10


def notes_on(run: Run) -> list[str]:
    notes, reading = [], run.detail("reading").iloc[0]
    if not run.has("rates"):
        notes.append("This recording is unreadable: no stretch of it shows a heart rhythm.")
    elif run.has("unreadable"):
        spans = [
            f"{clock(row.start)} to {clock(row.end)}"
            for row in run.detail("unreadable").itertuples()
        ]
        listed = ", ".join(spans[:LISTED_STRETCHES])
        if len(spans) > LISTED_STRETCHES:
            listed += f", and {len(spans) - LISTED_STRETCHES:,} more in details/unreadable.csv"
        notes.append(f"Too noisy to judge, and left out of the counts: {listed}.")
    accuracy = (
        "For research, not diagnosis. On 22 MIT-BIH records that it was not trained on, the"
        " classifier is right for {accuracy}% of beats, with an F1 score of {f1_v} for V,"
        " {f1_s} for S and {f1_f} for F. It was not trained on paced beats, and calls beats"
        " in atrial fibrillation or bundle branch block normal."
    )
    source = f"Read from {reading['lead']}, at {reading['fs']:.5g} Hz. "
    return [*notes, source + accuracy.format(**MEASURED)]
