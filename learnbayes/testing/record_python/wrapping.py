"""What the recorders share: replacing a function, finding who called it, and reading values."""

import importlib
import inspect
import sys
from collections.abc import Callable, Mapping
from types import CodeType, SimpleNamespace
from typing import Any

import numpy as np

from learnbayes._core.types import Array
from learnbayes.testing.golden import BAR_LABEL
from learnbayes.testing.python_values import from_python
from learnbayes.testing.run import Calls, Place
from learnbayes.testing.values import Opaque, Value, arrays_in

#: The package as the script sees it.
lb = importlib.import_module("learnbayes")
_PLACES: dict[int, tuple[CodeType, list[Place]]] = {}


def calls_in(script: str) -> Calls:
    """The calls in the script that are running now, from the outermost inwards."""
    places = []
    frame = inspect.currentframe()
    while frame:
        if frame.f_code.co_filename == script:
            places.append(_places_in(frame.f_code)[frame.f_lasti // 2])
        frame = frame.f_back
    return tuple(reversed(places))


def _places_in(code: CodeType) -> list[Place]:
    """The place of each of the code's instructions."""
    if id(code) not in _PLACES:  # hashing long code anew for each call would be slow
        places = [Place(line or 1, column or 0) for line, _, column, _ in code.co_positions()]
        _PLACES[id(code)] = code, places
    return _PLACES[id(code)][1]


def replace_everywhere(wrappers: Mapping[Callable[..., Any], Callable[..., Any]]) -> None:
    """Put a wrapper in the place of each function, under every name that the package has for it."""
    for name in lb.__all__:
        getattr(lb, name)  # so that every module which may hold one of them is loaded
    places = [vars(module) for name, module in sys.modules.items() if name.startswith("learnbayes")]
    for place in places:  # which grows by the dotted names, such as lb.autocorr.plot
        for name, thing in list(place.items()):
            if inspect.isfunction(thing) and thing in wrappers:
                place[name] = wrappers[thing]
                vars(wrappers[thing]).update(vars(thing))
            has_names = isinstance(thing, SimpleNamespace) or inspect.isfunction(thing)
            if has_names and not name.startswith("_"):
                places.append(vars(place[name]))


def readable(thing: object) -> Value:
    """The common form of any value, even one of another library that refuses to be read."""
    try:
        return from_python(thing)
    except Exception:
        return Opaque(type(thing).__name__)


def all_numbers(thing: object) -> Array:
    """All the numbers in a value, by columns."""
    arrays = [array.ravel("F") for _, array in arrays_in(readable(thing), "")]
    return np.concatenate(arrays) if arrays else np.empty(0)


def bar_labels(labels: Any) -> Array:
    """The labels of bars if all are numbers, even in text such as "0.25". Otherwise none."""
    try:
        given = np.array([] if labels is None else labels).ravel()
        return np.empty(0) if given.dtype == bool else given.astype(float)
    except (TypeError, ValueError):
        return np.empty(0)


def bars_by_label(labels: Any) -> dict[str, list[int]]:
    """For each label, the bars that have it, counted from 1. A label of None is no label.

    A plot's record holds only numbers by name, so the label goes into the name, as in "bar: north".
    """
    bars: dict[str, list[int]] = {}
    if labels is not None:
        for number, label in enumerate(np.ravel(np.asarray(labels, object)), start=1):
            if label is not None:
                bars.setdefault(f"{BAR_LABEL}{label}", []).append(number)
    return bars
