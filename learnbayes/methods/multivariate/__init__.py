"""The multivariate normal, t and Dirichlet distributions."""

from learnbayes.methods.multivariate.dirichlet import rdirichlet, rigamma
from learnbayes.methods.multivariate.functions import dmnorm, dmt, rmnorm, rmt

__all__ = ["dmnorm", "dmt", "rdirichlet", "rigamma", "rmnorm", "rmt"]
