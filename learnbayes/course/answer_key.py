"""The answers to the exercises, kept apart from the notebooks. Students: read no further.

Notebooks outlive releases, so a question that changes gets a "b" after its name. `check_answer`
then knows not to judge an answer to the old question.
"""

from typing import NamedTuple


class Answer(NamedTuple):
    """The right numbers, and a hint for a student whose numbers are wrong.

    An answer that is found by simulation has a `tolerance`, of at least five Monte Carlo standard
    errors. Any other must be right to three significant digits.
    """

    value: float | tuple[float, ...]
    hint: str
    tolerance: float | None = None


KEY = {
    "proportion-1": Answer((9.32, 6.32), "In a quantile, p is the probability of at most x."),
    "proportion-2": Answer(0.9243, "pbeta gives the probability below a point."),
    "proportion-3b": Answer(0.1905, "Add up pbetap over the counts 8, 9 and 10, out of 10."),
    "discrete-bayes-1": Answer(0.0922, "Add up fit.prob over the rates from 2 on, including 2."),
    "discrete-bayes-2": Answer((0.0083, 0.3162, 0.6754), "Use dbinom, with the tosses as size."),
    "discrete-bayes-3": Answer(53.015, "Each column of both.prob belongs to one of the sds."),
    "laplace-and-mcmc-1": Answer(24.70, "Change the degrees of freedom, and call laplace."),
    "laplace-and-mcmc-2b": Answer(0.499, "Change var and scale. Give a share from 0 to 1.", 0.035),
    "laplace-and-mcmc-3b": Answer(0.238, "Column 1 of chain.par holds log σ, not σ.", 0.03),
    "bayes-factors-1": Answer(0.2399, "pbetat takes the prior probability second. Give post."),
    "bayes-factors-2": Answer(1.0952, "pbetat takes the heads and the tails. Give bf."),
    "bayes-factors-3": Answer(4.0375, "evidence gives the log of a probability."),
    "regression-1b": Answer(0.704, "status multiplies the time by exp(its coefficient).", 0.035),
    "regression-2": Answer(0.323, "blinregpred draws the log time of one new species.", 0.035),
    "regression-3b": Answer(0.209, "Her row is 1, 50, 0. Count the draws above 0.5.", 0.04),
    "hierarchical-1b": Answer(0.283, "Python counts from 0, so hospital 85 is column 84.", 0.06),
    "hierarchical-2b": Answer(0.223, "Work out the shrinkage for each draw of α and μ.", 0.08),
    "hierarchical-3b": Answer(0.732, "Compare columns 91 and 17 of rates, draw by draw.", 0.05),
    "placenta-1b": Answer(0.8905, "Add the girls and the boys to the shapes of beta(1, 1)."),
    "placenta-2b": Answer((0.7211, 6.837), "The upper end for p gives the fewest boys per girl."),
    "placenta-3b": Answer(800, "Look for the first upper end above 0.485."),
    "betabin-1b": Answer((0.0363, 0.4362), "Add the successes and failures to the shapes."),
    "betabin-2b": Answer(0.02275, "Give pnorm the mean and the sd of the posterior.", 0.004),
    "betabin-3": Answer(650, "The posterior mean is (a + y)/(a + b + n), and y is n/5."),
}
