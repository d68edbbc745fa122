"""Ways to state a prior."""

from learnbayes.methods.priors.quantiles import NormalPrior, beta_select, normal_select
from learnbayes.methods.priors.tabulated import histprior, prior_two_parameters
from learnbayes.methods.priors.value_index import ValueIndex

__all__ = [
    "NormalPrior",
    "ValueIndex",
    "beta_select",
    "histprior",
    "normal_select",
    "prior_two_parameters",
]
