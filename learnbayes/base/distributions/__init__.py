"""R's densities (d), distribution functions (p) and quantile functions (q)."""

from learnbayes.base.distributions.beta import dbeta, pbeta, qbeta
from learnbayes.base.distributions.binomial import dbinom, pbinom, qbinom
from learnbayes.base.distributions.cauchy import dcauchy, pcauchy, qcauchy
from learnbayes.base.distributions.chi_squared import dchisq, pchisq, qchisq
from learnbayes.base.distributions.exponential import dexp, pexp, qexp
from learnbayes.base.distributions.gamma import dgamma, pgamma, qgamma
from learnbayes.base.distributions.geometric import dgeom, pgeom, qgeom
from learnbayes.base.distributions.hypergeometric import dhyper, phyper, qhyper
from learnbayes.base.distributions.logistic import dlogis, plogis, qlogis
from learnbayes.base.distributions.lognormal import dlnorm, plnorm, qlnorm
from learnbayes.base.distributions.negative_binomial import dnbinom, pnbinom, qnbinom
from learnbayes.base.distributions.normal import dnorm, pnorm, qnorm
from learnbayes.base.distributions.poisson import dpois, ppois, qpois
from learnbayes.base.distributions.student import dt, pt, qt
from learnbayes.base.distributions.uniform import dunif, punif, qunif
from learnbayes.base.distributions.weibull import dweibull, pweibull, qweibull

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
