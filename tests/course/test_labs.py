import pickle

import matplotlib.pyplot as plt
import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from tests.r_faults import fault

KINDS = ("uniform", "exact", "normal", "logit")


@st.composite
def data(draw):
    n = draw(st.sampled_from([0, 1, 5, 751, 10**9]))
    return draw(st.sampled_from([0, n // 3, n])), n


def test_placenta_gives_the_published_table():
    assert lb.placenta().table[["posterior_mean", "lower", "upper"]].round(3).values.tolist() == [
        [0.446, 0.415, 0.477],
        [0.446, 0.415, 0.477],
        [0.446, 0.416, 0.477],
        [0.450, 0.420, 0.479],
        [0.466, 0.444, 0.488],
        [0.482, 0.472, 0.491],
    ]


def test_betabin_gives_the_published_information():
    assert lb.betabin(m=2).table["information"].round(3).tolist() == [0, -1.998, -0.89, 0, 3, 48]


def test_placenta_figures_show_each_update_on_the_labs_range():
    lab = pickle.loads(pickle.dumps(lb.placenta()))
    p, prior = lab.plot_uniform().lines[0].get_data()
    assert (p[0], p[-1]) == pytest.approx((0.35, 0.55))
    assert prior == pytest.approx(1)
    means = [np.average(p, weights=ax.lines[2].get_ydata()) for ax in lab.plot()]
    assert means == pytest.approx(lab.table["posterior_mean"].tolist(), abs=1e-6)


def test_betabin_panels_show_the_draws_and_the_tables_intervals():
    lab = lb.betabin(1, 5, [(1, 1), (45, 5), (2, 2), (3, 3)], 500, rng=1)
    axes = lab.plot()
    assert len(axes[0].figure.axes) == 4
    for ax, (_, row) in zip(axes, lab.table.iterrows(), strict=True):
        assert sum(bar.get_height() * bar.get_width() for bar in ax.patches) == pytest.approx(1)
        assert [tuple(line.get_xdata()) for line in ax.lines[1:]] == [
            (row[f"{kind}_lower"], row[f"{kind}_upper"]) for kind in KINDS
        ]


def test_the_sharp_prior_has_the_labs_bandwidth():
    (ax,) = lb.betabin(m=2).plot_priors([(45, 5)], rng=1)
    assert ax.get_xlabel() in ("p (bandwidth 0.0042)", "p (bandwidth 0.0043)")


def test_a_seed_gives_each_prior_its_own_draws():
    first, second = lb.betabin(priors=[(1, 1), (1, 1)], m=5, rng=1).draws.T
    assert not np.isin(first, second).any()


@pytest.mark.parametrize(
    ("label", "y"),
    [("no successes, near-Haldane prior", 0), ("no failures, near-Haldane prior", 5)],
)
def test_the_logit_interval_is_right_when_draws_round_to_an_end(label, y):
    a, b = 0.001 + y, 0.001 + (5 - y)
    mean, sd = mpmath.psi(0, a) - mpmath.psi(0, b), mpmath.sqrt(mpmath.psi(1, a) + mpmath.psi(1, b))
    right = [float(mpmath.sigmoid(mean + z * sd)) for z in (-1.959963984540054, 1.959963984540054)]
    record = fault("labs", label)
    assert record.replay().table.iloc[0, -2:].tolist() == pytest.approx(right)
    assert record.fields["expect"]["table"]["$frame"][0][-2:] != pytest.approx(right, abs=0.1)


@given(data(), st.floats(-100, 12), st.floats(-100, 12))
def test_betabin_intervals_are_finite_and_ordered(data, log_a, log_b):
    table = lb.betabin(*data, [(10**log_a, 10**log_b)], 20, rng=1).table
    assert np.isfinite(table.to_numpy()).all()
    assert all((table[f"{kind}_lower"] <= table[f"{kind}_upper"]).all() for kind in KINDS)


@pytest.mark.parametrize(("y", "n"), [(0, 5), (10**9, 10**9), (0, 0)])
def test_figures_survive_extreme_data(y, n):
    axes = [
        *lb.betabin(y, n, [(0.001, 0.001)], 100, rng=1).plot(),
        *lb.placenta(y, n, [(-1.998, 0.5)]).plot(),
    ]
    for ax in axes:
        ax.figure.canvas.draw()
        assert 0 < ax.get_ylim()[1] < np.inf


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.placenta(11, 10), "at most n = 10"),
        (lambda: lb.placenta(priors=[(-2, 0.5)]), "information .* above -2"),
        (lambda: lb.placenta(priors=[(10, 48.5)]), "write it as 0.485"),
        (lambda: lb.betabin(0.2, 751), "y must be a whole number"),
        (lambda: lb.betabin(priors=[(0, 0)]), "priors must be positive"),
        (lambda: lb.betabin(priors=[1, 2, 3]), "priors must have 2 column"),
        (lambda: lb.betabin(m=1), "m must be a whole number, 2 or more"),
        (lambda: lb.betabin(m=1e9), "above the limit"),
        (lambda: lb.placenta().plot(add=True), "neither ax nor add"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
    assert plt.get_fignums() == []


def test_an_interval_that_passes_0_is_seen_whole():
    lab = lb.betabin(1, 5, rng=1)
    assert all(ax.get_xlim()[0] < lab.table["normal_lower"].min() < 0 for ax in lab.plot())
