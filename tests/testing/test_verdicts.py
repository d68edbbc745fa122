"""Variables find their partners, and a difference that is no slip is not called one."""

import json

import pytest

from learnbayes.testing import capture, compare
from tests.testing.script_tools import FROZEN_2, by_name, needs_r, write

STAR = "import numpy as np\nfrom learnbayes import *\n"


def findings(r, python, folder):
    return by_name(compare(write(folder / "a.R", r), write(folder / "a.py", STAR + python)))


@needs_r
def test_a_variable_needs_a_partner_of_its_name_or_its_value(tmp_path):
    r = """t <- c(1, 2, 3)^2; data <- c(11, 16); out <- list(mean = 2.5, sd = 1.25); kept <- out
sq <- 1:3; size <- 3; lost <- 0.123; a <- c(4, 5, 6); b <- a; b[1] <- 5; root <- 1i
d <- data.frame(u = 1:2, v = 3:4); rest <- d[-1]
"""
    python = """tt = c(1, 2, 3) * 2; counts = [11, 16]; out = {"mean": 2.5, "std": 1.5}
kept = {"mean": 2.5, "spread": 1.25}; sq = map(abs, [1, 2, 3]); sizes = 4; other = 3; root = 1
a = c(4, 5, 6)
b = a
b[0] = 5
d = data_frame(u=[1, 2], v=[3, 4], helper=0); rest = d.iloc[:, :2]
"""
    found = findings(r, python, tmp_path)
    assert {name: finding.status for name, finding in found.items()} == {
        **dict.fromkeys(("data", "kept", "b", "d"), "same"),
        **dict.fromkeys(("t", "out", "size", "a", "rest"), "differs"),
        **dict.fromkeys(("sq", "lost", "root"), "not checked"),
        "other": "only in Python",
    }
    assert str(found["t"]).startswith("t differs (R's line 1, Python's line 3): as tt: ")
    assert "b was made from a with no copy" in found["a"].cause


@needs_r
def test_a_tiny_number_is_noise_only_where_cancellation_made_it(tmp_path):
    r = """x <- c(1.1, 2.3, 4.7); centre <- function(v) { d <- v - mean(v); mean(d) }
noise <- centre(x); left <- sum(x / sum(x)) - 1; tail <- 1 - pnorm(7); far <- 1 - pnorm(7)
like <- 1; for (y in 9:10) like <- like * dpois(y, 0.2)
half <- function(n) 0.5^n; power <- half(45); beside <- c(0.3, dnorm(12)); fifth <- (1 - 0.999)^5
"""
    python = """x = [1.1, 2.3, 4.7]; noise = 3e-17; left = -2e-16; tail = 1 - pnorm(7) + 1e-16
far = 1 - pnorm(7.1); like = 0.0; power = 0.5**46; beside = [0.3, dnorm(13)]; fifth = 0.0
"""
    found = findings(r, python, tmp_path)
    wrong = {name for name, finding in found.items() if finding.fails}
    assert wrong == {"far", "like", "power", "beside", "fifth"}


@needs_r
def test_a_density_power_or_product_is_no_noise_beside_negative_numbers(tmp_path):
    r = """density <- c(-1, dnorm(8)); power <- c(-1, 0.5^50); product <- c(-1, 3e-8 * 2e-8)
square <- cbind(c(-1, 1), dnorm(c(0, 9))); zero <- c(-1, dunif(2)); parts <- list(a = density)
set.seed(1); drawn <- c(-runif(1), dnorm(8)); mixed <- c(solve(matrix(c(2, 1, 1, 3), 2)), dnorm(8))
print(c(-2, dnorm(9)))
"""
    python = """density = c(-1, dnorm(8.1)); power = c(-1, 0.5**51); product = c(-1, 3e-8 * 3e-8)
square = cbind([-1, 1], dnorm([0, 10])); zero = c(-1, dnorm(9)); parts = {"a": density}
set_seed(1); drawn = c(-runif(1), 0); mixed = c(solve(matrix(c(2, 1, 1, 3), 2)), dnorm(9))
print(c(-2, dnorm(10)))
"""
    found = findings(r, python, tmp_path)
    assert [name for name, f in found.items() if f.status != "differs"] == ["the random stream"]


