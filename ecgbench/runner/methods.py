"""Methods by name: what a config may choose, and how a worker gets hold of it."""

import inspect
import json
import pkgutil
import typing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field, ValidationError, create_model

from ecgbench.errors import InputError, redact, suggest
from ecgbench.runner import plugins
from ecgbench.runner.attachments import Attachment, attach, substitute, texts
from ecgbench.schema import Name, Section
from ecgbench.types import Floats

Extras = typing.TypeVar("Extras", bound=Section)


def methods_as_mapping(methods: Any) -> Any:
    if isinstance(methods, str):
        methods = [methods]
    if isinstance(methods, list) and all(isinstance(name, str) for name in methods):
        return dict.fromkeys(methods)
    return methods


# Row labels with their parameters. `use` names the method where it differs from the label.
Methods = Annotated[
    dict[Name, dict[str, Any] | None], BeforeValidator(methods_as_mapping), Field(min_length=1)
]


class SettingError(InputError):
    """A bad value at a known place in the config."""

    def __init__(self, path: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.path, self.message = path, message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.path, self.message)


def explain(error: ValidationError, keys: typing.Callable[[Any], list[str]]) -> SettingError:
    """Pydantic's most telling complaint, reworded. `keys(path)` lists the keys allowed there."""
    # A misspelt key also shows up as a missing one; of a union's branches the deepest fits best.
    first = min(error.errors(), key=lambda e: (e["type"] != "extra_forbidden", -len(e["loc"])))
    path, message = first["loc"], first["msg"].removeprefix("Value error, ")
    if first["type"] == "extra_forbidden":
        return SettingError(path, f"unknown key; {suggest(str(path[-1]), keys(path[:-1]))}")
    if first["type"] == "missing":
        return SettingError(path, "this key is required")
    if first["type"] == "model_type":
        message = "Input should be keys with values"
    found = "" if first["type"] == "value_error" else f", not {redact(repr(first['input'])):.60}"
    return SettingError(path, message[0].lower() + message[1:] + found)


@dataclass(frozen=True)
class Method:
    """A function or estimator class with its parameters, small enough to send to a worker."""

    name: str = field(compare=False)
    target: str  # "module:attribute"
    parameters: dict[str, Any] = field(default_factory=dict)
    plugin: plugins.Plugin | None = None  # then `target` is an attribute of its module
    attachments: tuple[Attachment, ...] = ()

    def identity(self) -> Any:
        # A file counts by its contents, however its path is spelt.
        parameters = substitute(self.parameters, {a.spelling: a.digest for a in self.attachments})
        return self.target, parameters, self.plugin and self.plugin.digest, self.attachments

    def implementation(self) -> Any:
        if self.plugin:
            return getattr(self.plugin.module(), self.target)
        return pkgutil.resolve_name(self.target)

    def build(self, seed: int | None = None) -> Any:
        """A new estimator, seeded unless its parameters say otherwise, or the bound function."""
        found, parameters = self.implementation(), self.parameters
        if paths := {each.spelling: each.locate() for each in self.attachments}:
            defaults = {n: a.default for n, a in inspect.signature(found).parameters.items()}
            moved = {
                n: substitute(value, paths)
                for n, value in defaults.items()
                if any(t in paths for t in texts(value))
            }
            parameters = moved | substitute(parameters, paths)
        if not inspect.isclass(found):
            return partial(found, **parameters)
        seeded = seed is not None and "random_state" in inspect.signature(found).parameters
        return found(**({"random_state": seed} if seeded else {}) | parameters)

    def expect(self, result: Any, shape: tuple[int, ...]) -> Floats:
        """What the method returned, as floats of the shape that its role promises."""
        try:
            array = np.asarray(result, float)
        except (TypeError, ValueError):
            raise InputError(f"'{self.name}' must return numbers of shape {shape}") from None
        if array.shape != shape:
            raise InputError(f"'{self.name}' returned shape {array.shape}; expected {shape}")
        return array

    def finite(self, result: Floats) -> Floats:
        """Fail the cell on NaN, which would otherwise drop out of a mean and flatter it."""
        if not np.isfinite(result).all():
            raise FloatingPointError(f"'{self.name}' returned values that are not finite")
        return result


@dataclass(frozen=True)
class Role:
    """A job that methods can do, such as "denoiser", and those that ship for it."""

    name: str
    targets: dict[str, str]
    scikit_learn: str | None = None  # its estimators of this type can be named by their class

    def _find(self, name: str) -> Method:
        own = plugins.available(self.name, installed=name not in self.targets)
        if name in own and name in self.targets:
            raise InputError(f"'{name}' is built in; rename the one in {own[name][0].name}")
        if name in own:
            return Method(name, own[name][1], plugin=own[name][0])
        if name in self.targets:
            return Method(name, self.targets[name])
        if self.scikit_learn:
            from sklearn.utils import all_estimators

            found = dict(all_estimators(self.scikit_learn)).get(name)
            if found and all(
                a.default is not a.empty for a in inspect.signature(found).parameters.values()
            ):
                return Method(name, f"{found.__module__}:{name}")
        hint = suggest(name, [*self.targets, *own])
        raise InputError(f"no {self.name} is called '{name}' (your own needs --plugin); {hint}")

    def choose(self, methods: Methods, key: str = "methods") -> dict[str, Method]:
        """The checked methods of a config, by row label."""
        chosen = {}
        for label, settings in methods.items():
            parameters = dict(settings or {})
            name = str(parameters.pop("use", label))
            try:
                method = self._find(name)
                checked = _check(method.implementation(), parameters) if parameters else {}
                if method.plugin:
                    files = attach(method.implementation(), checked, plugins.search_folders)
                    method = replace(method, attachments=tuple(files))
            except SettingError as error:
                raise SettingError((key, label, *error.path), error.message) from None
            except InputError as error:
                raise SettingError((key, label), str(error)) from None
            chosen[label] = replace(method, parameters=checked)
        return chosen

    def choose_with(
        self, extras: type[Extras], methods: Methods
    ) -> dict[str, tuple[Method, Extras]]:
        """`choose`, for rows that take the keys of `extras` beside their method's parameters."""
        chosen = {}
        for label, settings in methods.items():
            own = dict(settings or {})
            try:
                taken = extras(**{key: own.pop(key) for key in extras.model_fields if key in own})
            except ValidationError as error:
                problem = explain(error, lambda _: [])
                raise SettingError(("methods", label, *problem.path), problem.message) from None
            chosen[label] = self.choose({label: own})[label], taken
        return chosen


def _check(implementation: Any, parameters: dict[str, Any]) -> dict[str, Any]:
    """Validate against the annotations of those arguments that have defaults."""
    fields: dict[str, Any] = {
        name: (Any if argument.annotation is argument.empty else argument.annotation, None)
        for name, argument in inspect.signature(implementation, eval_str=True).parameters.items()
        if argument.default is not argument.empty
    }
    try:
        model = create_model(
            "Parameters",
            __config__=Section.model_config | {"arbitrary_types_allowed": True},
            **fields,
        )
        checked = json.loads(model.model_validate(parameters).model_dump_json(exclude_unset=True))
        if hasattr(implementation, "_parameter_constraints"):  # scikit-learn's own estimators
            implementation(**checked)._validate_params()
    except ValidationError as error:
        raise explain(error, lambda _: [*fields, "use"]) from None
    except ValueError as error:
        raise SettingError((), str(error)) from None
    return checked
