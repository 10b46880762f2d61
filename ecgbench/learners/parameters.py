"""Checks an estimator's parameters against the annotations of its constructor."""

import json
from functools import cache
from typing import Any, get_type_hints

import numpy as np
from pydantic import TypeAdapter, ValidationError

from ecgbench.errors import InputError

# A config gives these as plain values, but Python may give objects, which other code checks.
UNCHECKED = ("cv", "random_state", "regressor", "return")
SIZE_LIMITS = {"less_than_equal", "too_long"}  # these only catch slips in a config


@cache
def _validators(estimator: type[Any]) -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(estimator.__init__, include_extras=True)
    return {name: TypeAdapter(hint) for name, hint in hints.items() if name not in UNCHECKED}


def check_parameters(estimator: Any) -> None:
    """Raise `InputError` for the first parameter of the wrong type or sign."""
    # A subclass from elsewhere may have any constructor.
    ours = next(own for own in type(estimator).__mro__ if own.__module__.startswith(__package__))
    for name, validator in _validators(ours).items():
        value = getattr(estimator, name)
        # As JSON, tuples, lists and arrays are alike, and so are Python's numbers and NumPy's.
        text = json.dumps(np.asarray(value, object).tolist(), default=_plain)
        try:
            validator.validate_json(text, strict=True)
        except ValidationError as error:
            if not any(each["type"] in SIZE_LIMITS for each in error.errors()):
                reason = error.errors()[0]["msg"].lower()
                raise InputError(f"{ours.__name__}: {name}={value!r}: {reason}") from None


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else repr(value)
