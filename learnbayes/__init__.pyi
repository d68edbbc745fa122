# The public names. Type checkers and editors read this file, and public_names.py reads its imports
# to learn where each name is defined.

# ruff: noqa: RUF022

from learnbayes._core.named_array import NamedArray
from learnbayes.compiling.decorator import compiled
from learnbayes.course.animation import animate
from learnbayes.course.demos.runner import demo
from learnbayes.course.exercises import check_answer
from learnbayes.course.labs import Betabin, Placenta, betabin, placenta
from learnbayes.course.sliders import explore
from learnbayes.datasets.loading import data as _data
from learnbayes.diagnostics.autocorrelation import Acf, LagTable, acf, autocorr_diag, autocorr_plot
from learnbayes.diagnostics.autocorrelation import autocorr as _autocorr
from learnbayes.diagnostics.chains import Mcmc, McmcList
from learnbayes.diagnostics.convergence import GelmanDiag, GewekeDiag, gelman_diag, geweke_diag
from learnbayes.diagnostics.draws import Draws
from learnbayes.diagnostics.estimates import HPDinterval, batchSE, effectiveSize
from learnbayes.diagnostics.making_chains import as_mcmc, mcmc_list, window
from learnbayes.diagnostics.making_chains import mcmc as _mcmc
from learnbayes.diagnostics.plots import densplot, traceplot
from learnbayes.diagnostics.summary import McmcSummary
from learnbayes.methods.approximation.normal_approximation import LaplaceFit, laplace
from learnbayes.methods.approximation.surface import Points, mycontour, simcontour
from learnbayes.methods.bayes_factors.hypotheses import (
    OneSidedTest,
    PointTest,
    SimulatedBayesFactor,
    bfindep,
    ctable,
    mnormt_onesided,
    mnormt_twosided,
    pbetat,
)
from learnbayes.methods.conjugate.beta_binomial import pbetap
from learnbayes.methods.conjugate.mixtures import (
    BetaMixture,
    GammaMixture,
    NormalMixture,
    binomial_beta_mix,
    normal_normal_mix,
    poisson_gamma_mix,
)
from learnbayes.methods.conjugate.normal import NormalDraws, normpostpred, normpostsim
from learnbayes.methods.conjugate.proportion_plots import predplot, triplot
from learnbayes.methods.grids.discrete_bayes import (
    DiscretePosterior,
    DiscretePosterior2,
    DiscreteSummary,
    discrete_bayes,
    discrete_bayes_2,
    plot_bayes,
    plot_bayes2,
    print_bayes,
    summary_bayes,
)
from learnbayes.methods.grids.discrete_distributions import DiscreteInterval, discint, pdisc, pdiscp
from learnbayes.methods.hierarchical.group_means import HierarchicalDraws, hiergibbs
from learnbayes.methods.hierarchical.influence import Influence, bayes_influence
from learnbayes.methods.hierarchical.ordered import ordergibbs
from learnbayes.methods.hierarchical.regrouping import Careers, careertraj_setup, regroup
from learnbayes.methods.logposteriors.exchangeable import (
    betabinexch,
    betabinexch0,
    bfexch,
    normnormexch,
    poissgamexch,
)
from learnbayes.methods.logposteriors.one_sample import (
    cauchyerrorpost,
    groupeddatapost,
    logpoissgamma,
    logpoissnormal,
    normchi2post,
)
from learnbayes.methods.logposteriors.proportions import (
    bradley_terry_post,
    howardprior,
    logctablepost,
    logisticpost,
)
from learnbayes.methods.logposteriors.quadratic import lbinorm, reg_gprior_post
from learnbayes.methods.logposteriors.survival import transplantpost, weibullregpost
from learnbayes.methods.multivariate.conjugate_priors import rdirichlet, rigamma
from learnbayes.methods.multivariate.normal_and_t import dmnorm, dmt, rmnorm, rmt
from learnbayes.methods.priors.quantiles import NormalPrior, beta_select, normal_select
from learnbayes.methods.priors.tabulated import histprior, prior_two_parameters
from learnbayes.methods.regression.linear import (
    ModelSelection,
    RegressionDraws,
    bayes_model_selection,
    bayesresiduals,
    blinreg,
    blinregexpected,
    blinregpred,
)
from learnbayes.methods.regression.probit import ProbitDraws, bayes_probit, bprobit_probs
from learnbayes.methods.regression.robust import RobustDraws, robustt
from learnbayes.methods.sampling.importance import (
    ImportanceEstimate,
    impsampling,
    rejectsampling,
    sir,
)
from learnbayes.methods.sampling.metropolis import Chain, gibbs, indepmetrop, rwmetrop
from learnbayes.methods.sampling.truncated import rtruncated
from learnbayes.porting.files import port
from learnbayes.rbase.distributions.beta import dbeta, pbeta, qbeta
from learnbayes.rbase.distributions.counts import (
    dbinom,
    dgeom,
    dnbinom,
    dpois,
    pbinom,
    pgeom,
    pnbinom,
    ppois,
    qbinom,
    qgeom,
    qnbinom,
    qpois,
)
from learnbayes.rbase.distributions.gamma import (
    dchisq,
    dexp,
    dgamma,
    pchisq,
    pexp,
    pgamma,
    qchisq,
    qexp,
    qgamma,
)
from learnbayes.rbase.distributions.hypergeometric import dhyper, phyper, qhyper
from learnbayes.rbase.distributions.logistic import dlogis, plogis, qlogis
from learnbayes.rbase.distributions.normal import dlnorm, dnorm, plnorm, pnorm, qlnorm, qnorm
from learnbayes.rbase.distributions.student import dcauchy, dt, pcauchy, pt, qcauchy, qt
from learnbayes.rbase.distributions.uniform import dunif, punif, qunif
from learnbayes.rbase.distributions.weibull import dweibull, pweibull, qweibull
from learnbayes.rbase.expressions.subsetting import subset
from learnbayes.rbase.graphics.bars import barplot, mosaicplot
from learnbayes.rbase.graphics.boxes import Boxes, boxplot
from learnbayes.rbase.graphics.colours import gray, rgb
from learnbayes.rbase.graphics.generics import lines, points
from learnbayes.rbase.graphics.generics import plot as _plot
from learnbayes.rbase.graphics.legends import legend
from learnbayes.rbase.graphics.lines import curve
from learnbayes.rbase.graphics.matrix_plots import matlines, matplot, matpoints, pairs
from learnbayes.rbase.graphics.par_settings import dev_new, dev_off, par, windows
from learnbayes.rbase.graphics.plotmath import expression
from learnbayes.rbase.graphics.shapes import (
    abline,
    arrows,
    axis,
    box,
    grid,
    polygon,
    rect,
    rug,
    segments,
)
from learnbayes.rbase.graphics.surfaces import contour
from learnbayes.rbase.graphics.titles_and_text import mtext, text, title
from learnbayes.rbase.models.extractors import (
    AIC,
    BIC,
    ModelPrediction,
    coef,
    confint,
    deviance,
    fitted,
    logLik,
    model_matrix,
    predict,
    resid,
    residuals,
    vcov,
)
from learnbayes.rbase.models.families import GlmFamily, gaussian
from learnbayes.rbase.models.families import binomial as _binomial
from learnbayes.rbase.models.families import poisson as _poisson
from learnbayes.rbase.models.fits import GlmFit, LmFit
from learnbayes.rbase.models.fitting import glm, lm
from learnbayes.rbase.models.summaries import GlmSummary, LmSummary
from learnbayes.rbase.optim.optimising import Maximum, Minimum, Optimum, optim, optimize
from learnbayes.rbase.optim.quadrature import Integral, integrate
from learnbayes.rbase.random.jittering import jitter
from learnbayes.rbase.random.joint import mvrnorm, rmultinom
from learnbayes.rbase.random.r_stream import RStream
from learnbayes.rbase.random.sampling import sample
from learnbayes.rbase.random.streams import RNGkind, set_seed
from learnbayes.rbase.random.univariate import (
    rbeta,
    rbinom,
    rcauchy,
    rchisq,
    rexp,
    rgamma,
    rgeom,
    rhyper,
    rlnorm,
    rlogis,
    rnbinom,
    rnorm,
    rpois,
    rt,
    runif,
    rweibull,
)
from learnbayes.rbase.special import beta as _beta
from learnbayes.rbase.special import (
    choose,
    digamma,
    factorial,
    gamma,
    lbeta,
    lchoose,
    lfactorial,
    lgamma,
    trigamma,
)
from learnbayes.rbase.summaries.classical_tests import Htest, binom_test, chisq_test, t_test
from learnbayes.rbase.summaries.correlation import cor, cov, var
from learnbayes.rbase.summaries.describing import TableSummary, VectorSummary
from learnbayes.rbase.summaries.describing import summary as _summary
from learnbayes.rbase.summaries.histograms import Histogram, hist, histogram
from learnbayes.rbase.summaries.kernel_density import Density, density
from learnbayes.rbase.summaries.quantile_plots import QuantilePairs, qqline, qqnorm
from learnbayes.rbase.summaries.spread import IQR, quantile, scale, sd, weighted_mean
from learnbayes.rbase.vectors.applying import apply, lapply, outer, replicate, sapply, split, tapply
from learnbayes.rbase.vectors.combining import c, numeric, rep, seq, seq_along, seq_len, vector
from learnbayes.rbase.vectors.converting import (
    as_data_frame,
    as_factor,
    as_integer,
    as_matrix,
    as_numeric,
    as_vector,
    is_na,
    levels,
    na_omit,
    signif,
    unlist,
)
from learnbayes.rbase.vectors.factors import (
    colMeans,
    colSums,
    cut,
    factor,
    prop_table,
    rowMeans,
    rowSums,
    table,
)
from learnbayes.rbase.vectors.files import read_csv, read_table
from learnbayes.rbase.vectors.joining import cbind, data_frame, expand_grid, rbind
from learnbayes.rbase.vectors.matrices import array, chol, crossprod, det, diag, matrix, solve
from learnbayes.rbase.vectors.matrices import t as _t
from learnbayes.rbase.vectors.naming import (
    NCOL,
    NROW,
    colnames,
    dim,
    dimnames,
    length,
    names,
    ncol,
    nrow,
    rownames,
    setNames,
)
from learnbayes.rbase.vectors.pasting import as_character, cat, paste, paste0, sprintf
from learnbayes.rbase.vectors.rounding import round_
from learnbayes.rbase.vectors.selecting import (
    head,
    ifelse,
    order,
    rank,
    rev,
    sort,
    tail,
    unique,
    which_max,
    which_min,
)
from learnbayes.rbase.vectors.selecting import which as _which

