"""Ports in matplotlib's words or in words of their own pass if right, and fail if wrong."""

from learnbayes.testing import compare
from tests.testing.script_tools import failing_lines, needs_r, write

R_START = "x <- c(2.5, 3.1, 4.7, 8.2); m <- matrix(c(1:5, 20), 3)"
PYTHON_START = """import matplotlib.pyplot as plt, numpy as np, pandas as pd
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
    ("barplot(c(u = 5, v = 6))",
     "plt.figure(); plt.bar([0, 1], [5, 6]); plt.xticks([0, 1], ['u', 'v'])",
     "'u', 'v'", "'v', 'u'"),
    ("barplot(c(u = 7, v = 8))", "plt.figure(); pd.Series([7, 8], ['u', 'v']).plot.barh()",
     "'u', 'v'", "'v', 'u'"),
    ("barplot(c(.4, .6), names.arg = c(1 / 3, 1))",
     "plt.figure(); plt.bar([0, 1], [.4, .6]); plt.xticks([0, 1], ['0.33', '1.00'])",
     "'0.33', '1.00'", "'1.00', '0.33'"),
    ("barplot(c(8, 3), names.arg = c('.2', '.5'))", "barplot([8, 3], names_arg=[0.2, 0.5])",
     "0.2, 0.5", "0.5, 0.2"),
    ("barplot(table(1:3 > 1))", "barplot([1, 2], names_arg=[False, True])",
     "False, True", "True, False"),
]  # fmt: skip
# Python has other rounding error than R. Each slip is in a true tiny number, or is too large.
NOISE = [
    ("v <- c(1.1, 2.3, 4.7); w <- v - mean(v); plot(w); abline(h = mean(w))",
     "v = c(1.1, 2.3, 4.7); w = v - v.mean(); plot(w); abline(h=3e-17)", "e-17", "e-9"),
    ("cat('sum', sum(w), 'density', dnorm(12), '\\n')", "print('sum', 3e-16, 'density', dnorm(12))",
     "12", "13"),
    ("cat(sprintf('density %g sum %g', dnorm(9.5), sum(w)))", "print(dnorm(9.5), 2e-16)",
     "9.5", "9.6"),
    ("note <- paste('sum', sum(w))", "note = f'sum {6e-16}'", "e-16", "e-9"),
    ("set.seed(1); drawn <- c(mean(scale(rnorm(9))), prod(dnorm(rnorm(50))))",
     "set_seed(1); rnorm(9); drawn = c(4e-17, np.prod(dnorm(rnorm(50))))", "np.", "2 * np."),
    ("far <- dbinom(rbinom(1, 200, 0.25 + 0.25), 200, 0.1)",
     "far = dbinom(rbinom(1, 200, 0.5), 200, 0.1)", "0.1", "0.11"),
    ("for (i in 1:2) { gap <- sum(w * i); cat(gap, dnorm(8 + i), '\\n') }",
     "for i in 1, 2: gap = 1e-16; print(gap, dnorm(8 + i))", "8 + i", "7 + i"),
    ("calls <- 0; left <- (function() { calls <<- calls + 1; sum(w) })()",
     "calls = 1; left = 7e-16", "e-16", "e-9"),
    ("total <- sum(c(0.25, 0.75)); off <- total - 1", "total = 1; off = 2e-16", "e-16", "e-9"),
    ("even <- log(dbinom(1, 2, 0.5) / 0.5)", "even = 2e-16", "e-16", "e-9"),
    ("par <- optim(1:2, function(p) sum(p^2) + prod(p) / 2, method = 'BFGS')$par",
     "par = optim([1, 2], lambda p: sum(p**2) + p.prod() / 2, method='BFGS').par + 1e-14",
     "e-14", "e-6"),
    ("exact <- optimize(function(p) p^2, c(-1, 2))",
     "exact = {'minimum': 1e-15, 'objective': 1e-30}", "e-15", "e-6"),
    ("least <- optimize(function(p) -dnorm(p) * 1e-20, c(-1, 2))",
     "least = optimize(lambda p: -dnorm(p) * 1e-20, [-1, 2])", "e-20", "e-21"),
    ("areas <- c(integrate(sin, -1, 1)$value, integrate(dnorm, 9, 10)$value)",
     "areas = c(1e-17, pnorm(-9) - pnorm(-10))", "-9", "-9.1"),
    ("b <- coef(glm(cbind(1:3, 3:1) ~ I(-1:1), family = 'binomial'))", "b = [2e-16, np.log(3)]",
     "e-16", "e-4"),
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
def test_rounding_error_is_traced_through_draws_solvers_texts_and_plots(tmp_path):
    check(NOISE, tmp_path)
    # This is apart because any rounding error that another wrong line prints would match it.
    check([("paste('sum', sum(x - mean(x)))", "print('sum', 5e-16)", "e-16", "e-9")], tmp_path)


@needs_r
def test_labels_and_layout_count_where_they_say_what_a_number_is(tmp_path):
    check(PRINTS, tmp_path)
