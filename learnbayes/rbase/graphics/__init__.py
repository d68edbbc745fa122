"""R's graphics. matplotlib is imported only when a plot is made."""

from learnbayes.rbase.graphics.bars import barplot
from learnbayes.rbase.graphics.curves import curve
from learnbayes.rbase.graphics.generics import plot

__all__ = ["barplot", "curve", "plot"]
