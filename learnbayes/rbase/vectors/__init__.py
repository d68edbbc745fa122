"""Building vectors, matrices and tables, and applying functions to them."""

from learnbayes.rbase.vectors.combining import c, rep
from learnbayes.rbase.vectors.data_frames import data_frame, expand_grid
from learnbayes.rbase.vectors.joining import cbind, rbind
from learnbayes.rbase.vectors.matrices import array, chol, diag, matrix, solve, t
from learnbayes.rbase.vectors.naming import (
    colnames,
    dim,
    dimnames,
    length,
    names,
    ncol,
    nrow,
    rownames,
    setNames,
)
from learnbayes.rbase.vectors.pasting import as_character, cat, paste, paste0, sprintf
from learnbayes.rbase.vectors.sequences import seq
from learnbayes.rbase.vectors.tabulating import table

__all__ = [
    "array",
    "as_character",
    "c",
    "cat",
    "cbind",
    "chol",
    "colnames",
    "data_frame",
    "diag",
    "dim",
    "dimnames",
    "expand_grid",
    "length",
    "matrix",
    "names",
    "ncol",
    "nrow",
    "paste",
    "paste0",
    "rbind",
    "rep",
    "rownames",
    "seq",
    "setNames",
    "solve",
    "sprintf",
    "t",
    "table",
]
