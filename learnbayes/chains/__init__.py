"""Judge the draws of a sampler: summaries, effective sample size, plots and export."""

from learnbayes.chains.diagnostics import summarise as summarise
from learnbayes.chains.draws import Draws

__all__ = ["Draws"]
