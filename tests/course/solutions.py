"""For each exercise: a worked solution, and a slip that a student might make.

Each is code to run at the end of its notebook, whose last line is the answer.
"""

SOLUTIONS = {
    "proportion-1": (
        'lb.beta_select({"p": 0.5, "x": 0.6}, {"p": 0.9, "x": 0.75})',
        'lb.beta_select({"p": 0.6, "x": 0.5}, {"p": 0.75, "x": 0.9})',
    ),
    "proportion-2": ("1 - lb.pbeta(0.5, *posterior)", "lb.pbeta(0.5, *posterior)"),
    "proportion-3": (
        "sum(lb.pbetap(posterior, 20, lb.seq(15, 20)))",
        "sum(lb.pbetap(posterior, 20, lb.seq(16, 20)))",
    ),
    "discrete-bayes-1": ("fit.prob[rates >= 2].sum()", "fit.prob[rates > 2].sum()"),
    "discrete-bayes-2": (
        "lb.discrete_bayes(lb.dbinom, {0.25: 1, 0.5: 1, 0.75: 1}, 7, size=10).prob",
        "lb.dbinom(7, 10, [0.25, 0.5, 0.75])",
    ),
    "discrete-bayes-3": ("sum(lb.colSums(both.prob) * lb.seq(30, 90, by=2))", "lb.sd(times)"),
    "laplace-and-mcmc-1": (
        "def cauchy(theta, y):\n"
        "    return np.sum(lb.dt((y - theta[0]) / np.exp(theta[1]), 1, log=True) - theta[1])\n"
        'lb.laplace(cauchy, start, y).mode["mu"]',
        'fit.mode["mu"]',
    ),
    "laplace-and-mcmc-2": (
        'lb.rwmetrop(logpost, {"var": fit.var, "scale": 0.5}, start, 10_000, y).accept',
        "walk.accept",
    ),
    "laplace-and-mcmc-3": ("np.median(np.exp(chain.par[500:, 1]))", "np.exp(fit.mode[1])"),
    "bayes-factors-1": ("lb.pbetat(0.3, 0.1, [27, 73], season).post", "0.1 * test.bf"),
    "bayes-factors-2": (
        "lb.pbetat(0.5, 0.5, [1, 1], [60, 40]).bf",
        "lb.pbetat(0.5, 0.5, [1, 1], [60, 100]).bf",
    ),
    "bayes-factors-3": ("np.exp(evidence(1.5) - evidence(1))", "evidence(1.5) / evidence(1)"),
    "regression-1": ("np.median(np.exp(draws.beta[:, 3]))", "np.median(draws.beta[:, 3])"),
    "regression-2": ("np.mean(np.exp(predicted) > 10)", "np.mean(np.exp(expected) > 10)"),
    "regression-3": (
        "np.median(lb.bprobit_probs([[1, 50, 0]], probit.beta))",
        "np.median(lb.bprobit_probs([[1, 50, 1]], probit.beta))",
    ),
    "hierarchical-1": ("rates[:, 0].mean()", "1000 * mu.mean()"),
    "hierarchical-2": (
        "np.mean(alpha / (alpha + e.max() * mu))",
        "np.mean(alpha / (alpha + e.min() * mu))",
    ),
    "hierarchical-3": (
        "np.mean(rates[:, 0] < rates[:, -1])",
        "np.mean(rates[:, 0] > rates[:, -1])",
    ),
    "placenta-1": ("lb.pbeta(0.485, y + 1, n - y + 1)", "0.975"),
    "placenta-2": ("lb.rev((1 - interval) / interval)", "(1 - interval) / interval"),
    "placenta-3": (
        "tried = lb.placenta(y, n, lb.cbind(lb.seq(100, 2000, by=100), 0.485)).table\n"
        'tried["information"][tried["upper"] > 0.485].min()',
        "1000",
    ),
    "betabin-1": ("lb.qbeta(ends, 0.5, 12.5)", "lb.qbeta(ends, 1, 13)"),
    "betabin-2": ("lb.pnorm(0, 2 / 7, np.sqrt(2 * 5 / (7**2 * 8)))", "lb.pbeta(0, 2, 5)"),
    "betabin-3": ("(45 - 0.25 * 50) / (0.25 - 0.2)", "130"),
}


def checking(exercise, code):
    """The code, with its last line handed to the check."""
    *steps, answer = code.splitlines()
    return "\n".join([*steps, f"lb.check_answer({exercise!r}, {answer})"])
