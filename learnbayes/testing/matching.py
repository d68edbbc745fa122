"""Set one of our values beside R's, part by part."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from learnbayes._core.types import Array
from learnbayes.testing.causes import likely_cause
from learnbayes.testing.closeness import APPROXIMATE_RTOL, Tolerance, agree, is_noise, mismatch
from learnbayes.testing.golden import Variable
from learnbayes.testing.values import Atoms, Opaque, Parts, Value, pair_names, python_name, step_to

Status = Literal["same", "differs", "only in R", "only in Python", "skipped", "ignored"]

# What R's own results say about the call and the work done, and not about the answer.
_BOOKKEEPING = {"call", "data.name", "xname", "iter", "qr", "effects", "family", "control"}
# What Python cannot have meant, where R has data.
_SLIPS = {"complex": "complex numbers", "function": "a function that was not called"}
_LAPLACE = ["mode", "var", "int", "converge"]


@dataclass(frozen=True)
class Finding:
    """The verdict on a variable, or on a part of it."""

    name: str
    status: Status
    detail: str = ""
    cause: str | None = None


@dataclass(frozen=True)
class Matcher:
    """The rules of one comparison. `known` holds R's numbers, which help to name a cause."""

    tolerance: Tolerance
    known: Mapping[str, Array] = field(default_factory=dict)
    ignore: Collection[str] = ()
    may_cancel: bool = True

    def ignores(self, name: str) -> bool:
        """Whether the user named this variable or part, in either language's spelling."""
        return _plain(name) in map(_plain, self.ignore)

    def variable(self, name: str, ours: Value, r: Variable) -> Finding:
        """One verdict for a whole variable."""
        if (r.counter or r.index) and (counted := _counted_from_zero(name, ours, r)):
            return counted
        tolerance = replace(self.tolerance, approximate=r.approximate)
        matcher = replace(self, tolerance=tolerance, may_cancel=not r.product)
        findings = list(matcher.parts(name, ours, r.value))
        if len(findings) == 1 and findings[0].name == name:
            return findings[0]

        def named(status: Status) -> list[str]:
            return [f.name.removeprefix(name) for f in findings if f.status == status]

        if wrong := [f for f in findings if f.status == "differs"]:
            first, *others = named("differs")
            also = f"; also {_listed(others)}" if others else ""
            detail = f"{first}: {wrong[0].detail}{also}".removeprefix(": ")
            return Finding(name, "differs", detail, wrong[0].cause)
        apart: tuple[Status, ...] = ("only in R", "only in Python", "ignored")
        notes = [f"{status}: {_listed(named(status))}" for status in apart if named(status)]
        return Finding(name, "same" if named("same") else "skipped", "; ".join(notes))

    def parts(self, name: str, ours: Value, r: Value) -> Iterator[Finding]:
        """A verdict for each array inside a value."""
        if self.ignores(name):
            yield Finding(name, "ignored")
        elif isinstance(r, Opaque):
            yield Finding(name, "skipped", f"not data in R: {r.kind}")
        elif isinstance(r, Atoms) and r.kind == "table" and r.values.dtype != float:
            yield Finding(name, "skipped", "not data in R: a printed summary")
        elif isinstance(ours, Opaque) and ours.kind in _SLIPS:
            yield Finding(name, "differs", f"R has {_kind(r)}, Python {_SLIPS[ours.kind]}")
        elif isinstance(ours, Opaque):
            yield Finding(name, "skipped", f"not data in Python: {ours.kind}")
        elif _is_empty(r) or _is_empty(ours):
            missing = ours is None and isinstance(r, Atoms) and r.na is not None and r.na.all()
            if missing or (_is_empty(r) and _is_empty(ours)):
                yield Finding(name, "same")
            else:
                yield Finding(name, "differs", f"R has {_kind(r)}, Python {_kind(ours)}")
        elif isinstance(r, Atoms) and (atoms := _joined(ours, r)):
            yield self._arrays(name, atoms, r)
        elif isinstance(ours, Atoms) and _is_table(r) and (atoms := _joined(r, ours)):
            yield self._arrays(name, ours, atoms)
        elif (our_parts := _split(ours)) and (r_parts := _split(r)):
            yield from self._lists(name, our_parts, r_parts)
        else:
            yield Finding(name, "differs", f"R has {_kind(r)}, Python {_kind(ours)}")

    def _lists(self, name: str, ours: Parts, r: Parts) -> Iterator[Finding]:
        pairs = pair_names(r.names, ours.names) if r.names and ours.names else {}
        if not (r.names and ours.names) or _is_table(r) or "" in r.names:
            # Parts without names go by position, as do columns whose names each language made up.
            taken = set(pairs.values())
            if len(ours.values) == len(r.values):
                pairs = {i: i for i in range(len(r.values)) if i not in taken} | pairs
        if not pairs:
            yield Finding(name, "differs", f"R has {_kind(r)}, Python {_kind(ours)}")
            return
        for i, part in enumerate(r.values):
            inner = name + step_to(r, i)
            if r.kind not in ("list", "data.frame") and r.names and r.names[i] in _BOOKKEEPING:
                continue
            if i in pairs:
                yield from self._for_part(r, i).parts(inner, ours.values[pairs[i]], part)
            elif not isinstance(part, Opaque):
                yield Finding(inner, "only in R")
        for j in sorted(set(range(len(ours.values))) - set(pairs.values())):
            yield Finding(name + step_to(ours, j), "only in Python")

    def _for_part(self, r: Parts, i: int) -> "Matcher":
        """The rules for one part of a result. Two of R's own are noisier than the rest."""
        part, tolerance = r.values[i], self.tolerance
        if tolerance.rtol is not None or tolerance.atol is not None or not r.names:
            return self
        if r.names == _LAPLACE and r.names[i] == "var" and isinstance(part, Atoms):
            # The Hessian's steps are 0.001 whatever the units, so its noise grows with a variance.
            growth = float(np.nanmax(part.values, initial=1)) if part.values.dtype == float else 1
            tolerance = replace(tolerance, rtol=APPROXIMATE_RTOL * min(growth, 200))
        elif r.kind == "glm" and r.names[i] == "deviance":  # which is 0 for a saturated model
            tolerance = replace(tolerance, atol=1e-10)
        return replace(self, tolerance=tolerance)

    def _arrays(self, name: str, ours: Atoms, r: Atoms) -> Finding:
        a, b = ours.values, r.values
        if b.dtype != float and a.dtype == float:  # a factor or names that stand for numbers
            b = b if (numbers := _as_numbers(b)) is None else numbers
        if a.dtype != b.dtype:
            return Finding(name, "differs", f"R has {_kind(r)}, Python {_kind(ours)}")
        if a.ndim == b.ndim == 2 and a.shape == b.shape[::-1] != b.shape and 1 in a.shape:
            cause = likely_cause(a, b, self.known)
            return Finding(name, "differs", "one is a row, and the other a column", cause)

        rtol, atol = self.tolerance.around(b) if b.dtype == float else (0, 0)
        if r.kind == "integer" and self.tolerance.rtol is None:
            rtol = 1e-12
        if not (detail := mismatch(a, b, rtol, atol, r.na)):
            detail = _label_mismatch(ours, r)
            return Finding(name, "differs", detail) if detail else Finding(name, "same")
        if self.may_cancel and self.tolerance.atol is None and b.dtype == float and is_noise(a, b):
            return Finding(name, "same", "0 but for rounding")
        return Finding(name, "differs", detail, likely_cause(a, b, self.known))


