"""Lab: compare exact and approximate intervals, in a large sample and a small one."""

import matplotlib.pyplot as plt

import learnbayes as lb


def main() -> None:
    """150 of 751 adults, and then 1 of 5, where the prior takes over."""
    for y, n in [(150, 751), (1, 5)]:
        lab = lb.betabin(y, n)
        print(f"{y} of {n}, with a column for each beta(a, b) prior:")
        print(lab.table.T.to_string(header=False, float_format="{:.3f}".format))
        lab.plot()
    lab.plot_priors([(0.001, 0.001), (1, 1), (45, 5)])


if __name__ == "__main__":
    main()
    plt.show()
