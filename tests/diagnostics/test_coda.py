import copy
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import learnbayes as lb


def table(seed=1, n=200):
    noise = np.random.default_rng(seed).normal(size=(n + 1, 2))
    return pd.DataFrame(noise[1:] + noise[:-1], columns=["mu", "tau"])


NUMBERS = {
    "effectiveSize": lb.effectiveSize,
    "batchSE": lambda x: lb.batchSE(x, 20),
    "HPDinterval": lb.HPDinterval,
    "autocorr": lb.autocorr,
    "autocorr_diag": lb.autocorr_diag,
    "acf": lambda x: lb.acf(x, plot=False).acf,
    "summary": lambda x: lb.mcmc(x).summary().statistics,
}


@pytest.mark.parametrize("name", NUMBERS)
def test_every_form_of_the_draws_gives_the_same_numbers(name):
    f, draws = NUMBERS[name], table()
    saved = draws.reset_index(names="Unnamed: 0")
    for form in (draws, saved, dict(draws), draws.to_numpy(), draws.to_numpy().tolist()):
        np.testing.assert_allclose(f(form), f(lb.mcmc(draws)))


@pytest.mark.parametrize("name", NUMBERS)
def test_a_masked_draw_is_refused(name):
    with pytest.raises(ValueError, match="missing value"):
        NUMBERS[name](np.ma.masked_greater(table().to_numpy(), 2))


def test_a_samplers_result_is_read_under_its_names():
    runs = [lb.robustt(lb.data("darwin"), 4, 200, rng=seed) for seed in (1, 2)]
    sizes = [lb.effectiveSize(run) for run in runs]
    assert sizes[0].to_dict() == runs[0].summary()["ess"].to_dict()
    assert lb.effectiveSize(runs).to_dict() == (sizes[0] + sizes[1]).to_dict()
    assert lb.gelman_diag(runs).psrf["mu", "Point est."] < 1.1


@pytest.mark.parametrize(("unit", "origin"), [(1e-10, 0), (1e-250, 0), (1e250, 0), (1, 1e7)])
def test_units_and_origin_do_not_matter(unit, origin):
    plain = [table(1), table(2)]
    moved = [draws * unit + origin for draws in plain]
    for f in (lb.effectiveSize, lb.autocorr_diag, lambda x: lb.gelman_diag(x).psrf):
        np.testing.assert_allclose(f(moved), f(plain), rtol=1e-6)
    assert lb.gelman_diag(moved).mpsrf == pytest.approx(lb.gelman_diag(plain).mpsrf)
    np.testing.assert_allclose(lb.batchSE(moved, 20) / unit, lb.batchSE(plain, 20), rtol=1e-6)


def test_batch_errors_of_one_variable_are_those_among_several():
    both = lb.batchSE(table(), 20)
    assert lb.batchSE(table()["mu"], 20) == both["mu"] == lb.batchSE(table()[["mu"]], 20)["mu"]


def test_a_stuck_chain_claims_no_precision():
    assert lb.effectiveSize([0.5] * 199 + [0.7]) == 2
    assert lb.mcmc([0.1] * 50).summary().statistics["Time-series SE"] == np.inf
    assert lb.batchSE([0.1] * 50, 5) == np.inf
    assert np.isposinf(lb.gelman_diag([[0.1] * 30, [0.2] * 30]).psrf).all()


def test_a_derived_or_constant_variable_does_not_stop_the_joint_factor():
    chains = [table(1), table(2) + 1]
    wider = [x.assign(total=x["mu"] + x["tau"], fixed=0.1) for x in chains]
    two, four = (lb.gelman_diag(x).mpsrf ** 2 - 99 / 100 for x in (chains, wider))
    assert four / (1 + 1 / 4) == pytest.approx(two / (1 + 1 / 2))


def test_a_chain_is_an_array_that_keeps_its_iterations():
    draws = table().to_numpy(copy=True)
    chain = lb.mcmc(pd.DataFrame(draws, columns=["mu", "tau"], copy=False), start=11, thin=2)
    assert not np.shares_memory(chain, draws)
    np.testing.assert_array_equal(chain[:, "tau"], draws[:, 1])
    np.testing.assert_array_equal(chain[5:, ["tau", "mu"]], draws[5:, ::-1])
    assert type(chain[5:]) is type(chain.mean(axis=0)) is type(chain > 0) is lb.NamedArray
    assert chain[5:].names == chain.mean(axis=0).names == ("mu", "tau")
    assert chain[:, ::-1].names == ("tau", "mu")
    assert chain[:, 0].end == chain["tau"].end == lb.round_(chain, 1).end == 409
    for twin in (pickle.loads(pickle.dumps(chain)), copy.deepcopy(chain), chain.copy(), chain * 1):
        assert (twin.start, twin.thin, twin.names) == (11, 2, ("mu", "tau"))
        np.testing.assert_array_equal(twin, draws)
    assert lb.as_mcmc(chain).start == 11
    assert lb.mcmc(chain).start == 1


