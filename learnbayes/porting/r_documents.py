"""From an R Markdown or Quarto document to a notebook."""

import importlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from learnbayes.porting.observing import ChunkSource, Script
from learnbayes.porting.pipeline import Translation
from learnbayes.testing.documents import INLINE_CODE, is_r_chunk

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _nbformat() -> Any:
    return importlib.import_module("nbformat.v4")  # which comes with jupytext


def sources_in(document: Any) -> list[ChunkSource]:
    """The chunks and the inline code of a document, in order."""
    sources = []
    for cell in document.cells:
        line = cell.metadata["line"]
        if is_r_chunk(cell):
            code = re.sub(r"(?m)^#\|.*", "", cell.source)  # Quarto's options
            source = ChunkSource(
                code, line, "may fail" if cell.metadata.get("error") is True else "run"
            )
            sources.append(
                replace(source, plan="skip") if cell.metadata.get("eval") is False else source
            )
        elif cell.cell_type == "markdown":
            for found in INLINE_CODE.finditer(cell.source):
                sources.append(
                    ChunkSource(
                        found[1], line + cell.source.count("\n", 0, found.start()), "inline"
                    )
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
    chunks = iter(zip(script.chunks, texts, strict=True))
    for cell in document.cells:
        code = ""
        if is_r_chunk(cell):
            chunk, text = next(chunks)
            if chunk.error:
                yield new_markdown_cell(_fenced(cell.source, "r"))
            elif not chunk.is_run:
                yield new_markdown_cell(_fenced(text, "python"))
            else:
                code = text
        elif cell.cell_type == "markdown":
            # The prose gets R's values, and the cell below it computes them.
            inline = [next(chunks) for _ in INLINE_CODE.finditer(cell.source)]
            parts = INLINE_CODE.split(cell.source)
            parts[1::2] = [chunk.shown for chunk, _ in inline]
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
