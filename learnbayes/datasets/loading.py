"""Read a data set, or the catalogue of them all."""

import difflib
import functools
import reprlib
import tomllib
from importlib import resources
from typing import Any

from learnbayes import lazy_pandas as pd

_FOLDER = resources.files("learnbayes.datasets")


def data(name: str | None = None) -> pd.DataFrame:
    """Load one of the data sets of Jim Albert's LearnBayes, or list them.

    R: ``data``.

    Parameters
    ----------
    name : str, optional
        R's name for the set. An underscore may stand for a dot.

    Returns
    -------
    DataFrame
        A fresh copy of the set, with R's columns. Factors are text, and NA is NaN. Without a name,
        the catalogue: a row for each set, with its number of ``rows``, a ``description``, its
        ``columns`` (a dict of their meanings) and the ``source`` that LearnBayes credits.

    Examples
    --------
    >>> data("cancermortality").head(3)
       y     n
    0  0  1083
    1  0   855
    2  2  3461
    >>> data().loc["cancermortality", "columns"]
    {'y': 'deaths from cancer', 'n': 'people at risk'}
    """
    if name is None:
        return pd.DataFrame(
            {"name": own, "rows": len(_table(own)), **entry, "columns": dict(entry["columns"])}
            for own, entry in _catalogue().items()
        ).set_index("name")
    if not isinstance(name, str):
        raise TypeError(f"name must be text, such as 'darwin', but got {reprlib.repr(name)}")
    dotted = name.replace("_", ".")
    if dotted not in _catalogue():
        nearest = difflib.get_close_matches(dotted.lower(), _catalogue(), cutoff=0)
        raise ValueError(
            f"name must be that of a data set, but got {name!r}; the nearest are "
            f"{', '.join(map(repr, nearest))}, and data() lists them all"
        )
    return _table(dotted).copy()


@functools.cache
def _catalogue() -> dict[str, dict[str, Any]]:
    return tomllib.loads((_FOLDER / "catalogue.toml").read_text(encoding="utf-8"))


@functools.cache
def _table(name: str) -> pd.DataFrame:
    with (_FOLDER / "tables" / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file)
