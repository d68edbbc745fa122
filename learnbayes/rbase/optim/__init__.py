"""Optimising and integrating."""

from learnbayes.rbase.optim.one_variable import Maximum, Minimum, optimize
from learnbayes.rbase.optim.quadrature import Integral, integrate
from learnbayes.rbase.optim.several_variables import Optimum, optim

__all__ = ["Integral", "Maximum", "Minimum", "Optimum", "integrate", "optim", "optimize"]
