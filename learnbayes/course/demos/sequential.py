"""Follow the log odds that a machine works, one part at a time."""

import matplotlib.pyplot as plt
import numpy as np

import learnbayes as lb


def main() -> None:
    """The machine works with probability 0.9. Then 95% of its parts are good, and otherwise 70%."""
    parts = "gbgggggggbgb"
    start = np.log(0.9 / 0.1)
    step = {"g": np.log(0.95 / 0.70), "b": np.log(0.05 / 0.30)}
    log_odds = np.cumsum([start] + [step[part] for part in parts])
    print(f"Prior log odds: {start:.2f}")
    print(f"A good part adds {step['g']:.2f}, and a bad part {step['b']:.2f}")
    print(f"Log odds after {len(parts)} parts: {log_odds[-1]:.2f}")
    print(f"P(the machine works) = {lb.plogis(log_odds[-1]):.2f}")

    lb.plot(
        lb.seq(0, len(parts)),
        log_odds,
        type="b",
        main="Is the machine working?",
        xlab="Parts seen",
        ylab="Log odds that it works",
    )
    lb.abline(h=0, col="grey", lty=2)


if __name__ == "__main__":
    main()
    plt.show()