class bayes:
    influence = bayes_influence
    class model:
        selection = bayes_model_selection

    probit = bayes_probit

class binom:
    test = binom_test

class bprobit:
    probs = bprobit_probs

class bradley:
    class terry:
        post = bradley_terry_post

class careertraj:
    setup = careertraj_setup

class chisq:
    test = chisq_test

class dev:
    new = dev_new
    off = dev_off

class discrete:
    bayes = discrete_bayes

class expand:
    grid = expand_grid

class gelman:
    diag = gelman_diag

class geweke:
    diag = geweke_diag

class mnormt:
    onesided = mnormt_onesided
    twosided = mnormt_twosided

class model:
    matrix = model_matrix

class na:
    omit = na_omit

class normal:
    class normal:
        mix = normal_normal_mix

    select = normal_select

class print:
    bayes = print_bayes

class prior:
    class two:
        parameters = prior_two_parameters

class prop:
    table = prop_table

class read:
    csv = read_csv
    table = read_table

class reg:
    class gprior:
        post = reg_gprior_post

class set:
    seed = set_seed

class weighted:
    mean = weighted_mean

# These words are functions as well.

class _Autocorr:
    __call__ = staticmethod(_autocorr)
    diag = staticmethod(autocorr_diag)
    plot = staticmethod(autocorr_plot)

