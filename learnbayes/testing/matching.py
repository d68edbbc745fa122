"""Compare one of Python's values with R's, part by part.

The two may hold the same data in different containers: a dict for a named vector, a list of rows
for a matrix, and so on. Each pair is brought to one form, and then its arrays are compared.
"""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.types import Array
from learnbayes.testing.closeness import (
    APPROXIMATE_RTOL,
    RTOL,
    Tolerance,
    agree,
    are_counts,
    guessed_noise,
    looks_like_noise,
    mismatch,
)
from learnbayes.testing.findings import Finding, Ignored, Status, reason_to_skip
from learnbayes.testing.golden import Site, Variable
from learnbayes.testing.likely_slips import likely_cause
from learnbayes.testing.pairing import pair_names, pair_renamed
from learnbayes.testing.tokens import NUMBER, tokens_in
from learnbayes.testing.values import (
    Atoms,
    Opaque,
    Parts,
    Value,
    common_spelling,
    described,
    is_empty,
    is_table,
    short_list,
    subscript_for,
)

# The parts of R's results that are notes on how they were computed. These are not compared.
_NOTES_OF_A_FIT = {
    *("call", "terms", "formula", "model", "data", "xlevels", "contrasts", "assign", "na.action"),
    *("qr", "R", "effects", "family", "control", "method", "iter", "boundary", "deviance.resid"),
}
_NOTES_BY_CLASS = {
    **dict.fromkeys(("lm", "glm", "summary.lm", "summary.glm"), _NOTES_OF_A_FIT),
    "htest": {"data.name"},
    "density": {"call", "data.name", "has.na", "old.coords"},
    "histogram": {"xname", "equidist"},
    "integrate": {"call", "abs.error", "subdivisions"},
    "acf": {"series", "snames"},
}
# The solvers' results have no class, and are known by their parts.
_NOTES_OF_SOLVERS: dict[tuple[str, ...], set[str]] = {
    ("par", "value", "counts"): {"counts", "message"},
    ("root", "f.root", "iter"): {"f.root", "iter", "init.it", "estim.prec"},
}
# Where R has data, these values in Python are mistakes, and not merely unreadable.
_NOT_DATA = {"complex": "complex numbers", "function": "a function that was not called"}
# R's own code for these finds a tail probability as 1 - p, which is noise where it is tiny.
_SUBTRACT_FROM_ONE = {"bayesresiduals", "mnormt.onesided"}
# These label their results with the row numbers of their data.
_KEEP_ROW_NUMBERS = {"lm", "glm", "subset", "na.omit"}
_MOST_CAUSES = 50
_PARTS_OF_LAPLACE = ["mode", "var", "int", "converge"]


