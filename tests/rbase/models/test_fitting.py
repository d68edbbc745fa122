import dataclasses
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb


@pytest.fixture
def d():
    rng = np.random.default_rng(1)
    x = rng.uniform(1, 9, 30)
    return pd.DataFrame(
        {"x": x, "size": rng.poisson(9, 30), "g": list("abc") * 10, "y": x + rng.normal(size=30)}
    )


def assert_same(fit, other):
    np.testing.assert_allclose(fit.coefficients, other.coefficients)


def test_variables_come_from_the_data_and_then_from_the_caller(d):
    y, x, log_x, X = d["y"].tolist(), d["x"].to_numpy(), np.log(d["x"]), d[["x", "size"]]  # noqa: F841
    assert_same(lb.lm("y ~ x"), lb.lm("y ~ x", d))
    assert_same(lb.lm("y ~ log.x"), lb.lm("y ~ np.log(x)", d))
    for formula in ("y ~ X", "d$y ~ d$x + d$size", "y ~ d.x + d.size", "y ~ x + d['size']"):
        assert_same(lb.lm(formula), lb.lm("y ~ x + size", d))
    assert lb.lm("y ~ X - 1").coefficients.names == ("Xx", "Xsize")
    assert lb.lm("y ~ x", {"x": -x}).coefficients["x"] < 0
    assert lb.lm("y~x", d, x=True).call == "lm(formula = y ~ x, data = d, x = TRUE)"


def test_a_formula_can_index_by_name(d):
    M, v, s = lb.cbind(a=d["x"], b=d["size"]), lb.c(a=2, b=3), pd.Series({"a": 2})  # noqa: F841
    assert_same(lb.lm('y ~ M[:, "a"]', d), lb.lm("y ~ x", d))
    for formula in ('y ~ I(x * v["a"])', 'y ~ I(x * s["a"])'):
        assert_same(lb.lm(formula, d), lb.lm("y ~ I(x * 2)", d))


def test_expressions_give_the_same_columns_when_the_rows_have_names(d):
    named = d.set_axis([f"case {i}" for i in range(30)])
    for term in (
        "factor(g)",
        "factor(x > 4)",
        "ifelse(g == 'a', x, 0)",
        "poly(x, 2)",
        "scale(x)",
        "cut(x, 3)",
        "I(g %in% c('a', 'b'))",
        "cbind(x, size)",
        "is.na(x)",
        "round(x)",
        "as.numeric(x > 4)",
    ):
        np.testing.assert_array_equal(*(lb.model_matrix(f"~ {term}", rows) for rows in (d, named)))


def test_the_callers_own_function_is_the_one_meant(d):
    def scale(x):
        return 2 * x

    assert_same(lb.lm("y ~ scale(x)", d), lb.lm("y ~ I(2 * x)", d))


def test_the_names_of_columns_stay_text(d):
    odd = d.rename(columns={"x": "1/0", "size": "class"})
    assert lb.lm("y ~ . - g", odd).coefficients.names == ("(Intercept)", "`1/0`", "class")
    assert_same(lb.lm("y ~ log(`1/0`) + log(class)", odd), lb.lm("y ~ log(x) + log(size)", d))


@pytest.mark.parametrize(
    ("term", "in_r"),
    [
        ("I(x/100000)", "I(x/1e+05)"),
        ("I(x * 0.0001 - 2.0)", "I(x * 1e-04 - 2)"),
        ("I(g == 'rock and roll')", 'I(g == "rock and roll")TRUE'),
        ('I(g != "1.0 / 2")', 'I(g != "1.0 / 2")TRUE'),
        ("""I(g == "it's")""", """I(g == "it's")TRUE"""),
        (
            "cut(x, c(0, 4, 10), include.lowest=TRUE)",
            "cut(x, c(0, 4, 10), include.lowest = TRUE)(4,10]",
        ),
    ],
)
def test_numbers_texts_and_arguments_are_spelled_as_in_r(d, term, in_r):
    assert lb.model_matrix(f"~ {term}", d).names[1] == in_r


