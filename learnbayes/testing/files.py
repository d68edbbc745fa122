"""Find, read and write the user's files. `port` uses these too."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

PathLike: TypeAlias = str | os.PathLike[str]


def existing_file(script: PathLike) -> Path:
    """The path of a file, which must exist."""
    path = Path(script).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path}")
    return path


R_DOCUMENTS = (".rmd", ".qmd")
R_SUFFIXES = (".r", *R_DOCUMENTS)
PYTHON_SUFFIXES = (".py", ".ipynb")


def read_text(path: Path) -> str:
    """A file's text, which is UTF-8 or else Windows-1252, as older editors on Windows save it."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        return path.read_text(encoding="cp1252", errors="replace")


def files_in(folder: Path) -> list[Path]:
    """The user's files in a folder and below it: not hidden ones, nor renv's copies of packages."""

    def is_hidden(path: Path) -> bool:
        parts = path.relative_to(folder).parts
        return any(part.startswith(".") or part == "renv" for part in parts)

    return [path for path in sorted(folder.rglob("*")) if path.is_file() and not is_hidden(path)]


def write_whole(path: Path, texts: Iterable[str]) -> None:
    """Write a file in one step. A failure leaves no half of it, and an earlier file as it was."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.writelines(texts)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
