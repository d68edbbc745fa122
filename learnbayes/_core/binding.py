"""Call a user's function as R does: named arguments bind first, and each call gets its own copy."""

import copy
import functools
import inspect
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import floats
from learnbayes._core.named_array import NamedArray
from learnbayes._core.types import Array, Function


def check_function(function: object, name: str) -> None:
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
    kwargs = {key.replace(".", "_"): value for key, value in kwargs.items()}
    function, kwargs = unwrap_partial(function, kwargs)  # so that its data are copied too
    if leading == len(args) == 1 and not kwargs:  # a log posterior, at each step of a sampler
        data = copier(args[0])
        return lambda theta: function(theta, data())
    unnamed, named = copier(list(args)), copier(kwargs)
    if not kwargs:
        return (lambda *first: function(*first, *unnamed())) if args else function
    # If no named argument takes one of the first places, Python's rule gives the same call as R's.
    names = [name for name, p in _parameters(function).items() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    needed = leading + len(args)
    if kwargs.keys().isdisjoint(names[:needed]):
        return lambda *first: function(*first, *unnamed(), **named())
    free = [name for name in names if name not in kwargs][:needed]
    if len(free) < needed:
        raise TypeError(
            f"the function takes ({', '.join(names)}); with {', '.join(kwargs)} given by name, "
            f"too few are left for the other {needed} argument(s)"
        )
    return lambda *first: function(**dict(zip(free, [*first, *unnamed()], strict=True)), **named())


def unwrap_partial(
    function: Function, kwargs: Mapping[str, Any]
) -> tuple[Function, dict[str, Any]]:
    """For ``functools.partial(f, size=10)``, give f and add its keywords to `kwargs`."""
    if isinstance(function, functools.partial) and not function.args:
        return function.func, {**function.keywords, **kwargs}
    return function, dict(kwargs)


def copier(value: Any) -> Callable[[], Any]:
    """A function that gives a fresh copy of some data at each call, with numbers in 64 bits.

    Arrays, tables and the containers that hold them are copied. Any other object is shared.
    In R a function may overwrite its arguments and do no harm, so ported ones often do.
    """
    if isinstance(value, pd.DataFrame):
        table = value.astype({key: _widened(kind) for key, kind in value.dtypes.items()})
        return table.copy().copy  # the first copy joins the columns, so later ones are quick
    if isinstance(value, np.ndarray | pd.Series | np.number):
        wide = _widened(value.dtype)
        return (value if wide == value.dtype else value.astype(wide)).copy
    if type(value) is dict:
        parts = {key: copier(part) for key, part in value.items()}
        return lambda: {key: fresh() for key, fresh in parts.items()}
    if isinstance(value, dict):  # a subclass, such as OrderedDict or defaultdict
        return functools.partial(_refilled, value, lambda box: box, copier(dict(value)))
    if isinstance(value, SimpleNamespace) or (
        is_dataclass(type(value)) and hasattr(value, "__dict__")
    ):
        return functools.partial(_refilled, value, vars, copier(vars(value)))
    if type(value) is list and {int, float, str, np.float64}.issuperset(map(type, value)):
        return value.copy
    is_named_tuple = isinstance(value, tuple) and hasattr(value, "_make")
    if type(value) in (list, tuple) or is_named_tuple:
        items, build = [*map(copier, value)], getattr(value, "_make", type(value))
        return lambda: build([fresh() for fresh in items])
    return lambda: value


def _refilled(box: object, contents: Function, fresh: Callable[[], object]) -> object:
    """A copy of `box` that holds fresh values. ``contents(box)`` is the dict that holds them."""
    twin = copy.copy(box)
    contents(twin).update(fresh())
    return twin


def _widened(dtype: Any) -> Any:
    """The 64-bit form of a narrow number type, in which sums would round or overflow."""
    stored = getattr(dtype, "subtype", dtype)  # a sparse type of pandas wraps one of NumPy's
    if dtype.kind in "fiu" and stored.itemsize < 8:
        wide = "Float64" if dtype.kind == "f" else "Int64"  # pandas' types, which can hold NA
        return wide.lower() if isinstance(dtype, np.dtype) else wide
    return dtype


def as_function_of_point(
    function: Function, name: str, names: Sequence[str] | None
) -> Callable[[Array], float]:
    """Wrap a user's function of a vector of parameters, so that it gives a float.

    The function gets a copy of the point, under these `names`. Its errors gain advice on what R
    does differently.
    """
    named = NamedArray(np.zeros(len(names)), names) if names else None

    def at(theta: Array) -> float:
        try:
            point = np.asarray(theta).copy()
            value = function(point if named is None else named._with_values(point))
        except (ArithmeticError, LookupError, ValueError) as error:
            if isinstance(error, IndexError) and (remedy := _indexing_remedy(str(error))):
                raise np.exceptions.AxisError(f"{name} failed ({error}). {remedy}") from error
            error.add_note(
                f"{name} failed at {theta}. Parameters count from 0; and where math.log and "
                "math.exp raise, np.log and np.exp give NaN or inf, as R does."
            )
            raise
        except pd.errors.InvalidIndexError as error:
            raise TypeError(
                f"{name} gave a pandas table the index {error}; write data.iloc[:, 0] or "
                'data["y"] in the place of data[:, 0], or pass as_matrix(data)'
            ) from error
        return value if isinstance(value, float) else single_number(value, name)

    return at


def _indexing_remedy(message: str) -> str | None:
    """What to write instead, for the R habits behind two of NumPy's errors."""
    if message.startswith("too many indices"):
        return "It gets one point as a 1-D array: write theta[0] in the place of theta[:, 0]"
    if message.startswith("only integers"):
        return 'To write theta["mu"], give the start names, as in {"mu": 0}; positions are ints'
    return None


def single_number(value: object, name: str) -> float:
    """What a user's function returned, which may be wrapped in an array of one element."""
    array = floats(value, f"what {name} returns")
    if array.size != 1:
        raise ValueError(
            f"{name} must return a single number, but returned {array.size} values; "
            "if they are the terms of a sum, add them up with np.sum"
        )
    return float(array.item())


def accepts(function: Function, *keywords: str) -> bool:
    """Whether `function` has parameters of these names, as our densities have ``log``."""
    return _parameters(function).keys() >= set(keywords)


def _parameters(function: Function) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except ValueError:  # written in C, with no signature
        return {}
