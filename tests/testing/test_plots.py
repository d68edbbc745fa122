"""A plot that is drawn from other numbers is caught."""

import pytest

from tests.testing.script_tools import check_slips, with_slips

# R's code, the right Python, the wrong Python, and words of the report.
SLIPS = [
    ("curve(", "p, 3, 7", "p, 7, 3", "y: first at R's [2]"),
    ("hist(x)", "hist(x)", "hist(x + 0.5)", "x: first at"),
    ("hist(y", "y, prob=True", "y, breaks=2, prob=True", "breaks"),
    ("xlim", "(0, 8)", "(0, 9)", "xlim"),
    ("abline(lm", 'lm("y ~ x")', 'lm("x ~ y")', "line: first at"),
    ("abline(h", "h=[1, 2]", "v=[1, 2]", "h: R has 1 value"),
    ("lines(", "0, y[i]", "0, y[i - 1]", "R 2, Python 3"),
    ("segments(", "x, 0, x, y", "x, 1, x, y", "y0"),
    ("polygon(", "polygon(x, y)", "polygon(x, y[::-1])", "another order"),
    ("text(", "x, y, g", "x, y + 1, g", "y: first at"),
    ("boxplot(", '"y ~ g"', '"x ~ g"', "stats"),
    ("barplot(", "barplot(y)", "barplot(y[1:])", "lacks R's first"),
    ("density(", "density(x,", "density(y,", "x: first at"),
    ("matplot(", "x - y", "y - x", "y: first at"),
    ("contour(", "7), 2)", "7), 2, byrow=True)", "z: first at"),
    ("triplot(", "[3, 7], [4, 5]", "[4, 5], [3, 7]", "prior"),
    ("plot(y, x)", "scatter(y, x)", "scatter(x, y)", "changed places"),
    ("traceplot(", "mcmc(x)", "mcmc(y)", "x: first at"),
]


def test_each_slip_fails_at_its_own_line(tmp_path):
    check_slips("plotting", SLIPS, tmp_path)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("range(3)", "range(4)", "Python draws 4 things there, and R 3"),
        ("lb.barplot(y)\n", "", "Python draws nothing for middles <- barplot(y) after its line 20"),
        ("lb.hist(y, prob=True)", "lb.hist(y, freq=True, breaks=[1, 2, 3, 4, 5])", "heights"),
    ],
)
def test_a_plot_too_many_or_too_few_or_on_another_scale_fails(right, wrong, words, tmp_path):
    (failure,) = with_slips("plotting", [(right, wrong)], tmp_path).failures
    assert words in str(failure)


def test_python_may_draw_more_and_leave_out_the_limits(tmp_path):
    slips = [("lb.hist(x)", "lb.hist(y)\nlb.hist(x)"), (", xlim=(0, 8)", "")]
    assert with_slips("plotting", slips, tmp_path)