def test_as_factor_and_relevel_keep_a_level_that_no_case_has():
    d = {"f": pd.Categorical(["a", "c", "c"], ["a", "b", "c"])}
    assert lb.model_matrix("~ as.numeric(as.factor(f))", d)[:, 1].tolist() == [1, 3, 3]
    assert lb.model_matrix("~ as.numeric(relevel(f, 3))", d)[:, 1].tolist() == [2, 1, 1]
    assert lb.model_matrix("~ as.numeric(factor(f))", d)[:, 1].tolist() == [1, 2, 2]


def test_saved_row_numbers_are_not_a_covariate(d):
    assert_same(lb.lm("y ~ .", d.reset_index(names="Unnamed: 0")), lb.lm("y ~ .", d))


def test_every_kind_of_missing_value_drops_its_row(d):
    expected, first = lb.lm("y ~ size + g", d.iloc[1:]), np.arange(30) == 0
    for gap in (
        {"size": np.ma.array(d["size"], mask=first)},
        {"size": d["size"].astype("Int64").mask(first)},
        {"size": [None, *d["size"][1:]]},
        {"g": np.ma.array(d["g"].tolist(), mask=first)},
        {"g": d["g"].astype("string").mask(first)},
        {"g": d["g"].astype("category").mask(first)},
    ):
        fit = lb.lm("y ~ size + g", dict(d) | gap)
        assert_same(fit, expected)
        assert fit.residuals.names == fit.x.dimnames[0] == tuple(map(str, range(2, 31)))


def test_series_pair_up_by_position_unless_their_labels_say_otherwise(d):
    assert_same(
        lb.lm("y ~ x", {"y": d["y"], "x": d["x"].set_axis(range(50, 80))}), lb.lm("y ~ x", d)
    )
    with pytest.raises(ValueError, match="another order"):
        lb.lm("y ~ x", {"y": d["y"], "x": d["x"].sort_values()})
    with pytest.raises(ValueError, match="another order"):
        lb.lm("y ~ x", d, weights=d["x"].sort_values())


def test_whole_numbers_do_not_overflow(d):
    assert lb.model_matrix("~ I(size^30)", d)[0, 1] == pytest.approx(int(d["size"][0]) ** 30)


@pytest.mark.parametrize("fitter", [lb.lm, lb.glm])
@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_units_do_not_matter(d, fitter, unit):
    plain, scaled = (fitter("y ~ x + g", data=d.assign(x=d["x"] * u)) for u in (1, unit))
    np.testing.assert_allclose(*(f.summary().coefficients["t value"] for f in (plain, scaled)))


def test_more_columns_than_rows(d):
    fit = lb.lm("y ~ x + size + g", d.iloc[:3])
    assert np.isnan(fit.coefficients).tolist() == [False] * 3 + [True] * 2
    assert "no residual degrees of freedom" in str(fit.summary())


@pytest.mark.parametrize("fitter", [lb.lm, lb.glm])
def test_a_fit_is_frozen_stands_alone_and_pickles(d, fitter):
    centre = 4.0
    columns = {name: d[name].to_numpy(copy=True) for name in d}
    fit = fitter("y ~ poly(x, 2) + g + I((size - centre)^2)", data=columns)
    centre += 1
    columns["y"][:] = 0
    np.testing.assert_array_equal(fit.y, d["y"])
    twin = pickle.loads(pickle.dumps(fit))
    np.testing.assert_allclose(lb.predict(twin, d.iloc[4:6]), fit["fitted.values"][4:6])
    assert str(pickle.loads(pickle.dumps(fit.summary()))) == str(lb.summary(twin))
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.rank = 0
    with pytest.raises(AttributeError, match=r"\.coefficients"):
        _ = fit.coeff
    assert fit.coef is fit.coefficients
    assert fit.fitted is fit.fitted_values
    assert fit.resid is fit.residuals


