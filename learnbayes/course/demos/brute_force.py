"""Compute a posterior on a grid, and sample from it."""

import matplotlib.pyplot as plt
import numpy as np

import learnbayes as lb


def main() -> None:
    """Six Poisson counts, with a normal(3, 1) prior on their mean."""
    y = [0, 0, 1, 3, 2, 2]
    grid = lb.seq(0, 5, by=0.1)
    likelihood = lb.sapply(grid, lambda mean: np.prod(lb.dpois(y, mean)))
    post = lb.dnorm(grid, 3, 1) * likelihood
    print(f"Posterior mean on the grid: {np.average(grid, weights=post):.4f}")
    lb.plot(
        grid,
        post / post.sum(),
        type="h",
        lwd=3,
        main="Posterior on the grid",
        xlab="Poisson mean",
        ylab="Probability",
    )

    draws = lb.sample(grid, 1000, replace=True, prob=post)
    lower, upper = lb.quantile(draws, [0.05, 0.95])
    print(f"1000 draws: mean {draws.mean():.4f}, 90% interval {lower:.2f} to {upper:.2f}")
    lb.plot(lb.density(draws), main="1000 posterior draws", xlab="Poisson mean")


if __name__ == "__main__":
    main()
    plt.show()
