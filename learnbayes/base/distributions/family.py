"""What every d, p and q function does around its formula: convert, check and broadcast."""

import math
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnbayes._core.arguments import floats
from learnbayes._core.domains import EXTENDED, PROBABILITY, SMALLEST, Domain, check_size
from learnbayes._core.types import Function, Numbers
from learnbayes.base.distributions.piecewise import amend, largest, smallest

NON_NEGATIVE_OR_INFINITE = Domain("0 or more", 0.0, math.inf)
POSITIVE_PROBABILITY = Domain("above 0 and at most 1", SMALLEST, 1.0)
_LOG_PROBABILITY = Domain("0 or less when log_p is true", -math.inf, 0.0)
_PLAIN = frozenset({float, int, np.float64})


@dataclass
class Family:
    """A family of distributions, given by formulas that may assume valid parameters.

    The formulas get NumPy floats or arrays that are not yet broadcast, with NumPy's warnings off.

    Attributes
    ----------
    parameters
        R's names, in R's order, with the values that each may take.
    log_density
        Of (x, *parameters). NaN, as from the log of a negative x, is read as density zero.
    tail, quantile
        Of (x or p, *parameters, lower, log).
    density
        Only where the exponential of `log_density` will not do.
    convert
        From R's parameters to those of the formulas, if they differ.
    constraint
        A condition on the parameters together, and its wording.
    """

    parameters: dict[str, Domain]
    log_density: Function
    tail: Function
    quantile: Function
    density: Function | None = None
    convert: Function | None = None
    constraint: tuple[Function, str] | None = None

    def __post_init__(self) -> None:
        rest = tuple(self.parameters.items())
        self._of_d = (("x", EXTENDED), *rest)
        self._of_p = (("q", EXTENDED), *rest)
        self._of_q = (("p", PROBABILITY), *rest), (("p", _LOG_PROBABILITY), *rest)

    def d(self, values: tuple[Any, ...], log: bool) -> Numbers:
        """The density, for `values` (x, *parameters) as the user gave them."""
        if type(log) is not bool:
            log = _flag(log, "log")
        formula = self.log_density if log else self.density or self._exp_log_density
        return self._apply(formula, self._of_d, values, (), -math.inf if log else 0.0)

    def p(self, values: tuple[Any, ...], lower: bool, log: bool) -> Numbers:
        """The tail probability."""
        options = _flag(lower, "lower_tail"), _flag(log, "log_p")
        return self._apply(self.tail, self._of_p, values, options, None)

    def q(self, values: tuple[Any, ...], lower: bool, log: bool) -> Numbers:
        """The quantile."""
        options = _flag(lower, "lower_tail"), _flag(log, "log_p")
        return self._apply(self.quantile, self._of_q[options[1]], values, options, None)

    def _exp_log_density(self, *numbers: Numbers) -> Numbers:
        return np.exp(self.log_density(*numbers))

    def _apply(
        self,
        formula: Function,
        domains: tuple[tuple[str, Domain], ...],
        values: tuple[Any, ...],
        options: tuple[bool, ...],
        zero: float | None,
    ) -> Numbers:
        """The formula's value, which is NaN where an argument is missing or impossible."""
        numbers, arrays, valid = [], 0, True
        for value, (name, domain) in zip(values, domains):  # noqa: B905 (strict= is slow)
            if type(value) in _PLAIN:
                least = most = value
                value = np.float64(value)
            else:
                value = floats(value, name)
                if value.ndim:
                    arrays += 1
                else:
                    value = value[()]
                least = smallest(value)
                most = least if domain.high == math.inf else largest(value)
            if not (domain.low <= least and most <= domain.high) or (
                domain.whole and np.count_nonzero(value != np.rint(value))
            ):
                valid = False
            numbers.append(value)
        if arrays > 1:
            _check_shapes(domains, numbers)
        if valid and (self.constraint is None or smallest(self.constraint[0](*numbers[1:]))):
            value = self._run(formula, options, *numbers)
            least = smallest(value) if arrays else value
            if least == least:
                return value if arrays else float(value)
        value, complaint = self._sort_out(formula, domains, numbers, options, zero)
        if complaint and np.geterr()["invalid"] != "ignore":
            warnings.warn(f"{complaint}; the result is NaN there", RuntimeWarning, stacklevel=4)
        return value if arrays else float(value)

    @np.errstate(all="ignore")
    def _run(self, formula: Function, options: tuple[bool, ...], x: Any, *parameters: Any) -> Any:
        return formula(x, *(self.convert(*parameters) if self.convert else parameters), *options)

    @np.errstate(all="ignore")
    def _sort_out(
        self,
        formula: Function,
        domains: tuple[tuple[str, Domain], ...],
        numbers: list[Numbers],
        options: tuple[bool, ...],
        zero: float | None,
    ) -> tuple[Numbers, str]:
        """The value where the arguments allow one, and what is wrong with the first that do not."""
        valid, complaints = np.True_, []
        for i, (name, domain) in enumerate(domains):
            value = numbers[i] = snap(numbers[i]) if domain.whole else numbers[i]
            inside = (domain.low <= value) & (value <= domain.high)
            if domain.whole:
                inside &= value == np.rint(value)
            impossible = ~inside & (value == value)
            if largest(impossible):
                first = np.asarray(value)[impossible][0]
                complaints.append(f"{name} must be {domain.description}, but got {first:.15g}")
            valid = valid & inside
        if self.constraint:
            test, wording = self.constraint
            broken = valid & ~test(*numbers[1:])
            if largest(broken):
                complaints.append(f"{wording}, but got {_first(broken, domains, numbers)}")
            valid = valid & ~broken
        value = np.full(valid.shape, np.nan)[()]
        value = amend(value, valid, self._run, formula, options, *numbers)
        undefined = valid & (value != value)
        if zero is not None:
            value = amend(value, undefined, zero)
        elif largest(undefined):
            complaints.append(f"no value is defined for {_first(undefined, domains, numbers)}")
        return value, complaints[0] if complaints else ""


