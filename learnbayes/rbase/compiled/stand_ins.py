"""Write out, for the types of its arguments, what compiled code calls for a function of ours."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numba
from numba import types
from numba.extending import overload

from learnbayes._core.domains import Domain
from learnbayes._core.types import Function
from learnbayes.rbase.compiled.call_state import written
from learnbayes.rbase.compiled.labelled_types import Series

#: Numba's type for each argument that is given and is not None.
Kinds: TypeAlias = Mapping[str, Any]
#: The source of a function's body, and the names that it uses.
Body: TypeAlias = tuple[str, dict[str, object]]

NUMBERS = (types.Integer, types.Float, types.Boolean)


def stand_in(
    public: Function, write: Callable[[Kinds], Body | None], literal: bool = False, **options: bool
) -> Function:
    """A function with the parameters of `public`. `write` gives None for what it cannot take.

    If `literal`, the type of a number that is written out holds its value. `options` are Numba's.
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
    jit_options = {"error_model": "numpy", **options}
    overload(function, strict=False, prefer_literal=literal, jit_options=jit_options)(choose)
    return function


@functools.cache
def inlined(function: Function) -> Function:
    """A function to merge into its caller. Numba optimises all that lies below each call afresh."""
    merged: Function = numba.njit(inline="always")(function)
    return merged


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


def recycled(name: str, is_vector: bool) -> str:
    """The source of an argument's ith value. The vector ``name_all`` is repeated to ``size_``."""
    ith = f"{name}_all[i if len({name}_all) == size_ else i % len({name}_all)]"
    return f"np.float64({ith if is_vector else name})"
