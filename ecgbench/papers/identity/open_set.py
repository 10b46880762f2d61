"""A recogniser among strangers: who is let in, by the count of people enrolled."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ecgbench import Method, Tables, stream
from ecgbench.errors import InputError
from ecgbench.papers.identity.protocols import ENROLMENT, Piece, at_their_rate, labels_of
from ecgbench.types import Ints

GALLERIES = 50  # of one size, at most
STRANGER_PROBES = 50  # shown to one gallery, at most


def galleries(order: Ints, size: int) -> Iterator[tuple[Ints, Ints]]:
    """Yield the people to enrol, and those of them to test. Nobody is tested twice."""
    step = len(order) if size == len(order) else -(-len(order) // GALLERIES)
    for first in range(0, len(order), step):
        enrolled = np.roll(order, -first)[:size]
        yield enrolled, enrolled[: min(step, len(order) - first)]


def _counts(people: Ints, outcomes: Any, yes: str, no: str) -> pd.DataFrame:
    hits = np.array(outcomes, int)
    return pd.DataFrame({"person": people, yes: hits, no: 1 - hits})


def among_strangers(pieces: list[Piece], method: Method, size: int, seed: int) -> Tables:
    """Enrol random sets of `size` people, and count each person's outcomes in and out of them."""
    names, people, protocols = labels_of(pieces)
    signals = [piece.record.read(piece.start, piece.stop).values for piece in pieces]
    method, is_probe = at_their_rate(method, pieces), protocols != ENROLMENT
    rng, counts = stream(seed, size), []
    for enrolled, tested in galleries(rng.permutation(len(names)), size):
        model, is_in = method.build(seed), np.isin(people, enrolled)
        if not hasattr(model, "predict"):
            raise InputError(f"'{method.name}' needs a `predict` that gives None for a stranger")
        own = np.flatnonzero(is_in & ~is_probe)
        numbers = np.searchsorted(np.sort(enrolled), people)  # a recogniser's people count from 0
        model.fit([signals[i] for i in own], numbers[own].tolist())

        if len(owners := np.flatnonzero(is_probe & np.isin(people, tested))):
            probes, truth = [signals[i] for i in owners], numbers[owners]
            scores = method.expect(model.decision_function(probes), (len(probes), size))
            is_first = (scores.argmax(axis=1) == truth) & np.isfinite(scores).any(axis=1)
            is_accepted = np.array(model.predict(probes), object) == truth
            later = protocols[owners] == "other-day"
            counts += [
                _counts(people[owners], is_first, "first", "not_first"),
                _counts(people[owners], is_accepted, "accepted", "refused"),
                _counts(people[owners][later], is_accepted[later], "day_accepted", "day_refused"),
            ]
        if len(strangers := rng.permutation(np.flatnonzero(is_probe & ~is_in))[:STRANGER_PROBES]):
            is_let_in = [who is not None for who in model.predict([signals[i] for i in strangers])]
            counts.append(_counts(people[strangers], is_let_in, "let_in", "kept_out"))
    totals = pd.concat(counts).groupby("person").sum(min_count=1)
    return {"samples": totals.assign(person=np.array(names)[totals.index])}
