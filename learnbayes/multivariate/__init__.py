"""The multivariate normal and t distributions."""

from learnbayes.multivariate.functions import dmnorm, dmt, rmnorm, rmt

__all__ = ["dmnorm", "dmt", "rmnorm", "rmt"]
