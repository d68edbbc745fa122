"""Ports in matplotlib's words or in words of their own pass if right, and fail if wrong."""

from learnbayes.testing import compare
from tests.testing.script_tools import failing_lines, needs_r, write

R_START = "x <- c(2.5, 3.1, 4.7, 8.2); m <- matrix(c(1:5, 20), 3)"
PYTHON_START = """import matplotlib.pyplot as plt, numpy as np
from learnbayes import *
x = c(2.5, 3.1, 4.7, 8.2); m = matrix([1, 2, 3, 4, 5, 20], 3)"""

# A line of R, a right port, and what to replace in that to make it wrong.
MATPLOTLIB = [
    ("plot(x * 2, x)", "plt.plot(x * 2, x)", "x * 2, ", ""),
    ("plot(x + 1)", "plt.plot(x + 1, 'o')", "+ 1", "+ 2"),
    ("matplot(x, cbind(-x, x^2))", "plt.plot(x, -x, 'o', x, x**2)", "**2", "**3"),
    ("plot(x, x^4)", "plt.plot('a', 'b', data={'a': x, 'b': x**4})", "'a', 'b'", "'b', 'a'"),
    ("plot(x, x / 2, type = 'h')", "plt.vlines(x, 0, x / 2)", "0", "1"),
    ("plot(x, x / 3, type = 'h')", "plt.bar(x, x / 3)", "(x,", "(x + 1,"),
    ("segments(1, 2, 3, 2)", "plt.hlines(2, 1, 3)", "3", "4"),
    ("abline(1, 2)", "plt.axline((1, 3), slope=2)", "3", "1"),
    ("text(1, 2, 0.33)", "plt.text(1, 2, 0.33)", "33", "77"),
    ("hist(x, freq = FALSE)", "plt.hist(x, 7, density=True)", "True", "False"),
    ("hist(-x)", "plt.hist(-x)", "-x", "-x, density=True"),
    ("hist(x + 1, breaks = c(0, 5, 10))", "plt.hist(x + 1, [0, 5, 10])", "5", "4"),
    ("barplot(table(c(1, 1, 2)))", "plt.bar(['1', '2'], [2, 1])", "'2'", "'3'"),
    ("barplot(table(c(4, 5, 5)))", "barplot(table([4, 5, 5]))", "4", "3"),
    ("contour(1:3, 1:2, m)", "plt.contour([1, 2, 3], [1, 2], m.T)", "3", "4"),
    ("contour(-m, levels = -3:-2)", "plt.contour(-m.T, levels=[-3, -2])", "-3", "-4"),
    ("filled.contour(1:3, 4:5, m)", "plt.contourf(*np.meshgrid([1, 2, 3], [4, 5]), m.T)", "5", "6"),
    ("image(2 * m)", "plt.imshow(2 * m.T)", "m.T", "m.T.reshape(3, 2)"),
    ("plot(1:2, c(1e-318, 2e-318))", "plot([1, 2], [1.0001e-318, 2e-318])", "2e-318", "2e-300"),
]
BAR_LABELS = [
    ("barplot(c(p.a = 1, p.b = 7))", "plt.bar(['P_a', 'P_b'], [1, 7])", "a', 'P_b", "b', 'P_a"),
    ("barplot(table(c('u', 'v', 'v')))", "plt.bar([0, 1], [1, 2], tick_label=['u', 'v'])",
     "'v'", "'w'"),
    ("barplot(c(n = 3, s = 9))", "plt.bar(['north', 'south'], [3, 9])", "north", "s"),
    ("barplot(4:6, names.arg = c('lo', 'mid', 'hi'))", "plt.barh(['lo', 'half', 'hi'], [4, 5, 6])",
     "'lo', 'half', 'hi'", "'hi', 'half', 'lo'"),
    ("barplot(table(c('k', 'l', 'l', 'l')))", "barplot(table(['k', 'l', 'l', 'l']))", "'l'", "'m'"),
    ("barplot(cbind(f = 1:2, g = 8:9))", "barplot(cbind(f=[1, 2], g=[8, 9]))", "f=[1, 2], g",
     "g=[1, 2], f"),
    ("barplot(c('A+' = 2, A = 8))", "plt.bar(['A+', 'A'], [2, 8])", "A+', 'A", "A', 'A+"),
]  # fmt: skip
PRINTS = [
    ("cat('mean', 3.21, 'sd', 1.45)", "print('mean', 3.21, 'sd', 1.45)", "'mean', 3.21, 'sd'",
     "'sd', 3.21, 'mean'"),
    ("cat(13, 'wins', 15, 'ties', 17, 'losses')",
     "print('wins', 13, 'ties', 15, 'losses', 17)", "15", "16"),
    ("c(low = 0.12, high = 0.78)", "print('low', 0.12, 'high', 0.78)", "'low', 0.12, 'high'",
     "'high', 0.12, 'low'"),
    ("sprintf('%.2f and %d', pi, 3L)", "print(sprintf('%.2f and %d', np.pi, 3))", "3", "4"),
    ("matrix(x, 2)", "for row in matrix(x, 2): print(row)", "2)", "2).T"),
    ("table(c('a', 'b', 'b'))", "print(table(['a', 'b', 'b']))", "'b'", "'c'"),
    ("table(x > 3)", "print(table(x > 3))", "3", "4"),
    ("grid <- cbind(-1:1, dnorm(c(0, 9, 10)))", "grid = cbind([-1, 0, 1], dnorm([0, 9, 10]))",
     "9", "8"),
    ("uniroot(function(x) x^2 - 2, c(0, 2), tol = 1e-9)", "print('root', 2**0.5)", "2", "3"),
    ("fit <- optim(1, function(p) (p - 2)^2 + 1, method = 'L-BFGS-B'); fit$message",
     "fit = optim(1, lambda p: (p - 2) ** 2 + 1, method='L-BFGS-B')", "+ 1", "+ 2"),
]  # fmt: skip


def check(cases, folder):
    script = write(folder / "a.R", "\n".join([R_START, *(case[0] for case in cases)]))

    def failures(lines):
        port = write(folder / "a.py", "\n".join([PYTHON_START, *lines]))
        return failing_lines(compare(script, port))

    assert not failures(right for _, right, _, _ in cases)
    caught = failures(right.replace(old, new) for _, right, old, new in cases)
    assert [case[0] for line, case in enumerate(cases, start=2) if line not in caught] == []


@needs_r
def test_all_the_numbers_given_to_matplotlib_count(tmp_path):
    check(MATPLOTLIB, tmp_path)


@needs_r
def test_a_text_label_must_be_on_its_own_bar(tmp_path):
    check(BAR_LABELS, tmp_path)


@needs_r
def test_labels_and_layout_count_where_they_say_what_a_number_is(tmp_path):
    check(PRINTS, tmp_path)
