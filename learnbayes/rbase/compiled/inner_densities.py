"""The d, p and q functions and the special functions in compiled code, from their definitions."""

import functools
import inspect
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload, register_jitable

from learnbayes._core.domains import MOST_NUMBERS, Domain
from learnbayes._core.types import Array, Function
from learnbayes._core.vectorising import DEFINITIONS, LOG_PROBABILITY, snap
from learnbayes.rbase.compiled.call_state import COMPLAINT, Unusual, inner, notes, written
from learnbayes.rbase.compiled.labelled_types import Series

Kinds = Mapping[str, Any]
NUMBERS = (types.Integer, types.Float, types.Boolean)
INLINED = {"error_model": "numpy", "forceinline": True}

# The functions in use, each with the names of its numbers, in the order that complaints count by.
_COMPLAINERS: list[tuple[Function, list[str]]] = []


def stand_in(
    public: Function,
    write: Callable[[Kinds], tuple[str, dict[str, object]] | None],
    **options: bool,
) -> Function:
    """A function with the parameters of `public`, for compiled code.

    `write` gets the types of the arguments that are given and not None. It gives the source of the
    body and the names that this uses, or None if it cannot take such arguments.
    """
    signature = inspect.signature(public)
    parameters = ", ".join(
        name if p.default is p.empty else f"{name}={p.default!r}"
        for name, p in signature.parameters.items()
    )

    def choose(*args: Any, **kwargs: Any) -> Function | None:
        given = signature.bind(*args, **kwargs).arguments
        if not (body := write({x: kind for x, kind in given.items() if kind != types.none})):
            return None
        return written(f"def {public.__name__}({parameters}):{body[0]}", **body[1])

    function = written(f"def {public.__name__}(*args, **kwargs): ...")
    overload(function, strict=False, jit_options={"error_model": "numpy"}, **options)(choose)
    return function


def as_array(name: str, kind: Any) -> str | None:
    """The source of an argument as an array, or None if it is no vector or matrix."""
    if isinstance(kind, Series):
        return f"{name}._parts[0]"
    if isinstance(kind, types.Array):
        return name if kind.ndim else None
    if isinstance(kind, types.BaseTuple):
        return f"np.array(({''.join(f'np.float64({name}[{i}]), ' for i in range(len(kind)))}))"
    is_list = isinstance(kind, types.List) and isinstance(kind.dtype, NUMBERS)
    return f"np.array({name})" if is_list else None


def inside(name: str, domain: Domain) -> str:
    """The source of the test that a value is in a domain."""
    whole = f" and {name} == np.rint({name})" if domain.whole else ""
    return f"({domain.low} <= {name} <= {domain.high}{whole})"


def recycled(name: str, n: str) -> str:
    """The source of the ith value of a vector that is repeated to length n."""
    return f"np.float64({name}[i if len({name}) == {n} else i % len({name})])"


_ONE = """
def one({parameters}):
    {snapping}
    value = formula({arguments}) if {valid} else np.nan
    if value != value:
        complain({number}, ({as_floats},))
    return value
"""
_MANY = """
    {arrays}
    lengths = ({lengths},)
    values = np.empty(longest(lengths))
    for i in range(len(values)):
        values[i] = one({arguments})
    return values{reshape}
"""