def test_a_categorical_column_that_is_ordered_gets_polynomial_contrasts(d):
    fit = lb.lm("y ~ g", d.astype({"g": pd.CategoricalDtype(["a", "b", "c"], ordered=True)}))
    assert fit.coefficients.names == ("(Intercept)", "g.L", "g.Q")
    assert_same(fit, lb.lm("y ~ ordered(g)", d))
    assert lb.predict(fit, {"g": "c"})[0] == pytest.approx(d["y"][d["g"] == "c"].mean())


def test_without_a_data_frame_the_response_names_the_cases():
    fit = lb.lm("y ~ x", {"y": lb.c(p=1, q=2, r=4), "x": lb.c(r=1, q=3, p=2)})
    assert lb.resid(fit).to_dict() == pytest.approx({"p": -5 / 6, "q": -5 / 6, "r": 5 / 3})


def test_a_single_new_value_serves_every_row(d):
    fit = lb.lm("y ~ x + g", d)
    both = lb.predict(fit, {"x": [1, 2], "g": ["b", "b"]})
    np.testing.assert_array_equal(lb.predict(fit, {"x": [1, 2], "g": "b"}), both)


def test_a_prediction_does_not_borrow_the_old_covariates(d):
    x, z = d["x"], d["size"]
    with pytest.raises(ValueError, match="newdata must give z"):
        lb.predict(lb.lm("d.y ~ x + z"), {"x": x, "size": z})


def test_a_prediction_that_the_data_cannot_determine_warns(d):
    fit = lb.lm("y ~ x + twice", d.assign(twice=2 * d["x"]))
    with pytest.warns(UserWarning, match="collinear"):
        lb.predict(fit, {"x": 1, "twice": 3})


@pytest.mark.parametrize("link", ["logit", "probit"])
def test_separated_data_warn(link):
    with pytest.warns(UserWarning) as caught:
        fit = lb.glm("y ~ x", lb.binomial(link), {"x": range(8), "y": [0] * 4 + [1] * 4})
    assert any("may be infinite" in str(warning.message) for warning in caught)
    assert np.isfinite(lb.residuals(fit)).all()
    assert fit.aic == pytest.approx(4, abs=1e-6)


def test_proportions_without_their_trials_warn(d):
    with pytest.warns(UserWarning, match="trials as weights"):
        lb.glm("size/30 ~ x", lb.binomial, d)


def test_fractional_weights_on_single_trials_give_rs_aic():
    d = {"x": range(1, 9), "y": np.array([0, 1, 0, 1, 1, 0, 1, 1])}
    w = [0.5, 1.2, 2.7, 1, 0.3, 1.5, 2.5, 0.9]
    for failures, in_r in [("1 - y", 16.8981588007), ("2 - y", 19.7779635418)]:
        assert lb.AIC(lb.glm(f"cbind(y, {failures}) ~ x", lb.binomial, d, w)) == pytest.approx(in_r)


