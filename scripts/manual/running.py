"""Run the Python examples of a Markdown page.

A `text` block right after an example holds what it prints, and an image after that is its figure.
"""

import contextlib
import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt

import learnbayes as lb

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"

_EXAMPLE = re.compile(
    r"```python\n(?P<code>.*?)```\n"
    r"(?:\n```text\n(?P<output>.*?)```\n)?"
    r"(?P<image>\n!\[[^\]]*\]\((?P<figure>[^)]*)\)\n)?",
    re.DOTALL,
)


def written_pages():
    """The pages with examples of their own. The reference and the tutorials are made by code."""
    pages = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
    made = ("reference", "tutorials")
    return [p for p in pages if p.parent.name not in made and p.name != "examples.md"]


def run_page(page, save_figures=False):
    """The page's text, with what each example prints now."""
    names = {"__name__": "example"}

    def rerun(example):
        printed = _run(example["code"], names)
        if example["figure"] and save_figures:
            plt.gcf().savefig(page.parent / example["figure"], dpi=80)
        if example["figure"]:
            plt.close("all")
        output = f"\n```text\n{printed}\n```\n" if printed else ""
        return f"```python\n{example['code']}```\n{output}{example['image'] or ''}"

    lb.set_seed(None)
    text = _EXAMPLE.sub(rerun, page.read_text(encoding="utf-8"))
    plt.close("all")
    return text


def _run(code, names):
    if "__main__" not in code:
        return printed_by(lambda: exec(code, names))
    with tempfile.TemporaryDirectory() as folder:  # workers import the script, so it needs a file
        script = Path(folder, "example.py")
        script.write_text(code, encoding="utf-8")
        environment = os.environ | {"PYTHONPATH": str(Path(lb.__file__).parents[1])}
        return subprocess.check_output([sys.executable, script], env=environment, text=True).strip()


def printed_by(action):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        action()
    return "\n".join(line.rstrip() for line in out.getvalue().rstrip().splitlines())
