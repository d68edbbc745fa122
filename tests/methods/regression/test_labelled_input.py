"""Tables as people bring them give the result of clean input, or a message that names the cause."""

import io

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb

BIRDS, GPA, DEATHS = lb.data("birdextinct"), lb.data("iowagpa"), lb.data("cancermortality")
X, Y = BIRDS.assign(one=1.0)[["one", "nesting", "size"]], np.log(BIRDS.time)
LINEAR, PROBIT = lb.blinreg(Y, X, 5, rng=1), lb.bayes_probit(Y > 1, X, 5, rng=1)
THETA = pd.DataFrame({"logit.eta": np.linspace(-7, -6, 30), "log.K": np.linspace(9, 5, 30)})
MEAN = pd.Series([0.5, 0.2, -0.4], X.columns)
P = pd.DataFrame([[3, 1, 0], [1, 20, 2], [0, 2, 5.0]], X.columns, X.columns)

# A call, and the table that it is given. These understand the names of the columns.
BY_NAME = {
    "blinregexpected": (lambda t: lb.blinregexpected(t, LINEAR), X),
    "blinregpred": (lambda t: lb.blinregpred(t, LINEAR, rng=1), X),
    "bprobit_probs": (lambda t: lb.bprobit_probs(t, PROBIT), X),
    "draws of bprobit_probs": (lambda t: lb.bprobit_probs(X, {"beta": t}), PROBIT.to_frame()),
    "hiergibbs": (lambda t: lb.hiergibbs(t, 3, rng=1).mu, GPA),
    "ordergibbs": (lambda t: lb.ordergibbs(t, 3, rng=1), GPA),
    "bayes_influence": (lambda t: lb.bayes_influence(THETA, t, rng=1).summary_obs, DEATHS),
    "draws of bayes_influence": (lambda t: lb.bayes_influence(t, DEATHS, rng=1).summary_obs, THETA),
}
BY_POSITION = {
    "blinreg": (lambda t: lb.blinreg(Y, t, 3, rng=1).beta, X),
    "bayes_probit": (lambda t: lb.bayes_probit(Y > 1, t, 3, rng=1).beta, X),
    "selection": (lambda t: lb.bayes_model_selection(Y, t, 10).mod_prob["log.m"], X),
    "bayesresiduals": (lambda t: lb.bayesresiduals({"residuals": Y, "x": t}, LINEAR, 2), X),
    "robustt": (lambda t: lb.robustt(t, 4, 3, rng=1).mu, lb.data("darwin")),
    "regroup": (lambda t: lb.regroup(t, 5), DEATHS),
}
ALL = BY_NAME | BY_POSITION


def saved_and_read(table):
    return pd.read_csv(io.StringIO(table.to_csv()))


def assert_same(found, right):
    np.testing.assert_allclose(found, right, rtol=1e-9)


@pytest.mark.parametrize("name", ALL)
def test_saved_row_numbers_are_not_data(name):
    call, table = ALL[name]
    assert_same(call(saved_and_read(table)), call(table))
    with pytest.raises(ValueError, match="Unnamed: 0"):
        call(saved_and_read(table[::-1]))


@pytest.mark.parametrize("name", ALL)
def test_a_masked_value_is_missing(name):
    call, table = ALL[name]
    masked = np.ma.array(table.to_numpy(float))
    masked[1, 0] = np.ma.masked
    with pytest.raises(ValueError, match="missing value"):
        call(masked)


@pytest.mark.parametrize("name", BY_NAME)
def test_columns_in_another_order(name):
    call, table = BY_NAME[name]
    rolled = table[np.roll(table.columns, 1)]
    for form in (rolled, rolled.to_dict("list"), saved_and_read(rolled)):
        assert_same(call(form), call(table))


@pytest.mark.parametrize("name", BY_NAME)
def test_unknown_names_go_by_position_unless_a_known_one_is_out_of_place(name):
    call, table = BY_NAME[name]
    unknown = list("abcd")[: table.shape[1]]
    assert_same(call(table.set_axis(unknown, axis=1)), call(table))
    with pytest.raises(ValueError, match=table.columns[1]):
        call(table.set_axis([table.columns[1], *unknown[1:]], axis=1))


def test_one_new_case_by_name():
    right = lb.blinregexpected([1, 4, 0], LINEAR)
    case = {"size": 0, "one": 1, "nesting": 4}
    for form in (case, pd.Series(case), lb.c(one=1, nesting=4, size=0)):
        assert_same(lb.blinregexpected(form, LINEAR), right)


