"""From R's trees to Python's text: prepare, translate, tidy, name and lay out."""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import learnbayes.porting.rules  # noqa: F401
from learnbayes.porting.apply_loops import rewrite_as_loops
from learnbayes.porting.kinds import Kind
from learnbayes.porting.labels import mark_free_labels
from learnbayes.porting.layout import lines_of
from learnbayes.porting.observing import Script
from learnbayes.porting.preparing import infer_kinds, never_ran, read_frames_as_matrices, simplified
from learnbayes.porting.python_code import MARK, Comment, Form, statement, variable
from learnbayes.porting.python_names import imports_for, library_names, spell_names
from learnbayes.porting.r_tree import Node, Piece
from learnbayes.porting.scopes import find_scopes
from learnbayes.porting.tidying import reads_in, targets_in, tidied
from learnbayes.porting.translator import Gap, Translator

TO_DO = "# TO DO:"
_FREE_PASSES = 4  # after these, a form may only grow less certain, so that the passes end
_DRAWING = {
    "plot", "hist", "curve", "barplot", "boxplot", "matplot", "contour", "pairs", "qqnorm",
    "mycontour", "triplot", "predplot", "traceplot", "densplot", "autocorr_plot", "acf",
    "plot_bayes", "plot_bayes2", "mosaicplot", "plt",
}  # fmt: skip


@dataclass
class Translation:
    """The Python, and what is left to do. A document's texts are its imports, then its pieces."""

    texts: list[str]
    gaps: list[Gap]
    statements: int
    unrun_lines: list[int]  # where code starts that R never ran


def translate(script: Script) -> Translation:
    """Translate the pieces of a script, which share their variables."""
    known_kinds: dict[str, Kind] = {}
    for piece in _with_sourced(script.pieces):
        piece.statements = [simplified(node) for node in piece.statements]
    statements = list(_in_order(script.pieces))
    rewrite_as_loops(statements)
    for node in statements:
        infer_kinds(node, known_kinds)
    mark_free_labels(statements)
    bodies, count = _settled(script, statements)
    gaps = _fill_gaps(bodies, script.pieces)
    bodies = [tidied(body) for body in bodies]
    running = [body for body, piece in zip(bodies, script.pieces, strict=True) if piece.is_run]
    used = library_names([node for body in running for node in body])
    draws = not used.isdisjoint(_DRAWING)
    show = [statement("plt.show()")] * (draws and not script.is_document)
    spell_names([node for body in [*bodies, show] for node in body])
    imports = imports_for(used | library_names(show))
    parts = [imports, *bodies] if script.is_document else [[*imports, *bodies[0], Comment(), *show]]
    unrun = [
        piece.first_line + line - 1
        for piece in script.pieces
        if piece.is_run
        for node in piece.statements
        for line in _unrun_lines(node, 0)
    ]
    return Translation([_text(part) for part in parts], gaps, count, sorted(set(unrun)))


def _unrun_lines(node: Node, line: int) -> Iterator[int]:
    line = node.lines[0] if node.lines else line
    for place, child in enumerate(node.children):
        is_body = node.calls("function", "for", "while") and child is node.args[-1]
        if (is_body or (node.calls("if", "switch") and place)) and never_ran(child):
            yield (child.args[0].lines or (line,))[0] if child.calls("{") else line
        else:
            yield from _unrun_lines(child, line)


def _text(body: Sequence[ast.stmt]) -> str:
    return "\n".join(lines_of(body))


def _with_sourced(pieces: Sequence[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        yield from _with_sourced([node.sourced for node in piece.statements if node.sourced])


def _in_order(pieces: Sequence[Piece]) -> Iterator[Node]:
    for node in (node for piece in pieces for node in piece.statements):
        yield from _in_order([node.sourced]) if node.sourced else [node]


def _settled(script: Script, statements: list[Node]) -> tuple[list[list[ast.stmt]], int]:
    """Translate again and again, until the forms that one pass assumes are those that it finds."""
    nodes = [inner for node in statements for inner in node.walk()]
    names = {node.name for node in nodes if node.is_name()} | {node.keyword for node in nodes}
    unused = {inner.id for node in statements for inner in _unused_values(node)}
    scopes = find_scopes(statements)
    for scope in scopes.values():
        read_frames_as_matrices(scope)
    known: dict[Hashable, Form] = {}
    passes = 0
    while True:
        cx = Translator(scopes, names, unused, script.data_sets, known)
        bodies = [cx.piece(piece) for piece in script.pieces]
        if (passes := passes + 1) > _FREE_PASSES:
            cx.learnt = known | {key: form | known.get(key) for key, form in cx.learnt.items()}
        if cx.learnt == known:
            return bodies, cx.statements
        known = cx.learnt


def _unused_values(node: Node, is_unused: bool = True) -> Iterator[Node]:
    """The expressions whose values go to no code."""
    if is_unused:
        yield node
    for place, child in enumerate(node.children):
        is_last = place == len(node.args) - 1
        if node.calls("for", "while", "repeat"):
            yield from _unused_values(child, is_last)
        elif node.calls("{"):
            yield from _unused_values(child, is_unused or not is_last)
        else:
            yield from _unused_values(child, is_unused and node.calls("if") and place > 0)


def _fill_gaps(bodies: list[list[ast.stmt]], pieces: Sequence[Piece]) -> list[Gap]:
    """Put R's lines in each gap as a comment, with an error if later lines need its value."""
    tops = [node for body in bodies for node in body]
    reads, fresh_starts = defaultdict(list), defaultdict(list)
    in_functions = set()
    for place, node in enumerate(tops):
        for name in (read := reads_in(node)):
            reads[name].append(place)
        in_functions |= read if isinstance(node, ast.FunctionDef) else set()
        for target in targets_in(node) if isinstance(node, ast.Assign) else ():
            fresh_starts[target.id].append(place)

    def is_needed(name: str, place: int) -> bool:
        next_read, next_start = (
            places[bisect_left(places, place)] if places and places[-1] >= place else len(tops)
            for places in (reads[name], fresh_starts[name])
        )
        return name in in_functions or next_read <= min(next_start, len(tops) - 1)

    gaps: list[Gap] = []

    def fill(body: list[ast.stmt], place: int) -> list[ast.stmt]:
        filled: list[ast.stmt] = []
        for node in body:
            if isinstance(node, Gap):
                gaps.append(node)
                filled += _marked(node, [n for n in node.names if is_needed(MARK + n, place)])
                continue
            for owner in [node, *getattr(node, "handlers", ())]:
                for field in ("body", "orelse", "finalbody"):
                    if isinstance(block := getattr(owner, field, None), list):
                        setattr(owner, field, fill(block, place))
            filled.append(node)
        return filled

    counter = iter(range(len(tops)))
    for body, piece in zip(bodies, pieces, strict=True):
        before = len(gaps)
        body[:] = [line for node in body for line in fill([node], next(counter))]
        if not piece.is_run:
            del gaps[before:]
    return gaps


def _marked(gap: Gap, needed: list[str]) -> list[ast.stmt]:
    margin = min((len(line) - len(line.lstrip()) for line in gap.text if line.strip()), default=0)
    lines: list[ast.stmt] = [Comment(f"{TO_DO} {gap.reason}. In R, at line {gap.line}:")]
    lines += [Comment(f"# {line[margin:]}") for line in gap.text]
    if needed or gap.gives_value:
        lines += [statement("{} = None", variable(name)) for name in needed if name in gap.unset]
        first = gap.text[0].strip() if gap.text else ""
        lines.append(statement("raise NotImplementedError({})", f"line {gap.line}: {first}"))
    return lines
