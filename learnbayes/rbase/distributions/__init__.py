"""R's densities (d), distribution functions (p) and quantile functions (q)."""

from learnbayes.rbase.distributions.beta import dbeta, pbeta, qbeta
from learnbayes.rbase.distributions.binomial import dbinom, pbinom, qbinom
from learnbayes.rbase.distributions.cauchy import dcauchy, pcauchy, qcauchy
from learnbayes.rbase.distributions.chi_squared import dchisq, pchisq, qchisq
from learnbayes.rbase.distributions.exponential import dexp, pexp, qexp
from learnbayes.rbase.distributions.gamma import dgamma, pgamma, qgamma
from learnbayes.rbase.distributions.geometric import dgeom, pgeom, qgeom
from learnbayes.rbase.distributions.hypergeometric import dhyper, phyper, qhyper
from learnbayes.rbase.distributions.logistic import dlogis, plogis, qlogis
from learnbayes.rbase.distributions.lognormal import dlnorm, plnorm, qlnorm
from learnbayes.rbase.distributions.negative_binomial import dnbinom, pnbinom, qnbinom
from learnbayes.rbase.distributions.normal import dnorm, pnorm, qnorm
from learnbayes.rbase.distributions.poisson import dpois, ppois, qpois
from learnbayes.rbase.distributions.student import dt, pt, qt
from learnbayes.rbase.distributions.uniform import dunif, punif, qunif
from learnbayes.rbase.distributions.weibull import dweibull, pweibull, qweibull

__all__ = [
    "dbeta",
    "dbinom",
    "dcauchy",
    "dchisq",
    "dexp",
    "dgamma",
    "dgeom",
    "dhyper",
    "dlnorm",
    "dlogis",
    "dnbinom",
    "dnorm",
    "dpois",
    "dt",
    "dunif",
    "dweibull",
    "pbeta",
    "pbinom",
    "pcauchy",
    "pchisq",
    "pexp",
    "pgamma",
    "pgeom",
    "phyper",
    "plnorm",
    "plogis",
    "pnbinom",
    "pnorm",
    "ppois",
    "pt",
    "punif",
    "pweibull",
    "qbeta",
    "qbinom",
    "qcauchy",
    "qchisq",
    "qexp",
    "qgamma",
    "qgeom",
    "qhyper",
    "qlnorm",
    "qlogis",
    "qnbinom",
    "qnorm",
    "qpois",
    "qt",
    "qunif",
    "qweibull",
]