autocorr: _Autocorr

class _Beta:
    __call__ = staticmethod(_beta.__call__)
    select = staticmethod(beta_select)

beta: _Beta

class _Binomial:
    __call__ = staticmethod(_binomial)
    class beta:
        mix = binomial_beta_mix

binomial: _Binomial

class _Data:
    __call__ = staticmethod(_data)
    frame = staticmethod(data_frame)

data: _Data

class _Mcmc:
    __call__ = staticmethod(_mcmc)
    list = staticmethod(mcmc_list)

mcmc: _Mcmc

class _Plot:
    __call__ = staticmethod(_plot)
    bayes = staticmethod(plot_bayes)
    bayes2 = staticmethod(plot_bayes2)

plot: _Plot

class _Poisson:
    __call__ = staticmethod(_poisson)
    class gamma:
        mix = poisson_gamma_mix

poisson: _Poisson

class _Summary:
    __call__ = staticmethod(_summary)
    bayes = staticmethod(summary_bayes)

summary: _Summary

class _T:
    __call__ = staticmethod(_t)
    test = staticmethod(t_test)

t: _T

class _Which:
    __call__ = staticmethod(_which)
    max = staticmethod(which_max)
    min = staticmethod(which_min)

which: _Which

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
    "SimulatedBayesFactor", "TableSummary", "VectorSummary", "abline", "acf", "animate", "apply",
    "array", "arrows", "as_character", "as_data_frame", "as_factor", "as_integer", "as_matrix",
    "as_mcmc", "as_numeric", "as_vector", "autocorr", "autocorr_diag", "autocorr_plot", "axis",
    "barplot", "batchSE", "bayes_influence", "bayes_model_selection", "bayes_probit",
    "bayesresiduals", "beta", "beta_select", "betabin", "betabinexch", "betabinexch0", "bfexch",
    "bfindep", "binom_test", "binomial", "binomial_beta_mix", "blinreg", "blinregexpected",
    "blinregpred", "box", "boxplot", "bprobit_probs", "bradley_terry_post", "c", "careertraj_setup",
    "cat", "cauchyerrorpost", "cbind", "check_answer", "chisq_test", "chol", "choose", "coef",
    "colMeans", "colSums", "colnames", "compiled", "confint", "contour", "cor", "cov", "crossprod",
    "ctable", "curve", "cut", "data", "data_frame", "dbeta", "dbinom", "dcauchy", "dchisq", "demo",
    "density", "densplot", "det", "dev_new", "dev_off", "deviance", "dexp", "dgamma", "dgeom",
    "dhyper", "diag", "digamma", "dim", "dimnames", "discint", "discrete_bayes", "discrete_bayes_2",
    "dlnorm", "dlogis", "dmnorm", "dmt", "dnbinom", "dnorm", "dpois", "dt", "dunif", "dweibull",
    "effectiveSize", "expand_grid", "explore", "expression", "factor", "factorial", "fitted",
    "gamma", "gaussian", "gelman_diag", "geweke_diag", "gibbs", "glm", "gray", "grid",
    "groupeddatapost", "head", "hiergibbs", "hist", "histogram", "histprior", "howardprior",
    "ifelse", "impsampling", "indepmetrop", "integrate", "is_na", "jitter", "laplace", "lapply",
    "lbeta", "lbinorm", "lchoose", "legend", "length", "levels", "lfactorial", "lgamma", "lines",
    "lm", "logLik", "logctablepost", "logisticpost", "logpoissgamma", "logpoissnormal", "matlines",
    "matplot", "matpoints", "matrix", "mcmc", "mcmc_list", "mnormt_onesided", "mnormt_twosided",
    "model_matrix", "mosaicplot", "mtext", "mvrnorm", "mycontour", "na_omit", "names", "ncol",
    "normal_normal_mix", "normal_select", "normchi2post", "normnormexch", "normpostpred",
    "normpostsim", "nrow", "numeric", "optim", "optimize", "order", "ordergibbs", "outer", "pairs",
    "par", "paste", "paste0", "pbeta", "pbetap", "pbetat", "pbinom", "pcauchy", "pchisq", "pdisc",
    "pdiscp", "pexp", "pgamma", "pgeom", "phyper", "placenta", "plnorm", "plogis", "plot",
    "plot_bayes", "plot_bayes2", "pnbinom", "pnorm", "points", "poissgamexch", "poisson",
    "poisson_gamma_mix", "polygon", "port", "ppois", "predict", "predplot", "print_bayes",
    "prior_two_parameters", "prop_table", "pt", "punif", "pweibull", "qbeta", "qbinom", "qcauchy",
    "qchisq", "qexp", "qgamma", "qgeom", "qhyper", "qlnorm", "qlogis", "qnbinom", "qnorm", "qpois",
    "qqline", "qqnorm", "qt", "quantile", "qunif", "qweibull", "rank", "rbeta", "rbind", "rbinom",
    "rcauchy", "rchisq", "rdirichlet", "read_csv", "read_table", "rect", "reg_gprior_post",
    "regroup", "rejectsampling", "rep", "replicate", "resid", "residuals", "rev", "rexp", "rgamma",
    "rgb", "rgeom", "rhyper", "rigamma", "rlnorm", "rlogis", "rmnorm", "rmt", "rmultinom",
    "rnbinom", "rnorm", "robustt", "round_", "rowMeans", "rowSums", "rownames", "rpois", "rt",
    "rtruncated", "rug", "runif", "rweibull", "rwmetrop", "sample", "sapply", "scale", "sd",
    "segments", "seq", "seq_along", "seq_len", "setNames", "set_seed", "signif", "simcontour",
    "sir", "solve", "sort", "split", "sprintf", "subset", "summary", "summary_bayes", "t", "t_test",
    "table", "tail", "tapply", "text", "title", "traceplot", "transplantpost", "trigamma",
    "triplot", "unique", "unlist", "var", "vcov", "vector", "weibullregpost", "weighted_mean",
    "which", "which_max", "which_min", "window", "windows",
]  # fmt: skip