def _counted_from_zero(name: str, ours: Value, r: Variable) -> Finding | None:
    """Excuse a loop counter, and an index that is 1 less than R's."""
    if not (isinstance(ours, Atoms) and isinstance(r.value, Atoms)):
        return None
    a, b = np.squeeze(ours.values), np.squeeze(r.value.values)
    if not (a.dtype == b.dtype == float and a.shape == b.shape and a.size):
        return None
    if not (np.array_equal(a, np.round(a)) and np.array_equal(b, np.round(b))):
        return None
    if r.counter and b.size == 1:
        return Finding(name, "skipped", f"a loop counter: R {b:.0f}, Python {a:.0f}")
    if np.array_equal(a, b - 1) and b.min() >= 1:
        return Finding(name, "same", "an index, counted from 0")
    return None


def _label_mismatch(ours: Atoms, r: Atoms) -> str | None:
    """Labels count if they are numbers, or R's own in another order. Others are only style."""
    our_axes, r_axes = ([x for x in side.labels if x and len(x) > 1] for side in (ours, r))
    if len(ours.labels) == len(r.labels):
        both = [(a, b) for a, b in zip(ours.labels, r.labels, strict=True) if a and b]
    else:
        both = list(zip(our_axes, r_axes, strict=False))
    for mine, theirs in both:
        x, y = (_as_numbers(np.array(side, object)) for side in (mine, theirs))
        if x is not None and y is not None:
            row_numbers = r.kind != "table" and agree(x + 1, y, 0, 0).all()
            detail = None if row_numbers else mismatch(x, y, 1e-6, 1e-13)
        else:
            a, b = (np.array([*map(_plain, side)], object) for side in (mine, theirs))
            detail = mismatch(a, b, 0, 0) if sorted(a) == sorted(b) else None
        if detail:
            return f"the values agree, but not their labels: {detail}"
    return None


