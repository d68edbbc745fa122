# What type checkers and editors read in the place of __init__.py, whose dotted names and __all__
# are made as it runs. A test holds the two together.

# ruff: noqa: E402, F403, F405, RUF022

from learnbayes import datasets as _datasets
from learnbayes import diagnostics as _diagnostics
from learnbayes.methods import bayes_factors as _bayes_factors
from learnbayes.methods import conjugate as _conjugate
from learnbayes.methods import grids as _grids
from learnbayes.methods import hierarchical as _hierarchical
from learnbayes.methods import logposteriors as _logposteriors
from learnbayes.methods import priors as _priors
from learnbayes.methods import regression as _regression
from learnbayes.rbase import graphics as _graphics
from learnbayes.rbase import models as _models
from learnbayes.rbase import random as _random
from learnbayes.rbase import special as _special
from learnbayes.rbase import summaries as _summaries
from learnbayes.rbase import vectors as _vectors

class bayes:
    influence = _hierarchical.bayes_influence
    class model:
        selection = _regression.bayes_model_selection

    probit = _regression.bayes_probit

class binom:
    test = _summaries.binom_test

class bprobit:
    probs = _regression.bprobit_probs

class bradley:
    class terry:
        post = _logposteriors.bradley_terry_post

class careertraj:
    setup = _hierarchical.careertraj_setup

class chisq:
    test = _summaries.chisq_test

class dev:
    new = _graphics.dev_new
    off = _graphics.dev_off

class discrete:
    bayes = _grids.discrete_bayes

class expand:
    grid = _vectors.expand_grid

class gelman:
    diag = _diagnostics.gelman_diag

class geweke:
    diag = _diagnostics.geweke_diag

class mnormt:
    onesided = _bayes_factors.mnormt_onesided
    twosided = _bayes_factors.mnormt_twosided

class model:
    matrix = _models.model_matrix

class na:
    omit = _vectors.na_omit

class normal:
    class normal:
        mix = _conjugate.normal_normal_mix

    select = _priors.normal_select

class print:
    bayes = _grids.print_bayes

class prior:
    class two:
        parameters = _priors.prior_two_parameters

class prop:
    table = _vectors.prop_table

class read:
    csv = _vectors.read_csv
    table = _vectors.read_table

class reg:
    class gprior:
        post = _logposteriors.reg_gprior_post

class set:
    seed = _random.set_seed

class weighted:
    mean = _summaries.weighted_mean

# These words are functions as well. They come first, as a checker keeps a name's first type.

class _Autocorr:
    __call__ = staticmethod(_diagnostics.autocorr)
    diag = staticmethod(_diagnostics.autocorr_diag)
    plot = staticmethod(_diagnostics.autocorr_plot)

autocorr: _Autocorr

class _Beta:
    __call__ = staticmethod(_special.beta.__call__)
    select = staticmethod(_priors.beta_select)

beta: _Beta

class _Binomial:
    __call__ = staticmethod(_models.binomial)
    class beta:
        mix = _conjugate.binomial_beta_mix

binomial: _Binomial

class _Data:
    __call__ = staticmethod(_datasets.data)
    frame = staticmethod(_vectors.data_frame)

data: _Data

class _Mcmc:
    __call__ = staticmethod(_diagnostics.mcmc)
    list = staticmethod(_diagnostics.mcmc_list)

mcmc: _Mcmc

class _Plot:
    __call__ = staticmethod(_graphics.plot)
    bayes = staticmethod(_grids.plot_bayes)
    bayes2 = staticmethod(_grids.plot_bayes2)

plot: _Plot

class _Poisson:
    __call__ = staticmethod(_models.poisson)
    class gamma:
        mix = _conjugate.poisson_gamma_mix

poisson: _Poisson

class _Summary:
    __call__ = staticmethod(_summaries.summary)
    bayes = staticmethod(_grids.summary_bayes)

summary: _Summary

class _T:
    __call__ = staticmethod(_vectors.t)
    test = staticmethod(_summaries.t_test)

t: _T

class _Which:
    __call__ = staticmethod(_vectors.which)
    max = staticmethod(_vectors.which_max)
    min = staticmethod(_vectors.which_min)

which: _Which

from learnbayes._core.named_array import NamedArray
from learnbayes.compiling import *
from learnbayes.course import *
from learnbayes.course.demos import *
from learnbayes.course.labs import *
from learnbayes.datasets import *  # type: ignore[assignment]
from learnbayes.diagnostics import *  # type: ignore[assignment]
from learnbayes.methods.approximation import *
from learnbayes.methods.bayes_factors import *
from learnbayes.methods.conjugate import *
from learnbayes.methods.grids import *
from learnbayes.methods.hierarchical import *
from learnbayes.methods.logposteriors import *
from learnbayes.methods.multivariate import *
from learnbayes.methods.priors import *
from learnbayes.methods.regression import *
from learnbayes.methods.sampling import *
from learnbayes.rbase.distributions import *
from learnbayes.rbase.expressions import *
from learnbayes.rbase.graphics import *  # type: ignore[assignment]
from learnbayes.rbase.models import *  # type: ignore[assignment]
from learnbayes.rbase.optim import *
from learnbayes.rbase.random import *
from learnbayes.rbase.special import *  # type: ignore[assignment]
from learnbayes.rbase.summaries import *  # type: ignore[assignment]
from learnbayes.rbase.vectors import *  # type: ignore[assignment]

__version__: str

