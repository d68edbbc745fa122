"""What a user's own density may do, in both functions that call one."""

import functools
import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import learnbayes as lb

OUTLIER = np.array([2, 3, 4] * 67 + [48.0])
MEANS = pd.Series(1 / 41, np.arange(41) / 2)


def one_parameter(df, prior, y, **kwargs):
    return lb.discrete_bayes(df, prior, y, **kwargs).prob.to_numpy()


def two_parameters(df, prior, y, **kwargs):
    """The same problem, with a second parameter that is ignored."""

    def plain(y, first, second, **kwargs):
        return df(y, first, **kwargs)

    def with_log(y, first, second, log=False, **kwargs):
        return df(y, first, log=log, **kwargs)

    table = pd.Series(prior).to_frame(1.0)
    wrapped = with_log if "log" in df.__code__.co_varnames else plain
    return lb.discrete_bayes_2(wrapped, table, y, **kwargs).prob[1.0].to_numpy()


either = pytest.mark.parametrize("update", [one_parameter, two_parameters])


def normal(y, mean, sd=1):
    return np.exp(-(((y - mean) / sd) ** 2) / 2) / sd


@either
def test_it_may_change_its_arguments(update):
    def density(y, mean, shift):
        shift += 1
        y -= shift[0]
        mean -= y
        return normal(mean, 0)

    y, shift, prior = np.array([4.0, 6, 5]), np.zeros(1), {4: 1, 5: 1, 6: 1}
    right = one_parameter(lb.dnorm, prior, y - 1)
    np.testing.assert_allclose(update(density, prior, y, shift=shift), right)
    assert (list(y), list(shift)) == ([4, 6, 5], [0])


@either
def test_it_may_reuse_its_buffer(update):
    buffers = {}

    def density(y, mean, log=False):
        found = lb.dnorm(y, mean, log=log)
        buffer = buffers.setdefault("only", found)
        buffer[...] = found
        return buffer

    right = one_parameter(lb.dnorm, MEANS, [4, 6, 5])
    np.testing.assert_allclose(update(density, MEANS, [4, 6, 5]), right)


@either
def test_it_gets_double_precision(update):
    def density(y, mean, sd):
        assert y.dtype == mean.dtype == sd.dtype == float
        return normal(y, mean, sd)

    found = update(density, MEANS.astype("float32"), np.float32([4, 6]), sd=np.float32([2]))
    np.testing.assert_allclose(found, one_parameter(lb.dnorm, MEANS, [4, 6], sd=2))


@either
@pytest.mark.parametrize(
    ("density", "prior", "y"),
    [
        (normal, MEANS, OUTLIER),
        (lambda y, mean: lb.dnorm(y, mean, 1), MEANS, OUTLIER),
        (lambda y, mean: stats.norm.pdf(y, mean), MEANS, OUTLIER),
        (normal, {3: 1, 3.01: 1}, [2, 3, 4, 41.5]),  # subnormal, and not yet 0
        (lambda y, sd: normal(y, 0, sd), {1: 1, 10: 1}, [-1, 1] * 500 + [45]),  # no tiny density
        (lambda y, mean: normal(y, mean), {1: 1, 2: 1}, [1, 99]),  # 0 everywhere
    ],
)
def test_an_underflow_that_matters_is_refused(update, density, prior, y):
    with pytest.raises(ValueError, match=r"underflows.*log=False"):
        update(density, prior, y)


@either
def test_an_underflow_that_does_not_matter_is_let_be(update):
    prior, y = pd.Series(1.0, np.arange(-60.0, 60)), [2, 3, 4]
    right = one_parameter(lb.dnorm, prior, y)
    np.testing.assert_allclose(update(normal, prior, y), right, atol=1e-300)


