"""What every d, p and q function does around its formula: convert, check and broadcast."""

import contextvars
import math
import warnings
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from learnbayes._core.arguments import floats
from learnbayes._core.branching import where
from learnbayes._core.domains import EXTENDED, PROBABILITY, SMALLEST, Domain, check_size
from learnbayes._core.piecewise import BLOCK, amend, in_blocks, largest, smallest
from learnbayes._core.types import Function, Numbers

NON_NEGATIVE_OR_INFINITE = Domain("0 or more", 0.0, math.inf)
POSITIVE_PROBABILITY = Domain("above 0 and at most 1", SMALLEST, 1.0)
_LOG_PROBABILITY = Domain("0 or less when log_p is true", -math.inf, 0.0)

_PLAIN = frozenset({float, int, np.float64})
_ONE = np.float64(1)

# A context with NumPy's warnings off. Running in a copy costs a tenth of entering `np.errstate`.
_QUIET = contextvars.Context()
_QUIET.run(np.seterr, all="ignore")

_Domains: TypeAlias = tuple[tuple[str, Domain], ...]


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
    closed_form
        Whether the formulas gain nothing from seeing a long vector whole.
    """

    parameters: dict[str, Domain]
    log_density: Function
    tail: Function
    quantile: Function
    density: Function | None = None
    convert: Function | None = None
    constraint: tuple[Function, str] | None = None
    closed_form: bool = False

    def __post_init__(self) -> None:
        rest = tuple(self.parameters.items())
        self._of_d = (("x", EXTENDED), *rest)
        self._of_p = (("q", EXTENDED), *rest)
        self._of_q = (("p", PROBABILITY), *rest), (("p", _LOG_PROBABILITY), *rest)

    def d(self, values: tuple[Any, ...], log: bool) -> Numbers:
        """The density, for `values` (x, *parameters) as the user gave them."""
        if log is True or _flag(log, "log"):
            return self._apply(self.log_density, self._of_d, values, (), -math.inf)
        return self._apply(self.density or self._exp_log_density, self._of_d, values, (), 0.0)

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
        domains: _Domains,
        values: tuple[Any, ...],
        options: tuple[bool, ...],
        zero: float | None,
    ) -> Numbers:
        """The formula's value, which is NaN where an argument is missing or impossible.

        Log posteriors come through here millions of times, so valid input takes the shortest way.
        """
        numbers: list[Numbers] = []
        arrays, valid = 0, True
        for name, domain in domains:
            value = values[len(numbers)]
            if type(value) not in _PLAIN:
                value = floats(value, name)
                if value.ndim:
                    arrays += 1
                    valid = valid and _all_in(value, domain)
                    numbers.append(value)
                    continue
            if not domain.low <= value <= domain.high or (domain.whole and value % 1):
                valid = False
            numbers.append(_ONE * value)  # the quickest way to a NumPy float, for which 1/0 is ∞
        if arrays > 1:
            _check_shapes(domains, numbers)
        quietly = _QUIET.copy().run
        if valid and (not self.constraint or smallest(quietly(self.constraint[0], *numbers[1:]))):
            if arrays == 1 and self.closed_form and numbers[0].size > BLOCK:
                value = quietly(in_blocks, lambda *x: self._run(formula, options, *x), *numbers)
            elif self.convert:
                value = quietly(self._run, formula, options, *numbers)
            else:
                value = quietly(formula, *numbers, *options)
            least = smallest(value) if arrays else value
            if least == least:
                return value if arrays else float(value)
        value, complaints = quietly(self._sort_out, formula, domains, numbers, options, zero)
        if complaints and np.geterr()["invalid"] != "ignore":
            warnings.warn(f"{complaints[0]}; the result is NaN", RuntimeWarning, stacklevel=4)
        return value if arrays else float(value)

    def _run(self, formula: Function, options: tuple[bool, ...], x: Any, *parameters: Any) -> Any:
        return formula(x, *(self.convert(*parameters) if self.convert else parameters), *options)

    def _sort_out(
        self,
        formula: Function,
        domains: _Domains,
        numbers: list[Numbers],
        options: tuple[bool, ...],
        zero: float | None,
    ) -> tuple[Numbers, list[str]]:
        """The value where the arguments allow one, and what is wrong with them elsewhere."""
        valid: Numbers = np.True_
        complaints = []
        for i, (name, domain) in enumerate(domains):
            value = numbers[i] = snap(numbers[i]) if domain.whole else numbers[i]
            inside = (domain.low <= value) & (value <= domain.high)
            if domain.whole:
                inside &= value == np.rint(value)
            if largest(impossible := ~inside & (value == value)) > 0:
                first = value[impossible][0]
                complaints.append(f"{name} must be {domain.description}, but got {first:.15g}")
            valid = valid & inside
        if self.constraint:
            test, wording = self.constraint
            if largest(broken := valid & ~test(*numbers[1:])) > 0:
                complaints.append(f"{wording}, but got {_first(broken, domains, numbers)}")
            valid = valid & ~broken
        value = amend(valid * np.nan, valid, self._run, formula, options, *numbers)
        undefined = valid & (value != value)
        if zero is not None:
            return amend(value, undefined, zero), complaints
        if largest(undefined) > 0:
            complaints.append(f"no value is defined for {_first(undefined, domains, numbers)}")
        return value, complaints


def snap(x: Numbers) -> Numbers:
    """Round what is a whole number but for rounding noise, by R's tolerance."""
    whole = np.rint(x)
    return where(abs(x - whole) <= 1e-9 * np.maximum(1, abs(x)), whole, x)


def refuse_ncp(ncp: Any, alternative: str) -> None:
    """R's noncentrality parameter keeps its place among the arguments, but must be zero."""
    default = ncp is None or (type(ncp) is int and ncp == 0)
    if not default and floats(ncp, "ncp").any():
        raise ValueError(
            f"ncp must be 0, but got {ncp!r}; for the noncentral distribution use {alternative}, "
            "and give the options by name"
        )


def _flag(value: Any, name: str) -> bool:
    if type(value) is bool:
        return value
    if np.ndim(value) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, but got {value!r}")
    return bool(value)


def _all_in(x: Numbers, domain: Domain) -> Any:
    return (
        domain.low <= smallest(x)
        and (domain.high == math.inf or largest(x) <= domain.high)
        and (not domain.whole or smallest(x == np.rint(x)))
    )


def _check_shapes(domains: _Domains, numbers: list[Numbers]) -> None:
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


def _first(chosen: Any, domains: _Domains, numbers: list[Numbers]) -> str:
    """The arguments at the first chosen place, as text."""
    pairs = zip(domains, np.broadcast_arrays(*numbers), strict=True)
    return ", ".join(f"{name}={x[chosen][0]:.15g}" for (name, _), x in pairs)
