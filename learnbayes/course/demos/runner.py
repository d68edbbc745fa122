"""Run the worked examples and save their figures."""

from __future__ import annotations

import contextlib
import importlib
import itertools
import os
import secrets
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from learnbayes.rbase.graphics.current_panel import new_figure, own_device
from learnbayes.rbase.random.r_stream import RStream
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
    RStream(seed)  # refuses a bad seed before the folder is made
    folder = Path(out).expanduser()
    folder.mkdir(parents=True, exist_ok=True)

    paths = []
    for name, module in scripts.items():
        print(f"== {name}: {module.__doc__}")
        with seeded(seed), _own_figures() as figures:
            module.main()
            for i, figure in enumerate(figures(), 1):
                paths.append(_save(figure, folder, f"{name.replace('_', '-')}-{i}"))
        print()
    print(f"The figures are in {folder.resolve()}. The seed was {seed}.")
    return paths


def script(name: str) -> ModuleType:
    """The module of one example."""
    if not isinstance(name, str) or name.replace("_", "-") not in NAMES:
        raise ValueError(f"there is no demo {name!r}; the names are {', '.join(NAMES)}")
    return importlib.import_module(f"learnbayes.course.demos.{name.replace('-', '_')}")


@contextlib.contextmanager
def _own_figures() -> Iterator[Callable[[], list[Figure]]]:
    """Give a function that lists the figures drawn inside the block, and close them after it."""
    import matplotlib.pyplot as plt

    before = set(plt.get_fignums())
    current = plt.gcf() if before else None

    def opened() -> list[Figure]:
        return [plt.figure(number) for number in plt.get_fignums() if number not in before]

    # Load the backend now. A notebook's backend turns interactive mode on as it loads, and if that
    # happened inside `ioff`, the end of the block would turn it off for good.
    plt.draw_if_interactive()  # type: ignore[no-untyped-call]
    with plt.ioff(), own_device():
        try:
            new_figure()  # or the first plot would go into an empty Axes that the user has made
            yield lambda: [figure for figure in opened() if figure.axes]
        finally:
            for figure in opened():
                plt.close(figure)
            if current is not None:
                plt.figure(current)


def _save(figure: Figure, folder: Path, stem: str) -> Path:
    """Write stem.png, or "stem (2).png" and so on if a file of the user's has that name."""
    others = (folder / f"{stem} ({i}).png" for i in itertools.count(2))
    path = next(filter(_is_ours_to_write, itertools.chain([folder / f"{stem}.png"], others)))
    figure.savefig(path, dpi=110, metadata={"Software": _SIGNATURE})
    print(f"Figure: {path}")
    if "ipykernel" in sys.modules:
        notebook = importlib.import_module("IPython.display")
        notebook.display(notebook.Image(path.read_bytes()))
    return path


def _is_ours_to_write(path: Path) -> bool:
    """Whether nothing has this name, or only a figure from an earlier demo."""
    if path.is_symlink() or not path.is_file():
        return not os.path.lexists(path)
    with path.open("rb") as file:
        return f"Software\0{_SIGNATURE}".encode() in file.read(100)
