"""Ways to state a prior."""

from learnbayes.methods.priors.beta_quantiles import beta_select
from learnbayes.methods.priors.normal_quantiles import NormalPrior, normal_select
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
