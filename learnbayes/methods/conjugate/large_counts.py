"""The beta-binomial log probability for counts whose log gammas would cancel."""

from learnbayes._core.logspace import log_beta, log_rising
from learnbayes._core.maths import log
from learnbayes.rbase.distributions.saddlepoint import log_split


def log_beta_binomial_of_many(s: float, f: float, a: float, b: float) -> float:
    """The log probability of `s` successes and `f` failures under a beta(a, b) prior."""
    return _by_regrouping(s, f, a, b) if a + b < 10_000 else _by_bayes_rule(s, f, a, b)


def _by_regrouping(s: float, f: float, a: float, b: float) -> float:
    """For modest shapes: each large gamma is divided by its like."""

    def log_ratio(count: float, shape: float) -> float:  # Γ(count + shape)/count!
        return log_rising(count + 1, shape) - log(count + shape)

    return log_ratio(s, a) + log_ratio(f, b) - log_ratio(s + f, a + b) - log_beta(a, b)


def _by_bayes_rule(s: float, f: float, a: float, b: float) -> float:
    """For large shapes too, as likelihood × prior / posterior.

    That holds at any proportion p, and at the posterior mean all three are of ordinary size.
    `log_split` is the log of the binomial probability C(s + f, s) pˢ qᶠ.
    """
    total = (a + s) + (b + f)
    p, q = (a + s) / total, (b + f) / total
    return log_split(s, f, p, q) + (_log_beta_at(p, q, a, b) - _log_beta_at(p, q, a + s, b + f))


def _log_beta_at(p: float, q: float, a: float, b: float) -> float:
    """log pᵃ qᵇ/B(a, b): the beta density, but for a factor pq that prior and posterior share."""
    return log_split(a, b, p, q) + (log(a) + log(b) - log(a + b))
