"""Bayes' rule on a finite set of parameter values."""
