"""Integrate a function of one variable.

QUADPACK's adaptive rules give R's value. They can step over a narrow peak, so a rough survey of the
whole integrand checks that value.
"""

from __future__ import annotations

import contextlib
import math
import sys
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import scipy

from learnbayes._core.arguments import count, flat, number
from learnbayes._core.binding import bind, check_function
from learnbayes._core.domains import EXTENDED, NON_NEGATIVE
from learnbayes._core.printing import r_number
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Booleans, Function

Integrand = Callable[[Array], Array]

_SMALLEST_REL_TOL = 1.2e-14  # QUADPACK refuses a smaller one
_SURVEY_ERROR = 2e-4  # the survey's own error for a smooth f, as a share of ∫|f|
_ONE_AT_A_TIME = "if it takes one number at a time, integrate lambda x: sapply(x, f)"

# The survey's first cell edges lie at these distances from 0 and from each limit. They are
# densest from 0.01 to a million, where most problems have their scale.
_DISTANCES = 10 ** np.r_[-9:-2, -2:6:97j, 6.5:12:12j]
_GAUSS_NODES = np.array([-1, 1]) / math.sqrt(3)
# The most halvings of a cell in all, the most while f has only been 0, and the most peaks followed.
_HALVINGS, _BLIND_HALVINGS, _PEAKS = 30, 7, 10


@result
class Integral(Result):
    """The `value` of an integral, a bound `abs_error` on its error, and the `subdivisions` used."""

    value: float
    abs_error: float
    subdivisions: int
    message: str

    def __repr__(self) -> str:
        return f"{r_number(self.value)} with absolute error < {r_number(self.abs_error, 2)}"


@np.errstate(all="ignore")
def integrate(
    f: Function,
    lower: float,
    upper: float,
    *args: object,
    subdivisions: int = 100,
    rel_tol: float = 2.0**-13,
    abs_tol: float | None = None,
    **kwargs: object,
) -> Integral:
    """Integrate a function over an interval, by QUADPACK's adaptive rules (Piessens et al. 1983).

    R: ``integrate``.

    Those rules alone can overlook a narrow peak, or stop too soon on a function as small as a
    likelihood. So `f` is also sampled at several hundred points, and if they contradict R's value,
    the integral is taken again in pieces.

    A peak can still be missed, with no warning, as in R. One that stands alone is found if its sd
    is at least 1/30,000 of its distance from 0. One that sits on a broad density needs an sd of at
    least 1/30 of that distance. For a narrower peak, integrate a short range around it separately.

    Parameters
    ----------
    f : callable
        ``f(x, ...)``, which gives a value for each element of the 1-D array ``x``.
    lower, upper : float
        The limits, which may be infinite.
    *args, **kwargs
        More arguments for `f`.
    subdivisions : int
        The most pieces to cut the interval into.
    rel_tol, abs_tol : float
        The error that is small enough, relative to the value or absolute.

    Returns
    -------
    Integral
        The ``value``, and a bound ``abs_error`` on its error.

    Examples
    --------
    >>> import numpy as np
    >>> integrate(dnorm, -np.inf, np.inf)
    1 with absolute error < 9.4e-05
    >>> round(integrate(dnorm, 0, 20_000).value, 6)
    0.5
    """
    check_function(f, "f")
    low, high = number(lower, "lower", EXTENDED), number(upper, "upper", EXTENDED)
    limit, relative = count(subdivisions, "subdivisions"), number(rel_tol, "rel_tol", NON_NEGATIVE)
    absolute = relative if abs_tol is None else number(abs_tol, "abs_tol", NON_NEGATIVE)
    if absolute == 0 and relative < _SMALLEST_REL_TOL:
        raise ValueError(f"rel_tol must be {_SMALLEST_REL_TOL:g} or more, but got {relative:g}")
    if low == high:
        return Integral(0.0, 0.0, 1, "OK")
    integrand = _of_vector(bind(f, 1, args, kwargs))
    left, right = sorted([low, high])

    found = _quadpack(integrand, left, right, limit, relative, absolute)
    if not _depends_on_the_batch(integrand, left, right):
        found = _checked(found, integrand, left, right, limit, relative)
    if found.message != "OK":
        raise ValueError(f"f could not be integrated from {low:g} to {high:g}: {found.message}")
    return found if low < high else replace(found, value=-found.value)


