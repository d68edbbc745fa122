"""Two labs on how much a beta prior matters, for their own data or yours."""

from learnbayes.labs.intervals import Betabin, betabin
from learnbayes.labs.prior_weight import Placenta, placenta

__all__ = ["Betabin", "Placenta", "betabin", "placenta"]
