"""What the labels on a prior, a table or a short vector mean."""

import pickle

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb

NOISY = [0.1, 0.2, 0.1 + 0.2]
LABELS = [NOISY, [0.1, 0.2, 0.3], ["0.1", "0.2", "0.3"], np.float32(NOISY), NOISY[::-1]]
TABLE = pd.DataFrame({"rate": [1, 2, 3, 4], "prior": [0.0, 0.5, 0.2, 0.3]})


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("stored", [False, True])
def test_a_posterior_lines_up_with_its_prior_and_is_found_by_value(labels, stored):
    prior = pd.Series(1 / 3, labels)
    s = lb.discrete_bayes(lb.dbinom, prior, 1, size=1)
    s = pickle.loads(pickle.dumps(s)) if stored else s
    prob = s.prob
    for product in (prob * prior, prior * prob, prior.sort_index(ascending=False) * prob):
        assert product.sum(skipna=False) == pytest.approx(1 / 3)
    assert pd.DataFrame({"prior": prior, "posterior": prob}).shape == (3, 2)
    found = [prob[0.3], prob.loc[0.3], prob.get(0.3), prob[labels[2 - 2 * (labels[2] == 0.1)]]]
    found += [prob[[0.1, 0.3]].iloc[1], prob.sort_values()[0.3], prob[prob.index >= 0.3].sum()]
    assert found == pytest.approx([0.5] * 7)
    assert prob[prob.index <= 0.3].sum() == pytest.approx(1)
    assert 0.3 in prob
    assert 0.31 not in prob
    with pytest.raises(KeyError):
        prob[0.31]
    assert list(s.summary(0.6).set) == list(lb.discint(prob, 0.6).set) == [0.2, 0.3]
    assert sorted(repr(s).split()[:3]) == ["0.1", "0.2", "0.3"]
    assert lb.discrete_bayes(lb.dbinom, prob, 1, size=1).prob[0.3] == pytest.approx(9 / 14)


def test_a_whole_number_finds_its_text_label_and_not_a_position():
    prob = lb.discrete_bayes(lb.dpois, pd.Series([1, 0, 0], ["1", "2", "3"]), 1).prob
    assert prob[1] == 1


@pytest.mark.parametrize("rows", LABELS[:4])
@pytest.mark.parametrize("columns", LABELS[:4])
def test_a_table_lines_up_with_its_prior_and_is_found_by_value(rows, columns):
    prior = pd.DataFrame(1 / 9, rows, columns)
    s = lb.discrete_bayes_2(lambda y, a, b: a * b, prior, [1])
    prob = pickle.loads(pickle.dumps(s)).prob
    for product in (prob * prior, prior * prob):
        assert product.to_numpy().sum() == pytest.approx(1 / 9)
    found = [prob.loc[0.3, 0.3], prob[0.3][0.3], prob.T.loc[0.3][0.3], prob.sum(axis=1)[0.3] / 2]
    assert found == pytest.approx([0.25] * 4)
    assert repr(s).split()[1:5] == ["0.1", "0.2", "0.3", "0.1"]


@pytest.mark.parametrize(
    "column",
    [
        TABLE["prior"],
        TABLE["prior"][1:],
        TABLE[TABLE["prior"] > 0]["prior"],
        TABLE.sort_values("prior")["prior"],
        TABLE.sort_values("prior")["prior"].rename(None),
        pd.Series([0.5, 0.5]),
    ],
)
@pytest.mark.parametrize(
    "call", [lambda x: lb.discrete_bayes(lb.dpois, x, 0).summary(1), lambda x: lb.discint(x, 1)]
)
def test_row_numbers_are_values_only_when_the_user_says_so(column, call):
    with pytest.raises(ValueError, match=r"row numbers.*rename_axis\(index='value'\)"):
        call(column)
    assert list(call(column.rename_axis("value")).set) == sorted(column.index[column > 0])


@pytest.mark.parametrize(
    "prior",
    [
        pd.Series([0.2, 0.5, 0.3], [0, 1, 2]),
        pd.Series([0.2, 0.5, 0.3], [0.0, 1, 2], name="prior"),
        pd.Series([0.5, 0.3], range(1, 3)),
        {2: 0.3, 0: 0.2, 1: 0.5},
    ],
)
def test_whole_numbers_that_the_user_gave_are_values(prior):
    prob = lb.discrete_bayes(lambda y, value: value, prior, 1).prob
    assert prob[2] == pytest.approx(6 / 11)
    assert list(lb.discint(prob, 0.5).set) == [2]