@needs_r
def test_the_zeros_of_linear_algebra_may_be_any_rounding_error(tmp_path):
    r = """A <- matrix(c(2, 1, 0, 1, 2, 1, 0, 1, 2), 3); B <- solve(solve(A)); one <- A %*% solve(A)
colnames(B) <- c("a", "b", "c"); head(B, 2); e <- abs(eigen(A)$vectors); grid <- seq(-0.3, 0.3, 0.1)
x <- c(-2, -1, 0, 1, 2); y <- c(4.1, 1.2, 0.3, 1.2, 4.1); fit <- lm(y ~ x + I(x^2)); b <- coef(fit)
V <- vcov(fit); fit; summary(fit); summary(y - mean(y)); R <- cor(cbind(x, y))
d <- data.frame(z = as.vector(scale(1:3 / 10)), w = 1:3); same <- d
Z <- matrix(0, 3, 2); for (j in 1:2) Z[, j] <- (1:3) * j / 10 - mean((1:3) * j / 10)
"""
    python = """def noisy(x): return np.asarray(x) + 3e-16
A = matrix(c(2, 1, 0, 1, 2, 1, 0, 1, 2), 3); B = noisy(A); one = noisy(np.eye(3)); print(B[:2])
e = noisy(np.abs(np.linalg.eigh(A).eigenvectors[:, ::-1])); grid = np.linspace(-0.3, 0.3, 7)
x = seq(-2, 2); y = c(4.1, 1.2, 0.3, 1.2, 4.1); fit = lm("y ~ x + I(x^2)")
b = noisy(coef(fit))
V = vcov(fit) + 3e-18; print(fit); print(summary(fit)); print(summary(noisy(y - np.mean(y))))
R = noisy(np.eye(2)); d = data_frame(z=noisy([-1, 0, 1]), w=[1, 2, 3]); same = d.to_numpy()
Z = noisy(np.outer([-0.1, 0, 0.1], [1, 2]))
"""
    comparison = compare(write(tmp_path / "a.R", r), write(tmp_path / "a.py", STAR + python))
    assert comparison, str(comparison)


@needs_r
def test_looking_for_rounding_error_changes_nothing_in_the_script(tmp_path):
    r = """e <- new.env(); e$n <- 0; x <- { e$n <- e$n + 1; c(0, 0.5) }; n <- e$n; rm(e)
calls <- 0; mean.odd <- function(x) { calls <<- calls + 1; c(0, 0.5) }
odd <- structure(1, class = "odd"); m <- mean(odd)
set.seed(1); tools <- list(draw = function() c(0, runif(1))); u <- tools$draw(); rm(tools)
f <- c(0, 0, 0) ~ runif(3); b <- coef(lm(f))
k <- 0; step <- function() { k <<- k + 1; fresh <<- k; c(0, runif(1)) }; for (i in 1:2) v <- step()
"""
    python = """x = m = [0, 0.5]; n = calls = odd = 1
set_seed(1); u = c(0, runif(1)); runif(3); b = [0, 0]
k = fresh = 2; v = c(0, runif(2)[1])
"""
    found = findings(r, python, tmp_path)
    assert not [str(finding) for finding in found.values() if finding.fails]


@needs_r
def test_a_product_that_grows_as_it_is_printed_is_no_noise(tmp_path):
    r = "like <- 1; for (y in 9:10) print(like <- like * dnorm(y))"
    python = "like = 1\nfor y in 9, 10: like = like * dnorm(y); print(2 * like)"
    assert findings(r, python, tmp_path)["print()"].status == "differs"


@needs_r
def test_only_the_time_itself_is_skipped(tmp_path):
    r = """took <- system.time(x <- 1 / 3); t0 <- proc.time(); seconds <- (proc.time() - t0)[3]
both <- c(x, seconds); pause <- readline("Press Return"); cells <- hist(1:3, plot = FALSE)
show <- function(mode) print(mode); show(2.5)
"""
    found = findings(r, "", tmp_path)
    assert {name for name, f in found.items() if f.fails} == {"x", "both", "cells", "print()"}


