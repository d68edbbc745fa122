"""Mark the statements that could not be translated, and are left for the user to do."""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from learnbayes.porting.python_code import NAME_MARK, Comment, rewrite_blocks, statement, variable
from learnbayes.porting.r_tree import Chunk
from learnbayes.porting.tidying import reads_in, targets_in


class Gap(ast.stmt):
    """A statement that is left to do. `names` are the variables that it would have assigned."""

    def __init__(self, line: int = 0, reason: str = "", text: Sequence[str] = ()) -> None:
        super().__init__()
        self.line, self.reason, self.text = line, reason, text
        self.names: list[str] = []
        self.unset: list[str] = []  # those that have no value yet
        self.gives_value = False  # to a variable, or to the caller of a function
        self.statements = 1  # itself, and those inside it


TO_DO = "# TO DO:"


def fill_gaps(bodies: list[list[ast.stmt]], chunks: Sequence[Chunk]) -> list[Gap]:
    """Replace each gap, in place, with R's lines as a comment, and return the gaps.

    Where later lines need a gap's value, the Python raises an error there.
    """
    tops = [node for body in bodies for node in body]
    reads, reassignments = defaultdict(list), defaultdict(list)
    in_functions = set()
    for place, node in enumerate(tops):
        for name in (read := reads_in(node)):
            reads[name].append(place)
        in_functions |= read if isinstance(node, ast.FunctionDef) else set()
        for target in targets_in(node) if isinstance(node, ast.Assign) else ():
            reassignments[target.id].append(place)

    def is_needed(name: str, place: int) -> bool:
        """Whether the variable is read, from this statement on, before it is reassigned."""
        next_read, next_start = (
            places[bisect_left(places, place)] if places and places[-1] >= place else len(tops)
            for places in (reads[name], reassignments[name])
        )
        return name in in_functions or next_read <= min(next_start, len(tops) - 1)

    gaps: list[Gap] = []

    def fill(body: list[ast.stmt], place: int) -> list[ast.stmt]:
        filled: list[ast.stmt] = []
        for node in body:
            if isinstance(node, Gap):
                gaps.append(node)
                filled += _to_do_lines(
                    node, [n for n in node.names if is_needed(NAME_MARK + n, place)]
                )
                continue
            rewrite_blocks(node, lambda block: fill(block, place))
            filled.append(node)
        return filled

    counter = iter(range(len(tops)))
    for body, chunk in zip(bodies, chunks, strict=True):
        before = len(gaps)
        body[:] = [line for node in body for line in fill([node], next(counter))]
        if not chunk.is_run:
            del gaps[before:]
    return gaps


def _to_do_lines(gap: Gap, needed: list[str]) -> list[ast.stmt]:
    margin = min((len(line) - len(line.lstrip()) for line in gap.text if line.strip()), default=0)
    lines: list[ast.stmt] = [Comment(f"{TO_DO} {gap.reason}. In R, at line {gap.line}:")]
    lines += [Comment(f"# {line[margin:]}") for line in gap.text]
    if needed or gap.gives_value:
        lines += [statement("{} = None", variable(name)) for name in needed if name in gap.unset]
        first = gap.text[0].strip() if gap.text else ""
        lines.append(statement("raise NotImplementedError({})", f"line {gap.line}: {first}"))
    return lines
