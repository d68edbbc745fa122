"""Building vectors, matrices and tables, and applying functions to them."""

from learnbayes.rbase.vectors.applying import apply, lapply, outer, replicate, sapply, split, tapply
from learnbayes.rbase.vectors.combining import c, rep
from learnbayes.rbase.vectors.data_frames import data_frame, expand_grid
from learnbayes.rbase.vectors.factors import cut, factor
from learnbayes.rbase.vectors.joining import cbind, rbind
from learnbayes.rbase.vectors.matrices import array, chol, diag, matrix, solve, t
from learnbayes.rbase.vectors.named_types import NamedMatrix, NamedSeries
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
from learnbayes.rbase.vectors.selecting import (
    as_integer,
    as_numeric,
    head,
    ifelse,
    order,
    rev,
    sort,
    tail,
    unique,
    which,
    which_max,
    which_min,
)
from learnbayes.rbase.vectors.sequences import seq
from learnbayes.rbase.vectors.tabulating import (
    colMeans,
    colSums,
    prop_table,
    rowMeans,
    rowSums,
    table,
)

__all__ = [
    "NamedMatrix",
    "NamedSeries",
    "apply",
    "array",
    "as_character",
    "as_integer",
    "as_numeric",
    "c",
    "cat",
    "cbind",
    "chol",
    "colMeans",
    "colSums",
    "colnames",
    "cut",
    "data_frame",
    "diag",
    "dim",
    "dimnames",
    "expand_grid",
    "factor",
    "head",
    "ifelse",
    "lapply",
    "length",
    "matrix",
    "names",
    "ncol",
    "nrow",
    "order",
    "outer",
    "paste",
    "paste0",
    "prop_table",
    "rbind",
    "rep",
    "replicate",
    "rev",
    "rowMeans",
    "rowSums",
    "rownames",
    "sapply",
    "seq",
    "setNames",
    "solve",
    "sort",
    "split",
    "sprintf",
    "t",
    "table",
    "tail",
    "tapply",
    "unique",
    "which",
    "which_max",
    "which_min",
]