@dataclass(frozen=True)
class Matcher:
    """The rules of one comparison."""

    tolerance: Tolerance
    #: R's numbers, which help to name a cause. With None, no cause is looked for.
    known: Mapping[str, Array] | None = None
    ignored: Ignored = field(default_factory=Ignored)
    #: The columns of all of R's tables. A table of ours may have more columns, but none of these.
    r_columns: frozenset[str] = frozenset()
    may_be_noise: bool = False  # as in `Variable`
    #: Labels that are whole numbers are those of rows, which pandas and R count differently.
    has_row_numbers: bool = False
    causes_sought: Iterator[int] = field(default_factory=itertools.count)

    def cause(self, ours: NDArray[Any], r: NDArray[Any]) -> str | None:
        """The likely slip. The search is slow, so it is made for the first differences only."""
        if self.known is None or next(self.causes_sought) > _MOST_CAUSES:
            return None
        return likely_cause(ours, r, self.known)

    def built_on(self, origins: frozenset[str], approximate: bool) -> "Matcher":
        """The rules for a value that is built on these of R's functions."""
        floor = 1e-15 if origins & _SUBTRACT_FROM_ONE else self.tolerance.floor
        tolerance = replace(self.tolerance, approximate=approximate, floor=floor)
        return replace(self, tolerance=tolerance, has_row_numbers=bool(origins & _KEEP_ROW_NUMBERS))

    def at(self, site: Site) -> "Matcher":
        """The rules for what R prints or plots at a site."""
        return self.built_on(site.origins, site.approximate)

    def variable(self, name: str, ours: Value, r: Variable) -> Finding:
        """One verdict for a whole variable."""
        if (r.counter or r.index) and (counted := _counted_from_zero(name, ours, r)):
            return counted
        matcher = replace(self.built_on(r.origins, r.approximate), may_be_noise=r.may_be_noise)
        return matcher.value(name, ours, r.value)

    def value(self, name: str, ours: Value, r: Value) -> Finding:
        """One verdict for a value and all of its parts."""
        findings = list(self._compare_parts(name, ours, r))
        if len(findings) == 1 and findings[0].name == name:
            return findings[0]

        def named(status: Status) -> list[str]:
            return [f.name.removeprefix(name) for f in findings if f.status == status]

        if failures := [f for f in findings if f.fails]:
            first = min(failures, key=lambda finding: finding.status != "differs")
            others = [f.name.removeprefix(name) for f in failures if f is not first]
            also = f"; also {short_list(others)}" if others else ""
            detail = f"{first.name.removeprefix(name)}: {first.detail}{also}".removeprefix(": ")
            return replace(first, name=name, detail=detail)
        apart: tuple[Status, ...] = ("only in Python", "skipped", "ignored")
        notes = [f"{status}: {short_list(named(status))}" for status in apart if named(status)]
        return Finding(name, "same" if named("same") else "skipped", "; ".join(notes))

    def agrees(self, ours: Value, r: Value) -> bool:
        """Whether two values are the same."""
        return replace(self, known=None).value("", ours, r).status == "same"

    def _compare_parts(self, name: str, ours: Value, r: Value) -> Iterator[Finding]:
        """A verdict for each array inside a value."""
        if self.ignored.has_name(name):
            yield Finding(name, "ignored")
        elif reason := reason_to_skip(r):
            yield Finding(name, "skipped", reason)
        elif isinstance(r, Opaque):
            yield Finding(name, "not checked", f"R has {described(r)}, which cannot be recorded")
        elif isinstance(ours, Opaque) and ours.kind in _NOT_DATA:
            yield Finding(name, "differs", f"R has {described(r)}, Python {_NOT_DATA[ours.kind]}")
        elif isinstance(ours, Opaque):
            detail = f"Python has {described(ours)}, which cannot be read as data"
            yield Finding(name, "not checked", detail)
        elif is_empty(r) or is_empty(ours):
            missing = ours is None and isinstance(r, Atoms) and _is_one_na(r)
            is_same = missing or (is_empty(r) and is_empty(ours))
            yield Finding(name, "same") if is_same else _different_kinds(name, ours, r)
        elif isinstance(r, Atoms) and (atoms := _as_one_array(ours, r)):
            yield self._compare_arrays(name, atoms, r)
        elif isinstance(ours, Atoms) and is_table(r) and (atoms := _as_one_array(r, ours)):
            yield self._compare_arrays(name, ours, atoms)
        elif (our_parts := _as_parts(ours)) and (r_parts := _as_parts(r)):
            yield from self._compare_lists(name, our_parts, r_parts)
        else:
            yield _different_kinds(name, ours, r)

    def _compare_lists(self, name: str, ours: Parts, r: Parts) -> Iterator[Finding]:
        """Pair the parts of two lists or tables, and compare each pair."""
        pairs = pair_names(r.names, ours.names) if r.names and ours.names else {}
        if not (r.names and ours.names) or is_table(r) or "" in r.names:
            # Parts without names go by position, as do columns whose names each language made up.
            taken = set(pairs.values())
            if len(ours.values) == len(r.values):
                pairs = {i: i for i in range(len(r.values)) if i not in taken} | pairs
        wanted = result_parts(r)
        if r.names and ours.names:
            pairs |= pair_renamed(
                {i: (r.names[i], r.values[i]) for i in wanted if i not in pairs},
                {j: label for j, label in enumerate(ours.names) if j not in pairs.values()},
                lambda i, j: self._for_part(r, i).agrees(ours.values[j], r.values[i]),
            )
        if not pairs:
            yield _different_kinds(name, ours, r)
            return

        for i in wanted:
            inner, part = name + subscript_for(r, i), r.values[i]
            if i in pairs:
                yield from self._for_part(r, i)._compare_parts(inner, ours.values[pairs[i]], part)
            elif self.ignored.has_name(inner) or reason_to_skip(part):
                yield from self._compare_parts(inner, None, part)
            elif not is_empty(part):
                yield Finding(inner, "not checked", "Python has no part of that name or value")
        for j in sorted(set(range(len(ours.values))) - set(pairs.values())):
            inner = name + subscript_for(ours, j)
            is_left_out = (
                is_table(r) and ours.names and common_spelling(ours.names[j]) in self.r_columns
            )
            if is_left_out and not self.ignored.has_name(inner):
                yield Finding(inner, "differs", "R leaves this column out")
            else:
                yield Finding(inner, "only in Python")

    def _for_part(self, r: Parts, i: int) -> "Matcher":
        """The rules for one part of a result. Some of R's own are noisier than the rest."""
        part, tolerance = r.values[i], self.tolerance
        if tolerance.rtol is not None or tolerance.atol is not None or not r.names:
            return self
        if r.names == _PARTS_OF_LAPLACE and r.names[i] == "var" and isinstance(part, Atoms):
            # The Hessian's steps are 0.001 whatever the units, so its noise grows with a variance.
            growth = float(np.nanmax(part.values, initial=1)) if part.values.dtype == float else 1
            return replace(
                self, tolerance=Tolerance(APPROXIMATE_RTOL * min(growth, 200), None, True)
            )
        is_misfit = r.names[i] in ("deviance", "residuals") and r.kind in ("lm", "glm")
        is_minimum = r.names[i] in ("value", "objective") and r.names[0] in ("par", "minimum")
        # These are 0 but for rounding if the fit is perfect. A minimum may also be a tiny
        # likelihood, and only format 1 does not say which it is.
        if is_misfit or (is_minimum and self.may_be_noise):
            return replace(self, tolerance=replace(tolerance, floor=1e-10))
        return self

    def _compare_arrays(self, name: str, ours: Atoms, r: Atoms) -> Finding:
        a, b = ours.values, r.values
        if b.dtype != float and a.dtype == float:  # a factor or names that stand for numbers
            b = b if (numbers := _as_numbers(b)) is None else numbers
        if a.dtype != b.dtype:
            return _different_kinds(name, ours, r)
        if a.ndim == b.ndim == 2 and a.shape == b.shape[::-1] != b.shape and 1 in a.shape:
            return Finding(name, "differs", "one is a row, and the other a column", "transposed")

        detail = mismatch(a, b, *self._allowed(a, b, r), r.na)
        if not detail or (b.dtype != float and _is_same_text(a, b, _error_of(r))):
            detail = _label_mismatch(ours, r, self.has_row_numbers)
            return Finding(name, "differs", detail) if detail else Finding(name, "same")
        guesses_noise = self.may_be_noise and self.tolerance.atol is None and b.dtype == float
        if guesses_noise and looks_like_noise(a, b):
            return Finding(name, "same", "0 but for rounding")
        return Finding(name, "differs", detail, _unconfirmed_noise(a, b) or self.cause(a, b))

    def _allowed(self, a: Array, b: Array, r: Atoms) -> tuple[float, float | Array]:
        """The relative and the absolute error allowed between our numbers and R's."""
        tolerance = self.tolerance
        if b.dtype != float or a.size != b.size:
            return 0, 0
        rtol, atol = tolerance.relative(), tolerance.absolute(b)
        if tolerance.rtol is None and (r.kind == "integer" or (are_counts(a) and are_counts(b))):
            rtol = 1e-13
        if tolerance.atol is None and self.may_be_noise:
            atol = np.maximum(atol, guessed_noise(a.reshape(b.shape), b))
        return rtol, atol if r.error is None else np.maximum(atol, r.error)


