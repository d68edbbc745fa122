"""Find where the Python script's random stream parted from R's."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from learnbayes.testing.golden import Golden, Step
from learnbayes.testing.python_script import Statement, uniforms_after

_R_GENERATORS = ["Mersenne-Twister", "Inversion"]
_SEARCHED = 4_000_000  # uniforms


@dataclass(frozen=True)
class Parting:
    """What went wrong with the stream, and R's variables that were drawn from then on."""

    text: str
    variables: list[str]


def find_parting(
    golden: Golden, statements: list[Statement], paired: Mapping[str, str], wrong: Collection[str]
) -> Parting | None:
    """None if the streams kept in step. `paired` gives our name for each of R's variables."""
    steps = golden.steps

    def parting(text: str, since: list[Step]) -> Parting:
        return Parting(text, [name for step in since for name in step.variables])

    def spoiled(step: Step) -> list[str]:
        return [name for name in step.variables if name in wrong]

    if unseeded := [step for step in steps if not step.position and spoiled(step)]:
        return parting(f"R draws at line {unseeded[0].line} before any set.seed", unseeded)
    steps = [step for step in steps if step.position]
    if not steps:
        return None
    if golden.generators[:2] != _R_GENERATORS and wrong:
        return parting(f"R uses the generators {', '.join(golden.generators)}", steps)
    if not any(statement.stream for statement in statements):
        text = "the random stream is out of step from the start: Python never calls set_seed"
        return parting(text, steps) if any(map(spoiled, steps)) else None

    def assigns(statement: Statement, step: Step) -> bool:
        return any(paired.get(name) in statement.variables for name in step.variables)

    def counterparts(step: Step) -> list[Statement]:
        return [statement for statement in statements if assigns(statement, step)]

    def met(i: int) -> Statement | None:
        """The statement that ends where step `i` does. It may do the work of later steps too."""
        for statement in counterparts(steps[i]) or statements:
            ends = [steps[i], *(step for step in steps[i:] if assigns(statement, step))]
            if any(statement.position == step.position for step in ends):
                return statement
        return None

    meetings = [met(i) for i in range(len(steps))]
    apart = [i for i, meeting in enumerate(meetings) if not meeting]
    first = next((i for i in apart if spoiled(steps[i])), None)
    if first is None:
        if statements[-1].position == steps[-1].position:
            return None
        # The draws that went astray were not kept under a name that both scripts use.
        first = max((i + 1 for i, meeting in enumerate(meetings) if meeting), default=0)
        if first == len(steps) or not wrong:
            return Parting(
                "the random stream ends out of step, though no draw that is kept shows it", []
            )

    step = steps[first]
    name = next(iter(spoiled(step) or step.variables), "the draws")
    text = f"the random stream is out of step from {name} on (R's line {step.line})"
    start = next(filter(None, reversed(meetings[:first])), None)
    later = [
        s for s in counterparts(step) if s.stream and (not start or s.position != start.position)
    ]
    if start and later and (lead := _lead(start, later[0], step)):
        count = f"{abs(lead)} {'more' if lead > 0 else 'fewer'}"
        text += f"; by its line {later[0].line} Python has drawn {count} of the stream's uniforms"
    if "Rounding" in golden.generators:
        text += '; R samples as before 3.6, which here is set_seed(n, sample_kind="Rounding")'
    return parting(text, [steps[i] for i in apart if i >= first])


def _lead(start: Statement, ours: Statement, r: Step) -> int | None:
    """By how many uniforms we are ahead of R, if both lie soon after `start`."""
    if not (start.stream and ours.position and r.position):
        return None
    uniforms = uniforms_after(start.stream, _SEARCHED)
    here, there = (
        np.flatnonzero((uniforms[:-1] == first) & (uniforms[1:] == second))
        for first, second in ((p[0], p[-1]) for p in (ours.position, r.position))
    )
    return int(here[0] - there[0]) if here.size and there.size else None
