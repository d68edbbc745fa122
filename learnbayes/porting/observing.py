"""Have R parse and run a script, and read its tree with what each expression gave."""

import json
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from learnbayes.porting.kinds import Kind, SeenValue
from learnbayes.porting.r_tree import Chunk, Node, constant, sets_knitr_options
from learnbayes.testing.processes import stopped_early
from learnbayes.testing.r_script import run_r_program

MAX_DEPTH = 100
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class ChunkSource:
    """R code, where it starts in the user's file, and what to do with it."""

    text: str
    first_line: int = 1
    #: A document runs a chunk, lets it fail (error=TRUE), skips it (eval=FALSE), or shows a value.
    plan: Literal["run", "may fail", "skip", "inline"] = "run"


@dataclass
class Script:
    """The chunks of a script, and those of R's own data sets that it names."""

    chunks: list[Chunk]
    data_sets: dict[str, Any]
    is_document: bool = False


def observe(sources: Sequence[ChunkSource], script: Path) -> dict[str, Any]:
    """Run the code under observe.R, in the folder of `script`, and return the JSON of the run."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, source in enumerate(sources, 1):
            (folder / f"{number}.R").write_text(source.text + "\n", "utf-8")
        (folder / "chunks.txt").write_text("".join(f"{source.plan}\n" for source in sources))
        settings = {"FOLDER": folder, "WATCHERS": _HERE / "watchers.R", "MAX_DEPTH": MAX_DEPTH}
        run = run_r_program(_HERE / "observe.R", settings, script.parent)
        if not (folder / "out.json").exists():
            raise stopped_early(script, run)
        observed: dict[str, Any] = json.loads((folder / "out.json").read_text("utf-8"))
    return observed


def read_script(
    sources: Sequence[ChunkSource], observed: dict[str, Any], is_document: bool = False
) -> Script:
    """Build the trees of a script from the JSON that `observe` gave."""
    pairs = zip(sources, observed["chunks"], strict=True)
    chunks = [_chunk(found, observed, source) for source, found in pairs]
    return Script(chunks, observed["data_sets"], is_document)


def _chunk(found: dict[str, Any], observed: dict[str, Any], source: ChunkSource) -> Chunk:
    if "error" in found:
        error = _syntax_error(found, source)
        return Chunk(
            source.text.split("\n"), [], [], source.first_line, error, source.plan != "skip"
        )
    statements = [_node(statement, observed) for statement in found["statements"]]
    shown = ""
    for node, raw, lines, sourced in zip(
        statements, found["statements"], found["lines"], found["sourced"], strict=True
    ):
        node.lines = tuple(lines)
        node.error = "" if _is_for_knitr(node) else observed["errors"].get(str(raw["id"]), "")
        node.sourced = sourced and _chunk(sourced, observed, source)
        shown = observed["shown"].get(str(raw["id"]), "")
    comments = [(line, text) for line, text in found["comments"]]
    chunk = Chunk(found["text"], statements, comments, source.first_line, shown=shown)
    return replace(chunk, is_run=source.plan != "skip", may_fail=source.plan == "may fail")


def _is_for_knitr(node: Node) -> bool:
    """Whether a statement loads knitr or sets its options, which may fail without harm."""
    loads = node.calls("library", "require") and bool(node.args) and node.args[0].word == "knitr"
    return loads or sets_knitr_options(node)


def _syntax_error(found: dict[str, Any], source: ChunkSource) -> str:
    """The message of a syntax error, with the line that it has in the user's file."""
    if syntax := re.match(r".*?(\d+):\d+: (.*)", found["error"]):
        last = source.text.rstrip().count("\n") + 1  # R puts an early end beyond the last line
        return f"line {min(int(syntax[1]), last) + source.first_line - 1}: {syntax[2]}"
    return str(found["error"])


def _node(raw: dict[str, Any] | None, observed: dict[str, Any]) -> Node:
    if raw is None:
        return Node("empty")
    key = str(raw["id"])
    if "type" in raw:
        is_number = raw["type"] in ("double", "integer") and raw["value"] is not None
        node = constant(float(raw["value"]) if is_number else raw["value"], raw["type"])
    else:
        node = Node("name", raw["name"]) if "name" in raw else _call(raw, observed)
        node.kind = Kind(tuple(map(SeenValue.read, observed["kinds"].get(key, ()))))
        node.events = frozenset(observed["events"].get(key, ()))
    node.id = raw["id"]
    node.last_id = max([node.id, *(child.last_id for child in node.children)])
    if node.calls("(") and len(node.args) == 1:
        node = node.args[0]
        node.bracketed = True
    return node


def _call(raw: dict[str, Any], observed: dict[str, Any]) -> Node:
    node = Node("call", args=[_node(arg, observed) for arg in raw["args"]])
    for arg, keyword in zip(node.args, raw.get("keywords", ()), strict=False):
        arg.keyword = keyword
    if isinstance(raw["call"], str):
        node.name = raw["call"]
    else:
        node.callee = _node(raw["call"], observed)
    if "lines" in raw:
        *places, (_, node.closing_line) = raw["lines"]
        for arg, lines in zip(node.args, places, strict=False):
            arg.lines = tuple(lines)
    return node
