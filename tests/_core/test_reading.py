"""How tables, labels and missing values are read, across the functions that read them."""

import collections
import copy
import io
import pickle

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb

DEATHS, HEART = lb.data("cancermortality"), lb.data("stanfordheart")
DOSES = pd.DataFrame({"x": [-0.86, -0.3, 0.73], "n": [5, 6, 7], "y": [0, 1, 5]})
TABLES = {
    "betabinexch": (DEATHS, lambda t: lb.betabinexch([-7, 6], t)),
    "betabinexch0": (DEATHS, lambda t: lb.betabinexch0([0.001, 900], t)),
    "bfexch": (DEATHS, lambda t: lb.bfexch(-7, {"data": t, "K": 50})),
    "poissgamexch": (
        lb.data("hearttransplants"),
        lambda t: lb.poissgamexch([2, -7], {"data": t, "z0": 0.5}),
    ),
    "normnormexch": (
        pd.DataFrame({"y": [1, 5, 2], "variance": [2, 1, 4]}),
        lambda t: lb.normnormexch([0, 0], t),
    ),
    "logisticpost": (DOSES, lambda t: lb.logisticpost([1, 8], t)),
    "transplantpost": (HEART, lambda t: lb.transplantpost([0, 3, -1], t)),
    "weibullregpost": (
        lb.data("chemotherapy")[["time", "status", "age"]],
        lambda t: lb.weibullregpost([0, 9, -0.05], t),
    ),
    "laplace": (DEATHS, lambda t: lb.laplace(lb.betabinexch, [-7, 6], t).int),
}
every_table = pytest.mark.parametrize(("table", "use"), TABLES.values(), ids=TABLES)


def saved_and_read(table):
    return pd.read_csv(io.StringIO(table.to_csv()))


@every_table
def test_saved_row_numbers_are_not_data(table, use):
    from_r = table.set_axis(range(1, len(table) + 1))
    for saved in (
        saved_and_read(table),
        saved_and_read(saved_and_read(from_r)),
        table.reset_index(),
    ):
        assert use(saved) == use(table)
    with pytest.raises(ValueError, match=r"Unnamed: 0.*index_col=0"):
        use(saved_and_read(table.iloc[::-1]))


@every_table
def test_known_names_are_read_in_any_order(table, use):
    backwards = table.iloc[:, ::-1]
    assert use(backwards) == use(backwards.to_dict("list")) == use(table)


def test_one_known_name_out_of_place_is_refused():
    with pytest.raises(ValueError, match=r"has the names \['n'"):
        lb.betabinexch([-7, 6], pd.DataFrame({"n": [3, 3], "dead": [3, 3]}))


def test_a_short_vector_is_read_by_its_names():
    shuffled = {"f2": 10, "s1": 6, "s2": 3, "f1": 2}
    assert lb.logctablepost([1, 0], shuffled) == lb.logctablepost([1, 0], [6, 2, 3, 10])


VAR = pd.DataFrame([[1, 0], [0, 9]], ["b", "a"], ["b", "a"])
START = {"a": 0, "b": 1}


@pytest.mark.parametrize(
    "call",
    [
        lambda: lb.dmnorm([0, 0], START, VAR),
        lambda: lb.dmt(VAR, START, np.eye(2), 4),
        lambda: lb.rmnorm(1, START, VAR),
        lambda: lb.lbinorm([0, 0], {"m": START, "v": VAR}),
        lambda: lb.rwmetrop(np.sum, {"var": VAR, "scale": 1}, START, 5),
        lambda: lb.indepmetrop(np.sum, {"mu": VAR["a"], "var": np.eye(2)}, START, 5),
        lambda: lb.gibbs(np.sum, START, 5, {"b": 1, "a": 2}),
        lambda: lb.sir(np.sum, {"m": START, "var": VAR, "df": 4}, 5),
    ],
)
def test_arguments_whose_names_cross_are_refused(call):
    with pytest.raises(ValueError, match="same order"):
        call()


@pytest.mark.parametrize("logpost", [lb.normchi2post, lb.cauchyerrorpost])
def test_samples_are_one_variable_with_nothing_missing(logpost):
    assert logpost([1, 2], np.array([[1, 2], [4, 8]])) == logpost([1, 2], [1, 4, 2, 8])
    for several in (DOSES, DOSES.to_dict("list"), lb.normpostsim([4, 6, 5], m=9)):
        with pytest.raises(ValueError, match="one variable"):
            logpost([1, 2], several)
    masked = np.ma.masked_equal([1, 2, -999], -999)
    for missing in (masked, list(masked), [masked], {"y": masked}):
        with pytest.raises(ValueError, match="missing"):
            logpost([1, 2], missing)