def _of_vector(f: Function) -> Integrand:
    """Wrap a user's function, to check that it gives a value for each x."""

    def integrand(x: Array) -> Array:
        try:
            values = flat(f(x.copy()), "what f returns")
        except (TypeError, ValueError) as error:
            error.add_note(f"f is given an array; {_ONE_AT_A_TIME}")
            raise
        if len(values) != len(x):
            raise ValueError(
                f"f must give a value for each of the {len(x)} in x, but gave {len(values)}; "
                + _ONE_AT_A_TIME
            )
        return values

    return integrand


def _depends_on_the_batch(f: Integrand, low: float, high: float) -> bool:
    """Whether f's value at a point depends on the other points given, as in exp(v - max(v)).

    The book has such an integrand. To get R's result, f must be given just the points that R gives.
    """
    start = low if low > -math.inf else min(high, 1) - 1
    x = start + (high - low if high - low < math.inf else 1) * np.array([0.3, 0.6])
    alone = np.concatenate([f(x[:1]), f(x[1:])])
    return not np.allclose(f(x), alone, 1e-6, 0, equal_nan=True)


def _quadpack(
    f: Integrand, low: float, high: float, limit: int, relative: float, absolute: float
) -> Integral:
    """R's result. The message says what went wrong, if anything did.

    R hands f all the points of a rule at once, while SciPy asks for one at a time. So we note the
    points of the next rule, evaluate them together, and replay the search with what is known.
    """
    # A rule has 21 points on a finite range, 15 on a half-line, and 15 on each half of the line.
    batch = 21 if math.isfinite(high - low) else 30 if low == -high else 15
    known: dict[float, float] = {}
    wanted: list[float] = []

    def at(x: float) -> float:
        if x not in known:
            wanted.append(x)
            if len(wanted) == batch:
                raise StopIteration
        return known.get(x, 0.0)

    while True:
        with contextlib.suppress(StopIteration):
            value, error, details, *trouble = scipy.integrate.quad(
                at, low, high, full_output=1, epsabs=absolute, epsrel=relative, limit=limit
            )
        if not wanted:
            break
        for x, y in zip(wanted, f(np.array(wanted)).tolist(), strict=True):
            if not math.isfinite(y):
                message = f"f is {y} at {x:g}; integrate where it is finite"
                return Integral(math.nan, math.nan, 0, message)
            known[x] = y
        wanted.clear()
    message = " ".join(str(trouble[0]).split()).partition(". ")[0] if trouble else "OK"
    return Integral(value, error, details["last"], message)


