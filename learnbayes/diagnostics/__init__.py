"""Judge the draws of a sampler: summaries, effective sample size, plots and export."""

from learnbayes.diagnostics.autocorrelations import LagTable, autocorr, autocorr_diag, autocorr_plot
from learnbayes.diagnostics.chain_plots import densplot, traceplot
from learnbayes.diagnostics.chain_summary import McmcSummary
from learnbayes.diagnostics.chain_types import Mcmc, McmcList
from learnbayes.diagnostics.correlogram import Acf, acf
from learnbayes.diagnostics.draws import Draws
from learnbayes.diagnostics.gelman_rubin import GelmanDiag, gelman_diag
from learnbayes.diagnostics.geweke import GewekeDiag, geweke_diag
from learnbayes.diagnostics.making_chains import as_mcmc, mcmc, mcmc_list, window
from learnbayes.diagnostics.precision import summarise as summarise
from learnbayes.diagnostics.shortest_intervals import HPDinterval
from learnbayes.diagnostics.standard_errors import batchSE, effectiveSize

__all__ = [
    "Acf",
    "Draws",
    "GelmanDiag",
    "GewekeDiag",
    "HPDinterval",
    "LagTable",
    "Mcmc",
    "McmcList",
    "McmcSummary",
    "acf",
    "as_mcmc",
    "autocorr",
    "autocorr_diag",
    "autocorr_plot",
    "batchSE",
    "densplot",
    "effectiveSize",
    "gelman_diag",
    "geweke_diag",
    "mcmc",
    "mcmc_list",
    "traceplot",
    "window",
]
