"""The nearest Python libraries on the same work."""

import os

import numpy as np
import pandas as pd

import learnbayes as lb
from benchmarks.measuring import header, row, seconds_per_call


def beta_binomials():
    import preliz
    import scipy.stats

    for n in (85, 100_000):
        s = np.arange(n + 1)

        def ours(n=n, s=s):
            return lb.pbetap([45.26, 587.77], n, s)

        work = f"`pbetap`, {n:,} trials"
        yield (
            work,
            "SciPy",
            ours,
            lambda n=n, s=s: scipy.stats.betabinom.pmf(s, n, 45.26, 587.77),
            1e-8,
        )
        yield (
            work,
            "PreliZ",
            ours,
            lambda n=n, s=s: preliz.BetaBinomial(45.26, 587.77, n).pdf(s),
            1e-8,
        )


def beta_priors():
    import preliz

    low, middle, high = lb.qbeta([0.25, 0.5, 0.75], 7, 80)

    def theirs():
        return preliz.quartile(preliz.Beta(), low, middle, high, plot=False).params

    def ours():
        return lb.beta_select({"p": 0.25, "x": low}, {"p": 0.75, "x": high})

    yield "`beta_select`, from quartiles", "PreliZ", ours, theirs, 0.01


def grid_updates():
    import empiricaldist
    import scipy.stats

    for size, n in ((10, 10), (10_000, 100)):
        rates, y = np.linspace(2, 4, size), lb.rpois(n, 3, rng=1)
        prior = pd.Series(1 / size, rates)

        def theirs(rates=rates, y=y):
            pmf = empiricaldist.Pmf(1 / len(rates), rates)
            pmf *= scipy.stats.poisson.pmf(y, rates[:, np.newaxis]).prod(axis=1)
            pmf.normalize()
            return pmf

        def ours(prior=prior, y=y):
            return lb.discrete_bayes(lb.dpois, prior, y).prob

        yield f"`discrete_bayes`, {size:,} values, {n} counts", "empiricaldist", ours, theirs, 1e-9


def chains():
    import emcee

    def logpost(theta):
        return -0.5 * ((theta[0] - 10) ** 2 + (theta[1] - 20) ** 2)

    def theirs():
        # emcee is quickest with many walkers; the number of Metropolis steps is the same.
        sampler = emcee.EnsembleSampler(20, 2, logpost, moves=emcee.moves.GaussianMove(np.eye(2)))
        sampler.run_mcmc(lb.rmnorm(20, [10, 20], np.eye(2)), 500)
        return sampler.get_chain(flat=True).mean(axis=0)

    def ours():
        return lb.rwmetrop(logpost, {"var": np.eye(2), "scale": 1}, [10, 20], 10_000).par.mean(0)

    yield "`rwmetrop`, 10,000 steps, own log posterior", "emcee", ours, theirs, 0.03


def report():
    yield "## Python peers\n"
    yield header("Work", "Peer", "Peer (ms)", "Its time over ours, plain", "Fast")
    for contests in (beta_binomials, beta_priors, grid_updates, chains):
        for work, peer, ours, theirs, rtol in contests():
            np.testing.assert_allclose(ours(), theirs(), rtol, atol=1e-250)
            seconds, ratios = seconds_per_call(theirs), []
            for compiling, seed in (("never", None), ("always", 1)):
                os.environ["LEARNBAYES_COMPILE"] = compiling
                lb.set_seed(seed)
                ratios.append(seconds / seconds_per_call(ours))
            yield row(work, peer, seconds * 1e3, *ratios)
    del os.environ["LEARNBAYES_COMPILE"]
