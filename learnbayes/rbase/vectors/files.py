"""Read a data frame from a text file, with R's defaults.

pandas splits the file into cells of text, and then converts each column. The two steps are apart
because in R an empty cell is missing among numbers but not among text, and pandas' reader has one
rule for both.
"""

import csv
import io
import itertools
import os
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, flag
from learnbayes._core.domains import check_same_length
from learnbayes._core.labels import text_names_of
from learnbayes._core.recycling import recycled_evenly
from learnbayes.rbase.vectors.collation import as_categorical
from learnbayes.rbase.vectors.reading import as_text, checked_names, variable

_TRUE, _FALSE = ("T", "TRUE", "True", "true"), ("F", "FALSE", "False", "false")
_LOGICALS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)
_RESERVED_IN_R = "if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA"
_CLASSES = [None, "numeric", "double", "integer", "logical", "character", "factor", "NULL"]
# A number as people type it, such as 1,234.5 or $12 or 7%.
_TYPED_NUMBER = re.compile(r"[-−+($€£']*\d+([.,'\s]\d{3})*([.,]\d+)?[\s%)€]*")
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
        If the file is read as R reads it, but that was hardly meant: a column of numbers is text
        because of a stray cell, or a row holds totals.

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
    if text is not None:
        text = "\n".join(variable(text, "text"))
    if text is not None and not sep:  # pandas would take an indented comment for a row
        text = re.sub(r"(?m)^[ \t]+", "", text)
    cells = _cells(
        file,
        text,
        None if header is None else flag(header, "header"),
        sep=sep or r"\s+",
        engine="c",  # it refuses a sep of several characters, which would be a regular expression
        decimal=dec,
        quotechar=quote[:1] or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        comment=comment_char or None,
        skiprows=count(skip, "skip", 0),
        nrows=None if nrows < 0 else count(nrows, "nrows"),
        skipinitialspace=flag(strip_white, "strip_white"),
        skip_blank_lines=flag(blank_lines_skip, "blank_lines_skip"),
        encoding=(fileEncoding or encoding).replace("unknown", "UTF-8").removesuffix("-BOM"),
    )
    if fault := _wrong_split(cells, sep, quote, dec, flag(fill, "fill")):
        raise ValueError(fault)
    for doubt in _not_data(cells, row_names is ...):
        warnings.warn(doubt, stacklevel=2)

    names = _column_names(cells, col_names)
    cells.columns = pd.Index(_made_valid(names) if flag(check_names, "check_names") else names)
    classes = {} if colClasses is None else _classes(colClasses, list(cells.columns))
    if _has_row_names(cells):
        cells = cells.reset_index(names="row.names")
        row_names = 1 if row_names is ... else row_names
    if row_names is not None and row_names is not ...:
        _name_rows(cells, row_names)

    missing = as_text(variable(na_strings, "na_strings")).tolist()
    factors = flag(stringsAsFactors, "stringsAsFactors")
    if as_is is not None:
        factors = not flag(as_is, "as_is")
    cells = cells.loc[:, [classes.get(name) != "NULL" for name in cells]]
    if strip_white:
        cells = cells.map(str.strip)
    columns = [_column(x, classes.get(name), missing, dec, factors) for name, x in cells.items()]
    return pd.DataFrame(dict(enumerate(columns)), cells.index).set_axis(cells.columns, axis=1)


def _cells(file: Any, text: str | None, header: bool | None, **options: Any) -> pd.DataFrame:
    """The cells of a file, all as text. Without a header, the columns are numbered from 0."""
    source = file if text is None else io.StringIO(text)
    line = None if header is False else 0
    try:
        cells = pd.read_csv(source, header=line, dtype=object, na_filter=False, **options)
    except UnicodeError as error:
        raise ValueError(
            f"the file is not text in {options['encoding']}; name its encoding, as in "
            'fileEncoding="latin1" or "UTF-16"'
        ) from error
    except (pd.errors.ParserError, pd.errors.EmptyDataError) as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise ValueError(f"the file is not a table ({cause}); {_ADVICE}") from error
    if header is None and not _has_row_names(cells):  # then the first line is data
        return _cells(file, text, False, **options)
    return pd.DataFrame(cells)


