"""Sample a posterior from a grid, and predict next week's count."""

import matplotlib.pyplot as plt

import learnbayes as lb


def main() -> None:
    """158 calls in 30 days, with a normal(10, 2) prior on the daily rate."""
    grid = lb.seq(3.3, 7.5, length_out=100)
    post = lb.dnorm(grid, 10, 2) * lb.dpois(158, 30 * grid)
    density = post / (post.sum() * (grid[1] - grid[0]))
    lb.plot(grid, density, type="l", main="Posterior", xlab="Calls a day", ylab="Density")

    rates = lb.sample(grid, 1000, replace=True, prob=post)
    calls = lb.rpois(1000, 7 * rates)
    lower, upper = lb.quantile(calls, [0.05, 0.95])
    print(f"Calls a day: mean {rates.mean():.4f}, sd {lb.sd(rates):.4f}")
    print(f"Calls next week: mean {calls.mean():.3f}, 90% interval {lower:g} to {upper:g}")
    lb.plot(lb.table(calls), main="1000 predictive draws", xlab="Calls next week")


if __name__ == "__main__":
    main()
    plt.show()
