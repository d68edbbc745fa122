import numpy as np
import pytest

import learnbayes as lb


def normal(theta):
    return np.sum(lb.dnorm(theta, [3, -1], [2, 0.5], log=True))


def test_a_normal_posterior_gets_its_own_interval_under_the_names():
    table = lb.summary(lb.laplace(normal, {"b": 0, "a": 0}), coverage=0.9)
    assert (list(table.index), list(table)) == (["b", "a"], ["mode", "sd", "5%", "95%"])
    np.testing.assert_allclose(table, [[3, 2, -0.29, 6.29], [-1, 0.5, -1.822, -0.178]], atol=5e-3)


def test_one_unnamed_parameter():
    table = lb.laplace(lambda theta: -(theta[0] ** 2) / 2, 1).summary()
    assert table.loc["theta[0]", "97.5%"] == pytest.approx(1.96, abs=5e-3)


@pytest.mark.parametrize("coverage", [0, 1, 95])
def test_a_coverage_must_be_a_probability(coverage):
    with pytest.raises(ValueError, match="coverage must be strictly between 0 and 1"):
        lb.laplace(normal, [0, 0]).summary(coverage)
