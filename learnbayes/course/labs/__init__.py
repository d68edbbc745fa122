"""Two labs on how much a beta prior matters, for their own data or yours."""

from learnbayes.course.labs.betabin import Betabin, betabin
from learnbayes.course.labs.placenta import Placenta, placenta

__all__ = ["Betabin", "Placenta", "betabin", "placenta"]
