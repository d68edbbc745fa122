"""Evaluate R expressions that are given as text, for `subset` and for formulas."""

from learnbayes.rbase.expressions.subsetting import subset

__all__ = ["subset"]