def test_a_named_array_in_another_order_is_refused():
    """Its names may never change a result, so they cannot put it in order."""
    moved = lb.c(size=0, one=1, nesting=4)
    precision = lb.NamedArray(np.eye(3), moved.names, None)
    for call in (
        lambda: lb.blinregexpected(moved, LINEAR),
        lambda: lb.bprobit_probs(lb.rbind(moved, moved), PROBIT),
        lambda: lb.blinreg(Y, X, 3, {"b0": moved, "c0": 2}),
        lambda: lb.bayes_probit(Y > 1, X, 3, {"beta": 0, "P": precision}),
        lambda: lb.bayes_probit(Y > 1, X, 3, {"beta": 0, "P": precision.T}),
    ):
        with pytest.raises(ValueError, match="has 'size' at position 0"):
            call()


def test_a_constant_without_a_name():
    fit = lb.blinreg(Y, X.rename(columns={"one": 0}), 5, rng=1)
    new = X.rename(columns={"one": 0})[[0, "size", "nesting"]]
    assert_same(lb.blinregexpected(new, fit), lb.blinregexpected(X, LINEAR))


def test_the_names_of_rows_do_not_name_a_coefficient():
    assert lb.blinreg(Y, BIRDS.set_index("species").nesting, 5).names is None


def test_a_prior_by_name():
    order = ["size", "one", "nesting"]
    plain = lb.blinreg(Y, X, 3, {"b0": MEAN.to_numpy(), "c0": 2}, rng=1)
    assert lb.blinreg(Y, X, 3, {"b0": MEAN[order].to_dict(), "c0": 2}, rng=1) == plain
    plain = lb.bayes_probit(Y > 1, X, 3, {"beta": MEAN.to_numpy(), "P": P.to_numpy()}, rng=1)
    moved = P.loc[order, order]
    for form in (moved, P[order], P.loc[order], moved.reset_index(drop=True)):
        fit = lb.bayes_probit(Y > 1, X, 3, {"beta": MEAN[order], "P": form}, rng=1)
        assert_same(fit.beta, plain.beta)
    with pytest.raises(ValueError, match="b0 of prior has 'size' at position 1"):
        lb.blinreg(Y, X, 3, {"b0": {"constant": 0, "size": 1, "nesting": 2}, "c0": 2})


def test_the_names_of_a_hierarchical_prior_choose_the_covariates():
    prior = {"beta_mean": {"one": 2, "ACT": 0.03}, "beta_var": np.diag([1, 0.01])}
    right = lb.hiergibbs(GPA[["gpa", "n", "ACT"]].to_numpy(), 3, **prior, rng=1)
    assert lb.hiergibbs(GPA, 3, **prior, rng=1) == right
    prior["beta_var"] = pd.DataFrame({"ACT": [0.01, 0], "one": [0, 1]})
    assert lb.hiergibbs(GPA, 3, **prior, var_prior={"b": 0.01, "a": 8}, rng=1) == right


def test_the_constant_must_come_first_in_model_selection():
    with pytest.raises(ValueError, match="move the constant column 'one' to the front"):
        lb.bayes_model_selection(Y, X[["nesting", "one", "size"]], 10)


@pytest.mark.parametrize(
    "call",
    [
        lambda y: lb.blinreg(y, X, 3, rng=1).beta,
        lambda y: lb.bayes_probit(y, X, 3, rng=1).beta,
        lambda y: lb.bayes_model_selection(y, X, 10).mod_prob["log.m"],
        lambda y: lb.bayesresiduals({"residuals": y, "x": X}, LINEAR, 1),
        lambda y: lb.bayesresiduals({"residuals": Y, "x": X}, {"sigma": y + 1}, 1),
        lambda y: lb.blinregpred(X, {"beta": X, "sigma": y}, rng=1),
        lambda y: lb.robustt(y, 4, 3, rng=1).mu,
    ],
)
def test_one_column_is_a_vector_and_two_are_not_pooled(call):
    y = (Y > 1).to_numpy(float)
    assert_same(call(y[:, np.newaxis]), call(y))
    assert_same(call(pd.DataFrame({"y": y})), call(y))
    with pytest.raises(ValueError, match="must be one variable"):
        call(pd.DataFrame({"a": y[:31], "b": y[31:]}))