def test_names_follow_their_values_or_are_dropped():
    theta = lb.NamedArray([3, 1], ["mu", "sd"])
    for same in (theta.copy(), copy.deepcopy(theta), pickle.loads(pickle.dumps(theta)), theta + 0):
        assert same["sd"] == same[1] == 1
    assert str(np.round(theta / 3, 2)).split() == ["mu", "sd", "1.00", "0.33"]
    assert lb.optimize(lambda x, by: (x - by["mu"]) ** 2, [0, 9], theta).minimum == pytest.approx(3)
    assert theta[["sd", "mu"]].tolist() == [1, 3]
    assert isinstance(theta.sum(), float)
    assert theta[::-1].names == ("sd", "mu")
    for reordered in (np.sort(theta), np.roll(theta, 1), np.eye(2)[::-1] @ theta):
        assert reordered.tolist() == [1, 3]
        with pytest.raises((KeyError, IndexError)):
            reordered["mu"]


def test_the_columns_of_a_matrix_keep_their_names_with_whole_rows():
    draws = lb.NamedArray([[1, 10], [2, 20], [4, 40]], ["a", "b"])
    assert draws[:, "b"].tolist() == draws["b"].tolist() == [10, 20, 40]
    assert draws[1:][0, "b"] == draws[[1, 2], :][0]["b"] == draws[draws["a"] > 1][0, 1] == 20
    assert lb.apply(draws, 2, np.max)["b"] == 40
    assert draws[:, ::-1].names == ("b", "a")
    for unnamed in (draws[draws > 2], draws[None]):
        assert type(unnamed) is np.ndarray
    with pytest.raises(KeyError, match="has no names"):
        draws["a", "b"]


@pytest.mark.parametrize("pool", [lb.sd, lb.quantile, lb.density, lb.hist])
def test_named_columns_are_not_pooled(pool):
    for draws in (lb.mcmc(DOSES), lb.NamedArray(DOSES, list(DOSES))):
        with pytest.raises(ValueError, match="one variable"):
            pool(draws)


def test_scale_refuses_centres_in_another_order():
    with pytest.raises(ValueError, match="same order"):
        lb.scale(DOSES, lb.colMeans(DOSES)[::-1])


@pytest.mark.parametrize(
    "call", [lambda x: lb.sapply(x, lambda _: x), lambda x: lb.laplace(lambda t: -t @ t, x)]
)
def test_a_square_of_forty_thousand_is_refused(call):
    with pytest.raises(ValueError, match="above the limit"):
        call(np.arange(40_000.0))


def test_draws_of_coefficients_carry_their_names():
    X = pd.DataFrame({"one": 1, "x": [1, 3, 2, 5, 4, 6]})
    probit, linear = lb.bayes_probit([0, 1, 1, 0, 0, 1], X, 5), lb.blinreg([4, 6, 5, 9, 7, 7], X, 5)
    for predict, fit in ((lb.bprobit_probs, probit.beta), (lb.blinregexpected, dict(linear))):
        np.testing.assert_array_equal(predict(X[["x", "one"]], fit), predict(X, fit))


def test_more_names_that_cross_are_refused():
    with pytest.raises(ValueError, match="same order"):
        lb.mvrnorm(5, START, VAR)
    with pytest.raises(ValueError, match="same order"):
        lb.sample(["a", "b"], 9, True, {"b": 0.9, "a": 0.1})
    assert lb.sample(["b", "a"], 1, prob={"b": 1, "a": 0}) == "b"


def test_a_column_beside_the_observations_makes_no_square():
    with pytest.raises(ValueError, match="4×4 densities"):
        lb.discrete_bayes(lambda y, r, t: (r * t) ** y, {5: 1}, [1, 0, 2, 5], np.ones((4, 1)))


def test_a_posterior_lines_up_with_other_spellings_of_its_values():
    noisy, typed = pd.Series(1, lb.seq(0.1, 0.4, 0.1)), dict.fromkeys([0.1, 0.2, 0.3, 0.4], 1)
    first, second = (lb.discrete_bayes(lb.dbinom, p, 3, size=9).prob for p in (noisy, typed))
    np.testing.assert_allclose(first / second, np.ones(4))


@pytest.mark.parametrize("kind", ["Sparse[float64]", "Sparse[int8]"])
def test_a_log_posterior_takes_a_sparse_column(kind):
    table = pd.DataFrame({"y": pd.Series([0, 100, 110]).astype(kind)})
    fit = lb.laplace(lambda t, d: -((t[0] - np.asarray(2 * d["y"]).mean()) ** 2), [100], table)
    assert fit.mode[0] == pytest.approx(140, abs=0.05)


def test_a_log_posterior_takes_the_class_of_a_named_tuple():
    point = collections.namedtuple("Point", "mu")
    fit = lb.laplace(lambda theta, kind: -((kind(*theta).mu - 3) ** 2), [1], point)
    assert fit.mode[0] == pytest.approx(3, abs=0.05)


def test_quantiles_have_the_same_names_everywhere():
    draws, probs = np.arange(50.0) % 7, [1e-7, 0.5]
    names = lb.summary(lb.mcmc(draws), probs).quantiles.names
    assert names == lb.quantile(draws, probs).names == ("0.00001%", "50%")
