"""Python twins of the jobs in loops.R, as ported, each as it stands and under `lb.compiled`."""

from functools import partial

import numpy as np

import learnbayes as lb


def normal_gibbs(y, m):
    out, n, mu = lb.matrix(0, m, 2), lb.length(y), np.mean(y)
    for i in range(m):
        tau = lb.rgamma(1, n / 2, np.sum((y - mu) ** 2) / 2)
        mu = lb.rnorm(1, np.mean(y), 1 / np.sqrt(n * tau))
        out[i, :] = lb.c(mu, tau)
    return out


def beta_binomial_gibbs(n, a, b, m):
    out, p = lb.matrix(0, m, 2), 0.5
    for i in range(m):
        y = lb.rbinom(1, size=n, prob=p)
        p = lb.rbeta(1, y + a, n - y + b)
        out[i, :] = lb.c(y, p)
    return out


def metropolis_by_hand(y, n, m):
    out, theta = lb.numeric(m), 0
    current = lb.dbinom(y, n, lb.plogis(theta), log=True) + lb.dnorm(theta, 0, 2, log=True)
    for i in range(m):
        candidate = theta + lb.runif(1, -1, 1)
        proposed = lb.dbinom(y, n, lb.plogis(candidate), log=True)
        proposed += lb.dnorm(candidate, 0, 2, log=True)
        if lb.runif(1) < np.exp(proposed - current):
            theta, current = candidate, proposed
        out[i] = theta
    return out


def markov_chain(P, m):
    s = lb.numeric(m)
    s[0] = 3
    for j in range(1, m):
        s[j] = lb.sample(6, size=1, prob=P[int(s[j - 1]) - 1, :])
    return s


def pump_gibbs(y, t, m):
    k = len(y)
    out, beta = lb.matrix(0, m, k + 1), 1
    for i in range(m):
        rates = lb.rgamma(k, y + 1.8, t + beta)
        beta = lb.rgamma(1, 0.01 + k * 1.8, 1 + np.sum(rates))
        out[i, :] = lb.c(rates, beta)
    return out


def grouped_gibbs(lower, upper, m):
    n, out, mu, sigma = len(lower), lb.matrix(0, m, 2), 70, 3
    for i in range(m):
        u = lb.runif(n, lb.pnorm(lower, mu, sigma), lb.pnorm(upper, mu, sigma))
        z = lb.qnorm(u, mu, sigma)
        mu = lb.rnorm(1, np.mean(z), sigma / np.sqrt(n))
        sigma = np.sqrt(lb.rigamma(1, n / 2, np.sum((z - mu) ** 2) / 2))
        out[i, :] = lb.c(mu, sigma)
    return out


def t_posterior(theta, y):
    terms = lb.dt((y - theta[0]) / np.exp(theta[1]), 4, log=True) - theta[1]
    return np.sum(terms) + lb.dnorm(theta[0], 0, 10, log=True)


def t_walk(y, m, logpost=t_posterior):
    return lb.rwmetrop(logpost, {"var": np.diag([0.2, 0.05]), "scale": 2}, [0, 0], m, y).par


def t_resampled(y, m, logpost=t_posterior):
    return lb.sir(logpost, {"m": [1, 0.5], "var": np.diag([0.4, 0.1]), "df": 4}, m, y)


def poisson_posterior(theta, data):
    rate = np.exp(theta[0])
    log_prior = lb.dgamma(rate, shape=2, rate=3, log=True) + theta[0]
    return np.sum(lb.dpois(data["y"], data["t"] * rate, log=True)) + log_prior


def poisson_walk(y, t, m, logpost=poisson_posterior):
    return lb.rwmetrop(logpost, {"var": 0.02, "scale": 2}, -1, m, {"y": y, "t": t}).par


def logistic_posterior(beta, data):
    p = lb.plogis(beta[0] + beta[1] * data["x"])
    log_prior = np.sum(lb.dnorm(beta, 0, 10, log=True))
    return np.sum(lb.dbinom(data["y"], data["n"], p, log=True)) + log_prior


