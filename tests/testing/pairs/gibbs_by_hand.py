import numpy as np

import learnbayes as lb


def main():
    y = lb.c(9.1, 11.4, 10.2, 8.7, 12.3, 10.9, 9.8, 10.4)
    n = len(y)
    s = lb.sd(y)
    m = 250
    draws = np.zeros((m, 2))
    mu = np.mean(y)
    lb.set_seed(8)
    for i in range(m):
        tau = lb.rgamma(1, n / 2, np.sum((y - mu) ** 2) / 2)
        mu = lb.rnorm(1, np.mean(y), 1 / np.sqrt(n * tau))
        draws[i] = mu, tau
    last_mu = draws[m - 1, 0]
    quartiles = lb.apply(draws, 2, lb.quantile, lb.c(0.25, 0.5, 0.75))
    y_new = lb.rnorm(m, draws[:, 0], 1 / np.sqrt(draws[:, 1]))
    balance = np.mean(y - np.mean(y))
    print(s, last_mu, quartiles, y_new.mean(), balance)


if __name__ == "__main__":
    main()
