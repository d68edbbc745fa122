"""Check that Python plots the numbers that R plots, in the same order."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from learnbayes._core.types import Array
from learnbayes.testing.causes import likely_cause
from learnbayes.testing.closeness import mismatch
from learnbayes.testing.findings import Finding, Status
from learnbayes.testing.golden import Golden, Plot, Site
from learnbayes.testing.matching import Matcher
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Calls, Drawing, Run

Record = TypeVar("Record", Plot, Drawing)
# After so many places have failed, a plot is looked for only nearby, to keep the search short.
_MOST_FAILURES, _NEARBY = 20, 50


def check_plots(r: Golden, run: Run, source: Source, matcher: Matcher) -> list[Finding]:
    """A finding for each place where R plots."""
    ours = [part for drawing in run.drawings for part in _comparable(drawing)]
    findings: dict[Site, Finding] = {}
    partners: dict[int, Site] = {}  # by the position of our drawing
    missed: list[tuple[Plot, int]] = []  # with the position from which it was looked for
    start = 0
    for plot in (part for whole in r.plots for part in _comparable(whole)):
        site = plot.site
        if site in findings and findings[site].status != "same":
            continue
        if matcher.waivers.has_site(site):
            findings[site] = _finding(site, "ignored")
        elif not plot.numbers:
            findings[site] = _finding(
                site, "not checked", "R draws a kind of plot that cannot be recorded"
            )
        else:
            stop = len(ours) if len(missed) < _MOST_FAILURES else min(len(ours), start + _NEARBY)
            j = next(
                (j for j in range(start, stop) if not _difference(ours[j], plot, matcher)), None
            )
            findings[site] = _finding(site, "differs" if j is None else "same")
            if j is None:
                missed.append((plot, start))
            else:
                partners[j], start = site, j + 1

    def differs(site: Site, calls: Calls, detail: str, cause: str | None = None) -> None:
        line = source.place_of(calls)
        findings[site] = replace(_finding(site, "differs", detail), cause=cause, python_line=line)

    for site, calls, detail in _leftovers(ours, partners):
        if not findings[site].fails:
            differs(site, calls, detail)
    blamed: set[Calls] = set()
    for plot, start in missed:
        stop = min((j for j in partners if j >= start), default=len(ours))
        between = [drawing for drawing in ours[start:stop] if drawing.calls not in blamed] or ours[
            start:stop
        ]
        if drawing := next((d for d in between if d.kind == plot.kind), next(iter(between), None)):
            blamed.add(drawing.calls)
            differs(plot.site, drawing.calls, *_explained(drawing, plot, matcher))
        else:
            detail = f"Python draws nothing for {plot.site.code[:60]}"
            findings[plot.site] = _finding(plot.site, "not checked", detail)
    return list(findings.values())


def _finding(site: Site, status: Status, detail: str = "") -> Finding:
    return Finding("plot()", status, detail, r_line=site.lines.start, origins=site.origins)


def _comparable(record: Record) -> Iterator[Record]:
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
                yield from _comparable(replace(record, numbers={**numbers, "y": y}))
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
    elif numbers or record.kind not in ("text", "rug"):  # these may be given nothing to draw
        yield record


def _pairs(ours: Drawing, r: Plot) -> Iterator[tuple[str, Array, Array]]:
    """Each of R's vectors by name, beside ours. Some count only if both calls were given them."""
    for name, values in r.numbers.items():
        is_optional = name == "labels" or (name, r.kind) == ("x", "hist")
        is_optional |= ours.is_matplotlib and r.kind != "abline"
        if name in ours.numbers or not is_optional:
            mine = ours.numbers.get(name, np.empty(0))
            if name == "z" and mine.size == values.size:  # where R's arithmetic fails, ours may not
                mine = np.where(np.isfinite(values), mine, values)
            yield name, mine, values


def _difference(ours: Drawing, r: Plot, matcher: Matcher) -> tuple[str, Array, Array, str] | None:
    """The first vector that differs: its name, both sides, and where. None if all agree."""
    pairs = list(_pairs(ours, r)) if ours.kind == r.kind else []
    if not pairs:
        return "", np.empty(0), np.empty(0), f"R draws {r.kind}, Python {ours.kind}"
    tolerance = matcher.built_on(r.site.origins, r.site.approximate).tolerance
    rtol = tolerance.relative()
    for name, mine, values in pairs:
        atol = tolerance.atol
        if (
            atol is None
        ):  # what is far too small to see beside the rest is not held to all its digits
            largest = np.abs(values[np.isfinite(values)]).max(initial=0)
            atol = largest * (rtol if tolerance.approximate else 1e-12)
        if detail := mismatch(mine, values, rtol, atol):
            return name, mine, values, detail
    return None


def _explained(ours: Drawing, r: Plot, matcher: Matcher) -> tuple[str, str | None]:
    name, mine, values, detail = _difference(ours, r, matcher) or (
        "",
        None,
        None,
        "it is out of order",
    )
    if not name or mine is None or values is None:
        return detail, None
    swapped = {"x": "y", "y": "x"}.get(name, "")
    if swapped in r.numbers and not mismatch(mine, r.numbers[swapped], 1e-6, 0):
        return f"{name}: {detail}", "x and y have changed places"
    return f"{name}: {detail}", likely_cause(mine, values, matcher.known or {})


def _leftovers(ours: list[Drawing], partners: dict[int, Site]) -> Iterator[tuple[Site, Calls, str]]:
    """A call that stands for one of R's lines, but draws more than that line does."""
    sites: dict[Calls, Counter[Site]] = defaultdict(Counter)
    for j, site in partners.items():
        sites[ours[j].calls][site] += 1
    totals = Counter(drawing.calls for drawing in ours)
    for calls, counts in sites.items():
        (site, count), *others = counts.items()
        if not others and totals[calls] > count:
            yield site, calls, f"Python draws {totals[calls]} things there, and R {count} of them"
