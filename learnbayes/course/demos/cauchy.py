"""See a posterior with two modes."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import learnbayes as lb


def posterior(theta: NDArray[np.float64]) -> NDArray[np.float64]:
    """The Cauchy(0, 1) prior times the likelihood of Cauchy errors around theta."""
    product: NDArray[np.float64] = lb.dcauchy(theta, 0, 1)
    for y in (2, 5, 4, 3, 10, 11, 10, 9):
        product *= lb.dcauchy(y, theta, 1)
    return product


def main() -> None:
    """The data fall in two clusters, and heavy tails let either pass as outliers."""
    lb.curve(posterior, 0, 15, 301, main="Posterior", xlab="Location θ", ylab="Prior × likelihood")

    theta = lb.seq(0, 15, by=0.01)
    product = posterior(theta)
    is_peak = (product[1:-1] > product[:-2]) & (product[1:-1] > product[2:])
    print("Modes:", " and ".join(f"{mode:.2f}" for mode in theta[1:-1][is_peak]))


if __name__ == "__main__":
    main()
    plt.show()