def density(public: Function) -> Function:
    """What compiled code calls in the place of a vectorised formula."""
    definition = DEFINITIONS[public]

    def write(kinds: Kinds) -> tuple[str, dict[str, object]] | None:
        numbers = [x for x in definition.domains if x in kinds or x not in definition.optional]
        if any(kinds.get(x, types.boolean) != types.boolean for x in definition.options):
            return None
        vectors = {x: kinds[x] for x in numbers if x in kinds and not isinstance(kinds[x], NUMBERS)}
        sources = {x: as_array(x, kind) for x, kind in vectors.items()}
        if None in sources.values():
            return None
        each = [
            recycled(f"{x}_", "len(values)") if x in vectors else f"np.float64({x})"
            for x in numbers
        ]
        arguments = ", ".join(each + definition.options)
        names = {"one": _of_numbers(public, *numbers), "longest": _longest, "spread": _spread}
        if not vectors:
            return f" return one({arguments})", names
        arrays, reshape = [f"{x}_ = {source}" for x, source in sources.items()], ""
        if any(getattr(kind, "ndim", 1) > 1 for kind in vectors.values()):
            shapes = ", ".join(f"{x}_.shape" for x in vectors)
            arrays += [f"whole = np.broadcast_shapes({shapes})"]
            arrays += [f"{x}_ = spread({x}_, whole, ({shapes},))" for x in vectors][:1]
            arrays = arrays[:-1] + [
                ", ".join(f"{x}_" for x in vectors)
                + ", = "
                + "".join(f"spread({x}_, whole, {_column_lengths(vectors)}), " for x in vectors)
            ]
            reshape = ".reshape(whole)"
        lengths = ", ".join(f"len({x}_)" for x in vectors)
        fields = {"lengths": lengths, "arguments": arguments, "reshape": reshape}
        return _MANY.format(arrays="; ".join(arrays), **fields), names

    return stand_in(public, write)


def _column_lengths(vectors: Kinds) -> str:
    """The source of a tuple with the length of each argument that is a single column."""
    matrices = [x for x, kind in vectors.items() if getattr(kind, "ndim", 1) == 2]
    return f"({''.join(f'len({x}_) * ({x}_.shape[1] == 1), ' for x in matrices)}-1,)"


@inner
def _spread(x: Array, shape: tuple[int, ...], column_lengths: tuple[int, ...]) -> Array:
    """The elements of x, broadcast to the shape. A vector beside a column as long is refused."""
    if x.ndim == 1 and len(x) > 1 and len(x) in column_lengths:
        raise Unusual
    if np.prod(np.array(shape)) > MOST_NUMBERS:
        raise Unusual
    return np.broadcast_to(x, shape).flatten()


@inner
def _longest(lengths: tuple[int, ...]) -> int:
    return max(lengths) if min(lengths) else 0


@functools.cache
def _of_numbers(public: Function, *numbers: str) -> Function:
    """The function of single floats, which is NaN outside their domains."""
    definition = DEFINITIONS[public]
    domains = {x: definition.domains[x] for x in numbers}
    tests = {x: inside(x, domain) for x, domain in domains.items()}
    if "p" in tests:
        tests["p"] = f"({inside('p', LOG_PROBABILITY)} if log_p else {tests['p']})"
    parameters = [*numbers, *definition.options]
    _COMPLAINERS.append((public, parameters))
    source = _ONE.format(
        parameters=", ".join(parameters),
        snapping="; ".join(f"{x} = snap({x})" for x in numbers if domains[x].whole),
        arguments=", ".join(
            x if x in parameters else "None" for x in definition.signature.parameters
        ),
        valid=" and ".join(tests.values()),
        number=len(_COMPLAINERS),
        as_floats=", ".join(f"np.float64({x})" for x in parameters),
    )
    one = written(source, formula=_formula(public), snap=snap, complain=_complain)
    marked: Function = register_jitable(**INLINED)(one)
    return marked


@functools.cache
def _formula(public: Function) -> Function:
    marked: Function = register_jitable(**INLINED)(DEFINITIONS[public].formula)
    return marked


@inner
def _complain(number: int, arguments: tuple[float, ...]) -> None:
    """Note the first NaN that does not come from a missing value."""
    noted = notes()
    if noted[COMPLAINT] == 0:
        for i, x in enumerate(arguments):
            if math.isnan(x):
                return
            noted[COMPLAINT + 1 + i] = x
        noted[COMPLAINT] = number


def repeat_complaint(noted: Array) -> None:
    """Make the noted call again in Python, for the sake of its warning."""
    public, names = _COMPLAINERS[int(noted[COMPLAINT]) - 1]
    options, values = DEFINITIONS[public].options, noted[COMPLAINT + 1 :].tolist()
    public(**{x: bool(v) if x in options else v for x, v in zip(names, values, strict=False)})
