"""Check that Python's random stream ends where R's does, and if not, find where they parted."""

import copy
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from learnbayes.rbase.random.continuous import runif
from learnbayes.testing.findings import Finding, Waivers
from learnbayes.testing.golden import Golden, Step
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Run, Statement

NAME = "the random stream"
# What RNGkind() gives for the generators that we follow. R 4.7 adds a fourth, for rbinom.
_FOLLOWED = [["Mersenne-Twister"], ["Inversion"], ["Rejection", "Rounding"], ["Buggy BTPE"]]
_SEARCHED = 4_000_000  # uniforms


@dataclass(frozen=True)
class Parting:
    """What went wrong with the stream, where, and R's variables that were drawn from then on."""

    text: str
    since: list[Step]
    python_line: str | None = None

    @property
    def variables(self) -> set[str]:
        """R's variables that it may have spoiled."""
        return {name for step in self.since for name in step.variables}


def check_stream(r: Golden, run: Run, parting: Parting | None, waivers: Waivers) -> list[Finding]:
    """The finding for the stream, if R drew from one."""
    if not (r.steps and r.steps[-1].position):
        return []
    if waivers.has_name(".Random.seed"):
        return [Finding(NAME, "ignored")]
    if _ends_in_step(r, run) or not parting:
        return [Finding(NAME, "same")]
    detail = parting.text.replace(NAME, "it")
    line = parting.since[0].line if parting.since else r.steps[-1].line
    return [Finding(NAME, "differs", detail, r_line=line, python_line=parting.python_line)]


def _ends_in_step(r: Golden, run: Run) -> bool:
    return r.steps[-1].position in (run.statements[-1].position, *run.own_positions)


def find_parting(
    r: Golden, run: Run, source: Source, paired: Mapping[str, str], wrong: Collection[str]
) -> Parting | None:
    """None if the streams kept in step. `paired` gives our name for each of R's variables."""

    def spoiled(step: Step) -> list[str]:
        return [name for name in step.variables if name in wrong]

    if unseeded := [step for step in r.steps if not step.position and spoiled(step)]:
        return Parting(f"R draws at line {unseeded[0].line} before any set.seed", unseeded)
    steps = [step for step in r.steps if step.position]
    if not steps or (_ends_in_step(r, run) and not any(map(spoiled, steps))):
        return None
    pairs = zip(r.generators, _FOLLOWED, strict=False)
    if others := [kind for kind, followed in pairs if kind not in followed] + r.generators[4:]:
        return Parting(
            f"R's RNGkind is {', '.join(others)}, which learnbayes does not follow", steps
        )
    if not any(statement.stream for statement in run.statements):
        return Parting(f"{NAME} is out of step from the start: Python never calls set_seed", steps)

    by_variable: dict[str, list[Statement]] = defaultdict(list)
    for statement in run.statements:
        for name in statement.variables:
            by_variable[name].append(statement)
    arrivals = {s.position: s for s in reversed(run.statements)}
    r_positions = {step.position: i for i, step in enumerate(steps)}

    def counterparts(step: Step) -> list[Statement]:
        return [s for name in step.variables for s in by_variable[paired.get(name, "")]]

    def met(i: int) -> Statement | None:
        """The statement that ends where step `i` does. It may do the work of later steps too."""
        if not (candidates := counterparts(steps[i])):
            return arrivals.get(steps[i].position)
        for statement in candidates:
            end = r_positions.get(statement.position, -1)
            does_later_step = end > i and any(s is statement for s in counterparts(steps[end]))
            if statement.position == steps[i].position or does_later_step:
                return statement
        return None

    meetings = [met(i) for i in range(len(steps))]
    apart = [i for i, meeting in enumerate(meetings) if not meeting]
    first = next((i for i in apart if spoiled(steps[i])), None)
    if first is None:
        if _ends_in_step(r, run):
            return None
        # The draws that went astray were not kept under a name that both scripts use.
        first = max((i + 1 for i, meeting in enumerate(meetings) if meeting), default=0)
    start = next(filter(None, reversed(meetings[:first])), None)
    after_start = _moves_after(start, run.statements)
    if first == len(steps):
        place = source.place(after_start[0].line) if after_start else None
        return Parting(f"{NAME} ends out of step: Python draws after R has stopped", [], place)

    step = steps[first]
    name = next(iter(spoiled(step) or step.variables), "")
    start_of_it = f"{name} on (R's line {step.line})" if name else f"R's line {step.line} on"
    text = f"{NAME} is out of step from {start_of_it}"
    later = [
        s for s in counterparts(step) if s.stream and (not start or s.position != start.position)
    ]
    ours = next(iter(later or after_start), None)
    if start and ours and (lead := _lead(start, ours, step)):
        count = f"{abs(lead)} {'more' if lead > 0 else 'fewer'}"
        text += (
            f"; by its {source.place(ours.line)} Python has drawn {count} of the stream's uniforms"
        )
    if "Rounding" in r.generators:
        text += '; R samples as before 3.6, which here is set_seed(n, sample_kind="Rounding")'
    place = source.place(ours.line) if ours else None
    return Parting(text, [steps[i] for i in apart if i >= first], place)


def _moves_after(start: Statement | None, statements: list[Statement]) -> list[Statement]:
    """The statements after `start` that leave the stream somewhere else."""
    i = next((i for i, statement in enumerate(statements) if statement is start), 0)
    return [s for s in statements[i:] if s.line and s.position != statements[i].position]


def _lead(start: Statement, ours: Statement, r: Step) -> int | None:
    """By how many uniforms we are ahead of R, if both lie soon after `start`."""
    if not (start.stream and ours.position and r.position):
        return None
    uniforms = np.asarray(runif(_SEARCHED, rng=copy.deepcopy(start.stream)))
    here, there = (
        np.flatnonzero((uniforms[:-1] == first) & (uniforms[1:] == second))
        for first, second in ((p[0], p[-1]) for p in (ours.position, r.position))
    )
    return int(here[0] - there[0]) if here.size and there.size else None
