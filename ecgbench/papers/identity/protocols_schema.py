"""The kind `identity-protocols`."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from pydantic import Field

from ecgbench import Cell, Run
from ecgbench.datasets.records import Record
from ecgbench.errors import InputError
from ecgbench.metrics import PERCENT, POSITIVE, mean, median
from ecgbench.papers.common.recordings import Recordings
from ecgbench.papers.common.training_records import refuse_seen
from ecgbench.papers.identity import plots, protocols
from ecgbench.papers.identity.beats_schema import ACCURACY, OnBeats
from ecgbench.papers.identity.protocols import ENROLMENT, Piece, by_day
from ecgbench.papers.identity.rows import recognisers
from ecgbench.plots import Plot
from ecgbench.schema import SettingError
from ecgbench.types import NonNegative, Positive


class Protocols(OnBeats):
    """`dataset` serves the paper's protocol, and `later` and `days` the others."""

    metrics = [
        ACCURACY,
        mean("one_beat_accuracy", "From one beat (%)", "higher", bounds=PERCENT),
        mean("eer", "Equal error rate (%)", "lower", bounds=PERCENT),
        median("enrolled_beats", "Beats enrolled", None, bounds=POSITIVE),
    ]

    later: Recordings | None = None
    """Long records, one a person, for the protocol `later`."""
    enrol: tuple[NonNegative, Positive] = (0, 300)
    """The seconds of each to enrol on."""
    probe: tuple[NonNegative, Positive] = (1500, 1800)
    """The seconds of each to cut into probes."""
    piece: float = Field(10, ge=2)
    """The length of a probe in seconds."""
    days: Recordings | None = None
    """Dated records in a folder for each person, for `same-day` and `other-day`."""

    def unit(self) -> str:
        return "person"

    def axes(self) -> list[str]:
        return ["method", "protocol"]

    def planned_samples(self, cells: list[Cell]) -> pd.DataFrame:
        rows = []
        for cell in cells:
            tested = [(person.name, "paper") for person in cell.arguments.get("people", [])]
            pieces = cell.arguments.get("pieces", [])
            tested += [(p.person, p.protocol) for p in pieces if p.protocol != ENROLMENT]
            rows += [cell.labels | {"person": who, "protocol": how} for who, how in tested]
        return pd.DataFrame(rows).drop_duplicates()

    def _later(self, records: list[Record]) -> list[Piece]:
        if not self.enrol[0] < self.enrol[1] <= self.probe[0] <= self.probe[1] - self.piece:
            raise SettingError(("probe",), "must follow `enrol`, and hold one `piece` at least")
        pieces = []
        for record in records:
            if record.length < self.probe[1] * record.fs:
                raise SettingError(
                    ("probe",), f"record {record.title} lasts only {record.length / record.fs:g} s"
                )
            starts = np.arange(
                self.probe[0], self.probe[1] - self.piece + 1e-6, self.piece
            ).tolist()
            pieces.append(Piece(record.name, ENROLMENT, record, *self.enrol))
            pieces += [Piece(record.name, "later", record, s, s + self.piece) for s in starts]
        return pieces

    def cells(self) -> Iterator[Cell]:
        paper = self.sampling() | {"people": self.people(), "splits": self.splits}
        sets = {"later": self._later(self.later.open())} if self.later else {}
        sets |= {"days": by_day(self.days.subjects(by_folder=True))} if self.days else {}
        if any(
            len({p.person for p in pieces}) < 2 or all(p.protocol == ENROLMENT for p in pieces)
            for pieces in sets.values()
        ):
            raise InputError("`later` and `days` each need two people, and a recording to test on")
        for label, recogniser in recognisers(self.methods, bool(sets)).items():
            if recogniser.leaky:
                raise SettingError(("methods", label), "`leaky` belongs to the kind `identity`")
            score = protocols.on_whole_recordings
            if not recogniser.takes_recordings:
                score, arguments = protocols.on_recordings, paper | {"recogniser": recogniser}
                yield Cell(protocols.on_single_beats, arguments, {"method": label})
            for key, pieces in sets.items():
                if recogniser.takes_recordings:
                    records = list(dict.fromkeys(piece.record for piece in pieces))
                    refuse_seen([recogniser.classifier], records, key)
                arguments = {"pieces": pieces, "recogniser": recogniser, "seed": self.seed}
                yield Cell(score, arguments, {"method": label})

    def figures(self, run: Run) -> Iterator[Plot]:
        return plots.protocols(run)
