"""Fitted models as JSON. Only the classes listed here are ever built from a file."""

import json
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from ecgbench.errors import InputError
from ecgbench.learners.backprop import MLP
from ecgbench.learners.dynamics.averaging import Average
from ecgbench.learners.dynamics.blocks import Blocks
from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.series_parallel import Regression
from ecgbench.learners.dynamics.sugeno import Sugeno
from ecgbench.learners.fuzzy.anfis import ANFIS
from ecgbench.learners.fuzzy.fis import FIS

FORMAT = 1
_REGRESSORS = (ANFIS, FIS, MLP, LinearRegression, Ridge)
_PARTS = (Average, Sugeno, Blocks, Regression, MinMaxScaler, StandardScaler)
CLASSES: dict[str, Any] = {own.__name__: own for own in (*_REGRESSORS, *_PARTS)}


def _encode(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        return {"array": value.ravel().tolist(), "shape": value.shape, "type": value.dtype.name}
    if isinstance(value, pd.DataFrame):
        return {"table": _encode(value.replace(np.inf, None).to_dict("list"))}
    if isinstance(value, Lags):
        return {"lags": value}
    if isinstance(value, tuple):
        return {"tuple": list(map(_encode, value))}
    if isinstance(value, list):
        return list(map(_encode, value))
    if isinstance(value, dict):
        return {"fields": [[name, _encode(item)] for name, item in value.items()]}
    if type(value) in CLASSES.values():
        return {"class": type(value).__name__, "state": _encode(vars(value))}
    if value is None or isinstance(value, str | int | float):
        return value
    names = ", ".join(own.__name__ for own in _REGRESSORS)
    raise InputError(f"a {type(value).__name__} cannot be saved without code; these can: {names}")


def _decode(item: dict[str, Any]) -> Any:
    match item:
        case {"array": values, "shape": shape, "type": "float64" | "float32" | "int64" as kind}:
            return np.array(values, kind).reshape(shape)
        case {"table": columns}:
            return pd.DataFrame(columns)
        case {"lags": [outputs, inputs, delays]}:
            return Lags(outputs, inputs, tuple(delays))
        case {"tuple": items}:
            return tuple(items)
        case {"fields": pairs}:
            return dict(pairs)
        case {"class": name, "state": state}:
            value = object.__new__(CLASSES[name])
            vars(value).update(state)
            return value
        case {"format": version, "model": state} if version == FORMAT:
            return state
    raise ValueError("an unknown entry")


def dumps(state: dict[str, Any]) -> str:
    return json.dumps({"format": FORMAT, "model": _encode(state)}) + "\n"


def loads(text: str) -> dict[str, Any]:
    return json.loads(text, object_hook=_decode)
