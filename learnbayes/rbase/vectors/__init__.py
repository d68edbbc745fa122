"""Building vectors, matrices and tables."""

from learnbayes.rbase.vectors.sequences import seq
from learnbayes.rbase.vectors.tabulating import cbind, table

__all__ = ["cbind", "seq", "table"]
