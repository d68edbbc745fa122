"""The answers to the exercises, kept apart from the notebooks. Students: read no further."""

from typing import NamedTuple


class Answer(NamedTuple):
    """The right numbers, how far off an attempt may be, and what to tell one that is further."""

    value: float | tuple[float, ...]
    within: float
    hint: str


KEY = {
    "proportion-1": Answer((9.32, 6.32), 0.05, "In a quantile, p is the probability of at most x."),
    "proportion-2": Answer(0.9243, 0.005, "pbeta gives the probability below a point."),
    "proportion-3": Answer(0.1672, 0.005, "Add up pbetap over the counts, with 15 among them."),
    "discrete-bayes-1": Answer(0.0922, 0.003, "Add up fit.prob over the rates, with 2 among them."),
    "discrete-bayes-2": Answer((0.0083, 0.3162, 0.6754), 0.005, "Use dbinom, and scale to sum 1."),
    "discrete-bayes-3": Answer(53.015, 0.06, "The sds label the columns of both.prob."),
    "laplace-and-mcmc-1": Answer(24.70, 0.1, "Change the degrees of freedom, and call laplace."),
    "laplace-and-mcmc-2": Answer(0.763, 0.03, "Keep fit.var, and give a share from 0 to 1."),
    "laplace-and-mcmc-3": Answer(28.96, 1.0, "The second column of chain.par holds log σ."),
    "bayes-factors-1": Answer(0.2399, 0.005, "The second argument of pbetat is the prior's."),
    "bayes-factors-2": Answer(1.0952, 0.006, "pbetat takes the heads and the tails."),
    "bayes-factors-3": Answer(4.0375, 0.05, "evidence gives the log of a probability."),
    "regression-1": Answer(1.6556, 0.03, "The coefficient of status adds to the log of the time."),
    "regression-2": Answer(0.323, 0.03, "The draws for one new species are of the log time."),
    "regression-3": Answer(0.343, 0.04, "A row for bprobit_probs is 1, the age, and 1 for a man."),
    "hierarchical-1": Answer(0.887, 0.035, "Its draws are column 0 of rates."),
    "hierarchical-2": Answer(0.405, 0.04, "Work out the share for each draw of α and μ."),
    "hierarchical-3": Answer(0.798, 0.045, "Compare the two columns of rates, draw by draw."),
    "placenta-1": Answer(0.9928, 0.003, "pbeta gives the probability below a point."),
    "placenta-2": Answer((1.0956, 1.4093), 0.006, "The largest p gives the fewest boys."),
    "placenta-3": Answer(600, 0.5, "Look for the first upper end above 0.485."),
    "betabin-1": Answer((0.00004, 0.1853), 0.005, "Add the successes and failures to the shapes."),
    "betabin-2": Answer(0.0368, 0.004, "Give pnorm the mean and the sd of the posterior."),
    "betabin-3": Answer(650, 1, "The posterior mean is (a + y)/(a + b + n), and y is n/5."),
}
