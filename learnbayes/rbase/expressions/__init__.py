"""Evaluate R expressions that are given as text, for `subset` and for formulas."""
