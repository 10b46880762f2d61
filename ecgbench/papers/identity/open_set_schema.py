"""The kind `identity-open-set`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from ecgbench import Cell, Experiment, Run
from ecgbench.datasets.records import Record
from ecgbench.datasets.resting import resting_ecgs
from ecgbench.datasets.subjects import Subject, from_folders
from ecgbench.errors import InputError
from ecgbench.metrics import pooled
from ecgbench.papers.common.recordings import Recordings
from ecgbench.papers.common.training_records import refuse_seen
from ecgbench.papers.identity import plots
from ecgbench.papers.identity.open_set import among_strangers
from ecgbench.papers.identity.protocols import ENROLMENT, Piece, by_day
from ecgbench.papers.identity.rows import recognisers
from ecgbench.plots import Plot
from ecgbench.schema import Name, Section, SettingError
from ecgbench.types import Count, NonNegative, Positive

PROBE_SECONDS = 10


class Population(Section):
    """People who share a lead and a kind of device."""

    dataset: Recordings
    """Their records."""
    protocol: Literal["days", "later", "visits"] = "days"
    """`days`: dated records, in a folder for each person or in a `people` table. `later`: one long
    record each. `visits`: those of PTB-XL's folds 9 and 10 who have several ECGs. With `days` and
    `visits`, a person's first record enrols."""
    enrol: tuple[NonNegative, Positive] = (60, 80)
    """For `later`: the seconds of each record to enrol on."""
    probes: list[NonNegative] = Field([300, 400, 500, 600, 700, 800], min_length=1)
    """For `later`: the second at which each probe of 10 s starts."""
    matching: re.Pattern[str] | None = None
    """A regular expression that a record's whole name must match."""
    enrolled: list[Count | Literal["all"]] = Field(min_length=1)
    """The counts of people to enrol. The others are the strangers."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not self.enrol[0] < self.enrol[1] <= min(self.probes):
            raise ValueError("`enrol` must be a start and a later end, before all `probes`")
        if self.dataset.people and (self.matching or self.protocol != "days"):
            raise ValueError("a `people` table takes the protocol `days`, and no `matching`")
        return self

    def _open(self, names: list[str]) -> list[Record]:
        kept = [name for name in names if not self.matching or self.matching.fullmatch(name)]
        if not kept:
            raise InputError("a population has no records; check its `matching`")
        return self.dataset.model_copy(update={"records": kept, "without": []}).open()

    def _visits(self) -> list[Piece]:
        source, names = self.dataset.chosen()
        chosen, visits = set(names), defaultdict(list)
        for ecg in resting_ecgs("validation", source) + resting_ecgs("test", source):
            if ecg.name in chosen:
                visits[ecg.person].append(ecg.name)
        people = {name: str(who) for who, own in visits.items() if len(own) > 1 for name in own}
        pieces: list[Piece] = []
        for record in self._open(sorted(people, key=lambda name: (people[name], name))):
            is_back = bool(pieces) and pieces[-1].person == people[record.name]
            pieces.append(Piece(people[record.name], "later" if is_back else ENROLMENT, record))
        return pieces

    def _subjects(self) -> list[Subject]:
        if self.dataset.people:
            return self.dataset.subjects()
        return from_folders(self._open(self.dataset.chosen()[1]))

    def pieces(self) -> list[Piece]:
        """Return what enrols each person, and their probes."""
        if self.protocol != "later":
            return self._visits() if self.protocol == "visits" else by_day(self._subjects())
        pieces = []
        for record in self._open(self.dataset.chosen()[1]):
            if record.length < (needed := max(self.probes) + PROBE_SECONDS) * record.fs:
                raise InputError(f"record {record.title} is shorter than {needed:g} s")
            pieces.append(Piece(record.name, ENROLMENT, record, *self.enrol))
            pieces += [
                Piece(record.name, "later", record, s, s + PROBE_SECONDS) for s in self.probes
            ]
        return pieces


class OpenSet(Experiment):
    """Recognisers that must turn strangers away: `predict` gives a person's number, or None."""

    metrics = [
        pooled("strangers", "Strangers accepted (%)", "let_in", "kept_out")._replace(
            better="lower"
        ),
        pooled("owners", "Owners accepted (%)", "accepted", "refused"),
        pooled("other_day", "On another day (%)", "day_accepted", "day_refused"),
        pooled("ranked_first", "Ranked first (%)", "first", "not_first"),
    ]

    populations: dict[Name, Population] = Field(min_length=1)
    """The groups of people, by name. Each is tested apart."""

    def unit(self) -> str:
        return "person"

    def axes(self) -> list[str]:
        return ["method", "population", "enrolled"]

    def datasets(self) -> list[str]:
        named = (population.dataset.name for population in self.populations.values())
        return list(dict.fromkeys(filter(None, named)))

    def test_data(self) -> set[Any]:
        return {p.record.fingerprint for own in self.populations.values() for p in own.pieces()}

    def cells(self) -> Iterator[Cell]:
        rows = recognisers(self.methods, has_recordings=True)
        if others := [label for label, row in rows.items() if not row.takes_recordings]:
            raise SettingError(("methods", others[0]), "this kind needs a recogniser of recordings")
        for name, population in self.populations.items():
            pieces = population.pieces()
            people = len({piece.person for piece in pieces})
            if all(piece.protocol == ENROLMENT for piece in pieces):
                raise SettingError(("populations", name), "nobody has a second recording")
            records = list(dict.fromkeys(piece.record for piece in pieces))
            methods = [row.classifier for row in rows.values()]
            refuse_seen(methods, records, f"populations.{name}.dataset")
            for size in dict.fromkeys(people if n == "all" else n for n in population.enrolled):
                if size > people:
                    raise SettingError(("populations", name, "enrolled"), f"it has {people} people")
                arguments = {"pieces": pieces, "size": size, "seed": self.seed}
                for label, method in zip(rows, methods, strict=True):
                    place = {"method": label, "population": name, "enrolled": size}
                    yield Cell(among_strangers, arguments | {"method": method}, place)

    def figures(self, run: Run) -> Iterator[Plot]:
        yield plots.open_set(run)
