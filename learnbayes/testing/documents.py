"""Read R Markdown and Quarto documents and notebooks, and take the code out of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from learnbayes.testing.files import R_DOCUMENTS, read_text

_CHUNK_START = re.compile(r"([ \t]*)```+\s*\{")
_QUARTO_OPTION = re.compile(r"^#\|\s*([\w.-]+)\s*[:=]\s*(.*?)\s*$", re.MULTILINE)
INLINE_CODE = re.compile(r"`(?:r|\{r\}) ([^`]+)`")
_TRUTH_VALUES = {"true": True, "false": False}
# jupytext turns these options of a chunk into tags.
_TAGS = {"remove_cell": {"include": False}, "remove_output": {"results": "hide"}}


@dataclass(frozen=True)
class RCode:
    """The code that R runs. Prose is blanked, so that each line keeps its number in the file."""

    text: str
    #: The lines of chunks whose printing, or whose plots, the document does not show.
    silent: set[int] = field(default_factory=set)
    plots_hidden: set[int] = field(default_factory=set)
    #: The lines of chunks with ``error=TRUE``.
    may_fail: set[int] = field(default_factory=set)


def read_document(path: Path) -> Any:
    """The notebook that jupytext makes of an ``.Rmd``, ``.qmd`` or ``.ipynb`` file.

    The metadata of an R document's cell holds the `line` on which its source starts, and the
    options of its chunk. A chunk in another language has a `language` too.
    """
    try:
        import jupytext
    except ImportError:
        raise ValueError(f"reading {path} needs jupytext: pip install jupytext") from None

    is_notebook = path.suffix.lower() == ".ipynb"
    text = read_text(path) if is_notebook else "\n".join(_unindented(read_text(path).split("\n")))
    try:
        # Quarto's chunks are those of R Markdown, and reading them so needs no Quarto.
        notebook = jupytext.reads(text, fmt="ipynb" if is_notebook else "Rmd")
        cells = notebook.cells
    except Exception as error:  # jupytext passes on the errors of several other libraries
        raise ValueError(f"{path} cannot be read as a document: {error}") from None
    if not is_notebook:
        _annotate(cells, text.split("\n"))
    return notebook


def is_r_chunk(cell: Any) -> bool:
    """Whether a cell from `read_document` holds R code."""
    return bool(cell.cell_type == "code" and "language" not in cell.metadata)


def r_code(path: Path) -> RCode:
    """The code of an R script, or of a document's chunks and inline expressions."""
    if path.suffix.lower() not in R_DOCUMENTS:
        return RCode(read_text(path))

    lines: dict[int, str] = {}
    silent, plots_hidden, may_fail = set[int](), set[int](), set[int]()
    for cell in read_document(path).cells:
        options = cell.metadata
        numbered = dict(enumerate(cell.source.split("\n"), start=options["line"]))
        if cell.cell_type == "markdown":
            lines |= {n: "; ".join(INLINE_CODE.findall(line)) for n, line in numbered.items()}
        elif is_r_chunk(cell) and options.get("eval") is not False:
            lines |= numbered
            is_left_out = options.get("include") is False or options.get("output") is False
            if is_left_out or options.get("results") in ("hide", False):
                silent.update(numbered)
            if is_left_out or "hide" in (options.get("fig.show"), options.get("fig-show")):
                plots_hidden.update(numbered)
            if options.get("error") is True:
                may_fail.update(numbered)
    text = "".join(f"{lines.get(n, '')}\n" for n in range(1, max(lines, default=0) + 1))
    return RCode(text, silent, plots_hidden, may_fail)


def _unindented(lines: list[str]) -> Iterator[str]:
    """The lines, with each chunk moved to the margin: jupytext would miss one inside a list."""
    indent = None
    for line in lines:
        if indent is None and (start := _CHUNK_START.match(line)):
            indent = start[1]
            yield "```{" + line[start.end() :]
        elif indent is not None and re.fullmatch(r"\s*```+\s*", line):
            indent = None
            yield "```"
        else:
            yield line.removeprefix(indent or "")


def _annotate(cells: list[Any], lines: list[str]) -> None:
    """Give each cell its line, and each chunk all of its options."""
    position = 0
    for cell in cells:
        if cell.cell_type == "code":
            start = _find(lines, position, "```{") + 1
            position = _find(lines, start, "```")
            cell.source = "\n".join(lines[start:position])  # as written, with no magics added
            position += 1
            cell.metadata.pop("language", None)
            if (language := re.findall(r"\w*", lines[start - 1][4:].strip())[0]).lower() != "r":
                cell.metadata["language"] = language
            for tag in cell.metadata.get("tags", []):
                cell.metadata.update(_TAGS.get(tag, {}))
            for name, value in _QUARTO_OPTION.findall(cell.source):
                cell.metadata[name] = _TRUTH_VALUES.get(value.lower(), value.strip("'\""))
        else:
            start = min(_find(lines, position, cell.source.split("\n")[0]), len(lines))
            if start >= _find(lines, position, "```{"):  # jupytext has reworded the header
                start = position
            else:
                position = start + cell.source.count("\n")
        cell.metadata["line"] = start + 1


def _find(lines: list[str], start: int, opening: str) -> int:
    """The position of the next line that starts with `opening`, or else the number of lines."""
    return next((i for i in range(start, len(lines)) if lines[i].startswith(opening)), len(lines))
