"""Updates and predictions that have a closed form."""

from learnbayes.conjugate.beta_binomial import pbetap
from learnbayes.conjugate.mixtures import (
    BetaMixture,
    GammaMixture,
    NormalMixture,
    binomial_beta_mix,
    normal_normal_mix,
    poisson_gamma_mix,
)
from learnbayes.conjugate.normal_sample import NormalDraws, normpostpred, normpostsim

__all__ = [
    "BetaMixture",
    "GammaMixture",
    "NormalDraws",
    "NormalMixture",
    "binomial_beta_mix",
    "normal_normal_mix",
    "normpostpred",
    "normpostsim",
    "pbetap",
    "poisson_gamma_mix",
]
