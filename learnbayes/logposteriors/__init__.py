"""The log posteriors of the models that LearnBayes teaches with."""

from learnbayes.logposteriors.beta_binomial import betabinexch, betabinexch0, bfexch
from learnbayes.logposteriors.exchangeable import normnormexch, poissgamexch
from learnbayes.logposteriors.location_scale import cauchyerrorpost, groupeddatapost, normchi2post
from learnbayes.logposteriors.poisson import logpoissgamma, logpoissnormal
from learnbayes.logposteriors.proportions import (
    bradley_terry_post,
    howardprior,
    logctablepost,
    logisticpost,
)
from learnbayes.logposteriors.quadratic import lbinorm, reg_gprior_post
from learnbayes.logposteriors.survival import transplantpost, weibullregpost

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
