"""`port`: choose the files, and translate, write and prove each."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from learnbayes.porting.report import PortedFile, PortReport

_TARGET_SUFFIXES = {".r": ".py", ".rmd": ".ipynb", ".qmd": ".ipynb"}


def port(
    source: str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    force: bool = False,
    progress: Callable[[PortedFile, int, int], object] | None = None,
) -> PortReport:
    """Translate an R script, a document or a folder of them to Python, and prove the result.

    R: none. On the command line: ``learnbayes port``.

    This runs the R code and the Python, both in the R file's folder, so port only what you trust.
    It needs R: ``Rscript`` is taken from the variable ``RSCRIPT``, else from the path.

    Parameters
    ----------
    source : path
        An ``.R`` script, which gives a ``.py`` script; an ``.Rmd`` or ``.qmd`` document, which
        gives a notebook; or a folder, for all of those in it and in its folders.
    out : path, optional
        The file to write, or the folder to write in. By default each goes beside its source.
    force : bool
        Replace files that exist.
    progress : callable, optional
        Called after each file with its `PortedFile`, its number and the number of files.

    Returns
    -------
    PortReport
        True only if every file was proved. Print it to see what is left to do.

    Examples
    --------
    >>> port("analysis.R")  # doctest: +SKIP
    analysis.R: wrote analysis.py, and proved it
    """
    # These are slow to load, and most programs never port anything.
    from learnbayes.porting.one_file import port_file
    from learnbayes.testing.r_script import find_rscript

    jobs = list(_jobs(Path(source).expanduser(), None if out is None else os.fspath(out)))
    find_rscript()
    files: list[PortedFile] = []
    taken: dict[Path, Path] = {}
    for script, target in jobs:
        if (other := taken.setdefault(target, script)) != script:
            file = PortedFile(script, target, "failed", (f"{target} is the port of {other}",))
        else:
            file = port_file(script, target, force)
        files.append(file)
        if progress:
            progress(file, len(files), len(jobs))
    return PortReport(tuple(files))


def _jobs(source: Path, out: str | None) -> Iterator[tuple[Path, Path]]:
    """Each R file with the path of its port."""
    from learnbayes.testing.files import files_in

    place = None if out is None else Path(out).expanduser()
    if source.is_dir():
        if place and place.exists() and not place.is_dir():
            raise ValueError(
                f"{source} is a folder, so its ports need a folder, but {out} is a file"
            )
        found = [path for path in files_in(source) if path.suffix.lower() in _TARGET_SUFFIXES]
        if not found:
            raise ValueError(f"{source} holds no .R, .Rmd or .qmd file")
        for path in found:
            yield path, _with_suffix((place or source) / path.relative_to(source))
    elif not source.is_file():
        raise FileNotFoundError(f"there is no file or folder {source}")
    elif source.suffix.lower() not in _TARGET_SUFFIXES:
        raise ValueError(f"{source} is not an .R script, nor an .Rmd or .qmd document")
    elif place is None or place.is_dir() or not place.suffix or str(out).endswith(("/", os.sep)):
        yield source, _with_suffix(place / source.name if place else source)
    elif place.suffix != (suffix := _with_suffix(source).suffix):
        raise ValueError(f"the port of {source} is a {suffix} file, so it cannot be {out}")
    else:
        yield source, place


def _with_suffix(path: Path) -> Path:
    return path.with_suffix(_TARGET_SUFFIXES[path.suffix.lower()])
