"""Thirty functions of a course, ported from R by docs/migration.md with no thought of Numba.

Each takes the number of steps. One that takes a second argument passes a log posterior through it.
"""

import numpy as np

from learnbayes import *  # noqa: F403

# ruff: noqa: F405


def normal_gibbs(m):
    y = data("marathontimes")["time"]
    n, S = length(y), matrix(0, m, 2)
    sigma2 = var(y)
    for j in range(m):
        mu = rnorm(1, mean=np.mean(y), sd=np.sqrt(sigma2 / n))
        sigma2 = rigamma(1, n / 2, np.sum((y - mu) ** 2) / 2)
        S[j, :] = c(mu, sigma2)
    return colnames(S, value=c("mu", "sigma2"))


def bivariate_gibbs(m, rho=0.8):
    draws = cbind(x=rep(0, m), y=rep(0, m))
    for i in range(1, m):
        draws[i, "x"] = rnorm(1, rho * draws[i - 1, "y"], np.sqrt(1 - rho**2))
        draws[i, "y"] = rnorm(1, rho * draws[i, "x"], np.sqrt(1 - rho**2))
    return draws


def discrete_walk(m):
    pd = c(4, 2, 1, 3, 2)
    x, current = numeric(m), 3
    for j in range(m):
        candidate = current + sample(c(-1, 1), 1)
        prob = pd[int(candidate) - 1] / pd[int(current) - 1] if 1 <= candidate <= 5 else 0
        if runif(1) < prob:
            current = candidate
        x[j] = current
    return table(x)


def metropolis(m):
    def lpost(theta, s):
        return dnorm(theta, 10, 3, log=True) + dnorm(s["ybar"], theta, s["se"], log=True)

    s = {"ybar": 26.785, "se": 3.236}
    S, current, n_accept = rep(0, m), 5, 0
    for j in range(m):
        candidate = runif(1, min=current - 20, max=current + 20)
        prob = np.exp(lpost(candidate, s) - lpost(current, s))
        accept = ifelse(runif(1) < prob, "yes", "no")
        current = ifelse(accept == "yes", candidate, current)
        S[j] = current
        n_accept = n_accept + (accept == "yes")
    return {"S": S, "accept_rate": n_accept / m}


def markov_chain(m):
    P = matrix(c(0.5, 0.5, 0, 0.25, 0.5, 0.25, 0, 0.5, 0.5), nrow=3, ncol=3, byrow=True)
    s = vector("numeric", m)
    s[0] = 2
    for j in range(1, m):
        s[j] = sample(seq(1, 3), size=1, prob=P[as_integer(s[j - 1]) - 1, :])
    return s


def regression_gibbs(m):
    birds = data("birdextinct")
    y, X = np.log(birds["time"]), cbind(one=1, nesting=birds["nesting"], size=birds["size"])
    y, n = c(y), nrow(X)
    out, sigma2 = matrix(0, m, 4), 1
    for i in range(m):
        V = solve(t(X) @ X / sigma2 + diag(3) / 100)
        beta = mvrnorm(1, V @ t(X) @ y / sigma2, V)
        sigma2 = 1 / rgamma(1, n / 2, np.sum((y - X @ beta) ** 2) / 2)
        out[i, :] = c(beta, sigma2)
    return out


def probit_gibbs(m):
    donner = data("donner")
    y, X = donner["survival"], cbind(1, c(donner["age"]), c(donner["male"]))
    LO, HI = ifelse(y == 1, 0, -np.inf), ifelse(y == 1, np.inf, 0)
    V, beta, draws = solve(crossprod(X)), rep(0, 3), matrix(0, m, 3)
    for i in range(m):
        z = rtruncated(length(y), LO, HI, pnorm, qnorm, X @ beta, 1)
        beta = c(rmnorm(1, V @ crossprod(X, z), V))
        draws[i, :] = beta
    return draws


def eight_schools(m):
    y, sigma = c(28, 8, -3, 7, -1, 1, 18, 12), c(15, 10, 16, 11, 9, 11, 10, 18)
    J, mu, tau = length(y), np.mean(y), sd(y)
    sims = array(np.nan, c(m, J + 2))
    for s in range(m):
        V = 1 / (1 / tau**2 + 1 / sigma**2)
        theta = rnorm(J, V * (mu / tau**2 + y / sigma**2), np.sqrt(V))
        mu = rnorm(1, np.mean(theta), tau / np.sqrt(J))
        tau = np.sqrt(np.sum((theta - mu) ** 2) / rchisq(1, J - 1))
        sims[s, :] = c(theta, mu, tau)
    return sims


def heart_rates(m):
    hearts = data("hearttransplants")
    alpha, beta, kept = 8, 8000, numeric(m)
    for i in range(m):
        lam = rgamma(nrow(hearts), hearts["y"] + alpha, hearts["e"] + beta)
        beta = rgamma(1, nrow(hearts) * alpha + 1, np.sum(lam))
        kept[i] = which_max(lam) + 1
    return kept, lam


