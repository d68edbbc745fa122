"""Run an R script, and record what it leaves."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from learnbayes.testing.golden import FORMAT, PathLike, write_golden

ENCODER = Path(__file__).with_name("encode.R")
_RECORDER = Path(__file__).with_name("record.R")
_SCRIPT_MAKERS = {
    ".rmd": "knitr::purl in R",
    ".qmd": "knitr::purl in R",
    ".ipynb": "jupyter nbconvert --to script",
}


class ScriptError(RuntimeError):
    """A script could not be run to its end."""


def capture(script: PathLike, out: PathLike | None = None, *, cwd: PathLike | None = None) -> Path:
    """Run an R script, and write the variables that it leaves to a golden file.

    R: none. On the command line: ``learnbayes capture``.

    Parameters
    ----------
    script : path
        The R script. ``Rscript`` is taken from the variable ``RSCRIPT``, else from the path.
    out : path, optional
        By default, ``analysis.R`` gives ``analysis.golden.json`` beside it.
    cwd : path, optional
        The folder to run in. By default, the current one.

    Returns
    -------
    Path
        The golden file. If the script fails, `ScriptError` is raised and no file is touched.
    """
    path = existing(script).with_suffix(".golden.json") if out is None else Path(out).expanduser()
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
    """The JSON of an R script's golden file."""
    path = existing(script)
    with tempfile.TemporaryDirectory() as folder:
        out, recorder = Path(folder, "out.json"), Path(folder, _RECORDER.name)
        shutil.copy(_RECORDER, recorder)  # Rscript cannot start from every path
        paths = {"SCRIPT": path.resolve(), "OUT": out, "ENCODER": ENCODER}
        environment = {f"LEARNBAYES_{key}": str(value) for key, value in paths.items()}
        run = run_quietly([find_rscript(), str(recorder)], environment, cwd)
        found = json.loads(out.read_text(encoding="utf-8")) if out.exists() else {}
    if "error" in found:
        # The message of a syntax error starts with the file, the line and the column.
        syntax = re.match(r".*?:(\d+):\d+: (.*)", found["error"], re.DOTALL)
        line, message = (
            syntax.groups() if syntax and not found["line"] else (found["line"], found["error"])
        )
        raise ScriptError(f"{path}, line {line}: {message}")
    if "variables" not in found or run.returncode:
        raise stopped(path, run)
    return {"format": FORMAT, **found}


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


def existing(script: PathLike) -> Path:
    """The path of a file that is there."""
    path = Path(script).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path}")
    if maker := _SCRIPT_MAKERS.get(path.suffix.lower()):
        raise ValueError(f"{path} is a document and not a script; make one from it with {maker}")
    return path


def run_quietly(
    command: Sequence[str], environment: Mapping[str, str], cwd: PathLike | None
) -> subprocess.CompletedProcess[bytes]:
    """Run a program with no shell, and keep only its messages."""
    return subprocess.run(
        command,
        env={**os.environ, **environment},
        cwd=cwd,
        input=b"\n" * 1000,  # for scripts that pause between figures
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )


def stopped(script: Path, run: subprocess.CompletedProcess[bytes]) -> ScriptError:
    """The error for a script that ended its own process, or crashed it."""
    last_words = run.stderr[-2000:].decode(errors="replace").strip()
    return ScriptError(
        f"{script} stopped early, with status {run.returncode}\n{last_words}".strip()
    )
