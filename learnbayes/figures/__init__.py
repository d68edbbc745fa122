"""LearnBayes' figures, and R's generic plot and summary."""

from learnbayes.figures.generics import plot, summary
from learnbayes.figures.proportion import predplot, triplot

__all__ = ["plot", "predplot", "summary", "triplot"]
