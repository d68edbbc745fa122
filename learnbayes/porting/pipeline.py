"""From R's trees to Python's text: prepare, translate, tidy, spell the names and lay out."""

import ast
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import learnbayes.porting.rules  # noqa: F401
from learnbayes.porting.gaps import Gap, fill_gaps
from learnbayes.porting.imports import imports_for
from learnbayes.porting.kinds import Kind
from learnbayes.porting.layout import lines_of
from learnbayes.porting.observing import Script
from learnbayes.porting.preparing.apply_loops import rewrite_as_loops
from learnbayes.porting.preparing.dotted_labels import mark_respellable_labels
from learnbayes.porting.preparing.inferring_kinds import infer_kinds, never_ran
from learnbayes.porting.preparing.matrix_parameters import read_frames_as_matrices
from learnbayes.porting.preparing.simplifying import simplified
from learnbayes.porting.python_code import Comment, Form, statement
from learnbayes.porting.python_names import library_names, spell_names
from learnbayes.porting.r_tree import Chunk, Node
from learnbayes.porting.scopes import find_scopes
from learnbayes.porting.tidying import tidied
from learnbayes.porting.translator import Translator

# After so many passes a form may only become more general, so that the passes come to an end.
_FREE_PASSES = 4
# A script that uses one of these ends with plt.show().
_DRAWING = {
    "plot", "hist", "curve", "barplot", "boxplot", "matplot", "contour", "pairs", "qqnorm",
    "mycontour", "triplot", "predplot", "traceplot", "densplot", "autocorr_plot", "acf",
    "plot_bayes", "plot_bayes2", "mosaicplot", "plt",
}  # fmt: skip


@dataclass
class Translation:
    """The Python, and what is left to do. A document's texts are its imports, then its chunks."""

    texts: list[str]
    gaps: list[Gap]
    statements: int
    unrun_lines: list[int]  # where code starts that R never ran


def translate(script: Script) -> Translation:
    """Translate the chunks of a script, which share their variables."""
    known_kinds: dict[str, Kind] = {}
    for chunk in _with_sourced(script.chunks):
        chunk.statements = [simplified(node) for node in chunk.statements]
    statements = list(_in_order(script.chunks))
    rewrite_as_loops(statements)
    for node in statements:
        infer_kinds(node, known_kinds)
    mark_respellable_labels(statements)
    bodies, count = _translate_until_stable(script, statements)
    gaps = fill_gaps(bodies, script.chunks)
    bodies = [tidied(body) for body in bodies]
    running = [body for body, chunk in zip(bodies, script.chunks, strict=True) if chunk.is_run]
    used = library_names([node for body in running for node in body])
    draws = not used.isdisjoint(_DRAWING)
    show = [statement("plt.show()")] * (draws and not script.is_document)
    spell_names([node for body in [*bodies, show] for node in body])
    imports = imports_for(used | library_names(show))
    parts = [imports, *bodies] if script.is_document else [[*imports, *bodies[0], Comment(), *show]]
    unrun = [
        chunk.first_line + line - 1
        for chunk in script.chunks
        if chunk.is_run
        for node in chunk.statements
        for line in _unrun_lines(node, 0)
    ]
    return Translation([_text(part) for part in parts], gaps, count, sorted(set(unrun)))


def _unrun_lines(node: Node, line: int) -> Iterator[int]:
    """The lines at which a body or a branch starts that R never ran."""
    line = node.lines[0] if node.lines else line
    for place, child in enumerate(node.children):
        is_body = node.calls("function", "for", "while") and child is node.args[-1]
        if (is_body or (node.calls("if", "switch") and place)) and never_ran(child):
            yield (child.args[0].lines or (line,))[0] if child.calls("{") else line
        else:
            yield from _unrun_lines(child, line)


def _text(body: Sequence[ast.stmt]) -> str:
    return "\n".join(lines_of(body))


def _with_sourced(chunks: Sequence[Chunk]) -> Iterator[Chunk]:
    for chunk in chunks:
        yield chunk
        yield from _with_sourced([node.sourced for node in chunk.statements if node.sourced])


def _in_order(chunks: Sequence[Chunk]) -> Iterator[Node]:
    """The top-level statements, with those of a sourced file in the place of its ``source``."""
    for node in (node for chunk in chunks for node in chunk.statements):
        yield from _in_order([node.sourced]) if node.sourced else [node]


def _translate_until_stable(
    script: Script, statements: list[Node]
) -> tuple[list[list[ast.stmt]], int]:
    """Translate again and again, until the forms that a pass assumes are those that it finds.

    The results are the Python statements of each chunk, and the number of R's statements.
    """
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
        bodies = [cx.chunk(chunk) for chunk in script.chunks]
        if (passes := passes + 1) > _FREE_PASSES:
            cx.learnt = known | {key: form | known.get(key) for key, form in cx.learnt.items()}
        if cx.learnt == known:
            return bodies, cx.statements
        known = cx.learnt


def _unused_values(node: Node, is_unused: bool = True) -> Iterator[Node]:
    """The expressions whose values no code uses, such as the statements of a loop."""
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
