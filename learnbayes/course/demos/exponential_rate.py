"""Update a discrete prior for the rate of exponential waiting times."""

import matplotlib.pyplot as plt

import learnbayes as lb


def main() -> None:
    """Ten equally likely rates, and ten waiting times."""
    prior = lb.setNames(lb.rep(0.1, 10), lb.seq(0.05, 0.5, by=0.05))
    y = [6.2, 5.0, 1.2, 10.2, 5.9, 2.3, 1.1, 19.0, 4.2, 27.5]
    posterior = lb.discrete_bayes(lb.dexp, prior, y)
    print("Posterior:")
    print(posterior)

    summary = lb.summary(posterior, coverage=0.9)
    rates = ", ".join(f"{rate:.2f}" for rate in summary.set)
    print(f"P(the rate is one of {rates}) = {summary.coverage:.7f}")
    lb.plot(posterior, main="Posterior", xlab="Rate", ylab="Probability")


if __name__ == "__main__":
    main()
    plt.show()
