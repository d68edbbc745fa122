"""The log posteriors of the models that LearnBayes teaches with."""

from learnbayes.methods.logposteriors.exchangeable import normnormexch, poissgamexch
from learnbayes.methods.logposteriors.location_scale import (
    cauchyerrorpost,
    groupeddatapost,
    normchi2post,
)
from learnbayes.methods.logposteriors.overdispersed import betabinexch, betabinexch0, bfexch
from learnbayes.methods.logposteriors.poisson_mean import logpoissgamma, logpoissnormal
from learnbayes.methods.logposteriors.proportions import (
    bradley_terry_post,
    howardprior,
    logctablepost,
    logisticpost,
)
from learnbayes.methods.logposteriors.quadratic import lbinorm, reg_gprior_post
from learnbayes.methods.logposteriors.survival import transplantpost, weibullregpost

__all__ = [
    "betabinexch",
    "betabinexch0",
    "bfexch",
    "bradley_terry_post",
    "cauchyerrorpost",
    "groupeddatapost",
    "howardprior",
    "lbinorm",
    "logctablepost",
    "logisticpost",
    "logpoissgamma",
    "logpoissnormal",
    "normchi2post",
    "normnormexch",
    "poissgamexch",
    "reg_gprior_post",
    "transplantpost",
    "weibullregpost",
]
