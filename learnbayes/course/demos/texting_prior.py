"""Choose a gamma prior for a Poisson rate from what you expect to see."""

import matplotlib.pyplot as plt

import learnbayes as lb


def main() -> None:
    """A day's count of text messages has predictive mean 10 and standard deviation 3.5."""
    mean, sd = 10, 3.5
    b = mean / (sd**2 - mean)
    a = mean * b
    print(f"Prior: gamma({a:.1f}, {b:.1f})")

    y = lb.seq(0, 30)
    predictive = lb.dnbinom(y, size=a, prob=b / (b + 1))
    print(f"P(5 <= y <= 15) = {predictive[(y >= 5) & (y <= 15)].sum():.2f}")
    lb.plot(
        y,
        predictive,
        type="h",
        lwd=3,
        main="Prior predictive distribution",
        xlab="Text messages in a day, y",
        ylab="Probability",
    )


if __name__ == "__main__":
    main()
    plt.show()
