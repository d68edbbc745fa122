"""A user's script for mypy. Under --strict, an ignore that is not needed is an error too."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import learnbayes as lb

median, upper = {"p": 0.5, "x": 0.3}, {"p": 0.9, "x": 0.5}
assert_type(lb.beta_select(median, upper), NDArray[np.float64])
assert_type(lb.beta.select(median, upper), NDArray[np.float64])
assert_type(lb.normal.select(median, upper).sigma, float)
assert_type(lb.laplace(lb.cauchyerrorpost, [0, 0], [1, 2, 4]).converge, bool)
assert_type(lb.bayes.probit([0, 1, 0, 1], [[1], [1], [1], [1]], 10).log_marg, float | None)
assert_type(lb.summary.bayes(lb.discrete.bayes(lb.dpois, {1: 0.5, 2: 0.5}, 3)).sd, float)
lb.summary([1, 2, 3])

x = lb.seq(0, 1, by=0.1)
fit = lb.laplace(lb.cauchyerrorpost, {"mu": 0, "log_sigma": 0}, [1, 2, 4])
total: float = lb.dnorm(x).sum() + fit.mode[0]
assert_type(lb.dnorm(x, sd=2), NDArray[np.float64])
assert_type(lb.dnorm(0.5, log=True), float)
assert_type(lb.beta(2, 3), float)
assert_type(lb.rnorm(1), float)
assert_type(lb.rnorm(9), NDArray[np.float64])
deaths = lb.data("cancermortality")["y"].sum()


def mistakes() -> None:
    lb.beta.select(median)  # type: ignore[call-arg]
    lb.beta.selct(median, upper)  # type: ignore[attr-defined]
    lb.dnorm(x, sigma=2)  # type: ignore[call-overload]
    lb.set.seed("one")  # type: ignore[arg-type]
    print(lb.normal_select(median, upper).sd)  # type: ignore[attr-defined]
