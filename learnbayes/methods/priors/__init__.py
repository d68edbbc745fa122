"""Ways to state a prior."""

from learnbayes.methods.priors.beta_quantiles import beta_select
from learnbayes.methods.priors.normal_quantiles import NormalPrior, normal_select
from learnbayes.methods.priors.tabulated import histprior, prior_two_parameters

__all__ = ["NormalPrior", "beta_select", "histprior", "normal_select", "prior_two_parameters"]
