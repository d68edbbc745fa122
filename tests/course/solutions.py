"""For each exercise: the right ways to solve it, and the mistakes that a student might make.

Each is code to run after the lines that the exercise's cell starts with. Its last line is the
answer.
"""

import json
import re
from typing import NamedTuple

from learnbayes.course.notebooks import notebook


class Attempts(NamedTuple):
    right: list[str]
    wrong: list[str]


def exercises(lesson):
    """The source of each exercise's cell in a lesson, by the exercise's name."""
    cells = (cell["source"] for cell in json.loads(notebook(lesson))["cells"])
    return {name: cell for cell in cells for name in re.findall(r'check_answer\("(.*)"', cell)}


def t_mode(df, start="[20, 3]"):
    return (
        "def logpost(theta, y):\n"
        f"    return np.sum(lb.dt((y - theta[0]) / np.exp(theta[1]), {df}, log=True) - theta[1])\n"
        f"fit = lb.laplace(logpost, {start}, y)\n"
        "fit.mode"
    )


def accepted(var, scale):
    return f'lb.rwmetrop(logpost, {{"var": {var}, "scale": {scale}}}, [20, 3], 10_000, y).accept'


def above_10(function, species):
    return f"np.mean(np.exp(lb.{function}([{species}], draws)) > 10)"


def survival(age, male):
    return f"lb.bprobit_probs([[1, {age}, {male}]], probit.beta)"


def boys_per_girl(a, b, ends=(0.975, 0.025)):
    return f"p = lb.qbeta({ends}, {a}, {b})\n(1 - p) / p"


def below_0(a, b):
    return f"a, b = {a}, {b}\nlb.pnorm(0, a / (a + b), np.sqrt(a * b / (a + b + 1)) / (a + b))"


PRIORS = "table = lb.placenta(437, 980, lb.cbind([400, 800, 1200, 1600, 2000], 0.485)).table\n"
COINS = "coins = lb.setNames(lb.rep(1 / 3, 3), [0.25, 0.5, 0.75])\n"