def _checked(
    found: Integral, f: Integrand, low: float, high: float, limit: int, relative: float
) -> Integral:
    """Check R's result against a survey of f. If they disagree, integrate again in pieces."""
    try:
        edges, areas = _survey(f, low, high)
    except (ArithmeticError, TypeError, ValueError):
        return found  # f fails only far out, where R does not look
    size = float(np.abs(areas).sum())  # roughly ∫|f|
    small = max(relative, _SMALLEST_REL_TOL) * size

    def agrees(piece: Integral, first: int, last: int) -> bool:
        """Whether an integral from one edge to another is precise, and close to the survey's."""
        gap = abs(piece.value - areas[first:last].sum())
        return piece.message == "OK" and piece.abs_error <= small and gap <= _SURVEY_ERROR * size

    def in_pieces(first: int, last: int) -> Integral:
        """The integral from one edge to another, cut in two until the survey agrees."""
        # On an infinite range the rule expects a scale near 1, so rescale a distant tail.
        a, b = edges[first], edges[last]
        unit = 1 if b - a < math.inf or a == -b else max(1, min(abs(a), abs(b)))
        tolerances = relative, max(small / 100, sys.float_info.min)
        piece = _quadpack(lambda u: unit * f(unit * u), a / unit, b / unit, limit, *tolerances)
        if agrees(piece, first, last) or last - first < 4:
            return piece
        middle = (first + last) // 2
        left = in_pieces(first, middle)
        if left.message != "OK":
            return left
        right = in_pieces(middle, last)
        value, error = left.value + right.value, left.abs_error + right.abs_error
        return Integral(value, error, left.subdivisions + right.subdivisions, right.message)

    if agrees(found, 0, len(areas)):
        return found
    again = in_pieces(0, len(areas))
    if found.message != "OK":
        return again
    if again.message == "OK":
        return found if abs(again.value - found.value) <= max(small, again.abs_error) else again
    # The pieces can fail beside a pole. Trust R then, unless the survey found more area than R did.
    return found if abs(found.value) >= abs(areas.sum()) - 10 * _SURVEY_ERROR * size else again


def _survey(f: Integrand, low: float, high: float) -> tuple[Array, Array]:
    """The edges of some hundred cells from low to high, and roughly the integral over each.

    The cells around each sharp peak are halved again and again. As long as f has been 0 at every
    point, all cells are halved. A cell that reaches to infinity is given the area 0.
    """
    edges = _first_edges(low, high)
    values = _at_nodes(f, edges[:-1], edges[1:])
    for halving in range(_HALVINGS):
        if values.any() or halving >= _BLIND_HALVINGS:
            split = _about_sharp_peaks(np.abs(values).max(axis=1))
        else:
            split = np.full(len(values), True)
        if not split.any():
            break
        cells = np.flatnonzero(split)
        edges = np.insert(edges, cells + 1, edges[cells] / 2 + edges[cells + 1] / 2)
        values, new = values.repeat(1 + split, axis=0), split.repeat(1 + split)
        values[new] = _at_nodes(f, edges[:-1][new], edges[1:][new])
    areas = np.diff(edges) * values.mean(axis=1)
    if low == -math.inf:
        edges, areas = np.append(low, edges), np.append(0, areas)
    if high == math.inf:
        edges, areas = np.append(edges, high), np.append(areas, 0)
    return edges, areas


def _first_edges(low: float, high: float) -> Array:
    """Edges that are evenly spaced if the range is finite, and more at the `_DISTANCES`."""
    origins = [x for x in (low, 0.0, high) if math.isfinite(x)]
    even = np.linspace(low, high, 51) if math.isfinite(high - low) else np.empty(0)
    edges = np.unique([*even, *origins, *np.add.outer(origins, [-_DISTANCES, _DISTANCES]).flat])
    return edges[(low <= edges) & (edges <= high)]


def _at_nodes(f: Integrand, left: Array, right: Array) -> Array:
    """A row for each cell: f at the points of Gauss's two-point rule, or 0 if it is not finite."""
    half = (right - left)[:, np.newaxis] / 2
    values = f((left[:, np.newaxis] + half * (1 + _GAUSS_NODES)).ravel())
    return np.where(np.isfinite(values), values, 0).reshape(-1, 2)


def _about_sharp_peaks(sizes: Array) -> Booleans:
    """Mark the highest sharp peaks and their neighbours. Sharp is 20% above a neighbouring cell."""
    left, middle, right = sizes[:-2], sizes[1:-1], sizes[2:]
    sharp = (middle >= np.maximum(left, right)) & (middle > 1.2 * np.minimum(left, right))
    peaks = 1 + np.flatnonzero(sharp)
    highest = peaks[np.argsort(sizes[peaks], kind="stable")[-_PEAKS:]]
    marked = np.full(len(sizes), False)
    marked[highest - 1] = marked[highest] = marked[highest + 1] = True
    return marked
