"""The d, p and q functions and the special functions in compiled code, from their definitions."""

import math

import numpy as np
from numba import types

from learnbayes._core.domains import MOST_NUMBERS
from learnbayes._core.types import Array, Function
from learnbayes._core.vectorising import DEFINITIONS, LOG_PROBABILITY, snap
from learnbayes.rbase.compiled.call_state import COMPLAINT, FLAGS, Unusual, inner, notes
from learnbayes.rbase.compiled.stand_ins import (
    NUMBERS,
    Body,
    Kinds,
    as_array,
    inlined,
    inside,
    recycled,
    stand_in,
)

# The functions in use, each with the names of its arguments, in the order that complaints count by.
_COMPLAINERS: list[tuple[Function, list[str]]] = []

_BODY = """
    {start}
    for i in range({size}):
        {floats}
        value = formula({arguments}) if {valid} else np.nan
        if value != value:
            complain({number}, ({noted}))
        {keep}
    return {result}
"""


def density(public: Function) -> Function:
    """What compiled code calls in the place of a vectorised formula."""
    definition = DEFINITIONS[public]

    def write(kinds: Kinds) -> Body | None:
        domains = {
            x: domain
            for x, domain in definition.domains.items()
            if x in kinds or x not in definition.optional
        }
        vectors = {x: kinds[x] for x in domains if x in kinds and not isinstance(kinds[x], NUMBERS)}
        options = [kinds.get(x, types.boolean) for x in definition.options]
        if not all(map(as_array, vectors, vectors.values())) or set(options) - {types.boolean}:
            return None

        floats = [f"{x}_now = {recycled(x, x in vectors)}" for x in domains]
        floats += [f"{x}_now = snap({x}_now)" for x in domains if domains[x].whole]
        tests = {x: inside(f"{x}_now", domain) for x, domain in domains.items()}
        if "p" in tests:
            tests["p"] = f"({inside('p_now', LOG_PROBABILITY)} if log_p else {tests['p']})"
        given = {x: f"{x}_now" for x in domains} | {x: x for x in definition.options}
        _COMPLAINERS.append((public, list(given)))
        source = _BODY.format(
            floats="; ".join(floats),
            arguments=", ".join(given.get(x, "None") for x in definition.signature.parameters),
            valid=" and ".join(tests.values()),
            number=len(_COMPLAINERS),
            noted="".join(f"np.float64({x}), " for x in given.values()),
            **(_loop_over(vectors) if vectors else _ONCE),
        )
        return source, _NAMES | {"formula": inlined(definition.formula)}

    # With its helpers merged into it, a density works out its constant only once for a vector.
    return stand_in(public, write, forceinline=public.__name__.startswith("d"))


_ONCE = {"start": "value = 0.0", "size": "1", "keep": "", "result": "value"}


def _loop_over(vectors: Kinds) -> dict[str, str]:
    """The parts of the body for vectors, which are recycled, or matrices, which are broadcast."""
    start, result = [f"{x}_all = {as_array(x, kind)}" for x, kind in vectors.items()], "values"
    if matrices := {x: kind.ndim for x, kind in vectors.items() if getattr(kind, "ndim", 1) > 1}:
        columns = "".join(f"len({x}) * ({x}.shape[1] == 1), " for x in matrices if matrices[x] == 2)
        start += [f"whole = np.broadcast_shapes({', '.join(f'{x}_all.shape' for x in vectors)})"]
        start += [f"{x}_all = spread({x}_all, whole, ({columns}0,))" for x in vectors]
        result = "values.reshape(whole)"
    lengths = [f"len({x}_all)" for x in vectors]
    start += ["size_ = 0", *(f"size_ = {n} if {n} > size_ else size_" for n in lengths)]
    start += [f"size_ = size_ if {' and '.join(lengths)} else 0", "values = np.empty(size_)"]
    return {
        "start": "; ".join(start),
        "size": "size_",
        "keep": "values[i] = value",
        "result": result,
    }


@inner
def _spread(x: Array, shape: tuple[int, ...], column_lengths: tuple[int, ...]) -> Array:
    """The elements of x, broadcast to the shape. A vector beside a column as long is refused."""
    if (x.ndim == 1 and len(x) > 1 and len(x) in column_lengths) or (
        np.prod(np.array(shape)) > MOST_NUMBERS
    ):
        raise Unusual
    return np.broadcast_to(x, shape).flatten()


@inner
def _complain(number: int, arguments: tuple[float, ...]) -> None:
    """Note the first NaN that does not come from a missing value."""
    noted = notes()
    if noted[COMPLAINT] == 0:
        for i in range(len(arguments)):
            if math.isnan(arguments[i]):
                return
            noted[COMPLAINT + 1 + i] = arguments[i]
        noted[COMPLAINT] = number


_NAMES: dict[str, object] = {"snap": snap, "spread": _spread, "complain": _complain}


def repeat_complaint(noted: Array) -> None:
    """Make the noted call again in Python, for the sake of its warning."""
    public, names = _COMPLAINERS[int(noted[COMPLAINT]) - 1]
    options, values = DEFINITIONS[public].options, noted[COMPLAINT + 1 : FLAGS].tolist()
    public(**{x: bool(v) if x in options else v for x, v in zip(names, values, strict=False)})
