"""Whole scripts agree with their R twins, and each slip planted in them is caught and named."""

import pytest

from learnbayes.testing import compare
from tests.testing.script_tools import PAIRS, by_name, golden_of, with_slips

SLIPS = {
    "transposed": [
        ("discrete_rates", "joint / np.sum(joint)", "joint.T / np.sum(joint)", "joint"),
        ("weather_chain", "0.3, 0.3), 3, 3)", "0.3, 0.3), 3, 3, byrow=True)", "P"),
        ("puffin_nests", "0.5, 0.95))", "0.5, 0.95)).T", "ranges"),
        ("donner_party", "lb.c(counts) + 1)", "lb.c(counts) + 1).T", "cells"),
    ],
    "shifted by one": [
        ("free_throws", "pred[15]", "pred[16]", "p.fifteen"),
        ("overdispersion", "[100:400]", "[101:400]", "kept"),
        ("puffin_nests", "draws.beta[:, 2]", "draws.beta[:, 1]", "slope"),
        ("weather_chain", "path[0:7]", "path[1:8]", "first.week"),
    ],
    "a divisor of n for n - 1": [
        ("gibbs_by_hand", "lb.sd(y)", "np.std(y)", "s"),
        ("donner_party", "2, lb.sd)", "2, np.std)", "sds"),
        ("chain_checks", "lb.var(", "np.var(", "mu.variance"),
        ("marathon", "lb.sd(time)", "np.std(time)", "moments"),
    ],
    "rate for scale": [
        ("help_desk", "shape, rate)", "shape, scale=rate)", "lambda"),
        ("weather_chain", "rate=0.25", "scale=0.25", "rainfall"),
        ("marathon", "9.5, 19 *", "9.5, scale=19 *", "precision"),
        ("discrete_rates", "45, 20)", "45, scale=20)", "smooth"),
    ],
    "out of step from {} on": [
        ("free_throws", "y = lb.rbinom", "lb.runif(1)\ny = lb.rbinom", "y"),
        ("help_desk", "lb.rexp(50, 4)", "lb.rexp(51, 4)[:50]", "replicated"),
        ("gibbs_by_hand", "    y_new =", "    lb.rnorm(1)\n    y_new =", "y.new"),
        ("overdispersion", "walk =", "spare = lb.runif(1)\nwalk =", "walk"),
    ],
    "a change in digit 5": [
        ("marathon", "122.51", "122.59", "mixture"),
        ("help_desk", "6.25", "6.251", "shape"),
        ("overdispersion", "se = np", "fit.var[1, 1] += 1e-4\nse = np", "fit"),
        ("chain_checks", "lb.var(run.par[:, 0])", "lb.var(run.par[:, 0]) + 0.001", "mu.variance"),
    ],
}


@pytest.mark.parametrize("script", sorted(PAIRS.glob("*.R")), ids=lambda path: path.stem)
def test_a_correct_port_agrees(script):
    comparison = compare(golden_of(script.stem), script.with_suffix(".py"), cwd=PAIRS)
    assert comparison
    assert comparison.stream is None
    skipped = {f.name for f in comparison.findings if f.status == "skipped"}
    assert skipped <= {
        *("i", "j", "k", "day", "h", "bars", "middles", "op", "started"),
        *("logpost", "intervals", "print.fit", "print()"),
    }


@pytest.mark.parametrize(
    ("cause", "name", "right", "wrong", "variable"),
    [(cause, *slip) for cause, slips in SLIPS.items() for slip in slips],
)
def test_a_planted_slip_is_named(cause, name, right, wrong, variable, tmp_path):
    comparison = with_slips(name, [(right, wrong)], tmp_path)
    assert comparison.status == 1
    assert str(comparison).endswith(f"The first is {variable}.")
    found = by_name(comparison)[variable].cause
    assert cause.format(variable) in found
    assert ("out of step" in found) == ("out of step" in cause)