@needs_r
def test_our_differences_on_purpose_are_named(tmp_path):
    r = """library(LearnBayes); data(puffin); data(chemotherapy); set.seed(1)
top <- laplace(function(t, d) -sum((t - d)^2 / d) / 2, rep(0, 7), c(1, 1000, 3:7))$mode
models <- bayes.model.selection(puffin$Nest, puffin[, -1], 100, constant = FALSE)
ab <- beta.select(list(p = 0.5, x = 0.0001), list(p = 0.9, x = 0.3))
z <- MASS::mvrnorm(5, c(0, 0), matrix(c(2, 0.5, 0.5, 1), 2))
f <- function(t, d) if (t > 2) NaN else -t^2 / 2
chain <- rwmetrop(f, list(var = 1, scale = 0.7), 0, 200, 0)
"""
    python = """puffin = data("puffin"); set_seed(1)
top = laplace(lambda t, d: -np.sum((t - d)**2 / d) / 2, rep(0, 7), c(1, 1000, seq(3, 7))).mode
models = bayes_model_selection(puffin.Nest, puffin.iloc[:, 1:], 100, constant=False)
ab = beta_select({"p": 0.5, "x": 0.0001}, {"p": 0.9, "x": 0.3})
z = -mvrnorm(5, c(0, 0), matrix(c(2, 0.5, 0.5, 1), 2))
f = lambda t, d: -1e9 if t[0] > 2 else -t[0]**2 / 2
chain = rwmetrop(f, {"var": 1, "scale": 0.7}, 0, 200, 0)
"""
    found = findings(r, python, tmp_path)
    assert "R's laplace stopped short" in found["top"].cause
    assert "bayes_model_selection differs from R on purpose" in found["models"].cause
    assert "exact shapes on purpose" in found["ab"].cause
    assert "eigenvectors in mvrnorm have other signs" in found["z"].cause
    assert "R's rwmetrop drew no uniform" in found["chain"].cause


@pytest.mark.parametrize(
    "kind",
    [
        ["Wichmann-Hill", "Inversion", "Rejection"],
        ["Mersenne-Twister", "Inversion", "Rejection", "BTPE"],
    ],
)
def test_a_generator_that_we_do_not_follow_is_named(kind, tmp_path):
    document = json.loads(FROZEN_2.read_bytes())
    document["stream"]["kind"] = kind
    golden = write(tmp_path / "a.json", json.dumps(document))
    stream = compare(golden, write(tmp_path / "a.py", STAR + "u = runif(3)")).stream
    other = kind[3] if len(kind) > 3 else kind[0]
    assert stream == f"R's RNGkind is {other}, which learnbayes does not follow"


@needs_r
def test_the_stream_must_end_where_rs_does(tmp_path):
    golden = capture(write(tmp_path / "a.R", "set.seed(1)\nprint(mean(rnorm(10)))"))

    def failures(python):
        return [str(f) for f in compare(golden, write(tmp_path / "a.py", STAR + python)).failures]

    assert failures("stream = RStream(1); print(rnorm(10, rng=stream).mean())") == []
    assert "never calls set_seed" in failures("print(rnorm(10).mean())")[0]
    (failure,) = failures("set_seed(1)\nprint(rnorm(11)[:10].mean())")
    assert failure.startswith("the random stream differs (R's line 2, Python's line 4)")
    assert failure.endswith("drawn 2 more of the stream's uniforms")


@needs_r
def test_a_change_of_generator_is_no_draw_without_a_seed(tmp_path):
    r = write(tmp_path / "a.R", 'RNGkind("Wichmann-Hill"); set.seed(2); u <- runif(1)')
    comparison = compare(r, write(tmp_path / "a.py", STAR + "set_seed(2); u = runif(1)"))
    assert "Wichmann-Hill" in by_name(comparison)["u"].cause
    assert not comparison.notes
