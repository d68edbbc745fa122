"""Run an R script or document, and record what it shows and leaves."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from learnbayes.testing.documents import PYTHON_SUFFIXES, RCode, r_code, read_text
from learnbayes.testing.golden import FORMAT, PathLike, write_golden

_RECORDER = Path(__file__).with_name("record_r")
ENCODER = _RECORDER / "encode.R"


class ScriptError(RuntimeError):
    """A script could not be run to its end."""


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


def run_r(
    script: PathLike,
    cwd: PathLike | None = None,
    *,
    preload: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """The JSON of an R script's golden file.

    `preload` is an R file that takes part in the run, and `environment` has variables for it. It
    may define ``before_script(code)``, which gets the parsed statements and returns those to run,
    ``after_statement(i)``, and ``after_script()``, which is called even if the script fails.
    """
    path = existing(script)
    if path.suffix.lower() in PYTHON_SUFFIXES:
        raise ValueError(f"{path} is Python; give an R script, or an .Rmd or .qmd document")
    code = r_code(path)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        out, console = folder / "out.json", folder / "console.txt"
        (folder / "code.R").write_text(code.text, encoding="utf-8")
        main = shutil.copy(_RECORDER / "main.R", folder)  # Rscript cannot start from every path
        settings = {
            "SCRIPT": path.resolve(),
            "CODE": folder / "code.R",
            "MAY_FAIL": " ".join(map(str, code.may_fail)),
            "RECORDER": _RECORDER,
            "PRELOAD": preload.resolve() if preload else "",
            "CONSOLE": console,
            "OUT": out,
        }
        variables = {f"LEARNBAYES_{key}": str(value) for key, value in settings.items()}
        with console.open("wb") as output:
            command = [find_rscript(), str(main)]
            run = run_quietly(command, {**(environment or {}), **variables}, cwd, output)
        found = json.loads(out.read_text(encoding="utf-8")) if out.exists() else {}
    if "error" in found:
        # The message of a syntax error starts with the file, the line and the column.
        syntax = re.match(r".*?:(\d+):\d+: (.*)", found["error"], re.DOTALL)
        line, message = (
            syntax.groups() if syntax and not found["line"] else (found["line"], found["error"])
        )
        raise ScriptError(f"{path}, line {line}: {message}{folder_hint(path, code.text, cwd)}")
    if "variables" not in found or run.returncode:
        raise stopped(path, run)
    source = {"name": path.name, "sha256": checksum(path)}
    return {"format": FORMAT, "script": source, **_without_hidden(found, code)}


def _without_hidden(found: dict[str, Any], code: RCode) -> dict[str, Any]:
    """Leave out what a document's chunks print or plot without showing it."""
    lines = [site["statement"] for site in found["sites"]]
    for key, hidden in (("printed", code.silent), ("plots", code.plots_hidden)):
        found[key] = [record for record in found[key] if lines[record["site"]] not in hidden]
    return found


def checksum(script: Path) -> str:
    """A checksum of a script's text, which is the same whatever its encoding and line ends."""
    return hashlib.sha256(read_text(script).encode()).hexdigest()


def folder_hint(script: Path, text: str, cwd: PathLike | None) -> str:
    """What to add to an error if the script names a file that only its own folder has."""
    own, current = script.resolve().parent, Path(cwd or ".").resolve()
    for _, name in re.findall(r"""(["'])([^"'\n]{1,200})\1""", text):
        if os.path.isfile(own / name) and not os.path.exists(current / name):
            return (
                f"\nThe script ran in {current}, but its file {name!r} is in {own}. "
                "Run the command from that folder."
            )
    return ""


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
    return path


def run_quietly(
    command: Sequence[str],
    environment: Mapping[str, str],
    cwd: PathLike | None,
    output: IO[bytes] | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """Run a program with no shell, and keep its messages. Its output goes to a file, or nowhere."""
    return subprocess.run(
        command,
        env={**os.environ, **environment},
        cwd=cwd,
        input=b"\n" * 1000,  # for scripts that pause between figures
        stdout=output or subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )


def stopped(script: Path, run: subprocess.CompletedProcess[bytes]) -> ScriptError:
    """The error for a script that ended its own process, or crashed it."""
    last_words = run.stderr[-2000:].decode(errors="replace").strip()
    return ScriptError(
        f"{script} stopped early, with status {run.returncode}\n{last_words}".strip()
    )
