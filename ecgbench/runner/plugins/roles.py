"""The jobs that methods do, and the methods that a config chooses for them."""

import inspect
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, create_model

from ecgbench.errors import InputError, suggest
from ecgbench.runner.plugins import extensions, program
from ecgbench.runner.plugins.attachments import attach
from ecgbench.runner.plugins.methods import Method
from ecgbench.schema import Name, Section, SettingError, UnknownName, as_mapping, explain

Extras = TypeVar("Extras", bound=Section)
Implementation = TypeVar("Implementation", bound=Callable[..., Any])

# What a method of any role may declare.
COMMON_TRAITS: dict[str, Any] = {
    "warm_up": {},  # parameters that make a first, untimed fit short
    "trained_on": (),  # `dataset/record` of each record that it must not be scored on
    "weights": "",  # the packaged model that lists such records
    "learns": False,  # a class whose `fit` takes training records, and whose `predict` does the job
    "gives_bound": False,  # the best that any method could do, in place of a result
}
ROLES: dict[str, "Role"] = {}


# Row labels with their parameters. `use` names the method where it differs from the label.
Methods = Annotated[
    dict[Name, dict[str, Any] | None], BeforeValidator(as_mapping), Field(min_length=1)
]


def _bundled(name: str) -> "Role | None":
    """Return the bundled role of a name. The catalogue imports this module, so it loads late."""
    roles = import_module("ecgbench.papers.catalogue").ROLES
    return next((role for role in roles if role.name == name), None)


class Offer(NamedTuple):
    """A method as its author declares it."""

    target: str  # "module:attribute"
    title: str = ""
    traits: dict[str, Any] = {}


def offer(target: str, title: str = "", **traits: Any) -> Offer:
    """Describe a method for a role's `offers`. `target` is "module:name", imported on first use."""
    return Offer(target, title, traits)


