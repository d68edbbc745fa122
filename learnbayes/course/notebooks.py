"""Write the course as Jupyter notebooks.

Each lesson's source is in lessons/, in jupytext's MyST format: Markdown, in which a fence marked
{code-cell} is a cell. If a cell's first line is ":alt: ...", that is the alt text of its figure.
"""

import itertools
import json
import os
import re
from pathlib import Path

LESSONS = sorted(Path(__file__).with_name("lessons").glob("[0-9]*.md"))

_CELL = re.compile(r"^```\{code-cell\}\n(?::alt: ([^\n]*)\n)?(.*?)\n```$", re.MULTILINE | re.DOTALL)
_NOT_RUN: dict[str, object] = {"execution_count": None, "outputs": []}
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook(lesson: Path) -> str:
    """The JSON of a lesson's notebook, not yet run."""
    # Jupyter shows no label on a fenced block, so a comment tells the student that it is R.
    source = lesson.read_text(encoding="utf-8").replace("```r\n", "```r\n# In R\n")
    parts = _CELL.split(source)  # text, alt, code, text, alt, code, ..., text
    cells: list[dict[str, object]] = []
    for text, alt, code in itertools.zip_longest(parts[::3], parts[1::3], parts[2::3]):
        if text.strip():
            cells.append({"cell_type": "markdown", "source": text.strip(), "metadata": {}})
        if code:
            metadata = {"alt": alt} if alt else {}
            cells.append({"cell_type": "code", "source": code, "metadata": metadata, **_NOT_RUN})
    document = {
        "cells": [{"id": f"cell-{i}", **cell} for i, cell in enumerate(cells, 1)],
        "metadata": {"kernelspec": _KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def write_notebooks(folder: str | os.PathLike[str]) -> None:
    """Write each notebook that is not there yet, and say which were written and which skipped."""
    place = Path(folder).expanduser()
    if os.path.lexists(place) and not place.is_dir():
        raise ValueError(f"{place} is not a folder; name a folder, or one to be made")
    place.mkdir(parents=True, exist_ok=True)
    for lesson in LESSONS:
        path = place / f"{lesson.stem}.ipynb"
        if os.path.lexists(path):  # a file, a folder, or a link, even one that leads nowhere
            print(f"Skipped {path}, which is there already")
        else:
            _write_new(path, notebook(lesson))
            print(f"Wrote {path}")


def _write_new(path: Path, text: str) -> None:
    """Write a new file, whole or not at all."""
    file = path.open("x", encoding="utf-8")  # "x" fails rather than overwrite
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()  # or the next run would keep a notebook that is cut off
        raise
