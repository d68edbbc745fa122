"""Hierarchical models: their samplers, checks and data."""

from learnbayes.methods.hierarchical.group_means import HierarchicalDraws, hiergibbs
from learnbayes.methods.hierarchical.influence import Influence, bayes_influence
from learnbayes.methods.hierarchical.ordered import ordergibbs
from learnbayes.methods.hierarchical.regrouping import Careers, careertraj_setup, regroup

__all__ = [
    "Careers",
    "HierarchicalDraws",
    "Influence",
    "bayes_influence",
    "careertraj_setup",
    "hiergibbs",
    "ordergibbs",
    "regroup",
]
