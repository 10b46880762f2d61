"""The file of a fitted `Identifier`: a NumPy archive of plain arrays and text."""

import ast
from collections.abc import Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ecgbench.ecg.biometrics.scoring import Enrolment
from ecgbench.ecg.biometrics.templates import N_FEATURES, Template, first_rows
from ecgbench.ecg.signal.preprocessing import check_rate
from ecgbench.errors import InputError
from ecgbench.writing import replacing_file

FORMAT = "ecgbench Identifier 1"  # a change to what `waveforms` means needs a new number
ROUNDING = 1e-9  # the most that a covariance's eigenvalue may be below 0


class Saved(NamedTuple):
    fs: float
    false_accept_rate: float | None
    subjects: Sequence[Hashable]
    enrolment: Enrolment


def _decode(text: str) -> Any:
    value, numpy_type = ast.literal_eval(text)
    return np.dtype(numpy_type).type(value) if numpy_type else value


def _encode(subject: Hashable) -> str:
    """Return a name as a Python literal, if it would come back the same."""
    is_numpy = isinstance(subject, np.generic)
    text = repr((np.asarray(subject).item(), type(subject).__name__) if is_numpy else (subject, ""))
    with suppress(ValueError, TypeError, SyntaxError):
        if type(back := _decode(text)) is type(subject) and back == subject:
            return text
    raise InputError(
        f"cannot save the subject {subject!r}; name people by text, numbers or tuples of those"
    )


def write(path: Path, saved: Saved) -> None:
    subjects = [_encode(subject) for subject in saved.subjects]
    templates, noise = saved.enrolment
    prototypes, weights = map(np.concatenate, zip(*templates, strict=True))
    with replacing_file(path) as draft, draft.open("wb") as file:
        np.savez(
            file,
            format=FORMAT,
            settings=np.array([saved.fs, saved.false_accept_rate], float),  # None becomes NaN
            subjects=subjects,
            first_rows=first_rows(templates),
            prototypes=prototypes,
            weights=weights,
            noise=noise,
        )


def _parse(arrays: dict[str, np.ndarray]) -> Saved:
    prototypes, weights, noise = (arrays[key] for key in ("prototypes", "weights", "noise"))
    subjects, starts = [_decode(text) for text in arrays["subjects"]], arrays["first_rows"][1:]
    templates = list(map(Template, np.split(prototypes, starts), np.split(weights, starts)))
    fs, rate = arrays["settings"].tolist()
    check_rate(fs)
    if not (
        arrays["format"] == FORMAT
        and len(set(subjects)) == len(subjects) == len(templates)
        and prototypes.shape == (*weights.shape, N_FEATURES)
        and noise.shape == (N_FEATURES, N_FEATURES)
        and all(np.isfinite(values).all() for values in (prototypes, weights, noise))
        and np.linalg.eigvalsh(noise).min() > -ROUNDING
        and (np.isnan(rate) or 0 < rate < 1)
        and all(own.weights.min() > 0 for own in templates)
    ):
        raise ValueError
    return Saved(fs, None if np.isnan(rate) else rate, subjects, Enrolment(templates, noise))


def read(path: Path) -> Saved:
    if not path.is_file():
        raise InputError(f"{path} is no file")
    with path.open("rb") as file:
        try:
            return _parse(dict(np.load(file, allow_pickle=False)))
        except Exception:  # zipfile and NumPy have a dozen kinds of error for damaged bytes
            raise InputError(
                f"{path} is damaged, or is not in the format '{FORMAT}' that `save` writes"
            ) from None
