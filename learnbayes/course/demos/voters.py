"""Learn about a finite population with a sampling density of your own."""

import matplotlib.pyplot as plt

import learnbayes as lb


def sampling_density(y: float, M: float, sample_size: int, pop_size: int) -> float:
    """The probability of y supporters in the sample, if the population has M."""
    return float(lb.dhyper(y, M, pop_size - M, sample_size))


def main() -> None:
    """M of 100 voters are in favour, with every M equally likely. In a sample of 20, 12 are."""
    prior = lb.setNames(lb.rep(1 / 101, 101), lb.seq(0, 100))
    posterior = lb.discrete_bayes(sampling_density, prior, 12, sample_size=20, pop_size=100)
    summary = lb.summary(posterior)
    print(f"Posterior mean {summary.mean:.4f}, sd {summary.sd:.4f}")
    print(f"P({summary.set[0]:g} <= M <= {summary.set[-1]:g}) = {summary.coverage:.7f}")
    lb.plot(posterior, main="Posterior", xlab="Voters in favour, M", ylab="Probability")


if __name__ == "__main__":
    main()
    plt.show()
