"""Have R parse and run a script, and read its tree with what each expression gave."""

import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from learnbayes.porting.kinds import Kind, Sample
from learnbayes.porting.r_tree import Node, Piece, constant, sets_knitr_options
from learnbayes.testing.r_script import find_rscript, run_quietly, stopped

MAX_DEPTH = 100
_HERE = Path(__file__).parent
ENCODER = _HERE.parent / "testing" / "record_r" / "encode.R"


@dataclass(frozen=True)
class Source:
    """R code, where it starts in the user's file, and what to do with it."""

    text: str
    first_line: int = 1
    plan: Literal["run", "may fail", "skip", "inline"] = "run"


@dataclass
class Script:
    """The pieces of a script, and those of R's own data sets that it names."""

    pieces: list[Piece]
    data_sets: dict[str, Any]
    is_document: bool = False


def observe(sources: Sequence[Source], script: Path) -> dict[str, Any]:
    """What observe.R writes of the code, which it runs in the folder of `script`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, source in enumerate(sources, 1):
            (folder / f"{number}.R").write_text(source.text + "\n", "utf-8")
        (folder / "pieces.txt").write_text("".join(f"{source.plan}\n" for source in sources))
        observer = shutil.copy(_HERE / "observe.R", folder)  # Rscript cannot start from every path
        settings = {"FOLDER": folder, "ENCODER": ENCODER, "WATCHERS": _HERE / "watchers.R"}
        environment = {f"LEARNBAYES_{key}": str(value) for key, value in settings.items()}
        environment["LEARNBAYES_MAX_DEPTH"] = str(MAX_DEPTH)
        run = run_quietly([find_rscript(), str(observer)], environment, script.parent)
        if not (folder / "out.json").exists():
            raise stopped(script, run)
        observed: dict[str, Any] = json.loads((folder / "out.json").read_text("utf-8"))
    return observed


def read_script(
    sources: Sequence[Source], observed: dict[str, Any], is_document: bool = False
) -> Script:
    """The trees in what `observe` gave."""
    pairs = zip(sources, observed["pieces"], strict=True)
    pieces = [_piece(found, observed, source) for source, found in pairs]
    return Script(pieces, observed["data_sets"], is_document)


def _piece(found: dict[str, Any], observed: dict[str, Any], source: Source) -> Piece:
    if "error" in found:
        error = _placed(found, source)
        return Piece(
            source.text.split("\n"), [], [], source.first_line, error, source.plan != "skip"
        )
    statements = [_node(statement, observed) for statement in found["statements"]]
    shown = ""
    for node, raw, lines, sourced in zip(
        statements, found["statements"], found["lines"], found["sourced"], strict=True
    ):
        node.lines = tuple(lines)
        node.error = "" if _is_for_knitr(node) else observed["errors"].get(str(raw["id"]), "")
        node.sourced = sourced and _piece(sourced, observed, source)
        shown = observed["shown"].get(str(raw["id"]), "")
    comments = [(line, text) for line, text in found["comments"]]
    piece = Piece(found["text"], statements, comments, source.first_line, shown=shown)
    return replace(piece, is_run=source.plan != "skip", may_fail=source.plan == "may fail")


def _is_for_knitr(node: Node) -> bool:
    """Whether a statement loads knitr or sets its options, which may fail without harm."""
    loads = node.calls("library", "require") and bool(node.args) and node.args[0].word == "knitr"
    return loads or sets_knitr_options(node)


def _placed(found: dict[str, Any], source: Source) -> str:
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
        node.kind = Kind(tuple(map(Sample.read, observed["kinds"].get(key, ()))))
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
