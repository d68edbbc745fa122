"""Integrate a function of one variable."""

import itertools
import math
from collections.abc import Callable

import numpy as np
import scipy

from learnbayes._core.arguments import count, flat, number
from learnbayes._core.binding import bind, check_function
from learnbayes._core.domains import EXTENDED, NON_NEGATIVE
from learnbayes._core.printing import r_numbers
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Function

# The survey looks at these distances from zero and from each end, and evenly between the ends.
_DISTANCES = np.geomspace(1e-9, 1e9, 400)


@result
class Integral(Result):
    """The `value` of an integral, a bound `abs_error` on its error, and the `subdivisions` used."""

    value: float
    abs_error: float
    subdivisions: int
    message: str

    def __repr__(self) -> str:
        (value,), (error,) = r_numbers([self.value]), r_numbers([self.abs_error], 2)
        return f"{value} with absolute error < {error}"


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

    Those rules alone can overlook a narrow peak, and stop too soon on a function as small as a
    likelihood. So the function is also surveyed at about a thousand points. If that puts R's value
    in doubt, the integral is taken again in pieces about the peak.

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
    >>> lb.integrate(lb.dnorm, -np.inf, np.inf)
    1 with absolute error < 9.4e-05
    >>> round(lb.integrate(lb.dnorm, 0, 20_000).value, 6)
    0.5
    """
    check_function(f, "f")
    low, high = number(lower, "lower", EXTENDED), number(upper, "upper", EXTENDED)
    limit, relative = count(subdivisions, "subdivisions"), number(rel_tol, "rel_tol", NON_NEGATIVE)
    absolute = relative if abs_tol is None else number(abs_tol, "abs_tol", NON_NEGATIVE)
    given = bind(f, 1, args, kwargs)

    def integrand(x: Array) -> Array:
        values = flat(given(x.copy()), "what f returns")
        if len(values) != len(x):
            raise ValueError(
                f"f must give a value for each of the {len(x)} in x, but gave {len(values)}; "
                "if it takes one at a time, integrate lambda x: sapply(x, f)"
            )
        return values

    found = _quadpack(integrand, low, high, limit, relative, absolute)
    if low != high:
        size, estimate, breaks = _survey(integrand, min(low, high), max(low, high))
        if (
            found.message != "OK"
            or abs(abs(found.value) - abs(estimate)) > 1e-3 * size
            or found.abs_error > relative * size
        ):
            again = _in_pieces(integrand, breaks[:: 1 if low < high else -1], limit, relative, size)
            if found.message != "OK" or abs(again.value - found.value) > max(
                relative * size, again.abs_error
            ):
                found = again
    if found.message != "OK":
        raise ValueError(f"f could not be integrated from {low:g} to {high:g}: {found.message}")
    return found


def _quadpack(
    f: Callable[[Array], Array],
    low: float,
    high: float,
    limit: int,
    relative: float,
    absolute: float,
) -> Integral:
    def at(x: float) -> float:
        if not math.isfinite(value := f(np.array([x])).item()):
            raise ValueError(f"f is {value} at {x:g}; integrate only where it is finite")
        return value

    value, error, details, *trouble = scipy.integrate.quad(
        at, low, high, full_output=1, epsabs=absolute, epsrel=relative, limit=limit
    )
    message = " ".join(str(trouble[0]).split()).partition(". ")[0] if trouble else "OK"
    return Integral(value, error, details["last"], message)


def _survey(
    f: Callable[[Array], Array], low: float, high: float
) -> tuple[float, float, list[float]]:
    """Rough integrals of |f| and of f, and breaks that fence in where most of the first lies."""
    origins = [x for x in (low, 0.0, high) if math.isfinite(x)]
    even = np.linspace(low, high, 500) if math.isfinite(high - low) else np.empty(0)
    edges = np.unique([*even, *origins, *np.add.outer(origins, [-_DISTANCES, _DISTANCES]).ravel()])
    edges = edges[(low <= edges) & (edges <= high)]
    # The two-point rule of Gauss on each cell.
    middles, halves = (edges[1:] + edges[:-1]) / 2, np.diff(edges) / 2
    values = f(np.concatenate([middles - halves / math.sqrt(3), middles + halves / math.sqrt(3)]))
    areas = halves * np.nan_to_num(values, posinf=0, neginf=0).reshape(2, -1)
    masses = np.abs(areas).sum(axis=0).cumsum()
    cells = masses.searchsorted(
        masses[-1] * np.array([1e-9, 1e-3, 0.25, 0.5, 0.75, 1 - 1e-3, 1 - 1e-9])
    )
    fences = edges[np.clip(np.add.outer(cells, [-1, 0, 1, 2]), 0, len(edges) - 1)]
    return float(masses[-1]), float(areas.sum()), np.unique([low, *fences.ravel(), high]).tolist()


def _in_pieces(
    f: Callable[[Array], Array], breaks: list[float], limit: int, relative: float, size: float
) -> Integral:
    absolute = 1e-3 * relative * size
    pieces = [_quadpack(f, *ends, limit, relative, absolute) for ends in itertools.pairwise(breaks)]
    return Integral(
        math.fsum(piece.value for piece in pieces),
        sum(piece.abs_error for piece in pieces),
        sum(piece.subdivisions for piece in pieces),
        next((piece.message for piece in pieces if piece.message != "OK"), "OK"),
    )
