"""Choose a beta prior for a home run rate, update it, and predict the rest of a season."""

import matplotlib.pyplot as plt

import learnbayes as lb


def main() -> None:
    """The median of the rate is 0.075 and its 90% point 0.115. Then 38 home runs in 540 at-bats."""
    prior = lb.beta_select({"p": 0.5, "x": 0.075}, {"p": 0.9, "x": 0.115})
    data = [38, 540 - 38]
    posterior = prior + data
    print(f"Prior: beta({prior[0]:.2f}, {prior[1]:.2f})")
    print(f"Posterior: beta({posterior[0]:.2f}, {posterior[1]:.2f})")
    lb.triplot(prior, data, xlim=(0, 0.25), xlab="Home run rate p")

    y = lb.seq(0, 85)
    predictive = lb.pbetap(posterior, 85, y)
    for content in (0.5, 0.9):
        interval = lb.discint(lb.cbind(y, predictive), content)
        first, last = interval.set[0], interval.set[-1]
        print(f"P({first:g} to {last:g} home runs in 85 more at-bats) = {interval.prob:.7f}")
    lb.plot(
        y,
        predictive,
        type="h",
        lwd=3,
        xlim=(0, 20),
        main="The next 85 at-bats",
        xlab="Home runs",
        ylab="Predictive probability",
    )


if __name__ == "__main__":
    main()
    plt.show()
