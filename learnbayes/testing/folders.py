"""Compare each R script in a folder with the Python script of the same name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from learnbayes.testing.closeness import Tolerance
from learnbayes.testing.files import PYTHON_SUFFIXES, R_SUFFIXES, files_in
from learnbayes.testing.findings import printable
from learnbayes.testing.processes import ScriptError
from learnbayes.testing.verdict import compare

_GOLDEN = ".golden.json"


@dataclass(frozen=True)
class Outcome:
    """The exit status for one pair of files, and its line of the report."""

    status: int
    line: str


def compare_folders(
    r_folder: Path,
    python_folder: Path,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    ignore: Iterable[str] = (),
) -> Iterator[Outcome]:
    """The outcome for each R script in a folder and below it, as soon as it is known.

    A golden file is used in the place of its script. Each pair runs in the R script's folder.
    `ignore` may also name files.
    """
    Tolerance(rtol, atol)  # refuse a bad one before anything runs
    ignore = list(ignore)
    ports = _by_name(python_folder, PYTHON_SUFFIXES)
    goldens, scripts = _by_name(r_folder, (_GOLDEN,)), _by_name(r_folder, R_SUFFIXES)
    if not (goldens or scripts):
        raise ValueError(f"{r_folder} holds no R script and no golden file")

    for name, found in sorted((goldens | scripts).items()):
        for r in found:
            title = r.relative_to(r_folder).as_posix()
            if title in ignore or r.name in ignore:
                yield Outcome(0, printable(f"{title}: ignored"))
                continue
            if name not in ports:
                yield Outcome(
                    1, printable(f"{title}: Not proved: there is no Python file of that name.")
                )
            # Where a script and a document share a name, a notebook goes with the document.
            is_script = r.suffix.lower() == ".r"
            alike = [port for port in ports.get(name, []) if (port.suffix == ".py") == is_script]
            for port in alike if alike and len(found) > 1 else ports.get(name, []):
                source = goldens[name][0] if name in goldens and len(found) == 1 else r
                try:
                    result = compare(
                        source, port, rtol=rtol, atol=atol, ignore=ignore, cwd=r.parent
                    )
                except (ScriptError, ValueError, OSError) as error:
                    status, verdict = 2, f"Not proved: {str(error).splitlines()[0]}"
                else:
                    # A file of nothing but functions is proved by the scripts that use it.
                    status = 1 if result.failures else 0
                    verdict = " ".join([result.summary, *(f"Note: {n}." for n in result.notes)])
                yield Outcome(status, printable(f"{title}, {port.name}: {verdict}"))


def _by_name(folder: Path, suffixes: tuple[str, ...]) -> dict[tuple[str, ...], list[Path]]:
    """The files that have one of the suffixes, grouped by the rest of their path.

    ``lab.1.R`` and ``lab_1.py`` count as having the same name.
    """
    found: dict[tuple[str, ...], list[Path]] = {}
    for path in files_in(folder):
        *folders, name = path.relative_to(folder).parts
        if suffix := next((s for s in suffixes if name.lower().endswith(s)), None):
            found.setdefault((*folders, name[: -len(suffix)].replace(".", "_")), []).append(path)
    return found