def test_a_list_of_chains_gives_chains_variables_and_a_matrix():
    chains = lb.mcmc_list(table(1), table(2))
    np.testing.assert_array_equal(chains[:, "tau"][1], table(2)["tau"])
    np.testing.assert_array_equal(np.asarray(chains), pd.concat([table(1), table(2)]))
    assert lb.as_matrix(chains).names == ("mu", "tau")
    np.testing.assert_array_equal(lb.as_matrix(chains), np.asarray(chains))
    assert pickle.loads(pickle.dumps(chains)).summary() == lb.summary(chains)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.mcmc([]), "data is empty"),
        (lambda: lb.mcmc([1, 2], thin=0), "thin must be a whole number"),
        (lambda: lb.mcmc([1, 2], start=1, end=5), "only reach 2"),
        (lambda: lb.mcmc([np.arange(9), np.arange(9)]), "cbind"),
        (lambda: lb.mcmc({"par": np.eye(3), "accept": 0.4}), "choose the draws"),
        (lambda: lb.mcmc([table(), table()]), "list of chains"),
        (lambda: lb.mcmc_list(), "at least one chain"),
        (lambda: lb.mcmc_list(table(), table(n=9)), "same variables and iterations"),
        (lambda: lb.mcmc_list(table(), table()[["tau", "mu"]]), "same variables"),
        (lambda: lb.window(lb.mcmc([1, 2], thin=2), thin=3), "multiple of the chain's 2"),
        (lambda: lb.window([1, 2], start=3), "leave nothing"),
        (lambda: lb.batchSE(table(), 101), "two batches"),
        (lambda: lb.HPDinterval(table(), 95), "percentage"),
        (lambda: lb.HPDinterval([1]), "two draws"),
        (lambda: lb.gelman_diag(lb.mcmc(table())), "two chains"),
        (lambda: lb.autocorr(table(), lags=-1), "lags must be"),
        (lambda: lb.autocorr(lb.mcmc(table(), thin=2), [3], relative=False), "multiples"),
        (lambda: lb.acf(table(), type="partial"), "one series"),
        (lambda: lb.acf(np.eye(3, 40_000)), "above the limit"),
        (lambda: lb.acf([1, 2, 4], -1), "whole number, 0 or more"),
        (lambda: lb.acf([1, 2, 4], 0, "partial"), "whole number, 1 or more"),
        (lambda: lb.traceplot(table(), colour="red"), "not a plot option"),
        (lambda: lb.plot(lb.mcmc(table()), trace=False, density=False), "nothing to draw"),
    ],
)
def test_bad_input_is_refused_by_name_and_opens_no_figure(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
    assert not plt.get_fignums()


def test_a_plot_has_its_own_page_and_puts_the_users_layout_back():
    lb.par(mfrow=(1, 3))
    axes = lb.plot(lb.mcmc(table()))
    assert [ax.get_title() for ax in axes[:2]] == ["Trace of mu", "Density of mu"]
    assert axes[3].get_subplotspec().get_geometry() == (2, 2, 3, 3)
    assert lb.par("mfrow") == (1, 3)
    theirs = lb.autocorr_plot(table(), auto_layout=False)
    assert theirs[1].get_subplotspec().get_geometry() == (1, 3, 1, 1)


def test_whole_numbers_get_a_bar_each():
    ax = lb.densplot([0, 1, 1, 3])
    assert ax.dataLim.extents.tolist() == [-1, 0, 3, 0.5]


def test_the_bounds_of_a_correlogram_are_those_of_independent_draws():
    lb.acf(table()["mu"])
    levels = sorted(line.get_ydata()[0] for line in plt.gca().lines)
    assert levels == pytest.approx(np.array([-1.96, 0, 1.96]) / 200**0.5, rel=1e-4)


def test_a_chain_has_column_names_and_two_of_its_columns_scatter():
    chain = lb.mcmc({"mu": [1.0, 2, 6], "sigma": [4.0, 9, 5]})
    assert lb.colnames(chain).tolist() == ["mu", "sigma"]
    assert lb.colnames(lb.mcmc(np.eye(2))) is lb.colnames(chain[:, 0]) is None
    assert lb.apply(chain, 2, np.mean).to_dict() == {"mu": 3, "sigma": 6}
    assert lb.colMeans(chain).to_dict() == {"mu": 3, "sigma": 6}
    (dots,) = lb.plot(chain[:, 0], chain[:, 1]).collections
    assert dots.get_offsets().tolist() == [[1, 4], [2, 9], [6, 5]]
    assert lb.HPDinterval(chain)[1, :].to_dict() == {"lower": 4, "upper": 9}


def test_geweke_gives_no_score_to_a_stuck_chain():
    z = lb.geweke_diag(table().assign(tau=1.0)).z
    assert np.isnan(z).tolist() == [False, True]


def test_geweke_refuses_parts_that_overlap():
    with pytest.raises(ValueError, match="sum to 1 at most"):
        lb.geweke_diag(table(), 0.6, 0.5)


def test_a_short_metropolis_chain_gets_codas_numbers():
    values = [2.18, 2.89, 2.14, 1.77, 1.21, 1.68, 2.0, 1.9, 1.45]
    start = np.repeat(values, [2, 1, 2, 2, 3, 2, 1, 4, 4])
    assert lb.effectiveSize(start) == pytest.approx(11.0530283)
    chain = np.append(start, 2 + np.sin(np.arange(179.0) ** 1.5))
    assert lb.geweke_diag(chain).z[0] == pytest.approx(-2.04872748)


def test_diagnostics_with_attributes_survive_pickling():
    chain = lb.mcmc(table(), start=5, thin=2)
    for value in (chain, lb.autocorr(chain), lb.autocorr([1, 2, 4, 3, 5]), lb.HPDinterval(chain)):
        twin = pickle.loads(pickle.dumps(value))
        assert (type(twin), str(twin)) == (type(value), str(value))
    assert twin.attrs == {"Probability": 0.95}


def test_the_autocorrelations_of_one_variable_do_not_broadcast_against_a_vector():
    x = table()["mu"]
    for rho in (lb.autocorr(x, range(4)), lb.acf(x, 3, plot=False).acf):
        with pytest.raises(ValueError, match="beside a vector"):
            rho - 0.5 ** np.arange(4)
