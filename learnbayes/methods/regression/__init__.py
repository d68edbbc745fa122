"""Linear, probit and robust regression."""

from learnbayes.methods.regression.linear import (
    RegressionDraws,
    bayesresiduals,
    blinreg,
    blinregexpected,
    blinregpred,
)
from learnbayes.methods.regression.probit import ProbitDraws, bayes_probit, bprobit_probs
from learnbayes.methods.regression.robust import RobustDraws, robustt
from learnbayes.methods.regression.selection import ModelSelection, bayes_model_selection

__all__ = [
    "ModelSelection",
    "ProbitDraws",
    "RegressionDraws",
    "RobustDraws",
    "bayes_model_selection",
    "bayes_probit",
    "bayesresiduals",
    "blinreg",
    "blinregexpected",
    "blinregpred",
    "bprobit_probs",
    "robustt",
]
