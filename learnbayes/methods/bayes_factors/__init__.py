"""Bayes factors for a proportion, a normal mean and a two-way table."""

from learnbayes.methods.bayes_factors.hypotheses import (
    OneSidedTest,
    PointTest,
    mnormt_onesided,
    mnormt_twosided,
    pbetat,
)
from learnbayes.methods.bayes_factors.independence import SimulatedBayesFactor, bfindep, ctable

__all__ = [
    "OneSidedTest",
    "PointTest",
    "SimulatedBayesFactor",
    "bfindep",
    "ctable",
    "mnormt_onesided",
    "mnormt_twosided",
    "pbetat",
]