@dataclass(frozen=True)
class Role:
    """A job that methods can do, such as "denoiser". Making one lets plugins name it.

    The name of a bundled role, with no other argument, gives that role with its methods.

    Parameters
    ----------
    name : str
        What `method` calls it.
    offers : dict of str to Offer
        The bundled methods for it, by name.
    takes : {"function", "class", "either"}
        What its methods must be. A class has `fit` and `predict`.
    traits : dict
        What its methods may declare about themselves, with the defaults. A kind reads the
        declarations in a chosen method's `traits`.
    scikit_learn : {"classifier", "regressor"}, optional
        scikit-learn's estimators of this type can be named by their class.
    class_traits : dict
        What a plugin's class declares just by taking this role.
    functions_are : str, optional
        The role whose contract a plugin's function follows in place of this one's.
    also : str, optional
        Another role whose plugins a config can name here.

    Examples
    --------
    >>> import ecgbench
    >>> ecgbench.Role("detector").choose({"wavelet": None})["wavelet"].title
    'Spline wavelet'
    >>> CLASSIFIERS = ecgbench.Role("fruit sorter", takes="class", scikit_learn="classifier")
    >>> rows = CLASSIFIERS.choose({"stump": {"use": "DecisionTreeClassifier", "max_depth": 1}})
    >>> rows["stump"].build(seed=0)
    DecisionTreeClassifier(max_depth=1, random_state=0)
    """

    name: str
    offers: dict[str, Offer] = field(default_factory=dict)
    takes: Literal["function", "class", "either"] = "function"
    traits: dict[str, Any] = field(default_factory=dict)
    scikit_learn: str | None = None
    functions_are: str | None = None
    also: str | None = None
    class_traits: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        declared = [value for key, value in vars(self).items() if key not in ("name", "takes")]
        if self.takes == "function" and not any(declared):
            vars(self).update(vars(_bundled(self.name) or self))
        ROLES[self.name] = self

    def _from_plugins(self, definitions: Iterable[tuple[Any, str, Any]]) -> Iterator[Method]:
        for plugin, attribute, value in definitions:
            for role, name, declared in getattr(value, "__dict__", {}).get("_ecgbench_roles", ()):
                if role in (self.name, self.also):
                    yield self._method(name, declared._replace(target=attribute), plugin=plugin)

    def _method(self, name: str, declared: Offer, **rest: Any) -> Method:
        traits = COMMON_TRAITS | self.traits | declared.traits
        return Method(name, declared.target, traits=traits, title=declared.title, **rest)

    def _find(self, name: str) -> Method:
        own: dict[str, Method] = {}
        for method in self._from_plugins(extensions.definitions(name not in self.offers)):
            if method.name == name and name in (*self.offers, *own) and own.get(name) != method:
                source = method.plugin and method.plugin.name
                raise InputError(
                    f"'{name}' is built in or defined twice; rename the one in {source}"
                )
            own[method.name] = method
        if name in own:
            return own[name]
        if name in self.offers:
            return self._method(name, self.offers[name])
        plugin = program.find(name, self.name, self.also)
        for method in self._from_plugins(extensions.definitions_in(plugin)):
            if method.name == name:
                return method
        if (bundled := _bundled(self.name)) and name in bundled.offers:  # a user has redefined it
            return bundled._method(name, bundled.offers[name])
        if self.scikit_learn:
            from sklearn.utils import all_estimators

            found = dict(all_estimators(self.scikit_learn)).get(name)
            if found and all(
                a.default is not a.empty for a in inspect.signature(found).parameters.values()
            ):
                return self._method(name, Offer(f"{found.__module__}:{name}"))
        hint = suggest(name, [*self.offers, *own, *program.names(self.name, self.also)])
        raise UnknownName(
            (), f"no {self.name} is called '{name}' (your own needs --plugin); {hint}"
        )

    def choose(
        self, methods: Methods, key: str = "methods", *, may_learn: bool = False
    ) -> dict[str, Method]:
        """The checked methods of a config, by row label.

        Each can be a cell's argument. There, its ``build(seed)`` gives the function with its
        parameters bound, or a new estimator. Those that learn from records are refused unless
        `may_learn` says that the kind fits them.
        """
        chosen = {}
        for label, settings in methods.items():
            parameters = dict(settings or {})
            name = str(parameters.pop("use", label))
            try:
                method = self._find(name)
                if method.traits["learns"] and not may_learn:
                    raise InputError(
                        f"'{name}' must be fitted to `training` records, which is not done here;"
                        " give a function that loads the fitted weights"
                    )
                checked = _check(method.implementation(), parameters) if parameters else {}
                if method.plugin:
                    files = attach(method.implementation(), checked, extensions.search_folders)
                    method = replace(method, attachments=tuple(files))
            except SettingError as error:
                raise type(error)((key, label, *error.path), error.message) from None
            except InputError as error:
                raise SettingError((key, label), str(error)) from None
            chosen[label] = replace(method, parameters=checked)
        return chosen

    def choose_with(
        self, extras: type[Extras], methods: Methods, *, may_learn: bool = False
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
            chosen[label] = self.choose({label: own}, may_learn=may_learn)[label], taken
        return chosen


@cache
def _parameters_of(implementation: Any) -> type[BaseModel]:
    """A model of those arguments that have defaults, with their annotations."""
    fields: dict[str, Any] = {
        name: (Any if argument.annotation is argument.empty else argument.annotation, None)
        for name, argument in inspect.signature(implementation, eval_str=True).parameters.items()
        if argument.default is not argument.empty
    }
    config = ConfigDict(extra="forbid", allow_inf_nan=False, arbitrary_types_allowed=True)
    return create_model("Parameters", __config__=config, **fields)


def _check(implementation: Any, parameters: dict[str, Any]) -> dict[str, Any]:
    model = _parameters_of(implementation)
    try:
        checked = json.loads(model.model_validate(parameters).model_dump_json(exclude_unset=True))
        if implementation.__module__.startswith("sklearn."):
            _check_with_scikit_learn(implementation(**checked))
    except ValidationError as error:
        raise explain(error, lambda _: [*model.model_fields, "use"]) from None
    except ValueError as error:
        raise SettingError((), str(error)) from None
    return checked


def _check_with_scikit_learn(estimator: Any) -> None:
    """`fit` checks the parameters before it looks at the data, of which it here gets none."""
    try:
        estimator.fit(None, None)
    except Exception as error:
        if re.match(r"The '\w+' parameter of", str(error)):
            raise ValueError(str(error)) from None


def method(
    role: str, name: str | None = None, *, title: str = "", **traits: Any
) -> Callable[[Implementation], Implementation]:
    """Mark a function or class, in a plugin, script or notebook, as a method for configs.

    Parameters
    ----------
    role : str
        The job that it does, such as "denoiser" or "detector", or your own `Role`'s name.
    name : str, optional
        What configs call it; its own name by default.
    title : str, optional
        What tables and figures call it.
    **traits
        What it needs and gives, such as ``trained_on=["mitdb/101"]``.

    Returns
    -------
    callable
        A decorator, which returns the same function or class. Its arguments that have defaults
        are the parameters that a config can set.

    Raises
    ------
    ValueError
        If the role or a trait is unknown.

    Examples
    --------
    >>> import ecgbench, numpy as np
    >>> @ecgbench.method("denoiser", title="Moving average")
    ... def smooth(signal, fs, width: int = 3):
    ...     return np.convolve(signal, np.ones(width) / width, "same")
    >>> smooth(np.array([0.0, 3.0, 0.0]), 360).tolist()
    [1.0, 1.0, 1.0]
    """
    if role not in ROLES:
        raise InputError(f"there is no role '{role}'; {suggest(str(role), ROLES)}")

    def mark(implementation: Any) -> Any:
        form = "class" if inspect.isclass(implementation) else "function"
        own = ROLES[role]
        if form == "function" and own.functions_are:
            own = ROLES[own.functions_are]
        if own.takes not in (form, "either"):
            wanted = "a class with fit and predict" if own.takes == "class" else "a function"
            raise InputError(f"a {role} must be {wanted}")
        for trait in traits.keys() - (known := COMMON_TRAITS | own.traits).keys():
            raise InputError(f"a {role} cannot declare '{trait}'; {suggest(trait, known)}")
        marks = vars(implementation).get("_ecgbench_roles", ())
        implied = own.class_traits if form == "class" else {}
        if implied.get("learns") and not {"fit", "predict"} <= set(dir(implementation)):
            raise InputError(f"a {role} must be a function, or a class with fit and predict")
        declared = own.name, name or implementation.__name__, Offer("", title, implied | traits)
        program.remember(own.name, declared[1], implementation, sys._getframe(1), own.offers)
        implementation._ecgbench_roles = (*marks, declared)
        return implementation

    return mark
