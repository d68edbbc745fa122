"""Check that Python plots the numbers that R plots, in the same order."""

import bisect
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from learnbayes._core.types import Array
from learnbayes.testing.closeness import mismatch
from learnbayes.testing.findings import Finding, Status
from learnbayes.testing.golden import BAR_LABEL, Golden, Plot, Site
from learnbayes.testing.matching import Matcher
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Calls, Drawing, Run
from learnbayes.testing.tokens import is_number, number_in, tokens_in

Record = TypeVar("Record", Plot, Drawing)
_LIMITS = ("xlim", "ylim")
# The numbers that are compared only if Python's call has them too, each with its kind of plot.
_OPTIONAL = {("hist", "x"), ("image", "x"), ("image", "y"), ("image", "rows")}
# After so many places have failed, a plot is looked for only nearby, to keep the search short.
_MOST_FAILURES, _NEARBY = 20, 50


def check_plots(r: Golden, run: Run, source: Source, matcher: Matcher) -> list[Finding]:
    """A finding for each place where R plots."""
    ours = [
        part
        for drawing in run.drawings
        for part in _comparable_parts(_without_automatic_limits(drawing, source))
    ]
    plots = [part for plot in r.plots for part in _comparable_parts(plot)]
    findings = {plot.site: _finding(plot.site, "same") for plot in plots}
    for plot in plots:
        if matcher.ignored.has_site(plot.site):
            findings[plot.site] = _finding(plot.site, "ignored")
        elif not plot.numbers:
            detail = "R draws a kind of plot that cannot be recorded"
            findings[plot.site] = _finding(plot.site, "not checked", detail)
    wanted = [plot for plot in plots if findings[plot.site].status == "same"]

    def differs(site: Site, calls: Calls, detail: str, cause: str | None = None) -> None:
        line = source.place_of(calls)
        findings[site] = replace(_finding(site, "differs", detail), cause=cause, python_line=line)

    partners, missed = _align(wanted, ours, matcher)
    if not missed:
        for site, calls, detail in _extra_drawings(ours, partners, len(wanted) < len(plots)):
            differs(site, calls, detail)
    elif [plot.kind for plot in wanted] == [drawing.kind for drawing in ours]:
        # Both scripts draw the same kinds in the same order, so the plots pair off by position.
        for plot, drawing in reversed(list(zip(wanted, ours, strict=True))):
            if _difference(drawing, plot, matcher):
                differs(plot.site, drawing.calls, *_detail_and_cause(drawing, plot, matcher))
    else:
        spare = [j for j in range(len(ours)) if j not in partners]
        for plot, start in missed:
            if (j := _likeliest_partner(plot, start, ours, spare)) is not None:
                spare.remove(j)
                differs(plot.site, ours[j].calls, *_detail_and_cause(ours[j], plot, matcher))
            else:
                after = f" after its {source.place_of(ours[start - 1].calls)}" if start else ""
                detail = f"Python draws nothing for {plot.site.code[:60]}{after}"
                findings[plot.site] = _finding(plot.site, "not checked", detail)
    return list(findings.values())


def _align(
    plots: list[Plot], ours: list[Drawing], matcher: Matcher
) -> tuple[dict[int, Site], list[tuple[Plot, int]]]:
    """Find each plot among the drawings after that of the plot before.

    The results are R's site by the position of each drawing that was used, and for each site the
    first plot that was not found, with the position from which it was looked for.
    """
    partners: dict[int, Site] = {}
    missed: dict[Site, tuple[Plot, int]] = {}
    start = 0
    for plot in plots:
        if plot.site not in missed:
            stop = len(ours) if len(missed) < _MOST_FAILURES else min(len(ours), start + _NEARBY)
            same = (j for j in range(start, stop) if not _difference(ours[j], plot, matcher))
            if (j := next(same, None)) is None:
                missed[plot.site] = plot, start
            else:
                partners[j], start = plot.site, j + 1
    return partners, list(missed.values())


def _likeliest_partner(plot: Plot, start: int, ours: list[Drawing], spare: list[int]) -> int | None:
    """The nearest unused drawing of a plot's kind, or else the one that stands in its place."""
    k = bisect.bisect(spare, start)
    nearby = spare[max(k - _NEARBY, 0) : k + _NEARBY]
    alike = [j for j in nearby if ours[j].kind == plot.kind]
    return min(alike, key=lambda j: abs(j - start), default=start if start in nearby else None)


def _finding(site: Site, status: Status, detail: str = "") -> Finding:
    return Finding("plot()", status, detail, r_line=site.lines.start, origins=site.origins)