@pytest.mark.parametrize(
    ("prior", "axis"),
    [
        (pd.DataFrame(np.ones((3, 2)), columns=[1.0, 2]), "index"),
        (pd.DataFrame(np.ones((3, 2)), columns=[1.0, 2]).iloc[[2, 0, 1]], "index"),
        (pd.DataFrame(np.ones((4, 2)), columns=["1", "2"]).iloc[[1, 3]], "index"),
        (pd.DataFrame(np.ones((3, 2)), index=[1.0, 2, 3]), "columns"),
    ],
)
def test_a_table_needs_values_on_both_axes(prior, axis):
    with pytest.raises(ValueError, match=rf"rename_axis\({axis}='value'\)"):
        lb.discrete_bayes_2(lb.dnorm, prior)
    assert lb.discrete_bayes_2(lb.dnorm, prior.rename_axis(**{axis: "value"})).pred == prior.size


def test_a_table_of_draws_is_a_distribution():
    assert list(lb.discint(lb.table([0, 1, 1, 2]) / 4, 0.5).set) == [1]


AB, SF, PROBS = {"alpha": 2, "beta": 5}, {"s": 7, "f": 3}, [0.4, 0.6]
SAMPLE = {"xbar": 176, "n": 10, "sigma": 3}


@pytest.mark.parametrize(
    "call",
    [
        lambda by: lb.pbetap(by(AB), 5, 1),
        lambda by: lb.pbetat(0.4, 0.5, by(AB), by(SF)).bf,
        lambda by: lb.pdisc([0.2, 0.6], PROBS, by(SF)),
        lambda by: lb.triplot(by(AB), by(SF)).get_title(),
        lambda by: lb.predplot(by(AB), 5, 1).get_title(),
        lambda by: lb.mnormt_onesided(175, by({"mu": 170, "sigma": 5}), by(SAMPLE)).BF,
        lambda by: lb.mnormt_twosided(175, 0.5, 2, by(SAMPLE)).bf,
        lambda by: lb.binomial_beta_mix(PROBS, by({"a": [1, 2], "b": [3, 9]}), by(SF)).probs,
        lambda by: (
            lb.poisson_gamma_mix(
                PROBS, by({"shape": [1, 2], "rate": [3, 9]}), {"y": 1, "t": 2}
            ).probs
        ),
        lambda by: (
            lb.normal_normal_mix(
                PROBS, by({"mu": [1, 2], "var": [3, 9]}), by({"y": 1, "sigma2": 2})
            ).probs
        ),
        lambda by: (
            lb.normpostsim([1, 2], {"mu": by({"mean": 1, "var": 9}), "sigma2": by(AB)}, 3, rng=1).mu
        ),
        lambda by: lb.discint(by({"x": [0.1, 0.9], "prob": [0.7, 0.3]}), 0.5).set,
    ],
)
def test_named_entries_may_come_in_another_order(call):
    by_position = call(lambda named: np.transpose(list(named.values())))
    np.testing.assert_array_equal(call(lambda named: dict(reversed(named.items()))), by_position)


COUNTS = pd.DataFrame([[1, 2], [3, 4]], ["u", "v"], ["x", "y"])


@pytest.mark.parametrize(
    "call",
    [
        lambda: lb.pdisc([0.1, 0.1 + 0.2], {0.3: 1, 0.1: 2}, [1, 1]),
        lambda: lb.pdiscp([0.1, 0.3], pd.Series(PROBS, ["0.3", "0.1"]), 2, 1),
        lambda: lb.histprior(0.1, [0.1, 0.3], pd.Series(PROBS, [0.3, 0.1])),
        lambda: lb.binomial_beta_mix({"v": 0.4, "u": 0.6}, COUNTS, [1, 1]),
        lambda: lb.ctable(COUNTS, COUNTS[["y", "x"]]),
    ],
)
def test_labels_that_contradict_the_positions_are_refused(call):
    with pytest.raises(ValueError, match="in another order"):
        call()