__all__ = [
    "AIC", "Acf", "BIC", "BetaMixture", "Betabin", "Boxes", "Careers", "Chain", "Density",
    "DiscreteInterval", "DiscretePosterior", "DiscretePosterior2", "DiscreteSummary", "Draws",
    "GammaMixture", "GelmanDiag", "GewekeDiag", "GlmFamily", "GlmFit", "GlmSummary", "HPDinterval",
    "HierarchicalDraws", "Histogram", "Htest", "IQR", "ImportanceEstimate", "Influence", "Integral",
    "LagTable", "LaplaceFit", "LmFit", "LmSummary", "Maximum", "Mcmc", "McmcList", "McmcSummary",
    "Minimum", "ModelPrediction", "ModelSelection", "NCOL", "NROW", "NamedArray", "NormalDraws",
    "NormalMixture", "NormalPrior", "OneSidedTest", "Optimum", "Placenta", "PointTest", "Points",
    "ProbitDraws", "QuantilePairs", "RNGkind", "RStream", "RegressionDraws", "RobustDraws",
    "SimulatedBayesFactor", "TableSummary", "ValueIndex", "VectorSummary", "abline", "acf",
    "animate", "apply", "array", "arrows", "as_character", "as_data_frame", "as_factor",
    "as_integer", "as_matrix", "as_mcmc", "as_numeric", "as_vector", "autocorr", "autocorr_diag",
    "autocorr_plot", "axis", "barplot", "batchSE", "bayes_influence", "bayes_model_selection",
    "bayes_probit", "bayesresiduals", "beta", "beta_select", "betabin", "betabinexch",
    "betabinexch0", "bfexch", "bfindep", "binom_test", "binomial", "binomial_beta_mix", "blinreg",
    "blinregexpected", "blinregpred", "box", "boxplot", "bprobit_probs", "bradley_terry_post", "c",
    "careertraj_setup", "cat", "cauchyerrorpost", "cbind", "check_answer", "chisq_test", "chol",
    "choose", "coef", "colMeans", "colSums", "colnames", "compiled", "confint", "contour", "cor",
    "cov", "crossprod", "ctable", "curve", "cut", "data", "data_frame", "dbeta", "dbinom",
    "dcauchy", "dchisq", "demo", "density", "densplot", "det", "dev_new", "dev_off", "deviance",
    "dexp", "dgamma", "dgeom", "dhyper", "diag", "digamma", "dim", "dimnames", "discint",
    "discrete_bayes", "discrete_bayes_2", "dlnorm", "dlogis", "dmnorm", "dmt", "dnbinom", "dnorm",
    "dpois", "dt", "dunif", "dweibull", "effectiveSize", "expand_grid", "explore", "expression",
    "factor", "factorial", "fitted", "gamma", "gaussian", "gelman_diag", "geweke_diag", "gibbs",
    "glm", "gray", "grid", "groupeddatapost", "head", "hiergibbs", "hist", "histogram", "histprior",
    "howardprior", "ifelse", "impsampling", "indepmetrop", "integrate", "is_na", "jitter",
    "laplace", "lapply", "lbeta", "lbinorm", "lchoose", "legend", "length", "levels", "lfactorial",
    "lgamma", "lines", "lm", "logLik", "logctablepost", "logisticpost", "logpoissgamma",
    "logpoissnormal", "matlines", "matplot", "matpoints", "matrix", "mcmc", "mcmc_list",
    "mnormt_onesided", "mnormt_twosided", "model_matrix", "mosaicplot", "mtext", "mvrnorm",
    "mycontour", "na_omit", "names", "ncol", "normal_normal_mix", "normal_select", "normchi2post",
    "normnormexch", "normpostpred", "normpostsim", "nrow", "numeric", "optim", "optimize", "order",
    "ordergibbs", "outer", "pairs", "par", "paste", "paste0", "pbeta", "pbetap", "pbetat", "pbinom",
    "pcauchy", "pchisq", "pdisc", "pdiscp", "pexp", "pgamma", "pgeom", "phyper", "placenta",
    "plnorm", "plogis", "plot", "plot_bayes", "plot_bayes2", "pnbinom", "pnorm", "points",
    "poissgamexch", "poisson", "poisson_gamma_mix", "polygon", "ppois", "predict", "predplot",
    "print_bayes", "prior_two_parameters", "prop_table", "pt", "punif", "pweibull", "qbeta",
    "qbinom", "qcauchy", "qchisq", "qexp", "qgamma", "qgeom", "qhyper", "qlnorm", "qlogis",
    "qnbinom", "qnorm", "qpois", "qqline", "qqnorm", "qt", "quantile", "qunif", "qweibull", "rank",
    "rbeta", "rbind", "rbinom", "rcauchy", "rchisq", "rdirichlet", "read_csv", "read_table", "rect",
    "reg_gprior_post", "regroup", "rejectsampling", "rep", "replicate", "resid", "residuals", "rev",
    "rexp", "rgamma", "rgb", "rgeom", "rhyper", "rigamma", "rlnorm", "rlogis", "rmnorm", "rmt",
    "rmultinom", "rnbinom", "rnorm", "robustt", "round_", "rowMeans", "rowSums", "rownames",
    "rpois", "rt", "rtruncated", "rug", "runif", "rweibull", "rwmetrop", "sample", "sapply",
    "scale", "sd", "segments", "seq", "seq_along", "seq_len", "setNames", "set_seed", "signif",
    "simcontour", "sir", "solve", "sort", "split", "sprintf", "subset", "summary", "summary_bayes",
    "t", "t_test", "table", "tail", "tapply", "text", "title", "traceplot", "transplantpost",
    "trigamma", "triplot", "unique", "unlist", "var", "vcov", "vector", "weibullregpost",
    "weighted_mean", "which", "which_max", "which_min", "window", "windows",
]  # fmt: skip
