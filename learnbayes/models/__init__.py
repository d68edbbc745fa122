"""Regression, robust and hierarchical models, with their samplers and checks."""

from learnbayes.models.hierarchical import HierarchicalDraws, hiergibbs
from learnbayes.models.influence import Influence, bayes_influence
from learnbayes.models.linear import RegressionDraws, blinreg, blinregexpected, blinregpred
from learnbayes.models.ordered import ordergibbs
from learnbayes.models.probit import ProbitDraws, bayes_probit, bprobit_probs
from learnbayes.models.residuals import bayesresiduals
from learnbayes.models.robust import RobustDraws, robustt
from learnbayes.models.selection import ModelSelection, bayes_model_selection
from learnbayes.models.tables import Careers, careertraj_setup, regroup

__all__ = [
    "Careers",
    "HierarchicalDraws",
    "Influence",
    "ModelSelection",
    "ProbitDraws",
    "RegressionDraws",
    "RobustDraws",
    "bayes_influence",
    "bayes_model_selection",
    "bayes_probit",
    "bayesresiduals",
    "blinreg",
    "blinregexpected",
    "blinregpred",
    "bprobit_probs",
    "careertraj_setup",
    "hiergibbs",
    "ordergibbs",
    "regroup",
    "robustt",
]
