"""Random draws: NumPy's by default, and R's own after `set_seed`."""

from learnbayes.random.conjugate import rdirichlet, rigamma
from learnbayes.random.continuous import (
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
from learnbayes.random.discrete import rbinom, rgeom, rnbinom, rpois
from learnbayes.random.r_stream import RStream
from learnbayes.random.sampling import sample
from learnbayes.random.streams import set_seed
from learnbayes.random.truncated import rtruncated

__all__ = [
    "RStream",
    "rbeta",
    "rbinom",
    "rcauchy",
    "rchisq",
    "rdirichlet",
    "rexp",
    "rgamma",
    "rgeom",
    "rigamma",
    "rlnorm",
    "rlogis",
    "rnbinom",
    "rnorm",
    "rpois",
    "rt",
    "rtruncated",
    "runif",
    "rweibull",
    "sample",
    "set_seed",
]
