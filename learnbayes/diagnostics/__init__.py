"""Judge the draws of a sampler: summaries, effective sample size, plots and export."""

from learnbayes.diagnostics.autocorrelation import Acf, LagTable, acf, autocorr, autocorr_diag
from learnbayes.diagnostics.chains import Mcmc, McmcList
from learnbayes.diagnostics.convergence import GelmanDiag, GewekeDiag, gelman_diag, geweke_diag
from learnbayes.diagnostics.draws import Draws
from learnbayes.diagnostics.hpd import HPDinterval
from learnbayes.diagnostics.making_chains import as_mcmc, mcmc, mcmc_list, window
from learnbayes.diagnostics.plots import autocorr_plot, densplot, traceplot
from learnbayes.diagnostics.standard_errors import batchSE, effectiveSize
from learnbayes.diagnostics.summary import McmcSummary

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
