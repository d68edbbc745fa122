"""The tutorials' pages, made by running the course's notebooks in a Jupyter kernel."""

import base64
import os
import re
from pathlib import Path

import nbclient
import nbformat

import learnbayes as lb
from learnbayes.course.notebooks import LESSONS, notebook

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "tutorials"

_NOTE = (
    "<!-- Made from learnbayes/course/lessons/{} by scripts/refresh_docs.py. -->\n\n"
    "*This page is also a notebook, with exercises: see [The course](../course.md).*"
)


def name_of(lesson):
    """The lesson's name without its number."""
    return lesson.stem.partition("-")[2]


def run(lesson, more=()):
    """The cells of a lesson's notebook, and `more` code after them, with their outputs."""
    book = nbformat.reads(notebook(lesson), nbformat.NO_CONVERT)
    nbformat.validate(book)
    book.cells += map(nbformat.v4.new_code_cell, more)
    environment = os.environ | {"PYTHONPATH": str(Path(lb.__file__).parents[1])}
    environment["TQDM_DISABLE"] = "1"  # a progress bar would show on a slow machine only
    # Left alone, the kernel would obey MPLBACKEND, and with matplotlib 3.8 lose a first figure.
    client = nbclient.NotebookClient(
        book, timeout=300, coalesce_streams=True, extra_arguments=["--matplotlib=inline"]
    )
    return client.execute(env=environment).cells


def files(lesson, cells):
    """The page and its figures, as bytes by path."""
    name, figures = name_of(lesson), {}
    title, introduction = cells[0].source.split("\n\n", 1)
    parts = [title, _NOTE.format(lesson.name), introduction]
    for cell in cells[1:]:
        if cell.cell_type == "markdown":
            parts.append(cell.source)
            continue
        parts.append(f"```python\n{cell.source}\n```")
        if "check_answer" in cell.source:
            continue
        if printed := "\n".join(filter(None, map(_text, cell.outputs))):
            parts.append(f"```text\n{printed}\n```")
        for png in filter(None, map(picture, cell.outputs)):
            path = f"figures/{name}-{len(figures) + 1}.png"
            figures[FOLDER / path] = base64.b64decode(png)
            parts.append(f"![{cell.metadata['alt']}]({path})")
    page = "\n\n".join(parts).replace("```r\n# In R\n", "```r\n")
    page = re.sub(r"\(\d-([\w-]+)\.ipynb\)", r"(\1.md)", page)
    return {FOLDER / f"{name}.md": f"{page}\n".encode(), **figures}


def _text(output):
    if "application/vnd.jupyter.widget-view+json" in output.get("data", {}):
        return "(In the notebook, sliders appear here.)"
    if _frames(output):
        return "(In the notebook, a player appears here. This is its last frame.)"
    text = "" if picture(output) else output.get("text") or output.data["text/plain"]
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


def picture(output):
    """The PNG, in base64, of a figure or of a player's last frame. Other outputs give None."""
    frames = _frames(output)
    return frames[-1] if frames else output.get("data", {}).get("image/png")


def _frames(output):
    html = output.get("data", {}).get("text/html", "")
    return re.findall(r'data:image/png;base64,([^"]*)', html)


def refresh():
    (FOLDER / "figures").mkdir(exist_ok=True)
    for lesson in LESSONS:
        for path, content in files(lesson, run(lesson)).items():
            path.write_bytes(content)