def _has_row_names(cells: pd.DataFrame) -> bool:
    """Whether the header is one cell short. pandas, like R, then has column 1 name the rows."""
    return not isinstance(cells.index, pd.RangeIndex)


def _wrong_split(cells: pd.DataFrame, sep: str, quote: str, dec: str, fill: bool) -> str | None:
    """What shows that the lines of a file were split in the wrong places, if anything does."""
    if cells.shape[1] == 1:
        first = str(cells.iloc[0, 0] if cells.columns.dtype == int else cells.columns[0])
        if others := [mark for mark in ";\t|," if mark in first and mark not in (sep, dec)]:
            return f"the first line is read as one cell, {first!r}; give sep={others[0]!r}"
        if " " in first and len(cells) and re.fullmatch(r"\S+( +[-\d.]+)+", cells.values[-1, 0]):
            return "the cells seem to be separated by spaces; use read_table with header=True"
    ends_empty = cells.to_numpy()[:, -1] == ""
    # A short header does not mean row names if it lacks several cells, or if the rows end empty.
    only_seem_named = cells.index.nlevels > 1 or (ends_empty.any() and ends_empty[1:].all())
    if only_seem_named and _has_row_names(cells):
        return f"the header has fewer cells than row 1; see if that ends in {sep!r}, {_ADVICE}"
    if not sep and not fill and ends_empty.any():
        return (
            f"row {ends_empty.argmax() + 1} has fewer than {cells.shape[1]} cells; write NA for a "
            "missing value, or give fill=True"
        )
    for mark in quote[1:]:
        if any(str(cell)[:1] == mark for cell in [*cells, *cells.index, *cells.values.flat]):
            return f"some text is enclosed in {mark}; give quote={mark!r}"
    return None


def _not_data(cells: pd.DataFrame, default_row_names: bool) -> Iterator[str]:
    """Signs that the file holds something other than data. As in R, it is read all the same."""
    if default_row_names and cells.columns[0] == "Unnamed: 0":
        yield "the first column has no name; row_names=1 reads it as row names"
    if cells.columns.dtype != int and pd.notna(pd.to_numeric(list(cells), errors="coerce")).all():
        yield "the header holds only numbers; if they are data, give header=False"
    if cells.shape[1] > 1 and (is_empty := (cells.to_numpy() == "").all(axis=1)).any():
        yield f"row {is_empty.argmax() + 1} has only empty cells"
    if len(cells) and str(cells.iloc[-1, 0]).lower() in ("total", "totals", "grand total"):
        yield f"the last row holds totals; nrows={len(cells) - 1} omits it"


def _column_names(cells: pd.DataFrame, given: Sequence[str] | None) -> list[str]:
    """The names that are given, or else those in the header, or else V1, V2, ..."""
    if names := checked_names(given, cells.shape[1], "col_names"):
        return list(names.text)
    if cells.columns.dtype == int:
        return [f"V{j + 1}" for j in range(cells.shape[1])]
    # pandas calls an empty heading "Unnamed: 0".
    return [re.sub(r"^Unnamed: \d+$", "", name).strip() for name in cells.columns]


def _made_valid(names: list[str]) -> list[str]:
    """Names that R can use as variables, and that differ: its ``make.names(unique = TRUE)``."""
    valid = []
    for name in names:
        starts_well = re.match(r"[^\W\d_]|\.(?!\d)", name)
        name = re.sub(r"[^\w.]", ".", name if starts_well else f"X{name}")
        valid.append(f"{name}." if re.fullmatch(_RESERVED_IN_R, name) else name)
    # A name that was valid as it stood has the first claim. Those that repeat it get .1, .2, ...
    taken = set(valid)
    counters: dict[str, Iterator[int]] = {}
    for j in sorted(range(len(names)), key=lambda j: valid[j] != names[j]):
        if (name := valid[j]) in counters:
            valid[j] = next(f"{name}.{k}" for k in counters[name] if f"{name}.{k}" not in taken)
        counters.setdefault(name, itertools.count(1))
    return valid


