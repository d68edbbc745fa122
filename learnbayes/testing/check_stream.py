"""Check that Python's random stream ends where R's does, and if not, find where they diverged."""

import copy
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from learnbayes.rbase.random.univariate import runif
from learnbayes.testing.findings import Finding, Ignored
from learnbayes.testing.golden import Golden, Step
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Run, Statement

NAME = "the random stream"
# What RNGkind() gives for the generators that we follow. R 4.7 adds a fourth, for rbinom.
_SUPPORTED_KINDS = [["Mersenne-Twister"], ["Inversion"], ["Rejection", "Rounding"], ["Buggy BTPE"]]
_MOST_UNIFORMS = 4_000_000  # uniforms


@dataclass(frozen=True)
class Divergence:
    """How the two streams fell out of step, and R's statements that drew from then on."""

    text: str
    since: list[Step]
    python_line: str | None = None

    @property
    def variables(self) -> set[str]:
        """R's variables that were assigned from those draws."""
        return {name for step in self.since for name in step.variables}


def check_stream(
    r: Golden, run: Run, divergence: Divergence | None, ignored: Ignored
) -> list[Finding]:
    """The finding for the stream, if R drew from one."""
    if not (r.steps and r.steps[-1].position):
        return []
    if ignored.has_name(".Random.seed"):
        return [Finding(NAME, "ignored")]
    if _ends_in_step(r, run) or not divergence:
        return [Finding(NAME, "same")]
    detail = divergence.text.replace(NAME, "it")
    line = divergence.since[0].line if divergence.since else r.steps[-1].line
    return [Finding(NAME, "differs", detail, r_line=line, python_line=divergence.python_line)]


def _ends_in_step(r: Golden, run: Run) -> bool:
    return r.steps[-1].position in (run.statements[-1].position, *run.own_positions)


def find_divergence(
    r: Golden, run: Run, source: Source, paired: Mapping[str, str], wrong: Collection[str]
) -> Divergence | None:
    """Where the streams fell out of step, or None if they kept in step.

    `paired` gives Python's name for each of R's variables, and `wrong` has those that differ.
    """

    def wrong_in(step: Step) -> list[str]:
        return [name for name in step.variables if name in wrong]

    if unseeded := [step for step in r.steps if not step.position and wrong_in(step)]:
        return Divergence(f"R draws at line {unseeded[0].line} before any set.seed", unseeded)
    steps = [step for step in r.steps if step.position]
    if not steps or (_ends_in_step(r, run) and not any(map(wrong_in, steps))):
        return None
    if reason := _why_never_in_step(r, run):
        return Divergence(reason, steps)

    # Find the first of R's steps at whose end Python does not arrive, and whose draws are wrong.
    partners = _partners(steps, run, paired)
    meetings = _meetings(steps, partners, run)
    unmet = [i for i, meeting in enumerate(meetings) if not meeting]
    first = next((i for i in unmet if wrong_in(steps[i])), None)
    if first is None:
        if _ends_in_step(r, run):
            return None
        # The draws that went astray were not kept under a name that both scripts use.
        first = max((i + 1 for i, meeting in enumerate(meetings) if meeting), default=0)
    last_met = next(filter(None, reversed(meetings[:first])), None)
    later_moves = _moves_after(last_met, run.statements)
    if first == len(steps):
        place = source.place(later_moves[0].line) if later_moves else None
        return Divergence(f"{NAME} ends out of step: Python draws after R has stopped", [], place)

    # Name that step, and the statement of Python's that should have done the same.
    step = steps[first]
    name = next(iter(wrong_in(step) or step.variables), "")
    since = f"{name} on (R's line {step.line})" if name else f"R's line {step.line} on"
    text = f"{NAME} is out of step from {since}"
    met_at = last_met.position if last_met else None
    moved = [s for s in partners[first] if s.stream and s.position != met_at]
    ours = next(iter(moved or later_moves), None)
    place = source.place(ours.line) if ours else None
    if last_met and ours and (lead := _uniforms_ahead(last_met, ours, step)):
        count = f"{abs(lead)} {'more' if lead > 0 else 'fewer'}"
        text += f"; by its {place} Python has drawn {count} of the stream's uniforms"
    if "Rounding" in r.generators:
        text += '; R samples as before 3.6, which here is set_seed(n, sample_kind="Rounding")'
    return Divergence(text, [steps[i] for i in unmet if i >= first], place)


def _why_never_in_step(r: Golden, run: Run) -> str | None:
    """The reason, if the two scripts do not even use the same generator."""
    pairs = zip(r.generators, _SUPPORTED_KINDS, strict=False)
    if others := [kind for kind, supported in pairs if kind not in supported] + r.generators[4:]:
        return f"R's RNGkind is {', '.join(others)}, which learnbayes does not follow"
    if not any(statement.stream for statement in run.statements):
        return f"{NAME} is out of step from the start: Python never calls set_seed"
    return None


def _partners(steps: list[Step], run: Run, paired: Mapping[str, str]) -> list[list[Statement]]:
    """For each of R's steps, Python's statements that assign one of the same variables."""
    by_variable: dict[str, list[Statement]] = defaultdict(list)
    for statement in run.statements:
        for name in statement.variables:
            by_variable[name].append(statement)

    @cache  # a long script may assign the same variables in thousands of steps
    def assigning(*r_names: str) -> list[Statement]:
        return [statement for name in r_names for statement in by_variable[paired.get(name, "")]]

    return [assigning(*step.variables) for step in steps]


def _meetings(
    steps: list[Step], partners: list[list[Statement]], run: Run
) -> list[Statement | None]:
    """For each of R's steps, Python's statement that leaves the stream at the same position.

    One statement may also do the work of later steps, and so end where a later one does.
    """
    first_to_reach = {s.position: s for s in reversed(run.statements)}
    step_ending_at = {step.position: i for i, step in enumerate(steps)}

    def meeting_at(i: int) -> Statement | None:
        if not partners[i]:
            return first_to_reach.get(steps[i].position)
        for statement in partners[i]:
            end = step_ending_at.get(statement.position, -1)
            does_later_step = end > i and any(s is statement for s in partners[end])
            if statement.position == steps[i].position or does_later_step:
                return statement
        return None

    return [meeting_at(i) for i in range(len(steps))]


def _moves_after(start: Statement | None, statements: list[Statement]) -> list[Statement]:
    """The statements after `start` that leave the stream somewhere else."""
    i = next((i for i, statement in enumerate(statements) if statement is start), 0)
    return [s for s in statements[i:] if s.line and s.position != statements[i].position]


def _uniforms_ahead(start: Statement, ours: Statement, r: Step) -> int | None:
    """How many more uniforms Python has drawn than R, if both are found soon after `start`."""
    if not (start.stream and ours.position and r.position):
        return None
    uniforms = np.asarray(runif(_MOST_UNIFORMS, rng=copy.deepcopy(start.stream)))
    here, there = (
        np.flatnonzero((uniforms[:-1] == first) & (uniforms[1:] == second))
        for first, second in ((p[0], p[-1]) for p in (ours.position, r.position))
    )
    return int(here[0] - there[0]) if here.size and there.size else None