def result_parts(r: Parts) -> list[int]:
    """The positions of a list's parts, without R's notes on how it was computed."""
    notes = _NOTES_BY_CLASS.get(r.kind) or _NOTES_OF_SOLVERS.get(tuple(r.names or ())[:3], set())
    return [i for i in range(len(r.values)) if not (r.names and r.names[i] in notes)]


def _unconfirmed_noise(ours: NDArray[Any], r: NDArray[Any]) -> str | None:
    """The cause to give if two arrays differ only in what looks like rounding error."""
    if r.dtype != float or np.squeeze(ours).shape != np.squeeze(r).shape:
        return None
    ours = ours.reshape(r.shape)
    noise = guessed_noise(ours, r)
    if agree(ours, r, RTOL, 0).all() or not agree(ours, r, RTOL, noise).all():
        return None
    return (
        "a slip in a tiny value, or else rounding error that the capture could not trace, "
        "which --atol would allow"
    )


def _different_kinds(name: str, ours: Value, r: Value) -> Finding:
    return Finding(name, "differs", f"R has {described(r)}, Python {described(ours)}")


def _is_one_na(r: Atoms) -> bool:
    return r.values.size == 1 and (r.na is not None or r.values.item() is None)


def _counted_from_zero(name: str, ours: Value, r: Variable) -> Finding | None:
    """Excuse a loop counter, and an index that is 1 less than R's."""
    if not (isinstance(ours, Atoms) and isinstance(r.value, Atoms)):
        return None
    a, b = np.squeeze(ours.values), np.squeeze(r.value.values)
    if not (a.dtype == b.dtype == float and a.shape == b.shape and a.size):
        return None
    if not (are_counts(a) and are_counts(b)) or r.value.kind == "logical":
        return None
    if r.counter and b.size == 1:
        return Finding(name, "skipped", "a loop counter")
    if np.array_equal(a, b - 1) and b.min() >= 1:
        return Finding(name, "same", "an index, counted from 0")
    return None


