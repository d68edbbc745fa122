"""What compiled code calls in the place of each function from a library."""

import functools
import inspect
from typing import Any

import numpy as np
from numba import types
from numba.extending import is_jitted

from learnbayes._core.types import Array, Function
from learnbayes._core.vectorising import DEFINITIONS
from learnbayes.rbase.compiled import inner_draws
from learnbayes.rbase.compiled.call_state import Unusual, by_types, default_stream, inner, written
from learnbayes.rbase.compiled.decorator import DOORS
from learnbayes.rbase.compiled.inner_densities import density
from learnbayes.rbase.compiled.labelled_types import ManyDraws, NamedArray, Series, Table, maker
from learnbayes.rbase.compiled.python_arithmetic import CHECKED, SAME_BUILTINS
from learnbayes.rbase.compiled.reading_code import Unsupported
from learnbayes.rbase.compiled.stand_ins import NUMBERS, Body, Kinds, as_array, stand_in
from learnbayes.rbase.compiled.through_python import through_python
from learnbayes.rbase.random import sample

LIBRARIES = frozenset({"learnbayes", "numpy", "scipy", "pandas", "matplotlib", "numba"})


def library_of(function: object) -> str:
    """The package that a function or a class is from."""
    return str(getattr(function, "__module__", None) or type(function).__module__).split(".")[0]


def draws(function: Any) -> bool:
    """Whether compiled code needs the default stream to call a function."""
    return library_of(function) == "learnbayes" and (
        function is sample or hasattr(function, "variates") or function.__name__ in _IN_PYTHON
    )


def inner_form(function: Any) -> object:
    """The function for compiled code to call. Raises `Unsupported` if there is none."""
    name, library = getattr(function, "__name__", repr(function)), library_of(function)
    if function in DEFINITIONS:
        return density(function)
    if function is sample:
        return inner_draws.inner_sample
    if library == "learnbayes" and hasattr(function, "variates"):
        return inner_draws.r_function(function)
    if library == "learnbayes" and name in _OF_A_VECTOR:
        return stand_in(function, functools.partial(_write_summary, _OF_A_VECTOR[name]))
    if library == "learnbayes" and name in ("nrow", "ncol"):
        return _extent(0 if name == "nrow" else 1)
    if library == "learnbayes" and name == "c":
        return _c
    if library == "learnbayes" and name in _IN_PYTHON:
        return stand_in(function, functools.partial(_write_python_call, function))
    if function in CHECKED:
        return CHECKED[function]
    is_error = isinstance(function, type) and issubclass(function, Exception)
    if is_error or is_jitted(function) or function in SAME_BUILTINS or library == "math":
        return function
    # Numba has a generator of its own behind np.random.
    home = f"{getattr(function, '__module__', '')} {type(getattr(function, '__self__', 0))}"
    if isinstance(function, np.ufunc) or (library == "numpy" and "random" not in home):
        return function
    raise Unsupported(f"{name} is not supported")


@by_types
def _c(*values: Any) -> Function | None:
    """Numbers and arrays, of which one at least is a number or holds floats."""
    vectors = [i for i, kind in enumerate(values) if not isinstance(kind, NUMBERS)]
    if not all(isinstance(values[i], types.Array) and values[i].ndim == 1 for i in vectors):
        return None
    if all(getattr(kind, "dtype", kind) == types.boolean for kind in values):
        return None
    sizes = [f"len(values[{i}])" if i in vectors else "1" for i in range(len(values))]
    lines = [f"joined, at = np.empty({' + '.join(sizes)}), 0"]
    for i, size in enumerate(sizes):
        item = f"values[{i}][j]" if i in vectors else f"values[{i}]"
        lines += [f"for j in range({size}): joined[at + j] = {item}", f"at += {size}"]
    return written("\n    ".join(["def c(*values):", *lines, "return joined"]))


def _extent(axis: int) -> Function:
    def choose(x: Any) -> Function | None:
        is_matrix = isinstance(x, Table) or getattr(x, "ndim", 0) == 2
        return (lambda x: x.shape[axis]) if is_matrix else None

    return by_types(choose)


@inner
def _variance(x: Array) -> float:
    variance = float(x.var()) * len(x) / (len(x) - 1)
    if not 1e-20 * x[0] ** 2 + 1e-290 < variance < np.inf:  # where `var` takes care, or refuses
        raise Unusual
    return variance


_OF_A_VECTOR = {"length": "{}.size", "var": "variance({})", "sd": "np.sqrt(variance({}))"}


def _write_summary(formula: str, kinds: Kinds) -> Body | None:
    values = as_array("x", kinds["x"])
    if not values or len(kinds) > 1 or (getattr(kinds["x"], "ndim", 1) > 1 and "var" in formula):
        return None
    return f" return {formula.format(values)}", {"variance": _variance}


# Unless a door fits, these stay in Python and take as long as they do there.
# Each has the type of its result.
_IN_PYTHON = {
    "seq": types.float64[::1],
    "rep": types.float64[::1],
    "numeric": types.float64[::1],
    "rmultinom": types.int64[:, :],
    **dict.fromkeys(["rdirichlet", "rmnorm", "rmt"], types.float64[:, ::1]),
    **dict.fromkeys(["dmnorm", "dmt"], types.float64),
}


def _write_python_call(public: Function, kinds: Kinds) -> Body | None:
    names, result = [x for x in kinds if x != "rng"], _IN_PYTHON[public.__name__]
    takes_stream = "rng" in inspect.signature(public).parameters

    def call(stream: object, *values: object) -> object:
        named = dict(zip(names, values, strict=True))
        value = public(**named, rng=stream) if takes_stream else public(**named)
        if not isinstance(value, np.ndarray if isinstance(result, types.Array) else float):
            raise Unusual
        return value

    if not (stream := inner_draws.stream_source(kinds)):
        return None
    if sum(isinstance(kind, NamedArray | Series) for kind in kinds.values()) > 1:
        return None  # their names would have to be compared
    door, dimensions = DOORS.get(public, (None, {}))
    if door and all(getattr(kinds.get(x), "ndim", 0) == n for x, n in dimensions.items()):
        arguments = (
            f"{x}.astype(np.float64)"
            if isinstance(kinds.get(x), types.Array)
            else as_array(x, kinds.get(x)) or x
            for x in inspect.signature(public).parameters
            if x != "rng"
        )
        source = f" return door(many({stream}), {', '.join(arguments)})"
        return source, {"door": door, "many": maker(ManyDraws), "default_stream": default_stream}
    source = f" return in_python({', '.join([stream, *names])})"
    return source, {"in_python": through_python(call, result), "default_stream": default_stream}