def _classes(given: object, names: list[str]) -> dict[Any, str | None]:
    """The class that `colClasses` asks for each column, by name or else in turn."""
    keys = text_names_of(given) or names
    kinds = recycled_evenly(as_text(variable(given, "colClasses")), len(keys), "colClasses")
    if not set(keys) <= set(names) or not set(kinds) <= set(_CLASSES):
        raise ValueError(f"colClasses must give the columns {names} one of {_CLASSES}: {given}")
    return dict(zip(keys, kinds, strict=True))


def _name_rows(cells: pd.DataFrame, row_names: Any) -> None:
    """Make the index from `row_names`, or from the column that it names, which is taken out."""
    if np.size(row_names) == 1:
        columns = {name: name for name in cells.columns} | dict(enumerate(cells.columns, 1))
        if (key := np.asarray(row_names).item()) not in columns:
            raise ValueError(f"row_names is {key!r}, but the columns, from 1, are {list(cells)}")
        row_names = cells.pop(columns[key])
    names = pd.Index(as_text(variable(row_names, "row_names")))
    check_same_length(**{"row_names": len(names), "each column": len(cells)})
    if names.has_duplicates:
        raise ValueError(
            f"two rows would be named {names[names.duplicated()][0]!r}; if the header has one cell "
            f"too few, {_ADVICE}"
        )
    if names.tolist() != [str(i + 1) for i in range(len(names))]:
        cells.index = names


def _column(
    cells: "pd.Series[Any]", kind: str | None, missing: list[str], dec: str, factors: bool
) -> Any:
    """Logicals or numbers if every cell that is not missing is one, and otherwise text."""
    codes, texts = pd.factorize(cells.to_numpy())  # each distinct text is read once
    if kind not in ("character", "factor"):
        words = np.array([text.strip() for text in texts], object)
        known = np.flatnonzero(~np.isin(words, [*missing, "", "NaN", "nan"]))
        values = _converted(words[known], kind, dec)
        if not (strays := known[pd.isna(values)]).size:
            places = pd.Index(known).get_indexer(pd.Index(codes))  # -1, and so NaN, if missing
            return pd.api.extensions.take(values, places, allow_fill=True)
        stray = f"row {np.argmax(codes == strays[0]) + 1} holds {words[strays[0]]!r}"
        if kind is not None:
            raise ValueError(f"colClasses makes column {cells.name} {kind}, but {stray}")
        unlike_numbers = [j for j in strays if not _TYPED_NUMBER.fullmatch(words[j])]
        if len(unlike_numbers) < len(known) and np.isin(codes, unlike_numbers).mean() <= 0.5:
            warnings.warn(
                f"column {cells.name} is read as text because {stray}; if it is meant as numbers, "
                "mend the file or give na_strings, dec, header or skip",
                stacklevel=2,
            )
        elif (padded := texts[texts != words]).size:
            message = f"column {cells.name} has spaces around {padded[0]!r}; give strip_white=True"
            warnings.warn(message, stacklevel=2)
    column = np.where(np.isin(texts, missing), np.array(None), texts)[codes]
    return as_categorical(column) if kind == "factor" or (factors and kind is None) else column


def _converted(words: NDArray[Any], kind: str | None, dec: str) -> NDArray[Any]:
    """Words as logicals, integers or floats. One that is not of the kind becomes missing."""
    if kind == "logical" or (kind is None and set(words) <= _LOGICALS.keys()):
        return np.array([_LOGICALS.get(word) for word in words])
    if dec != ".":
        words = np.array([word.translate({ord(dec): ".", ord("."): dec}) for word in words], object)
    numbers = pd.to_numeric(words, errors="coerce")
    if numbers.dtype == int and kind in (None, "integer") and (abs(numbers) < 2**31).all():
        return numbers
    fits = [float(x).is_integer() for x in numbers] if kind == "integer" else pd.notna(numbers)
    return np.where(fits, words, np.nan).astype(float)  # to_numeric can lose the last digits
