"""A result has the names that it has in R."""

import numpy as np
import pytest

import learnbayes as lb

COUNTS, SHARES = lb.c(low=1, high=3), lb.c(low=0.3, high=0.6)
DRAWS = {"mu": [0], "sigma2": [1]}


@pytest.mark.parametrize(
    "call",
    [
        lambda counts, _: lb.pbetap([2, 2], 4, counts),
        lambda counts, _: lb.pbetap([2, 2], counts, 1),
        lambda counts, _: lb.pdiscp([0.2, 0.5], [0.5, 0.5], 4, counts),
        lambda _, shares: lb.histprior(shares, [0.25, 0.75], [1, 2]),
        lambda _, shares: lb.pbetat(shares, 0.5, [2, 2], [3, 4]).bf,
        lambda _, shares: lb.pbetat(0.5, shares, [2, 2], [3, 4]).post,
        lambda counts, _: lb.mnormt_twosided(0, 0.5, counts, [1, 10, 3]).bf,
        lambda counts, _: lb.mnormt_onesided(counts, [0, 5], [1, 10, 3]).postH,
        lambda counts, _: lb.logpoissgamma(counts, {"data": [2, 4], "par": [1, 1]}),
        lambda counts, _: lb.discint(lb.cbind(counts, [0.4, 0.6]), 0.9).set,
        lambda counts, _: lb.bayesresiduals({"residuals": counts, "x": [1, 1]}, {"sigma": 1}, 2),
    ],
)
def test_names_carry_over_and_change_no_value(call):
    named, plain = call(COUNTS, SHARES), call(np.asarray(COUNTS), np.asarray(SHARES))
    assert named.names == ("low", "high")
    assert type(plain) is np.ndarray
    np.testing.assert_array_equal(named, plain)


def test_the_names_of_a_statistic_go_on_the_rows():
    found = lb.normpostpred(DRAWS, 5, lambda y: lb.quantile(y, [0.1, 0.9]))
    assert found.dimnames == (("10%", "90%"), None)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lb.normpostpred(DRAWS, 5, lambda y: y[:2]),
        lambda: lb.bprobit_probs([1, 2], np.eye(2)),
        lambda: lb.blinregpred([1, 2], {"beta": np.eye(2), "sigma": [1, 1]}),
        lambda: lb.regroup([1, 2, 3, 4], 2),
        lambda: lb.ordergibbs([[1, 5]], 2, shape=(1, 1)),
        lambda: lb.blinreg([1, 2, 4], [1, 1, 1], 2).beta,
    ],
)
def test_a_matrix_of_one_column_does_not_broadcast_against_a_vector(call):
    with pytest.raises(ValueError, match="2×1 matrix beside a vector"):
        call() + np.ones(2)
