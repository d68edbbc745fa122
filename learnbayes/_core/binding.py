"""Call a user's function with extra arguments as R does: named ones bind first."""

import inspect
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from learnbayes._core.types import Function


def check_function(function: Any, name: str) -> None:
    """Refuse a value where a function is needed."""
    if not callable(function):
        raise TypeError(
            f"{name} must be a function, but got {reprlib.repr(function)}; "
            "pass the function itself, without calling it: f, not f(...)"
        )


def bind(
    function: Function, leading: int, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Function:
    """Fix R's ``...`` in `function`, leaving a function of `leading` positional arguments.

    Those arguments, and then `args`, fill the parameters that `kwargs` leaves free. So
    ``bind(dbinom, 2, (), {"size": 25})(11, 0.4)`` is ``dbinom(11, size=25, prob=0.4)``.
    """
    if not kwargs:
        return (lambda *first: function(*first, *args)) if args else function
    kwargs = {key.replace(".", "_"): value for key, value in kwargs.items()}
    needed = leading + len(args)
    names = positional_names(function)
    if kwargs.keys().isdisjoint(names[:needed]):
        return lambda *first: function(*first, *args, **kwargs)
    free = [name for name in names if name not in kwargs][:needed]
    if len(free) < needed:
        raise TypeError(
            f"the function takes ({', '.join(names)}); with {', '.join(kwargs)} given by name, "
            f"too few are left for the other {needed} argument(s)"
        )
    fixed = dict(zip(free[leading:], args, strict=True)) | kwargs
    return lambda *first: function(**dict(zip(free, first, strict=False)), **fixed)


def positional_names(function: Function) -> list[str]:
    """The parameters of `function` that take a value by position."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # written in C, with no signature
        return []
    return [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]
