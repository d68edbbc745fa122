"""Update a discrete prior for a proportion."""

import matplotlib.pyplot as plt
import pandas as pd

import learnbayes as lb


def main() -> None:
    """Five values of p, with weights 1, 2, 5, 10 and 5. Then 11 successes in 25 trials."""
    weights = pd.Series([1, 2, 5, 10, 5], index=[0.1, 0.2, 0.3, 0.4, 0.5])
    prior = weights / weights.sum()
    posterior = lb.discrete_bayes(lb.dbinom, prior, 11, size=25)
    print("Posterior:")
    print(posterior)
    print(f"Predictive probability of the data: {posterior.pred:.7f}")

    _, (above, below) = plt.subplots(2, 1, sharey=True, layout="constrained")
    lb.barplot(prior, main="Prior", xlab="p", ylab="Probability", ax=above)
    lb.plot(posterior, main="Posterior", xlab="p", ylab="Probability", ax=below)


if __name__ == "__main__":
    main()
    plt.show()
