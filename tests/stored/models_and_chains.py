"""Fits, chains and their diagnostics. Run under release 0.2.0, this wrote their pickle."""

import pickle
import sys

import numpy as np

import learnbayes as lb


def models_and_chains():
    birds = lb.data("birdextinct")
    linear = lb.lm("log(time) ~ poly(nesting, 2) + scale(size) * factor(status)", birds)
    probit = lb.glm("survival ~ age + male", lb.binomial("probit"), lb.data("donner"))
    waves = np.sin(np.arange(240.0) ** 1.5).reshape(2, 2, 60)
    chains = lb.mcmc_list([lb.mcmc({"mu": a, "tau": b}, start=11, thin=2) for a, b in waves])
    return {
        "lm": linear,
        "lm summary": linear.summary(),
        "small lm summary": lb.lm("log(time) ~ nesting", birds[:5]).summary(),
        "prediction": lb.predict(linear, birds[:3], interval="prediction", se_fit=True),
        "glm": probit,
        "glm summary": probit.summary(),
        "chain": chains[0],
        "one variable": chains[0][:, "mu"],
        "chains": chains,
        "summary": chains.summary(),
        "summary of one": chains[0][:, "mu"].summary(),
        "autocorr": lb.autocorr(chains[0]),
        "acf": lb.acf(chains[0], plot=False),
        "gelman": lb.gelman_diag(chains),
        "geweke": lb.geweke_diag(chains[0]),
        "hpd": lb.HPDinterval(chains[0]),
    }


if __name__ == "__main__":
    with open(sys.argv[1], "wb") as file:
        pickle.dump(models_and_chains(), file)
