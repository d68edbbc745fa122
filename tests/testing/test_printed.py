"""A slip in what a script prints is caught, however the line is worded."""

import pytest

from learnbayes.testing.printed.phrases import phrases_of
from learnbayes.testing.tokens import half_unit, tokens_in
from tests.testing.script_tools import check_slips, with_slips

# R's code, the right Python, the wrong Python, and words of the report.
SLIPS = [
    ("1 - pbeta", "1 - lb.pbeta", "lb.pbeta", "R 0.08984375"),
    ("print(kept)", "round(2 / 3, 1)", "round(2 / 2.9, 1)", "Python 0.68965517"),
    ("dbinom(0", "dbinom(0, n, 0.5)", "dbinom(1, n, 0.9)", "in full: 3.24e-34"),
    ("sum(x / 7", "1e-17", "1e-9", "Python 1e-09"),
    ("x[1] / 4.4", "/ 4.4", "/ 4.5", "Python 0.33333333"),
    ("interval", "x[2] / 7", "x[3] / 7", "(0.321, 0.679)"),
    ("x / 3.3", "3.3, 2", "3.3, 3", "other rounding"),
    ("count:", "np.sum(x > 2)", "np.sum(x > 3)", "R shows 'count: 3'"),
    ("mean(x) > 4", "x.mean() > 4", "x.mean() < 4", "R shows TRUE"),
    ("reject", "x[0] < 2", "x[0] < 1", "do not reject"),
    ("Beware", "if x[0] > 2", "if x[1] > 2", "where R does not"),
    ("Best:", "idxmax", "idxmin", "'Best: Cy'"),
    ("city", "range(3)", "range(4)", "prints 4 times"),
    ("* 13", "x[:3]", "x[:4]", "more than R's 3"),
    ("m / 17", "m / 17", "m.T / 17", "transposed"),
    ("table(", "[0, 0, 2, 5]", "[1, 1, 3, 6]", "not their labels"),
    ("head(", "head(2)", "head(3)", "R has 2 values, Python 3"),
    ("summary(", 'people[["n"]]', 'people[["n"]] + 0.01', "$n"),
    ("t.test", "t_test(x)", "t_test(x, mu=1)", "$statistic"),
    ("list(mean", '"sd": 2.75 / 3, "mean"', '"mean": 2.75 / 3, "sd"', "$mean"),
    ("1000001", "1000001", "1000000", "R 1000001"),
    ("sink(", "/ 19", "/ 18", "R 0.48026316"),
    ("write.csv", "/ 23", "/ 22", "$a"),
    ("message(", "/ 29", "/ 28", "done after"),
    ("print.fit", "1 / 31", "1 / 32", "estimate"),
    ("took", "/ 37", "/ 36", "for 0.2466216"),
]


@pytest.mark.parametrize("first", range(3))
def test_each_slip_fails_at_its_own_line(first, tmp_path):
    check_slips("printing", SLIPS[first::3], tmp_path)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("{long}", "{np.where(long == 25, 0, long)}", "first at R's [625]"),  # behind the dots
        ("print(lb.t_test(x))", "sys.exit()", "prints nothing for it after its line 37"),
        ('print("from", ', 'print("90% interval:", ', "'95% interval', Python '90% interval'"),
        ("{x[0] / 4.4:.1f}", "0.3", "R shows 0.34090909, Python '0.3'"),
        ("print(np.round(x / 3.3, 2))", "print(v for v in x)", "generator"),
    ],
)
def test_what_python_does_not_really_show_fails(right, wrong, words, tmp_path):
    comparison = with_slips("printing", [(right, wrong)], tmp_path)
    assert comparison.status == 1
    assert words in str(comparison.failures[0])


def test_a_common_value_is_not_taken_from_another_print(tmp_path):
    right = 'print(f"Is the mean large? {x.mean() > 4}")'
    comparison = with_slips(
        "printing", [(right, "print(x.size == 4)\nprint(np.mean(x) < 4)")], tmp_path
    )
    assert [finding.python_line for finding in comparison.failures] == ["line 25"]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("CI: (-0.5,.25) from 3-5.", ["ci", "-0.5", ".25", "from", "3", "5"]),
        ("log.sd=1e-05, −Inf or 95%", ["log", "sd", "1e-05", "-inf", "or", "95%"]),
        ("True, TRUE, true; nan ***", ["TRUE", "TRUE", "true", "NA"]),
    ],
)
def test_text_splits_into_words_and_numbers(text, tokens):
    assert tokens_in(text) == tokens


def test_a_format_is_fixed_text_only_between_its_fields():
    assert list(phrases_of("95%% CI %5.2f to {hi} 1")) == [("95%", "ci"), ("to",)]
    assert [half_unit(text) for text in ("3", "3.14", "1.2e3")] == pytest.approx([0.5, 0.005, 50])