SOLUTIONS = {
    "proportion-1": Attempts(
        ['lb.beta_select({"p": 0.5, "x": 0.6}, {"p": 0.9, "x": 0.75})'],
        [
            'lb.beta_select({"p": 0.6, "x": 0.5}, {"p": 0.75, "x": 0.9})',
            'lb.beta_select({"p": 0.5, "x": 0.6}, {"p": 0.95, "x": 0.75})',
            'lb.beta_select({"p": 0.5, "x": 0.3}, {"p": 0.9, "x": 0.75})',
            "[6.32, 9.32]",
        ],
    ),
    "proportion-2": Attempts(
        ["1 - lb.pbeta(0.5, *posterior)", "1 - lb.pbeta(0.5, 30.3, 20.2)"],
        [
            "lb.pbeta(0.5, *posterior)",
            "lb.dbeta(0.5, *posterior)",
            "1 - lb.pbeta(0.5, 3.26, 7.19)",  # the prior
            "1 - lb.pbeta(0.5, 27, 13)",  # the data alone
            "1 - lb.pbeta(0.5, 9.32 + 27, 6.32 + 13)",  # the colleague's posterior
            "sum(lb.pbetap(posterior, 20, lb.seq(11, 20)))",  # half of the next class
        ],
    ),
    "proportion-3b": Attempts(
        ["sum(lb.pbetap(posterior, 10, lb.seq(8, 10)))"],
        [
            "sum(lb.pbetap(posterior, 10, [9, 10]))",
            "sum(lb.pbetap(posterior, 10, range(8, 10)))",  # range leaves out the 10
            "sum(lb.pbetap(posterior, 10, lb.seq(0, 8)))",
            "sum(lb.pbetap(posterior, 20, lb.seq(8, 10)))",
            "lb.pbetap(posterior, 10, 8)",
            "sum(lb.pbetap([3.26, 7.19], 10, lb.seq(8, 10)))",
            "1 - lb.pbinom(7, 10, 30.26 / 50.45)",  # as if the share were known
        ],
    ),
    "discrete-bayes-1": Attempts(
        ["sum(fit.prob[rates >= 2])"],
        [
            "sum(fit.prob[rates > 2])",
            "sum(fit.prob[rates < 2])",
            "sum(fit.prob[2:])",
            'fit.prob["2"]',
            "sum(prior[rates >= 2])",
            "1 - lb.ppois(1, np.mean(goals))",  # two goals in a game
        ],
    ),
    "discrete-bayes-2": Attempts(
        [COINS + "lb.discrete_bayes(lb.dbinom, coins, 7, size=10).prob"],
        [
            "lb.dbinom(7, 10, [0.25, 0.5, 0.75])",
            "lb.dbinom(7, 10, [0.25, 0.5, 0.75]) / 3",
            COINS + "lb.discrete_bayes(lb.dbinom, coins, 3, size=10).prob",
            COINS + "lb.discrete_bayes(lb.dbinom, coins, [7, 3], size=10).prob",
            COINS + "lb.discrete_bayes(lb.dpois, coins, 7).prob",
            "coins = {0.25: 0.25, 0.5: 0.5, 0.75: 0.75}\n"  # the values taken for their prior
            "lb.discrete_bayes(lb.dbinom, coins, 7, size=10).prob",
        ],
    ),
    "discrete-bayes-3": Attempts(
        ["sum(sds * lb.colSums(both.prob))"],
        [
            "lb.sd(times)",
            "np.mean(sds)",
            "sds[lb.which_max(lb.colSums(both.prob))]",
            "sds[np.cumsum(lb.colSums(both.prob)) > 0.5][0]",  # the median
            "sum(means * lb.rowSums(both.prob))",
        ],
    ),
    "laplace-and-mcmc-1": Attempts(
        [t_mode(1) + "[0]", t_mode(1, "[0, 0]") + "[0]", t_mode(1, "[50, 5]") + "[0]"],
        [t_mode(4) + "[0]", t_mode(2) + "[0]", t_mode(1) + "[1]", "np.median(y)", "np.mean(y)"],
    ),
    "laplace-and-mcmc-2b": Attempts(
        [accepted("np.eye(2)", 0.5)],
        [
            accepted("np.eye(2)", 2),
            accepted("np.eye(2)", 1),
            accepted("np.eye(2)", 0.25),
            accepted("0.5 * np.eye(2)", 1),
            accepted("lb.laplace(logpost, [20, 3], y).var", 0.5),
            accepted("lb.laplace(logpost, [20, 3], y).var", 2),
            "100 * " + accepted("np.eye(2)", 0.5),
        ],
    ),
    "laplace-and-mcmc-3b": Attempts(
        ["np.mean(np.exp(chain.par[:, 1]) > 35)", "np.mean(np.exp(chain.par[500:, 1]) > 35)"],
        [
            "np.mean(chain.par[:, 1] > 35)",
            "np.mean(chain.par[:, 0] > 35)",
            "np.mean(np.exp(chain.par[:, 0]) > 35)",
            "np.mean(np.exp(chain.par[:, 1]) < 35)",
            "1 - lb.pnorm(np.log(35), fit.mode[1], np.sqrt(fit.var[1, 1]))",
        ],
    ),
    "bayes-factors-1": Attempts(
        ["lb.pbetat(0.3, 0.1, [27, 73], season).post"],
        [
            "lb.pbetat(0.3, 0.1, [27, 73], season).bf",
            "lb.pbetat(0.3, 0.5, [27, 73], season).post",
            "lb.pbetat(0.3, 0.9, [27, 73], season).post",
            "lb.pbetat(0.1, 0.3, [27, 73], season).post",
            "lb.pbetat(0.3, 0.1, [27, 73], [season[0], sum(season)]).post",
            "0.1 * 2.841",
            "0.1 / 0.9 * 2.841",  # the odds
            "0.1 * 2.841 / (1 + 0.1 * 2.841)",  # 0.1 taken for the prior odds
        ],
    ),
    "bayes-factors-2": Attempts(
        ["lb.pbetat(0.5, 0.5, [1, 1], [60, 40]).bf", "101 * lb.dbinom(60, 100, 0.5)"],
        [
            "lb.pbetat(0.5, 0.5, [1, 1], [60, 100]).bf",
            "lb.pbetat(0.5, 0.5, [1, 1], [60, 40]).post",
            "1 / lb.pbetat(0.5, 0.5, [1, 1], [60, 40]).bf",
            "lb.pbetat(0.6, 0.5, [1, 1], [60, 40]).bf",
            "lb.pbetat(0.5, 0.5, [0.5, 0.5], [60, 40]).bf",
            "lb.pbetat(0.5, 0.5, [27, 73], [60, 40]).bf",
        ],
    ),
    "bayes-factors-3": Attempts(
        ["np.exp(evidence(1.5) - evidence(1))"],
        [
            "evidence(1.5) / evidence(1)",
            "evidence(1.5) - evidence(1)",
            "np.exp(evidence(1) - evidence(1.5))",
            "np.exp(evidence(1) - evidence(3))",
        ],
    ),
    "regression-1b": Attempts(
        ["np.mean(np.exp(draws.beta[:, 3]) > 1.5)"],
        [
            "np.mean(draws.beta[:, 3] > 1.5)",
            "np.mean(draws.beta[:, 3] > 0.5)",  # as if 0.5 on the log scale were 50%
            "np.mean(np.exp(draws.beta[:, 3]) < 1.5)",
            *(f"np.mean(np.exp(draws.beta[:, {column}]) > 1.5)" for column in (0, 1, 2)),
        ],
    ),
    "regression-2": Attempts(
        [above_10("blinregpred", [1, 4, 0, 1])],
        [
            above_10("blinregexpected", [1, 4, 0, 1]),
            above_10("blinregpred", [1, 4, 1, 1]),
            above_10("blinregpred", [1, 4, 0, 0]),
            above_10("blinregpred", [1, 4, 1, 0]),
            above_10("blinregpred", [0, 4, 0, 1]),
            "1 - " + above_10("blinregpred", [1, 4, 0, 1]),
            "np.mean(lb.blinregpred([[1, 4, 0, 1]], draws) > 10)",
        ],
    ),
    "regression-3b": Attempts(
        [f"np.mean({survival(50, 0)} > 0.5)"],
        [
            *(f"np.mean({survival(*who)} > 0.5)" for who in [(50, 1), (30, 0), (30, 1)]),
            f"np.mean({survival(50, 0)} < 0.5)",
            f"np.mean({survival(50, 0)})",
            f"np.median({survival(50, 0)})",
        ],
    ),
    "hierarchical-1b": Attempts(
        ["np.mean(rates[:, 84] < 0.4)"],
        [
            "np.mean(rates[:, 85] < 0.4)",
            "np.mean(rates[:, 83] < 0.4)",
            "np.mean(rates[84] < 0.4)",
            "np.mean(rates[:, 84] > 0.4)",
            "np.mean(rates[:, 84] < 0.0004)",
            "np.mean(rates[:, 84])",
        ],
    ),
    "hierarchical-2b": Attempts(
        ["np.mean(alpha / (alpha + 12_000 * mu) > 0.5)"],
        [
            "np.mean(alpha / (alpha + 12_000 * mu))",
            "np.mean(alpha / (alpha + 12_000 * mu) < 0.5)",
            "np.mean(alpha / (alpha + 12 * mu) > 0.5)",
            "np.mean(alpha) / (np.mean(alpha) + 12_000 * np.mean(mu))",
            "np.mean(np.log(alpha) / (np.log(alpha) + 12_000 * np.log(mu)) > 0.5)",
        ],
    ),
    "hierarchical-3b": Attempts(
        ["np.mean(rates[:, 91] < rates[:, 17])"],
        [
            *(
                f"np.mean(rates[:, {i}] < rates[:, {j}])"
                for i, j in [(92, 18), (92, 17), (91, 18), (90, 16), (17, 91)]
            ),
            "np.mean(rates[:, 91] < np.mean(rates[:, 17]))",
            "np.mean(np.sort(rates[:, 91]) < np.sort(rates[:, 17]))",
        ],
    ),
    "placenta-1b": Attempts(
        ["lb.pbeta(0.485, 4 + 1, 13 - 4 + 1)"],
        [
            "lb.pbeta(0.485, 4, 9)",
            "lb.pbeta(0.485, 5, 14)",
            "lb.pbeta(0.485, 10, 5)",
            "lb.pbeta(0.5, 5, 10)",
            "1 - lb.pbeta(0.485, 5, 10)",
            "lb.pbeta(0.485, 438, 544)",  # the large study
            "lb.pbeta(0.485, 49.47 + 4, 52.53 + 9)",  # the informative prior
            "lb.pbeta(0.485, 0.97 + 4, 1.03 + 9)",  # no information, but the mean 0.485
        ],
    ),
    "placenta-2b": Attempts(
        [boys_per_girl(5, 10)],
        [
            boys_per_girl(5, 10, (0.025, 0.975)),
            boys_per_girl(5, 10, (0.95, 0.05)),
            boys_per_girl(4, 9),
            boys_per_girl(10, 5),
            boys_per_girl(438, 544),
            boys_per_girl(49.47 + 4, 52.53 + 9),
            "lb.qbeta([0.025, 0.975], 5, 10)",
        ],
    ),
    "placenta-3b": Attempts(
        [
            PRIORS + 'min(table["information"][table["upper"] > 0.485])',
            PRIORS + 'min(table["information"][table["upper"].round(3) > 0.485])',
        ],
        [
            PRIORS + 'max(table["information"][table["upper"] < 0.485])',
            PRIORS + 'min((table["a"] + table["b"])[table["upper"] > 0.485])',
            PRIORS + 'upper = lb.qbeta(0.95, table["a"] + 437, table["b"] + 543)\n'
            'min(table["information"][upper > 0.485])',
            "1000",  # the first that does in the lesson's table
        ],
    ),
    "betabin-1b": Attempts(
        ["lb.qbeta([0.025, 0.975], 2.5, 10.5)"],
        [
            "lb.qbeta([0.025, 0.975], 3, 11)",
            "lb.qbeta([0.025, 0.975], 2, 10)",
            "lb.qbeta([0.025, 0.975], 2.5, 12.5)",
            "lb.qbeta([0.05, 0.95], 2.5, 10.5)",
            "lb.qbeta([0.025, 0.975], 2.5, 10.5) * [-1, 1]",
            *(
                f'lb.betabin(2, 12, [(0.5, 0.5)]).table[["{kind}_lower", "{kind}_upper"]]'
                for kind in ("uniform", "normal", "logit")
            ),
        ],
    ),
    "betabin-2b": Attempts(
        ["p = lb.rbeta(10_000, 2, 3)\nlb.pnorm(0, np.mean(p), lb.sd(p))", below_0(2, 3)],
        [
            below_0(1, 2),
            below_0(2, 4),
            below_0(2, 5),
            "lb.pnorm(0, 0.4, 0.04)",  # the variance for the sd
            "lb.pnorm(0, 1 / 3, 0.2)",
            "lb.dnorm(0, 0.4, 0.2)",
            "lb.pbeta(0, 2, 3)",
        ],
    ),
    "betabin-3": Attempts(
        ["(45 - 0.25 * 50) / (0.25 - 0.2)"],
        [
            "650 / 5",
            "650 + 50",
            "(44 - 0.25 * 48) / (0.25 - 0.2)",  # the mode
            "(45 - 0.25 * 5) / (0.25 - 0.2)",
        ],
    ),
}
