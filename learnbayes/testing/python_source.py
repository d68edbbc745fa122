"""The code of a Python script or notebook, and what can be told from it without running it."""

import ast
import bisect
import importlib.util
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from learnbayes.testing.documents import read_document
from learnbayes.testing.files import read_text
from learnbayes.testing.run import Calls

# IPython's commands. Those that time a statement leave the statement.
_TIMED = re.compile(r"^([ \t]*)%time(?:it)?[ \t]+", re.MULTILINE)
_COMMAND = re.compile(r"^([ \t]*)(?:%%?[A-Za-z]|![^=]|\?|[\w.]+\?+[ \t]*$).*", re.MULTILINE)
_CELL_RUNS_PYTHON = ("%%time", "%%capture")


@dataclass(frozen=True)
class Source:
    """A script's text. A notebook's is its code cells, one after another."""

    path: Path
    text: str
    #: For each code cell, the line of `text` on which it starts, and its number in the notebook.
    cells: list[tuple[int, int]] = field(default_factory=list)

    def place(self, line: int) -> str:
        """A line of `text`, as the user would look for it."""
        if not self.cells:
            return f"line {line}"
        start, number = self.cells[max(0, bisect.bisect(self.cells, (line + 1, 0)) - 1)]
        return f"cell {number}, line {line - start + 1}"

    def place_of(self, calls: Calls) -> str | None:
        """The place of the innermost of these calls."""
        return self.place(calls[-1].line) if calls else None

    def code_at(self, line: int, column: int = 0) -> str:
        """The simple statement at a place, or else just that line."""
        statements = self._statements.get(line, [])
        begun = [node for node in statements if (node.lineno, node.col_offset) <= (line, column)]
        if node := next(iter(begun[-1:] or statements), None):
            return self._code_of(node)
        return self._lines[line - 1]

    @cached_property
    def strings(self) -> list[str]:
        """The text that is written out in the script."""
        return list(_strings_in(self._tree))

    @cached_property
    def strings_in_branches(self) -> list[str]:
        """The text that is written out in a branch of an ``if``."""
        branches = (node for node in ast.walk(self._tree) if isinstance(node, ast.If | ast.IfExp))
        real = (node for node in branches if "__name__" not in ast.dump(node.test))
        return [text for node in real for text in _strings_in(node)]

    @cached_property
    def assignments(self) -> dict[str, str]:
        """For each variable, the code of what is last assigned to it."""
        nodes = (node for node in ast.walk(self._tree) if isinstance(node, ast.Assign))
        return {
            target.id: ast.unparse(node.value)
            for node in sorted(nodes, key=lambda node: node.lineno)
            for target in node.targets
            if isinstance(target, ast.Name)
        }

    @cached_property
    def counters(self) -> set[str]:
        """The variables of ``for`` loops."""
        loops = (node for node in ast.walk(self._tree) if isinstance(node, ast.For))
        return {n.id for loop in loops for n in ast.walk(loop.target) if isinstance(n, ast.Name)}

    @cached_property
    def _tree(self) -> ast.Module:
        return ast.parse(self.text)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _code_of(self) -> Callable[[ast.stmt], str]:
        return cache(ast.unparse)

    @cached_property
    def _statements(self) -> dict[int, list[ast.stmt]]:
        """For each line, the simple statements that stand on it."""
        found: dict[int, list[ast.stmt]] = {}
        for node in ast.walk(self._tree):
            if isinstance(node, ast.stmt) and "body" not in node._fields:
                for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                    found.setdefault(line, []).append(node)
        return found


def read_source(path: Path) -> Source:
    """Read a ``.py`` or ``.ipynb`` file."""
    if path.suffix.lower() != ".ipynb":
        try:
            return Source(path, importlib.util.decode_source(path.read_bytes()))
        except (SyntaxError, UnicodeDecodeError):  # it does not say how it is encoded
            return Source(path, read_text(path))

    lines: list[str] = []
    cells = []
    for number, cell in enumerate(read_document(path).cells, start=1):
        is_skipped = "skip-execution" in cell.metadata.get("tags", [])
        is_other = cell.source.startswith("%%") and not cell.source.startswith(_CELL_RUNS_PYTHON)
        if cell.cell_type == "code" and not is_skipped and not is_other:
            cells.append((len(lines) + 1, number))
            lines += _without_commands(cell.source).split("\n")
    return Source(path, "\n".join(lines), cells)


def _without_commands(cell: str) -> str:
    try:
        ast.parse(cell)
    except SyntaxError:
        return _COMMAND.sub(r"\1pass", _TIMED.sub(r"\1", cell))
    return cell


def _strings_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