def snap(x: Numbers) -> Numbers:
    """Round what is a whole number but for rounding noise, by R's tolerance."""
    whole = np.rint(x)
    return np.where(abs(x - whole) <= 1e-9 * np.maximum(1, abs(x)), whole, x)[()]


def refuse_ncp(ncp: Any, alternative: str) -> None:
    """R's noncentrality parameter keeps its place among the arguments, but must be zero."""
    if ncp is not None and np.count_nonzero(floats(ncp, "ncp")):
        raise ValueError(
            f"ncp must be 0, but got {ncp!r}; for the noncentral distribution use {alternative}, "
            "and give log, lower_tail and log_p by name"
        )


def _flag(value: Any, name: str) -> bool:
    if type(value) is bool:
        return value
    if np.ndim(value) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, but got {value!r}")
    return bool(value)


def _check_shapes(domains: tuple[tuple[str, Domain], ...], numbers: list[Numbers]) -> None:
    try:
        size = np.broadcast(*numbers).size
    except ValueError:
        pairs = zip(domains, numbers, strict=True)
        found = " and ".join(f"{name} has shape {x.shape}" for (name, _), x in pairs if x.ndim)
        raise ValueError(
            f"{found}, which do not broadcast; give equal lengths or single numbers "
            "(np.resize recycles as R does)"
        ) from None
    check_size(size, "broadcasting the arguments")


def _first(chosen: Any, domains: tuple[tuple[str, Domain], ...], numbers: list[Numbers]) -> str:
    """The arguments at the first chosen place, as text."""
    pairs = zip(domains, np.broadcast_arrays(*numbers), strict=True)
    return ", ".join(f"{name}={x[chosen][0]:.15g}" for (name, _), x in pairs)
