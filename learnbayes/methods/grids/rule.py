"""Bayes' rule for a prior that is a list of values and their weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import vector
from learnbayes._core.labels import as_labels
from learnbayes._core.logspace import normalise
from learnbayes._core.types import Array

# Probabilities that were typed to two decimals may sum to a little more than 1.
_LARGEST_TOTAL = 1.05


def update(prior: Array, log_likelihood: Array, name: str = "prior") -> tuple[Array, float]:
    """The posterior, and the log of Σ prior × likelihood."""
    if not np.count_nonzero(prior):
        raise ValueError(f"{name} is zero everywhere; give some value a positive weight")
    with np.errstate(divide="ignore", invalid="ignore"):
        return normalise(
            np.log(prior) + log_likelihood,
            f"the data have probability 0 at every value that {name} allows; "
            "check the data, or widen the prior",
        )


def update_grid(
    prior: Array, log_likelihood: Array, grid: Sequence[Array]
) -> tuple[Array, float, float]:
    """The posterior, Σ prior × likelihood, and the log of that, for a user's choice of density.

    A likelihood that is NaN or infinite at a point that the prior allows is refused.
    """
    undefined = ~(log_likelihood < np.inf) & (prior > 0)
    if undefined.any():
        first = undefined.argmax()
        point = ", ".join(f"{values.flat[first]:.15g}" for values in grid)
        raise ValueError(
            f"df is {log_likelihood.flat[first]} at the prior's value {point}; check that the "
            "prior's labels and the extra arguments are valid for df (probabilities, "
            "not percentages)"
        )
    posterior, log_pred = update(prior, log_likelihood)
    with np.errstate(over="ignore"):
        return posterior, float(np.exp(log_pred)), log_pred


def parameter_values(labels: Any, name: str) -> Array:
    """The numbers in a prior's labels, which may be text."""
    if isinstance(labels, pd.Index) and labels.dtype == np.float32:
        labels = labels.to_numpy().astype(str)  # the 0.1 that was meant, not 0.100000001
    return as_labels(vector(labels, f"the labels of {name}"))


def checked_total(probabilities: Array, name: str) -> float:
    """The sum of probabilities that are used as they stand, so must not be mere weights."""
    total = float(probabilities.sum())
    if total > _LARGEST_TOTAL:
        raise ValueError(
            f"the probabilities in {name} sum to {total:.7g}; divide them by their total"
        )
    return total