def test_abline_draws_a_fit(d):
    lb.plot(d["x"], d["y"])
    fit = lb.lm("y ~ x - 1", d)
    ax = lb.abline(fit)
    ax.figure.canvas.draw()
    line = ax.lines[-1]
    x, y = (line.get_transform() - ax.transData).transform(line.get_xydata()).T
    np.testing.assert_allclose(y, fit.coefficients[0] * x, atol=1e-9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: lb.lm(d["y"], d), "formula must be text"),
        (lambda d: lb.lm("y + x", d), "one ~"),
        (lambda d: lb.lm("y ~ (x", d), "cannot be read"),
        (lambda d: lb.lm("y ~ x +", d), "cannot be read"),
        (lambda d: lb.lm("y ~ x g", d), "cannot be read"),
        (lambda d: lb.lm("y ~ (x + g)^", d), "cannot be read"),
        (lambda d: lb.lm("y ~ x | g", d), "cannot be read"),
        (lambda d: lb.lm("y ~ 2:x", d), "inside I"),
        (lambda d: lb.lm("y ~ (x - 1) * g", d), "intercept by itself"),
        (lambda d: lb.lm("y ~ g + (x + 0)", d), "intercept by itself"),
        (lambda d: lb.lm("y ~ 1:x", d), "intercept by itself"),
        (lambda d: lb.lm("y ~ x - -g", d), "two signs"),
        (lambda d: lb.lm("y ~ x * g + -g", d), "two signs"),
        (lambda d: lb.lm("y ~ (g - g) * x", d), "cancel out"),
        (lambda d: lb.lm("y ~ size + ((g:x - x:g) / x)", d), "cancel out"),
        (lambda d: lb.lm("y ~ ordered(x)", d), "ordered factor of 30 levels"),
        (lambda d: lb.lm("y ~ relevel(ordered(g), 'b')", d), "no reference level"),
        (lambda d: lb.lm("~ x", d), "no response"),
        (lambda d: lb.lm("y ~ age", d), "'age' is neither"),
        (lambda d: lb.lm("y ~ t", {**d, "t": lb.t}), "t is a function"),
        (lambda d: lb.lm("y ~ log(g)", d), r"log\(g\) cannot be worked out"),
        (lambda d: lb.lm("g ~ x", d), "response must be numbers"),
        (lambda d: lb.lm("cbind(y, x) ~ g", d), "one variable"),
        (lambda d: lb.lm("y ~ log(x - x)", d), r"log\(x - x\) must be finite"),
        (lambda d: lb.lm("y ~ x", d.to_numpy()), "DataFrame or a dict"),
        (lambda d: lb.lm("y ~ x", {"y": [1, 2, 3], "x": [1, 2]}), "same length"),
        (lambda d: lb.lm("y ~ x", d.iloc[:0]), "no case"),
        (lambda d: lb.lm("y ~ g", d, subset="g == 'a'"), "only the level 'a'"),
        (lambda d: lb.lm("y ~ x", d, subset=range(1, 11)), "subset must be True or False"),
        (lambda d: lb.lm("y ~ x", d, weights=-d["x"]), "weights must be"),
        (lambda d: lb.lm("y ~ factor(y)", {"y": range(40_000)}), "above the limit"),
        (lambda d: lb.glm("y ~ x", d), "data="),
        (lambda d: lb.glm("y ~ x", "gamma", d), "family must be"),
        (lambda d: lb.glm("size ~ x", lb.binomial, d), "cbind"),
        (lambda d: lb.glm("cbind(size, 5 - size) ~ x", lb.binomial, d), "not negative"),
        (lambda d: lb.glm("-size ~ x", lb.poisson, d), "not negative"),
        (lambda d: lb.binomial("identity"), "link must be"),
        (lambda d: lb.coef(d), "lm or glm"),
        (lambda d: lb.residuals(lb.lm("y ~ x", d), "student"), "type must be"),
        (lambda d: lb.predict(lb.lm("y ~ g", d), {"g": "z"}), "level 'z'"),
        (lambda d: lb.predict(lb.lm("y ~ x", d), {"x": ["a"]}), "was numbers"),
        (lambda d: lb.predict(lb.lm("y ~ x", d, offset=d["x"]), d), "offset is unknown"),
        (lambda d: lb.predict(lb.glm("y ~ x", data=d), interval="conf"), "se_fit=True"),
    ],
)
def test_bad_input_is_refused_by_name(d, call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(d)


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (lb.lm, "y ~ factor(y)"),
        (lb.model_matrix, "~ factor(y) + factor(-y)"),
        (lb.model_matrix, "~ y * factor(y)"),
        (lb.model_matrix, "~ factor(y):factor(-y):factor(2 * y)"),
        (lb.model_matrix, "~ poly(y, 10^6, raw = TRUE)"),
    ],
)
def test_a_design_that_is_too_large_is_refused_before_it_is_made(function, formula):
    function("y ~ 1", {"y": [1, 2]})  # its imports take memory too
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="above the limit"):
            function(formula, {"y": np.arange(30_000.0)})
        assert tracemalloc.get_traced_memory()[1] < 2e7
    finally:
        tracemalloc.stop()


