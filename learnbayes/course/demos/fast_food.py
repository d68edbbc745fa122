"""Update a discrete prior for a proportion."""

import matplotlib.pyplot as plt

import learnbayes as lb


def main() -> None:
    """Five values of p, with weights 1, 2, 5, 10 and 5. Then 11 successes in 25 trials."""
    weights = lb.c(1, 2, 5, 10, 5)
    prior = lb.setNames(weights / sum(weights), lb.seq(0.1, 0.5, by=0.1))
    posterior = lb.discrete_bayes(lb.dbinom, prior, 11, size=25)
    print("Posterior:")
    print(posterior)
    print(f"Predictive probability of the data: {posterior.pred:.7f}")

    lb.par(mfrow=(2, 1))
    lb.barplot(prior, ylim=(0, 0.65), main="Prior", xlab="p", ylab="Probability")
    lb.plot(posterior, ylim=(0, 0.65), main="Posterior", xlab="p", ylab="Probability")


if __name__ == "__main__":
    main()
    plt.show()