def _is_same_text(ours: NDArray[Any], r: NDArray[Any], errors: Array) -> bool:
    """Whether texts differ only in spelling: 2.0 for 2, more digits, or log_sd for log.sd."""

    def is_same(a: str | None, b: str | None, error: float) -> bool:
        if a is None or b is None or a == b:
            return a == b
        if NUMBER.sub("0", a).replace("_", ".") != NUMBER.sub("0", b).replace("_", "."):
            return False
        x, y = ([float(number) for number in NUMBER.findall(text)] for text in (a, b))
        return bool(np.allclose(x, y, rtol=1e-13, atol=error)) and not re.search(
            r"(?<![\d.])0\d", f"{a} {b}"
        )

    same_shape = np.squeeze(ours).shape == np.squeeze(r).shape
    return same_shape and all(map(is_same, ours.flat, r.flat, errors.flat))


def _label_mismatch(ours: Atoms, r: Atoms, has_row_numbers: bool) -> str | None:
    """How the labels of two arrays differ, or None if they do not differ in a way that counts.

    Labels count in three cases: they are numbers other than row numbers; Python has R's labels in
    another order; or they are the categories of a table, and Python has kept some of R's.
    """
    our_axes, r_axes = ([x for x in side.labels if x and len(x) > 1] for side in (ours, r))
    if len(ours.labels) == len(r.labels):
        both = [(a, b) for a, b in zip(ours.labels, r.labels, strict=True) if a and b]
    else:
        both = list(zip(our_axes, r_axes, strict=False))
    for mine, theirs in both:
        if mine == theirs:
            continue
        x, y = (_as_numbers(np.array(side, object)) for side in (mine, theirs))
        if x is not None and y is not None:
            are_rows = x.shape == y.shape and (has_row_numbers or agree(x + 1, y, 0, 0).all())
            are_rows = are_rows and r.kind != "table" and are_counts(x) and are_counts(y)
            detail = None if are_rows else mismatch(x, y, 1e-6, 1e-13)
        else:
            a, b = (np.array([*map(common_spelling, side)], object) for side in (mine, theirs))
            detail = mismatch(a, b, 0, 0) if sorted(a) == sorted(b) else None
            if r.kind == "table" and set(a) & set(b):
                a, b = (
                    np.array([" ".join(tokens_in(x or "NA")) for x in s], object)
                    for s in (mine, theirs)
                )
                detail = detail or mismatch(a, b, 0, 0)
        if detail:
            return f"the values agree, but not their labels: {detail}"
    return None


def _as_one_array(value: Value, like: Atoms) -> Atoms | None:
    """One array from a table's columns, a list's rows, or a dict of single values.

    Named parts are put in the order of the labels of `like`. None if the parts do not fit together.
    """
    if not isinstance(value, Parts):
        return value if isinstance(value, Atoms) else None
    by_name = value.names and like.labels[-1:] and like.labels[-1]
    order = pair_names(by_name, value.names) if by_name and value.names else {}
    if len(order) != len(value.values):
        order = {i: i for i in range(len(value.values))}
    items = [_as_one_array(value.values[order[i]], Atoms(np.empty(0))) for i in sorted(order)]
    arrays = [np.squeeze(item.values) for item in items if item]
    if len(arrays) < len(items) or len({(array.shape, array.dtype) for array in arrays}) != 1:
        return None
    if not value.names:
        return Atoms(np.stack(arrays))
    names = [value.names[order[i]] for i in sorted(order)]
    if not is_table(value):
        return Atoms(np.stack(arrays, axis=-1), (*[None] * arrays[0].ndim, names))
    rows = items[0].labels[0] if items[0] and items[0].labels else None
    are_made_up = names == [str(i) for i in range(len(names))]  # by pandas
    error = np.column_stack([np.squeeze(_error_of(item)) for item in items if item])
    return Atoms(np.column_stack(arrays), (rows, None if are_made_up else names), error=error)


def _as_parts(value: Value) -> Parts | None:
    """An array as the list of its entries or rows."""
    if not isinstance(value, Atoms):
        return value if isinstance(value, Parts) else None
    rows = np.atleast_1d(value.values)
    names = value.labels[0] if value.labels else None
    errors = np.atleast_1d(_error_of(value))
    parts: list[Value] = [Atoms(rows[i, ...], error=errors[i, ...]) for i in range(len(rows))]
    return Parts(parts, names, "list")


def _error_of(atoms: Atoms) -> Array:
    return np.zeros(atoms.values.shape) if atoms.error is None else atoms.error


def _as_numbers(text: Array) -> Array | None:
    try:
        return text.astype(float)
    except ValueError:
        return None
