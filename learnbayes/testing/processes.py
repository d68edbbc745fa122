"""Run a script in a process of its own, and say why if it fails."""

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

from learnbayes.testing.files import PathLike


class ScriptError(RuntimeError):
    """A script could not be run to its end."""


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


def stopped_early(script: Path, run: subprocess.CompletedProcess[bytes]) -> ScriptError:
    """The error for a script that ended its own process, or crashed it."""
    last_words = run.stderr[-2000:].decode(errors="replace").strip()
    return ScriptError(
        f"{script} stopped early, with status {run.returncode}\n{last_words}".strip()
    )