@pytest.mark.parametrize("n", range(400, 620, 10))
def test_a_multiplied_likelihood_is_right_or_refused(n):
    def likelihood(y, mean):
        return math.prod(lb.dnorm(y, mean).tolist())

    prior, y = pd.Series(1.0, lb.seq(2.8, 3.2, by=0.05)), np.resize([2.0, 4], n)
    try:
        found = one_parameter(likelihood, prior, y)
    except ValueError as error:
        found = str(error)
    if isinstance(found, str):
        assert n > 480
        assert "underflows" in found
    else:
        np.testing.assert_allclose(found, one_parameter(lb.dnorm, prior, y), rtol=1e-7)


@either
@pytest.mark.parametrize("n", [5, 3000])
def test_a_true_zero_stays_zero(update, n):
    y = [*np.linspace(0.1, 4, n), 4.5]
    assert list(update(lambda y, top: lb.dunif(y, 0, top), {4.25: 1, 9: 1}, y)) == [0, 1]


@either
def test_a_true_zero_of_a_parameter_that_counts_stays_zero(update):
    y = [2] * 900 + [5]
    assert list(update(lambda y, size: lb.dbinom(y, size, 0.5), {4: 1, 20: 1}, y)) == [0, 1]


def test_a_density_with_log_is_asked_for_logs_once_a_value_in_order():
    seen = []

    @functools.wraps(lb.dnorm)
    def density(y, mean, log=False):
        seen.append(float(mean))
        return lb.dnorm(y, mean, log=log)

    assert one_parameter(density, MEANS, OUTLIER) @ MEANS.index.to_numpy() == pytest.approx(
        3.030043325
    )
    assert seen == list(MEANS.index)


def test_two_parameters_are_asked_for_logs():
    found = two_parameters(lambda y, mean, log=False: lb.dnorm(y, mean, log=log), MEANS, OUTLIER)
    assert found @ MEANS.index.to_numpy() == pytest.approx(3.030043325)


def test_a_partial_is_the_density_with_those_arguments():
    found = one_parameter(functools.partial(lb.dnorm, sd=1), MEANS, OUTLIER)
    assert found @ MEANS.index.to_numpy() == pytest.approx(3.030043325)
    prior, partial = {0.2: 1, 0.4: 1}, functools.partial(lb.dbinom, size=25)
    assert lb.discrete_bayes(partial, prior, 11) == lb.discrete_bayes(lb.dbinom, prior, 11, size=25)


@pytest.mark.parametrize("density", [lb.dnorm, normal, lambda y, *p: normal(np.array(y), *p)])
def test_variables_are_not_pooled_and_masked_values_are_missing(density):
    with pytest.raises(ValueError, match="one variable"):
        lb.discrete_bayes(density, MEANS, pd.DataFrame({"day": [1, 2], "count": [0, 1]}))
    masked = np.ma.masked_equal([1.0, -999], -999)
    with pytest.raises(ValueError, match="y has a missing value"):
        lb.discrete_bayes(density, MEANS, masked)
    with pytest.raises(ValueError, match="y has a missing value"):
        lb.discrete_bayes_2(density, lb.prior_two_parameters([1, 2], [1, 2]), masked)


@pytest.mark.parametrize("density", [lb.dnorm, normal])
def test_no_data_leave_the_prior(density):
    np.testing.assert_allclose(one_parameter(density, {1: 1, 2: 3}, []), [0.25, 0.75])


def test_a_transposed_table_of_densities_is_refused():
    with pytest.raises(ValueError, match=r"shape \(3, 2\), but returned the shape \(2, 3\)"):
        lb.discrete_bayes_2(
            lambda y, a, b: normal(y, a, b).T, lb.prior_two_parameters([1, 2, 3], [1, 2]), [1]
        )


@pytest.mark.parametrize("density", [lb.dnorm, normal])
def test_a_column_of_observations_is_a_vector(density):
    y, sd = np.array([1.0, 2, 4]), np.array([1.0, 2, 3])
    right = one_parameter(lb.dnorm, MEANS, y, sd=sd)
    np.testing.assert_allclose(one_parameter(density, MEANS, np.c_[y], sd=sd), right)
