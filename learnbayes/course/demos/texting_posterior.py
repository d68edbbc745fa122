"""Update a gamma prior for a Poisson rate, and simulate next month's total."""

import matplotlib.pyplot as plt

import learnbayes as lb


def main() -> None:
    """The prior of texting-prior, and a week of counts."""
    a, b = 44.4, 4.4
    y = [19, 4, 26, 17, 15, 0, 17]
    a1, b1 = a + sum(y), b + len(y)
    print(f"Posterior: gamma({a1:.1f}, {b1:.1f})")

    lb.curve(
        lambda x: lb.dgamma(x, a, b),
        3,
        25,
        lty=3,
        ylim=(0, 0.4),
        main="The daily rate of text messages",
        xlab="Rate",
        ylab="Density",
    )
    lb.curve(lambda x: lb.dgamma(x, sum(y) + 1, len(y)), add=True)
    lb.curve(lambda x: lb.dgamma(x, a1, b1), add=True, lty=2)
    lb.legend("topright", ["Prior", "Likelihood", "Posterior"], lty=[3, 1, 2])

    rates = lb.rgamma(1000, a1, b1)
    totals = lb.rpois(1000, 30 * rates)
    simulated = ((totals >= 310) & (totals <= 450)).mean()
    exact = lb.dnbinom(lb.seq(310, 450), size=a1, prob=b1 / (b1 + 30)).sum()
    print(f"P(310 to 450 messages in 30 days) = {simulated:.3f} simulated, {exact:.4f} exactly")
    lb.plot(lb.table(totals), lwd=1, main="1000 predictive draws", xlab="Text messages in 30 days")


if __name__ == "__main__":
    main()
    plt.show()
