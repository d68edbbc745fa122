"""Updates and predictions that have a closed form."""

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
    "predplot",
    "triplot",
]
