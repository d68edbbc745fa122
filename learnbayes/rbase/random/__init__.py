"""Random draws: NumPy's by default, and R's own after `set_seed`."""

from learnbayes.rbase.random.continuous import (
    rbeta,
    rcauchy,
    rchisq,
    rexp,
    rgamma,
    rlnorm,
    rlogis,
    rnorm,
    rt,
    runif,
    rweibull,
)
from learnbayes.rbase.random.discrete import rbinom, rgeom, rhyper, rnbinom, rpois
from learnbayes.rbase.random.jittering import jitter
from learnbayes.rbase.random.joint import mvrnorm, rmultinom
from learnbayes.rbase.random.r_stream import RStream
from learnbayes.rbase.random.sampling import sample
from learnbayes.rbase.random.streams import RNGkind, set_seed

__all__ = [
    "RNGkind",
    "RStream",
    "jitter",
    "mvrnorm",
    "rbeta",
    "rbinom",
    "rcauchy",
    "rchisq",
    "rexp",
    "rgamma",
    "rgeom",
    "rhyper",
    "rlnorm",
    "rlogis",
    "rmultinom",
    "rnbinom",
    "rnorm",
    "rpois",
    "rt",
    "runif",
    "rweibull",
    "sample",
    "set_seed",
]