def mixture(m):
    y = c(data("darwin")["difference"])
    mu, w, out = c(-50, 30), c(0.5, 0.5), matrix(0, m, 3)
    z = rep(1, length(y))
    for it in range(m):
        for i in range(length(y)):
            z[i] = sample(seq(1, 2), 1, prob=w * dnorm(y[i], mu, 25))
        counts = c(np.sum(z == 1), np.sum(z == 2))
        w = rdirichlet(1, counts + 1)[0, :]
        for k in range(2):
            precision = counts[k] / 25**2 + 1 / 100**2
            mu[k] = rnorm(1, np.sum(y[z == k + 1]) / 25**2 / precision, 1 / np.sqrt(precision))
        out[it, :] = c(mu, w[0])
    return out


def change_point(m):
    y = c(4, 5, 4, 1, 0, 4, 3, 4, 0, 6, 1, 0, 1, 0, 0, 2, 1, 0, 0, 1)
    n, k, out = length(y), 10, matrix(np.nan, m, 3)
    for i in range(m):
        lambda_ = rgamma(1, 1 + np.sum(y[:k]), 1 + k)
        phi = rgamma(1, 1 + np.sum(y[k:n]), 1 + n - k)
        L = np.exp((phi - lambda_) * seq(1, n)) * (lambda_ / phi) ** np.cumsum(y)
        k = as_integer(sample(seq(1, n), 1, prob=L / np.sum(L)))
        out[i, :] = c(lambda_, phi, k)
    return out


def bootstrap(m):
    x, medians = data("marathontimes")["time"], numeric(m)
    for b in range(m):
        medians[b] = np.median(sample(x, replace=True))
    return quantile(medians, c(0.05, 0.95))


def permutation_test(m):
    x, y = c(0.1, 0.7, 0.3, 0.9, 1.1), c(0.2, 0.3, 0.1, 0.6)
    observed, count = np.mean(x) - np.mean(y), 0
    for _ in range(m):
        z = sample(c(x, y))
        if np.mean(z[:5]) - np.mean(z[5:]) >= observed:
            count += 1
    return count / m


def coverage(m):
    covered = rep(False, m)
    for i in range(m):
        y = rbinom(1, size=20, prob=0.3)
        interval = qbeta(c(0.05, 0.95), y + 1, 20 - y + 1)
        covered[i] = interval[0] < 0.3 and interval[1] > 0.3
    return np.mean(covered)


def rejection(m):
    draws = []
    while len(draws) < m:
        p = runif(1)
        if runif(1) < dbeta(p, 3, 6) / 2.6:
            draws.append(p)
    return c(draws)


def predictive_check(m):
    y = c(data("soccergoals")["goals"])
    T = matrix(0, m, 2)
    for i in range(m):
        lambda_ = rgamma(1, shape=np.sum(y) + 1, rate=length(y))
        ys = rpois(length(y), lambda_)
        T[i, :] = c(np.max(ys), sd(ys))
    return colMeans(T)


def gamblers_ruin(m):
    lengths = numeric(m)
    for i in range(m):
        money, plays = 3, 0
        while money > 0 and money < 6:
            money = money + ifelse(runif(1) < 0.48, 1, -1)
            plays = plays + 1
        lengths[i] = plays
    return lengths


