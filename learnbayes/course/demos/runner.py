"""Run the worked examples and save their figures."""

from __future__ import annotations

import importlib
import os
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from learnbayes.rbase.graphics.current_panel import new_figure, own_device
from learnbayes.rbase.random.streams import seeded

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NAMES = (
    "home-runs",
    "fast-food",
    "voters",
    "exponential-rate",
    "sequential",
    "texting-prior",
    "texting-posterior",
    "brute-force",
    "fire-calls",
    "cauchy",
    "placenta",
    "betabin",
)
FOLDER = "learnbayes-figures"

# Written into each PNG, to tell our figures from other files of the same name.
_SIGNATURE = "learnbayes demo"


def demo(*names: str, out: str | os.PathLike[str] = FOLDER, seed: int | None = None) -> list[Path]:
    """Run worked examples: print their results and save their figures.

    R: ``demo``. On the command line: ``learnbayes demo``.

    A notebook also shows the figures. Your open figures and your random stream are left alone.

    Parameters
    ----------
    *names : str
        Any of home-runs, fast-food, voters, exponential-rate, sequential, texting-prior,
        texting-posterior, brute-force, fire-calls, cauchy, placenta and betabin. By default, all.
    out : path
        The folder for the PNG files. Only figures from earlier demos are overwritten.
    seed : int, optional
        Each example starts from R's ``set.seed(seed)``. By default one is chosen, and printed.

    Returns
    -------
    list of Path
        The figures.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     figures = demo("sequential", out=folder, seed=1)
    == sequential: ...
    P(the machine works) = 0.39
    ...
    """
    scripts = {name: script(name) for name in names or NAMES}
    seed = secrets.randbelow(10**6) if seed is None else seed
    folder, paths = Path(out).expanduser(), []
    for name, module in scripts.items():
        with seeded(seed):  # this comes first, so that a bad seed leaves no folder behind
            folder.mkdir(parents=True, exist_ok=True)
            print(f"== {name}: {module.__doc__}")
            paths += _run(module.main, folder / name.replace("_", "-"))
            print()
    print(f"The figures are in {folder.resolve()}. The seed was {seed}.")
    return paths


def script(name: str) -> ModuleType:
    """The module of one example."""
    if not isinstance(name, str) or name.replace("_", "-") not in NAMES:
        raise ValueError(f"there is no demo {name!r}; the names are {', '.join(NAMES)}")
    return importlib.import_module(f"learnbayes.course.demos.{name.replace('-', '_')}")


def _run(main: Callable[[], None], stem: Path) -> list[Path]:
    """Run an example, save its figures as stem-1.png, stem-2.png and so on, and close them."""
    import matplotlib.pyplot as plt

    users_figures = set(plt.get_fignums())
    current = plt.gcf() if users_figures else None
    # Load the backend now. A notebook's backend turns interactive mode on as it loads, and if that
    # happened inside `ioff`, the end of the block would turn it off for good.
    plt.draw_if_interactive()  # type: ignore[no-untyped-call]
    with plt.ioff(), own_device():
        try:
            new_figure()  # or the first plot would go into an empty Axes that the user has made
            main()
            opened = [plt.figure(n) for n in plt.get_fignums() if n not in users_figures]
            drawn = [figure for figure in opened if figure.axes]
            return [_save(figure, f"{stem}-{i}") for i, figure in enumerate(drawn, 1)]
        finally:
            for number in set(plt.get_fignums()) - users_figures:
                plt.close(number)
            if current is not None:
                plt.figure(current)


def _save(figure: Figure, stem: str) -> Path:
    """Write stem.png, or "stem (2).png" and so on if a file of the user's has that name."""
    path, copy = Path(f"{stem}.png"), 2
    while os.path.lexists(path) and not _is_earlier_figure(path):
        path, copy = Path(f"{stem} ({copy}).png"), copy + 1
    figure.savefig(path, dpi=110, metadata={"Software": _SIGNATURE})
    print(f"Figure: {path}")
    if "ipykernel" in sys.modules:
        notebook = importlib.import_module("IPython.display")
        notebook.display(notebook.Image(path.read_bytes()))
    return path


def _is_earlier_figure(path: Path) -> bool:
    """Whether this is a figure that a demo wrote, and so may be overwritten."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return f"Software\0{_SIGNATURE}".encode() in file.read(100)
