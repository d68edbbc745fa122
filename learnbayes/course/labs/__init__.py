"""Two labs on how much a beta prior matters, for their own data or yours."""

from learnbayes.course.labs.interval_widths import Betabin, betabin
from learnbayes.course.labs.prior_weight import Placenta, placenta

__all__ = ["Betabin", "Placenta", "betabin", "placenta"]
