"""From an R Markdown or Quarto document to a notebook."""

import importlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from learnbayes.porting.observing import Script, Source
from learnbayes.porting.translation import Translation
from learnbayes.testing.documents import INLINE_CODE

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _nbformat() -> Any:
    return importlib.import_module("nbformat.v4")  # which comes with jupytext


def _is_r_chunk(cell: Any) -> bool:
    return bool(cell.cell_type == "code" and "language" not in cell.metadata)


def sources_in(document: Any) -> list[Source]:
    """The chunks and the inline code of a document, in order."""
    sources = []
    for cell in document.cells:
        line = cell.metadata["line"]
        if _is_r_chunk(cell):
            code = re.sub(r"(?m)^#\|.*", "", cell.source)  # Quarto's options
            source = Source(code, line, "may fail" if cell.metadata.get("error") is True else "run")
            sources.append(
                replace(source, plan="skip") if cell.metadata.get("eval") is False else source
            )
        elif cell.cell_type == "markdown":
            for found in INLINE_CODE.finditer(cell.source):
                sources.append(
                    Source(found[1], line + cell.source.count("\n", 0, found.start()), "inline")
                )
    return sources


def notebook(document: Any, script: Script, translation: Translation) -> str:
    """The text of the notebook."""
    cells = list(_cells(document, script, translation))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not random, so that a second port is the same file
    return str(
        _nbformat().writes(_nbformat().new_notebook(cells=cells, metadata={"kernelspec": _KERNEL}))
    )


def _cells(document: Any, script: Script, translation: Translation) -> Iterator[Any]:
    new_code_cell, new_markdown_cell = _nbformat().new_code_cell, _nbformat().new_markdown_cell
    imports, *texts = translation.texts
    pieces = iter(zip(script.pieces, texts, strict=True))
    for cell in document.cells:
        code = ""
        if _is_r_chunk(cell):
            piece, text = next(pieces)
            if piece.error:
                yield new_markdown_cell(_fenced(cell.source, "r"))
            elif not piece.is_run:
                yield new_markdown_cell(_fenced(text, "python"))
            else:
                code = text
        elif cell.cell_type == "markdown":
            # The prose gets R's values, and the cell below it computes them.
            inline = [next(pieces) for _ in INLINE_CODE.finditer(cell.source)]
            parts = INLINE_CODE.split(cell.source)
            parts[1::2] = [piece.shown for piece, _ in inline]
            if prose := "".join(parts).strip("\n"):
                yield new_markdown_cell(prose)
            code = "\n".join(text for _, text in inline if text)
        elif cell.cell_type == "code":
            yield new_markdown_cell(_fenced(cell.source, cell.metadata["language"]))
        elif heading := _heading(cell.source):
            yield new_markdown_cell(heading)
        if code and imports:
            yield new_code_cell(imports)
            imports = ""
        if code:
            yield new_code_cell(code)


def _fenced(code: str, language: str) -> str:
    """Code that is shown and does not run, in a fence that it cannot close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def _heading(header: str) -> str:
    """The title, subtitle, author and date in a document's header."""
    fields = dict(re.findall(r"(?m)^(title|subtitle|author|date): *[\"']?(.*?)[\"']? *$", header))
    lines = [f"# {text}" if name == "title" else text for name, text in fields.items()]
    return "\n\n".join(
        line for line in lines if line.strip("# |>") and not INLINE_CODE.search(line)
    )