def logistic_within_gibbs(data, m, logpost=logistic_posterior):
    return lb.gibbs(logpost, [0, 1], m, [1.5, 6], data).par


def change_point_gibbs(y, m):
    n, totals, out, k = len(y), np.cumsum(y), lb.matrix(0, m, 3), 20
    years = lb.seq(1, n)
    for i in range(m):
        early = lb.rgamma(1, 0.5 + totals[k - 1], rate=1 + k)
        late = lb.rgamma(1, 0.5 + totals[-1] - totals[k - 1], rate=1 + n - k)
        logs = years * (late - early) + totals * np.log(early / late)
        k = lb.sample(n, 1, prob=np.exp(logs - np.max(logs)))
        out[i, :] = lb.c(early, late, k)
    return out


def mixture_gibbs(y, m):
    n, out, p, mu = len(y), lb.matrix(0, m, 3), 0.5, lb.c(-1, 3)
    for i in range(m):
        second = p * lb.dnorm(y, mu[1], 1)
        z = lb.rbinom(n, 1, second / (second + (1 - p) * lb.dnorm(y, mu[0], 1)))
        p = lb.rbeta(1, 1 + np.sum(z), 1 + n - np.sum(z))
        precision = lb.c(n - np.sum(z), np.sum(z)) + 0.01
        mu = lb.rnorm(
            2, lb.c(np.sum(y * (1 - z)), np.sum(y * z)) / precision, 1 / np.sqrt(precision)
        )
        out[i, :] = lb.c(p, mu)
    return out


def censored_posterior(theta, time, died):
    shape, scale = np.exp(theta)
    deaths = lb.dweibull(time[died == 1], shape, scale, log=True)
    survivors = lb.pweibull(time[died == 0], shape, scale, lower_tail=False, log_p=True)
    return np.sum(deaths) + np.sum(survivors)


def censored_independence(time, died, m, logpost=censored_posterior):
    proposal = {"mu": [0, 7.2], "var": np.diag([0.15, 0.2])}
    return lb.indepmetrop(logpost, proposal, [0, 7], m, time, died).par


def rates_posterior(theta, data):
    a, b = np.exp(theta[0]), np.exp(theta[1])
    terms = lb.lbeta(a + data["y"], b + data["n"] - data["y"]) - lb.lbeta(a, b)
    return np.sum(terms) + np.sum(lb.dcauchy(theta, 0, 2.5, log=True))


def rates_walk(y, n, m, logpost=rates_posterior):
    return lb.rwmetrop(logpost, {"var": np.eye(2), "scale": 0.4}, [1, 2], m, {"y": y, "n": n}).par


normal_gibbs_compiled = lb.compiled(normal_gibbs)
beta_binomial_gibbs_compiled = lb.compiled(beta_binomial_gibbs)
metropolis_by_hand_compiled = lb.compiled(metropolis_by_hand)
markov_chain_compiled = lb.compiled(markov_chain)
pump_gibbs_compiled = lb.compiled(pump_gibbs)
grouped_gibbs_compiled = lb.compiled(grouped_gibbs)
t_walk_compiled = partial(t_walk, logpost=lb.compiled(t_posterior))
t_resampled_compiled = partial(t_resampled, logpost=lb.compiled(t_posterior))
poisson_walk_compiled = partial(poisson_walk, logpost=lb.compiled(poisson_posterior))
logistic_within_gibbs_compiled = partial(
    logistic_within_gibbs, logpost=lb.compiled(logistic_posterior)
)
change_point_gibbs_compiled = lb.compiled(change_point_gibbs)
mixture_gibbs_compiled = lb.compiled(mixture_gibbs)
censored_independence_compiled = partial(
    censored_independence, logpost=lb.compiled(censored_posterior)
)
rates_walk_compiled = partial(rates_walk, logpost=lb.compiled(rates_posterior))
