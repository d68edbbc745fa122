"""Read a data frame from a text file, with R's defaults.

pandas splits the file into cells of text. R's rules then name the rows and the columns, and decide
which columns are numbers.
"""

import functools
import io
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from types import EllipsisType
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, flag
from learnbayes._core.labels import names_of
from learnbayes._core.recycling import recycled_evenly
from learnbayes.rbase.vectors.reading import as_text, variable

_LOGICALS = {
    **dict.fromkeys(["T", "TRUE", "True", "true"], True),
    **dict.fromkeys(["F", "FALSE", "False", "false"], False),
}
_RESERVED_IN_R = re.compile(
    "if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA"
)
_CLASSES = [None, "numeric", "double", "integer", "logical", "character", "factor", "NULL"]
_ADVICE = "check sep and quote, and give skip if there are lines above the header"


def read_csv(
    file: str | os.PathLike[str] | IO[str] | None = None,
    header: bool = True,
    sep: str = ",",
    quote: str = '"',
    dec: str = ".",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    r"""Read a table whose cells are separated by commas, and whose first line names the columns.

    R: ``read.csv``.

    This is `read_table` with other defaults, and takes all its options.

    Examples
    --------
    >>> read_csv(text="dose,days ill\nNone,4\nLow,NA")
       dose  days.ill
    0  None       4.0
    1   Low       NaN
    """
    return read_table(
        file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options
    )


def read_table(
    file: str | os.PathLike[str] | IO[str] | None = None,
    header: bool | None = None,
    sep: str = "",
    quote: str = "\"'",
    dec: str = ".",
    *,
    row_names: object = ...,
    col_names: Sequence[str] | None = None,
    as_is: bool | None = None,
    na_strings: object = "NA",
    colClasses: str | Sequence[str | None] | Mapping[str, str] | None = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    fill: bool = False,
    strip_white: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: str | Sequence[str] | None = None,
) -> pd.DataFrame:
    r"""Read a table whose cells are separated by white space, or by `sep`.

    R: ``read.table``.

    Parameters
    ----------
    file, text : path, URL or open file; str or list of str
        Where to read from, or else the contents themselves.
    header : bool, optional
        Whether the first line names the columns; otherwise they are V1, V2, ... By default it does
        if it is one cell shorter than the next line.
    sep, quote, dec, comment_char : str
        The characters that separate cells, enclose text, mark decimals and start a comment. Only
        the first character of `quote` is used.
    row_names : int, str, array-like or None, optional
        The column that names the rows, by its name or its number from 1; the names themselves; or
        None to number the rows. By default, the first column if the header leaves it out.
    col_names : list of str, optional
        The names of the columns, in place of those in the file.
    na_strings : str or list of str
        The text of a missing value. Among numbers, an empty cell is missing too.
    colClasses : str, list or dict, optional
        For each column: "numeric", "integer", "logical", "character", "factor", "NULL" to leave it
        out, or None to decide from its cells.
    nrows, skip : int
        The most rows to read, and the number of lines to pass over first.
    check_names : bool
        Whether to turn the header into R's names, so that "days ill" becomes "days.ill".
    fill, strip_white, blank_lines_skip : bool
        Whether to allow short lines, to drop the spaces around text, and to ignore empty lines.
    stringsAsFactors, as_is : bool
        Whether to make columns of text categorical; and the opposite.
    fileEncoding, encoding : str
        The file's encoding, if it is not UTF-8.

    Returns
    -------
    DataFrame
        Its rows are numbered from 0, unless the file names them other than 1, 2, 3, ...

    Warns
    -----
    UserWarning
        If a column is text, as it would be in R, but looks as if numbers were meant.

    Examples
    --------
    >>> read_table(text="y n\nOhio 3 10\nIowa 5 12")
          y   n
    Ohio  3  10
    Iowa  5  12
    """
    if (file is None) == (text is None):
        raise TypeError("give either file or text")
    if file is not None and not isinstance(file, str | os.PathLike):
        text = file.read()
    if text is not None and not isinstance(text, str):
        text = "\n".join(text)
    if text is not None and not sep:  # pandas would take an indented comment for a row
        text = re.sub(r"(?m)^[ \t]+", "", text)
    for name, mark in {"sep": sep, "dec": dec, "comment_char": comment_char}.items():
        if not isinstance(mark, str) or len(mark) > 1:
            raise ValueError(f"{name} must be one character, but got {mark!r}")
    split = functools.partial(
        _cells,
        file,
        text,
        sep=sep or r"\s+",
        quotechar=quote[:1] or None,
        comment=comment_char or None,
        skiprows=count(skip, "skip", 0),
        nrows=None if nrows < 0 else count(nrows, "nrows"),
        skipinitialspace=flag(strip_white, "strip_white"),
        skip_blank_lines=flag(blank_lines_skip, "blank_lines_skip"),
        encoding=(fileEncoding or encoding).replace("unknown", "UTF-8").removesuffix("-BOM"),
    )
    # When the header is one cell short, pandas makes the first column the index, just as R does.
    cells = split(header=0 if header is None or flag(header, "header") else None)
    if header is None and isinstance(cells.index, pd.RangeIndex):
        cells, header = split(header=None), False
    _check_layout(cells, sep, quote, dec, flag(fill, "fill"))
    _warn_of_cells_that_are_not_data(cells, numbered=row_names is ...)

    if col_names is None and header is not None and not header:
        col_names = [f"V{j + 1}" for j in range(cells.shape[1])]
    elif col_names is None:  # pandas calls an empty heading "Unnamed: 0"
        col_names = [re.sub(r"^Unnamed: \d+$", "", name).strip() for name in cells.columns]
    names = _column_names(col_names, cells.shape[1], flag(check_names, "check_names"))
    cells = _with_row_names(cells.set_axis(names, axis=1), row_names)

    if strip_white:
        cells = cells.map(str.strip)
    missing = set(as_text(variable(na_strings, "na_strings")))
    factors = (
        flag(stringsAsFactors, "stringsAsFactors") if as_is is None else not flag(as_is, "as_is")
    )
    classes = _classes(colClasses, names)
    kept = cells.loc[:, [classes[name] != "NULL" for name in cells.columns]]
    columns = [
        _column(column.to_numpy(), str(name), classes[str(name)], missing, dec, factors)
        for name, column in kept.items()
    ]
    return pd.DataFrame(dict(enumerate(columns)), cells.index).set_axis(kept.columns, axis=1)


def _cells(file: Any, text: str | None, **options: Any) -> pd.DataFrame:
    """The cells of a file, all as text."""
    try:
        cells: pd.DataFrame = pd.read_csv(
            file if text is None else io.StringIO(text),
            dtype=object,
            na_filter=False,
            quoting=0 if options["quotechar"] else 3,
            **options,
        )
    except UnicodeError as error:
        raise ValueError(
            f"the file is not text in {options['encoding']}; name its encoding, as in "
            'fileEncoding="latin1" or "UTF-16"'
        ) from error
    except pd.errors.EmptyDataError as error:
        raise ValueError("the file has no lines to read") from error
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise ValueError(f"the file is not a table ({cause}); {_ADVICE}") from error
    return cells


def _check_layout(cells: pd.DataFrame, sep: str, quote: str, dec: str, fill: bool) -> None:
    """Refuse a file whose lines were evidently split in the wrong places."""
    first_line = str(cells.columns[0]) if cells.columns.dtype != int else cells.iloc[0, 0]
    marks = "[;\t|,]".replace(sep, "").replace(dec, "")
    if cells.shape[1] == 1 and (other := re.search(marks, str(first_line))):
        raise ValueError(
            f"the first line is read as one cell, {first_line!r}; give sep={other[0]!r}"
        )
    if (
        cells.shape[1] == 1
        and len(cells)
        and re.fullmatch(r"\S+( +[-\d.]+)+", str(cells.iloc[-1, 0]))
        and " " in str(first_line)
    ):
        raise ValueError(
            "the cells seem to be separated by spaces; use read_table with header=True"
        )
    if cells.index.nlevels > 1:
        raise ValueError(f"the first line has fewer cells than the lines below it; {_ADVICE}")
    is_empty = cells.to_numpy()[:, -1] == ""
    if not isinstance(cells.index, pd.RangeIndex) and len(cells) and is_empty.all():
        raise ValueError(f"each line but the header ends in {sep!r}; add one to the header too")
    if not isinstance(cells.index, pd.RangeIndex) and len(cells) > 1 and is_empty[1:].all():
        raise ValueError(f"only the first row has a cell more than the header; {_ADVICE}")
    if not sep and not fill and is_empty.any():
        raise ValueError(
            f"row {is_empty.argmax() + 1} has fewer than {cells.shape[1]} cells; write NA for a "
            "missing value, or give fill=True"
        )
    for mark in quote[1:]:
        if any(
            str(cell)[:1] == mark for cell in [*cells.columns, *cells.index, *cells.values.flat]
        ):
            raise ValueError(f"some text is enclosed in {mark}; give quote={mark!r}")


def _warn_of_cells_that_are_not_data(cells: pd.DataFrame, numbered: bool) -> None:
    """Files often hold row numbers, empty rows or totals. As in R, these are read as data."""
    if numbered and cells.columns[0] == "Unnamed: 0":
        warnings.warn(
            "the first column has no name; row_names=1 reads it as row names", stacklevel=3
        )
    if all(isinstance(name, str) and _number(name, ".") is not None for name in cells.columns):
        warnings.warn(
            "the header holds only numbers; if they are data, give header=False", stacklevel=3
        )
    is_empty = (cells.to_numpy() == "").all(axis=1)
    if is_empty.any() and cells.shape[1] > 1:
        warnings.warn(f"row {is_empty.argmax() + 1} has only empty cells", stacklevel=3)
    if len(cells) and str(cells.iloc[-1, 0]).lower() in ("total", "totals", "grand total"):
        warnings.warn(f"the last row holds totals; nrows={len(cells) - 1} omits it", stacklevel=3)


def _column_names(given: object, size: int, check: bool) -> list[str]:
    """The names of the columns. If they are checked, R's rules make them valid and distinct."""
    names = as_text(variable(given, "col_names")).tolist()
    if len(names) != size:
        raise ValueError(f"col_names has {len(names)} names, but the file has {size} columns")
    if not check:
        return list(names)
    valid = []
    for name in names:
        starts_well = re.match(r"[^\W\d_]|\.(?!\d)", name)
        name = re.sub(r"[^\w.]", ".", name if starts_well else f"X{name}")
        valid.append(f"{name}." if _RESERVED_IN_R.fullmatch(name) else name)
    # A name that was valid as it stood has the first claim. Those that repeat it get .1, .2, ...
    taken, seen = set(valid), set()
    for j in sorted(range(size), key=lambda j: valid[j] != names[j]):
        if valid[j] in seen:
            valid[j] = next(new for k in range(size) if (new := f"{valid[j]}.{k + 1}") not in taken)
        taken.add(valid[j])
        seen.add(valid[j])
    return valid


def _with_row_names(cells: pd.DataFrame, row_names: object) -> pd.DataFrame:
    """Take the names of the rows from a column, or from `row_names` itself."""
    has_extra_column = not isinstance(cells.index, pd.RangeIndex)
    if isinstance(row_names, EllipsisType):
        row_names = 1 if has_extra_column else None
    if has_extra_column:
        cells = cells.reset_index(names="row.names")
    if row_names is None:
        return cells
    if isinstance(row_names, str) and row_names in cells.columns:
        row_names = list(cells.columns).index(row_names) + 1
    if np.size(row_names) == 1 and not isinstance(row_names, str):  # type: ignore[arg-type]
        if (j := count(row_names, "row_names") - 1) >= cells.shape[1]:
            raise ValueError(f"row_names is {j + 1}, but the file has {cells.shape[1]} columns")
        row_names, cells = cells.iloc[:, j], cells.iloc[:, np.arange(cells.shape[1]) != j]
    names = pd.Index(as_text(variable(row_names, "row_names")))
    if len(names) != len(cells):
        raise ValueError(f"row_names must be one of {list(cells.columns)}, or a name for each row")
    if names.has_duplicates:
        raise ValueError(
            f"two rows would be named {names[names.duplicated()][0]!r}; if the header has one cell "
            f"too few, {_ADVICE}"
        )
    are_numbers = names.tolist() == [str(i + 1) for i in range(len(names))]
    return cells if are_numbers else cells.set_axis(names)


def _classes(given: Any, names: list[str]) -> dict[str, Any]:
    """The class that is asked for each column, or None."""
    if names_of(given) and not isinstance(given, Mapping):
        given = given.to_dict()
    if not isinstance(given, Mapping):
        kinds = recycled_evenly(np.array(given, object).ravel(), len(names), "colClasses")
        given = dict(zip(names, kinds, strict=True))
    classes = {name: kind for name, kind in given.items() if not pd.isna(kind) and kind != "nan"}
    if not set(classes) <= set(names) or not set(classes.values()) <= set(_CLASSES):
        raise ValueError(f"colClasses must give the columns {names} one of {_CLASSES}: {given}")
    return dict.fromkeys([*names, "row.names"]) | classes


def _column(
    cells: NDArray[Any], name: str, kind: str | None, missing: set[str], dec: str, factors: bool
) -> Any:
    """Logicals or numbers if every cell that is not missing is one, and otherwise text."""
    codes, texts = pd.factorize(cells)  # each distinct text is read once
    if kind not in ("character", "factor"):
        words = [None if (word := text.strip()) in missing or not word else word for text in texts]
        known = [word for word in words if word]
        if known and kind in (None, "logical") and set(known) <= _LOGICALS.keys():
            values = [_LOGICALS[word] if word else np.nan for word in words]
            return np.array(values, object if None in words else bool)[codes]
        numbers = [_number(word, dec) if word else np.nan for word in words]
        if kind in ("integer", "logical"):
            numbers = [
                x if not word or (kind == "integer" and x is not None and x % 1 == 0) else None
                for x, word in zip(numbers, words, strict=True)
            ]
        if None not in numbers:
            whole = kind in (None, "integer") and all(type(x) is int for x in numbers)
            return np.array(numbers, int if whole and known else float)[codes]
        stray = words[numbers.index(None)]
        if kind is not None:
            raise ValueError(f"colClasses makes column {name} {kind}, but it holds {stray!r}")
        _warn_of_misreading(
            name, texts, stray, np.array([x is None for x in numbers])[codes], known
        )
    column = np.array([None if text in missing else text for text in texts], object)[codes]
    return pd.Categorical(column) if kind == "factor" or (factors and kind is None) else column


def _number(word: str, dec: str) -> float | None:
    """The number that a cell holds, as an int if R would keep it as one. None for other text."""
    if "_" in word or (dec != "." and "." in word):  # Python would read 2020_01 as a number
        return None
    try:
        number = float(word.replace(dec, "."))
    except ValueError:
        return None
    return int(number) if word.lstrip("+-").isdigit() and abs(number) < 2**31 else number


def _warn_of_misreading(
    name: str, texts: NDArray[Any], stray: str | None, is_text: NDArray[Any], known: list[str]
) -> None:
    """Say why a column is text if numbers were probably meant, or if spaces split its levels."""
    looks_like_number = re.compile(r"[-−+($€£']*\d+([.,'\s]\d{3})*([.,]\d+)?[\s%)€]*")
    digits = [word for word in known if looks_like_number.fullmatch(word)]
    if digits and (len(digits) == len(known) or is_text.mean() <= 0.5):
        message = (
            f"column {name} is read as text because row {is_text.argmax() + 1} holds {stray!r}; "
            "if it is meant as numbers, mend the file or give na_strings, dec, header or skip"
        )
    elif padded := [text for text in texts if text != text.strip()]:
        message = f"column {name} has spaces around {padded[0]!r}; strip_white=True drops them"
    else:
        return
    warnings.warn(message, stacklevel=2)