def walk_with_progress(m):
    def logpost(theta):
        return np.sum(dt(c(1.2, 0.3, 2.5) - theta[0], df=4, log=True)) - theta[1] ** 2

    theta, chain = c(mu=0, eta=0), matrix(0, m, 2)
    for i in range(m):
        proposal = theta + rnorm(2, 0, c(1, 0.5))
        if np.log(runif(1)) < logpost(proposal) - logpost(theta):
            theta = proposal
        chain[i, :] = theta
        if (i + 1) % (m // 2) == 0:
            cat("iteration", i + 1, "\n")
    return chain, theta


def growing_matrix(m):
    draws, p = None, 0.5
    for _ in range(m):
        y = rbinom(1, 16, p)
        p = rbeta(1, y + 2, 16 - y + 4)
        draws = rbind(draws, c(y, p))
    return draws


def linkage(m):
    y, theta, out = c(125, 18, 20, 34), 0.5, numeric(m)
    for i in range(m):
        z = rmultinom(1, y[0], c(0.5, theta / 4))
        theta = rbeta(1, z[1, 0] + y[3] + 1, y[1] + y[2] + 1)
        out[i] = theta
    return out


def hamiltonian(m):
    Sigma = matrix(c(1, 0.8, 0.8, 1), 2, 2)
    Q, q, out = solve(Sigma), c(0, 0), matrix(0, m, 2)
    for i in range(m):
        p = rnorm(2)
        q_new, p_new = q.copy(), p - 0.1 * (Q @ q) / 2
        for step in range(1, 11):
            q_new = q_new + 0.1 * p_new
            p_new = p_new - 0.1 * (Q @ q_new) * (0.5 if step == 10 else 1)
        energy = (q_new @ Q @ q_new + np.sum(p_new**2)) / 2 - (q @ Q @ q + np.sum(p**2)) / 2
        if runif(1) < min(1, np.exp(-energy)):
            q = q_new
        out[i, :] = q
    return out


def ranks(m):
    y, n, best = c(18, 15, 12, 9), rep(45, 4), matrix(0, m, 4)
    for i in range(m):
        p = rbeta(4, y + 1, n - y + 1)
        best[i, :] = rank(-p)
    return colMeans(best)


def chains(m):
    sims = array(0, c(m, 3, 2))
    for chain in range(3):
        x = [0, 1]
        for i in range(m):
            x[0] = rnorm(1, 0.5 * x[1], 1)
            x[1] = rgamma(1, 3, rate=1 + x[0] ** 2)
            sims[i, chain, :] = x
    return sims


def normal_posterior(m, wrap):
    def logpost(theta, y):
        return np.sum(dnorm(y, theta[0], np.exp(theta[1]), log=True))

    times = data("marathontimes")["time"]
    return rwmetrop(wrap(logpost), {"var": diag(c(100, 0.03)), "scale": 2}, c(280, 4), m, times).par


def logistic_posterior(m, wrap):
    def logpost(beta, d):
        p = np.exp(beta[0] + beta[1] * d["x"]) / (1 + np.exp(beta[0] + beta[1] * d["x"]))
        return np.sum(d["y"] * np.log(p) + (d["n"] - d["y"]) * np.log(1 - p))

    d = data_frame(x=c(-0.86, -0.3, -0.05, 0.73), n=rep(5, 4), y=c(0, 1, 3, 5))
    return gibbs(wrap(logpost), c(0, 5), m, c(1.5, 6), d).par


def beta_binomial_posterior(m, wrap):
    def logpost(theta, data):
        eta, K = np.exp(theta[0]) / (1 + np.exp(theta[0])), np.exp(theta[1])
        y, n = data.iloc[:, 0], data.iloc[:, 1]

        def logf(y, n, K, eta):
            return lbeta(K * eta + y, K * (1 - eta) + n - y) - lbeta(K * eta, K * (1 - eta))

        return np.sum(logf(y, n, K, eta)) + theta[1] - 2 * np.log(1 + np.exp(theta[1]))

    tpar = {"m": c(-6.8, 7.6), "var": diag(c(0.16, 2.7)), "df": 4}
    return sir(wrap(logpost), tpar, m, data("cancermortality"))


def named_posterior(m, wrap):
    def logpost(theta, stuff):
        if theta["sigma"] <= 0:
            return -np.inf
        like = np.sum(dcauchy(stuff["y"], theta["mu"], theta["sigma"], log=True))
        return like + dnorm(theta["mu"], stuff["prior"][0], stuff["prior"][1], log=True)

    stuff = {"y": data("darwin")["difference"], "prior": c(0, 50)}
    proposal = {"var": diag(c(35, 30)), "scale": 2.5}
    return rwmetrop(wrap(logpost), proposal, start=c(mu=20, sigma=15), m=m, stuff=stuff).par


def one_parameter_posterior(m, wrap):
    def logpost(theta, datapar):
        lambda_ = np.exp(theta)
        loglike = np.sum(dpois(datapar["data"], lambda_, log=True))
        return loglike + dgamma(lambda_, shape=datapar["par"][0], rate=datapar["par"][1], log=True)

    datapar = {"data": data("soccergoals")["goals"], "par": c(4.57, 1.43)}
    return indepmetrop(wrap(logpost), {"mu": 0.57, "var": 0.03}, 0.5, m, datapar).par


def poisson_regression_posterior(m, wrap):
    puffin = data("puffin")
    X, y = cbind(1, c(puffin["Distance"]) / 10), c(puffin["Nest"])

    def logpost(beta):
        prior = dmnorm(beta, c(0, 0), 100 * diag(2), log=True)
        return np.sum(dpois(y, np.exp(X @ beta), log=True)) + prior

    return rwmetrop(wrap(logpost), {"var": diag(2) / 100, "scale": 1}, c(3, -0.5), m).par


def grouped_posterior(m, wrap):
    def logpost(theta, d):
        mu, sigma = theta[0], np.exp(theta[1])
        value = 0
        for i in range(length(d["f"])):
            p = pnorm(d["hi"][i], mu, sigma) - pnorm(d["lo"][i], mu, sigma)
            value = value + d["f"][i] * np.log(p)
        return value

    d = {"lo": c(-np.inf, seq(66, 74, by=2)), "hi": c(seq(66, 74, by=2), np.inf)}
    d["f"] = c(14, 30, 49, 70, 33, 15)
    return rwmetrop(wrap(logpost), {"var": diag(c(0.035, 0.003)), "scale": 2}, c(70, 1), m, d).par