def test_a_subset_is_a_copy_whose_rows_count_from_0(d):
    least = 5
    part = lb.subset(d, "x > least & g != 'a'")
    wanted = d[(d["x"] > least) & (d["g"] != "a")]
    pd.testing.assert_frame_equal(part, wanted.reset_index(drop=True))
    assert lb.subset(d["y"], d["g"] == "c")[0] == d["y"][2]
    assert not np.shares_memory(lb.subset(d)["x"].to_numpy(), d["x"].to_numpy())


def test_a_subset_keeps_names_and_the_values_of_a_table():
    assert lb.subset(lb.cbind(a=[1, 2], b=[3, 4]), "a > 1")[0, "b"] == 4
    counts = lb.table([4, 7, 7])
    assert lb.subset(counts, counts > 1).to_dict() == {7: 2}
    crossed = lb.table([4, 7, 7], [1, 1, 2])
    assert lb.subset(crossed, lb.rowSums(crossed) > 1).dimnames[0] == ("7",)
    means = pd.Series([1.0, 2.0, 4.0]).groupby(pd.Series([4, 7, 7], name="age")).mean()
    assert lb.subset(means, means > 1).to_dict() == {7: 3}


@pytest.mark.parametrize(
    "formula", ["y[-1] ~ x[-1]", "y[1:8] ~ x[1:8]", "I(y - y[1]) ~ x", "y[c(1, 2, 3)] ~ 1"]
)
def test_a_position_that_r_would_read_otherwise_is_refused(d, formula):
    with pytest.raises(ValueError, match="counts from 1 in R"):
        lb.lm(formula, d)


def test_an_index_with_one_meaning_is_read(d):
    X = d[["size", "x"]].to_numpy()  # noqa: F841  (the formula finds it)
    for formula, rows in [("y[x > 2] ~ x[x > 2]", d["x"] > 2), ("y[1:] ~ X[1:, 1]", d.index > 0)]:
        np.testing.assert_allclose(lb.lm(formula, d).coef, lb.lm("y ~ x", d[rows]).coef)


def test_several_fits_give_a_table_of_criteria(d):
    fits = lb.lm("y ~ 1", d), lb.lm("y ~ x", d)
    for criterion in (lb.AIC, lb.BIC):
        wanted = {"df": [2, 3], criterion.__name__: [*map(criterion, fits)]}
        assert criterion(*fits).to_dict("list") == wanted


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: lb.subset(d, "x"), "True or False"),
        (lambda d: lb.subset(d, [True, False]), "same length"),
        (lambda d: lb.subset(d, "x %in% 1:3"), "cannot be read"),
        (lambda d: lb.subset(d, "2 * x %% 3 == 0"), r"inside I\(\)"),
        (lambda d: lb.subset(d, "x > x[1]"), "counts from 1 in R"),
        (lambda d: lb.subset(d, "x > max(y, size)"), "one vector"),
        (lambda d: lb.AIC(lb.lm("y ~ x", d), lb.lm("y ~ x", d[1:])), "numbers of cases"),
        (lambda d: lb.subset(d, "weight > 1"), "neither"),
        (lambda d: lb.subset(d, (d["x"] > 5)[::-1]), "another order"),
        (lambda d: lb.subset(d, select=[1, 2]), "select must give names"),
        (lambda d: lb.confint(lb.glm("size ~ x", "poisson", d)), "fit of lm"),
        (lambda d: lb.confint(lb.lm("y ~ x", d), 2), "parm must give names"),
        (lambda d: lb.confint(lb.lm("y ~ x", d), level=95), "level"),
        (lambda d: lb.AIC(d), "lm or glm"),
        (lambda d: lb.deviance(d), "lm or glm"),
    ],
)
def test_bad_subsets_and_criteria_are_refused(d, call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(d)
