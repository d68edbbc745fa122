"""Lab: see how much weight a prior needs to move a posterior."""

import matplotlib.pyplot as plt

import learnbayes as lb


def main() -> None:
    """437 of 980 placenta previa births were girls. The general rate is 0.485."""
    lab = lb.placenta(437, 980)
    print(lab.table.round(3).to_string(index=False))
    lab.plot_uniform(xlab="Proportion of girls")
    lab.plot(xlab="Proportion of girls")


if __name__ == "__main__":
    main()
    plt.show()