def _joined(value: Value, like: Atoms) -> Atoms | None:
    """One array from a table's columns, a list's rows, or a dict of single values."""
    if not isinstance(value, Parts):
        return value if isinstance(value, Atoms) else None
    by_name = value.names and like.labels[-1:] and like.labels[-1]
    order = pair_names(by_name, value.names) if by_name and value.names else {}
    if len(order) != len(value.values):
        order = {i: i for i in range(len(value.values))}
    items = [_joined(value.values[order[i]], Atoms(np.empty(0))) for i in sorted(order)]
    arrays = [np.squeeze(item.values) for item in items if item]
    if len(arrays) < len(items) or len({(array.shape, array.dtype) for array in arrays}) != 1:
        return None
    if not value.names:
        return Atoms(np.stack(arrays))
    names = [value.names[order[i]] for i in sorted(order)]
    if not _is_table(value):
        return Atoms(np.stack(arrays, axis=-1), (*[None] * arrays[0].ndim, names))
    rows = items[0].labels[0] if items[0] and items[0].labels else None
    if names == [str(i) for i in range(len(names))]:  # made up by pandas
        return Atoms(np.column_stack(arrays), (rows, None))
    return Atoms(np.column_stack(arrays), (rows, names))


def _split(value: Value) -> Parts | None:
    """An array as the list of its entries or rows."""
    if not isinstance(value, Atoms):
        return value if isinstance(value, Parts) else None
    rows = np.atleast_1d(value.values)
    names = value.labels[0] if value.labels else None
    return Parts([Atoms(rows[i, ...]) for i in range(len(rows))], names, "list")


def _as_numbers(text: Array) -> Array | None:
    try:
        return text.astype(float)
    except ValueError:
        return None


def _is_table(value: Value) -> bool:
    return isinstance(value, Parts) and value.kind == "data.frame"


def _is_empty(value: Value) -> bool:
    if isinstance(value, Atoms):
        return not value.values.size
    return value is None or (isinstance(value, Parts) and not value.values)


def _kind(value: Value) -> str:
    if _is_empty(value):
        return "nothing"
    if isinstance(value, Parts):
        names = f" ({_listed(value.names)})" if value.names else ""
        return f"{'a table' if _is_table(value) else 'a list'} of {len(value.values)}{names}"
    return "numbers" if isinstance(value, Atoms) and value.values.dtype == float else "text"


def _listed(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _plain(name: str) -> str:
    return python_name(name.replace("$", ".")).removesuffix("_")
