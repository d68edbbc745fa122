"""Run an R script or document, and record what it shows and leaves."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from learnbayes.testing.documents import RCode, r_code
from learnbayes.testing.files import PYTHON_SUFFIXES, PathLike, existing_file, read_text
from learnbayes.testing.golden import FORMAT, write_golden
from learnbayes.testing.processes import ScriptError, folder_hint, run_quietly, stopped_early

_RECORDER = Path(__file__).with_name("record_r")


def capture(script: PathLike, out: PathLike | None = None, *, cwd: PathLike | None = None) -> Path:
    """Run an R script, and write what it prints, plots and leaves to a golden file.

    R: none. On the command line: ``learnbayes capture``.

    Parameters
    ----------
    script : path
        An R script, or an ``.Rmd`` or ``.qmd`` document. ``Rscript`` is taken from the variable
        ``RSCRIPT``, else from the path.
    out : path, optional
        By default, ``analysis.R`` gives ``analysis.golden.json`` beside it.
    cwd : path, optional
        The folder to run in. By default, the current one.

    Returns
    -------
    Path
        The golden file. If the script fails, `ScriptError` is raised and no file is touched.
    """
    path = (
        existing_file(script).with_suffix(".golden.json") if out is None else Path(out).expanduser()
    )
    if path.is_dir() or (path.exists() and path.suffix.lower() != ".json"):
        raise ValueError(f"{path} exists and is not a golden file; name a file that ends in .json")
    if path.is_file() and _is_other_json(path):
        raise ValueError(f"{path} holds JSON that is not a golden file; name another file")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} to write {path.name} in; make it first")
    write_golden(run_r(script, cwd), path.resolve())
    return path


def _is_other_json(path: Path) -> bool:
    """A golden file may be replaced even if it is damaged, but someone's data may not."""
    try:
        document = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return False
    return not (isinstance(document, dict) and {"format", "variables"} <= document.keys())


def run_r(script: PathLike, cwd: PathLike | None = None) -> dict[str, Any]:
    """Run an R script, and return the JSON of its golden file."""
    path = existing_file(script)
    if path.suffix.lower() in PYTHON_SUFFIXES:
        raise ValueError(f"{path} is Python; give an R script, or an .Rmd or .qmd document")
    code = r_code(path)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        out, console = folder / "out.json", folder / "console.txt"
        (folder / "code.R").write_text(code.text, encoding="utf-8")
        settings = {
            "SCRIPT": path.resolve(),
            "CODE": folder / "code.R",
            "MAY_FAIL": " ".join(map(str, code.may_fail)),
            "CONSOLE": console,
            "OUT": out,
        }
        with console.open("wb") as output:
            run = run_r_program(_RECORDER / "main.R", settings, cwd, output)
        found = json.loads(out.read_text(encoding="utf-8")) if out.exists() else {}
    if "error" in found:
        line, message = found["line"], found["error"]
        # A syntax error has no line of its own, but its message starts with "file:line:column: ".
        if not line and (syntax := re.match(r".*?:(\d+):\d+: (.*)", message, re.DOTALL)):
            line, message = syntax.groups()
        raise ScriptError(f"{path}, line {line}: {message}{folder_hint(path, code.text, cwd)}")
    if "variables" not in found or run.returncode:
        raise stopped_early(path, run)
    source = {"name": path.name, "sha256": checksum(path)}
    return {"format": FORMAT, "script": source, **_without_hidden(found, code)}


def run_r_program(
    program: Path,
    settings: Mapping[str, object],
    cwd: PathLike | None,
    output: IO[bytes] | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """Run one of our own R programs, with each setting in a variable ``LEARNBAYES_<name>``.

    ``LEARNBAYES_RECORDER`` is always set, to the folder record_r.
    """
    settings = {**settings, "RECORDER": _RECORDER}
    environment = {f"LEARNBAYES_{name}": str(value) for name, value in settings.items()}
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(program, folder)  # Rscript cannot start from every path
        return run_quietly([find_rscript(), str(copy)], environment, cwd, output)


def _without_hidden(found: dict[str, Any], code: RCode) -> dict[str, Any]:
    """Leave out what a document's chunks print or plot without showing it."""
    lines = [site["statement"] for site in found["sites"]]
    for key, hidden in (("printed", code.silent), ("plots", code.plots_hidden)):
        found[key] = [record for record in found[key] if lines[record["site"]] not in hidden]
    return found


def checksum(script: Path) -> str:
    """A checksum of a script's text, which is the same whatever its encoding and line ends."""
    return hashlib.sha256(read_text(script).encode()).hexdigest()


def find_rscript() -> str:
    """The program that runs R scripts."""
    name = os.environ.get("RSCRIPT") or "Rscript"
    if program := shutil.which(os.path.expanduser(name)):
        return os.path.abspath(program)
    raise ScriptError(
        f"R was not found: there is no program {name!r}. Install R from https://cran.r-project.org "
        'and run install.packages("LearnBayes") in it, or use\n'
        "  micromamba create -p DIR -c conda-forge r-base r-learnbayes\n"
        "Then put Rscript on the PATH, or set RSCRIPT to its full path."
    )
