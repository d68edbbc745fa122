"""Approximations to a posterior: Laplace's, and on a grid."""

from learnbayes.methods.approximation.contour import mycontour
from learnbayes.methods.approximation.normal_approximation import LaplaceFit, laplace
from learnbayes.methods.approximation.surface import Points, simcontour

__all__ = ["LaplaceFit", "Points", "laplace", "mycontour", "simcontour"]
