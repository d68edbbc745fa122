"""Bayes' rule for a prior that is a list of values and their weights."""

import numpy as np

from learnbayes._core.logspace import normalise
from learnbayes._core.types import Array


@np.errstate(divide="ignore", invalid="ignore")
def bayes_rule(prior: Array, log_likelihood: Array, name: str) -> tuple[Array, float]:
    """The posterior, prior × likelihood / Σ prior × likelihood, and the log of that sum."""
    if not prior.any():
        raise ValueError(f"{name} is zero everywhere; give some value a positive weight")
    impossible = f"the data have probability 0 at every value that {name} allows"
    log_product = np.log(prior) + log_likelihood
    return normalise(log_product, f"{impossible}; check the data, or widen the prior")


def checked_total(probabilities: Array, name: str) -> float:
    """The sum of probabilities that are used as they stand, so must not be mere weights."""
    total = float(probabilities.sum())
    if total > 1.05:  # typed to two decimals, they may sum to a little more than 1
        raise ValueError(
            f"the probabilities in {name} sum to {total:.7g}; divide them by their total"
        )
    return total