def _without_automatic_limits(drawing: Drawing, source: Source) -> Drawing:
    """A drawing without the limits that our functions chose, and the script did not."""
    code = source.code_at(*drawing.calls[-1]) if drawing.calls else ""
    numbers = {k: v for k, v in drawing.numbers.items() if k not in _LIMITS or k in code}
    return replace(drawing, numbers=numbers)


def _comparable_parts(record: Record) -> Iterator[Record]:
    """The parts that `_in_standard_form` makes of a record, each with the record's axis limits."""
    limits = {name: x for name, x in record.numbers.items() if name in _LIMITS}
    drawn = {name: x for name, x in record.numbers.items() if name not in _LIMITS}
    for part in _in_standard_form(replace(record, numbers=drawn)):
        yield replace(part, numbers=part.numbers | limits)


def _in_standard_form(record: Record) -> Iterator[Record]:
    """A record in a form that does not depend on how the call was written."""
    numbers = record.numbers
    if record.kind == "abline":  # one call may draw several lines
        if "line" in numbers:
            yield replace(record, numbers={"line": numbers["line"]})
        for name in ("h", "v"):
            for place in numbers.get(name, ()):
                yield replace(record, numbers={name: np.array([place])})
    elif record.kind in ("points", "segments", "rect"):
        if "y" in numbers and "x" in numbers and numbers["y"].size > numbers["x"].size > 1:
            for y in np.array_split(numbers["y"], numbers["y"].size // numbers["x"].size):
                yield from _in_standard_form(replace(record, numbers={**numbers, "y": y}))
            return
        size = max(map(len, numbers.values()), default=0)
        recycled = {name: np.resize(values, size) for name, values in numbers.items()}
        is_drawn = np.all([np.isfinite(values) for values in recycled.values()], axis=0)
        if size and is_drawn.any():
            yield replace(record, numbers={name: x[is_drawn] for name, x in recycled.items()})
    elif record.kind == "contour" and {"z", "levels"} <= numbers.keys():
        # A level at the very top, which R's mycontour asks for, draws no line.
        levels = numbers["levels"][numbers["levels"] < np.fmax.reduce(numbers["z"]) - 1e-12]
        yield replace(record, numbers={**numbers, "levels": levels})
    elif record.kind == "hist" and {"breaks", "heights"} <= numbers.keys():
        # matplotlib chooses other bars, but their scale must be R's: counts or a density.
        heights, widths = numbers["heights"], np.diff(numbers["breaks"])
        scale = {"total count": heights.sum(keepdims=True), "area": np.array([heights @ widths])}
        yield replace(record, numbers=numbers | scale)
    elif numbers or record.kind not in ("text", "rug"):  # these may be given nothing to draw
        yield record


def _as_spikes(ours: Drawing) -> Drawing:
    """matplotlib's bars, or its upright lines from 0, as the points of R's ``type = "h"``."""
    numbers = ours.numbers
    if ours.kind == "barplot" and {"x", "height"} <= numbers.keys():
        x, y = numbers["x"], numbers["height"]
    elif ours.kind == "segments" and {"x0", "y0", "x1", "y1"} <= numbers.keys():
        if numbers["y0"].any() or (numbers["x0"] != numbers["x1"]).any():
            return ours
        x, y = numbers["x1"], numbers["y1"]
    else:
        return ours
    return replace(ours, kind="points", numbers=numbers | {"x": x, "y": y})


def _vectors_to_compare(ours: Drawing, r: Plot) -> Iterator[tuple[str, Array, Array]]:
    """Each of R's vectors by name, beside ours. Some count only if both calls were given them."""
    numbers = dict(ours.numbers)
    if "position" in numbers and "x" in r.numbers:  # R counts positions from 1
        numbers["x"] = numbers["position"] + (r.numbers["x"][0] != numbers["position"][0])
    if ours.is_matplotlib and not re.search(r"\bbr(eaks?)? ?=", r.site.code):
        numbers.pop("breaks", None)  # R chose its own
    for name, values in r.numbers.items():
        if name.startswith(BAR_LABEL):
            continue
        is_optional = name in ("labels", *_LIMITS) or (r.kind, name) in _OPTIONAL
        is_optional |= ours.is_matplotlib and r.kind != "abline"
        if name in numbers or not is_optional:
            mine = numbers.get(name, np.empty(0))
            if name == "z" and mine.size == values.size:  # where R's arithmetic fails, ours may not
                mine = np.where(np.isfinite(values), mine, values)
            yield name, mine, values


def _difference(ours: Drawing, r: Plot, matcher: Matcher) -> tuple[str, Array, Array, str] | None:
    """The first vector that differs: its name, Python's, R's, and how they differ.

    The name is blank if the difference is not in a vector. None if the plots agree.
    """
    if ours.is_matplotlib and r.kind == "points":
        ours = _as_spikes(ours)
    pairs = list(_vectors_to_compare(ours, r)) if ours.kind == r.kind else []
    if not pairs:
        return "", np.empty(0), np.empty(0), f"R draws {r.kind}, Python {ours.kind}"
    tolerance = matcher.at(r.site).tolerance
    rtol = tolerance.relative()
    for name, mine, values in pairs:
        atol = tolerance.atol
        if atol is None:
            # A number that is far too small to see beside the rest may differ in any digit.
            largest = np.abs(values[np.isfinite(values)]).max(initial=0)
            atol = max(largest * (rtol if tolerance.approximate else 1e-12), tolerance.floor)
            atol = max(atol, r.errors.get(name, 0))
        if detail := mismatch(mine, values, rtol, atol):
            return name, mine, values, detail
    if detail := _wrong_bar_label(ours, r):
        return "", np.empty(0), np.empty(0), detail
    return None


def _wrong_bar_label(ours: Drawing, r: Plot) -> str | None:
    """The first bar whose label says that it shows something else than R's does.

    Python may rename all the bars, or leave them unlabelled. Labels that the script writes out may
    also be reworded one by one, and numbers may be rounded. But a label that both sides have must
    be on the same bar.
    """
    mine, theirs = _bar_labels(ours), _bar_labels(r)
    shared = {*map(_meaning, mine.values())} & {*map(_meaning, theirs.values())}
    may_be_reworded = "labels" in r.numbers or re.search(r"\bnames(\.arg)? ?=", r.site.code)
    for bar in sorted(mine.keys() & theirs.keys()):
        both = {_meaning(mine[bar]), _meaning(theirs[bar])}
        if len(both) == 2 and (both & shared or (shared and not may_be_reworded)):
            return f"bar {bar} has the label {theirs[bar]!r} in R, and {mine[bar]!r} in Python"
    return None


def _bar_labels(record: Plot | Drawing) -> dict[int, str]:
    """The label of each bar that has one, by the bar's number."""
    if record.kind != "barplot":
        return {}
    numbers = {bar: f"{x:.15g}" for bar, x in enumerate(record.numbers.get("labels", ()), start=1)}
    return numbers | {
        int(bar): name.removeprefix(BAR_LABEL)
        for name, bars in record.numbers.items()
        if name.startswith(BAR_LABEL)
        for bar in bars
    }


def _meaning(label: str) -> tuple[str | float, ...]:
    """A label's words, numbers and signs. So "p.hat" is "P_hat", but "A+" is not "A"."""
    words = [number_in(token) if is_number(token) else token for token in tokens_in(label)]
    return (*words, *re.findall(r"[+<>]|-$", label)) or (label,)


def _detail_and_cause(ours: Drawing, r: Plot, matcher: Matcher) -> tuple[str, str | None]:
    """How a drawing differs from R's plot, and the likely cause."""
    if not (difference := _difference(ours, r, matcher)):
        return "it is out of order", None
    name, mine, values, detail = difference
    if not name:
        return detail, None
    swapped = {"x": "y", "y": "x"}.get(name, "")
    if swapped in r.numbers and not mismatch(mine, r.numbers[swapped], 1e-6, 0):
        return f"{name}: {detail}", "x and y have changed places"
    return f"{name}: {detail}", matcher.cause(mine, values)


def _extra_drawings(
    ours: list[Drawing], partners: dict[int, Site], is_any_ignored: bool
) -> Iterator[tuple[Site, Calls, str]]:
    """Each call in Python that draws some of R's plots, but draws more than those."""
    sites: dict[Calls, Counter[Site]] = defaultdict(Counter)
    for j, site in partners.items():
        sites[ours[j].calls][site] += 1
    totals = Counter(drawing.calls for drawing in ours)
    for calls, counts in sites.items():
        # The extra drawings of a helper function may be the partners of plots that are ignored.
        serves_others = is_any_ignored and not any(site.in_loop for site in counts)
        if totals[calls] > (count := counts.total()) and not serves_others:
            yield (
                next(iter(counts)),
                calls,
                f"Python draws {totals[calls]} things there, and R {count} of them",
            )
