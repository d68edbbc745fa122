"""Judge the draws of a sampler: summaries, effective sample size, plots and export."""

from learnbayes.diagnostics.draws import Draws
from learnbayes.diagnostics.precision import summarise as summarise

__all__ = ["Draws"]
