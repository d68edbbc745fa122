"""Python twins of the functions in conjugate.R."""

import builtins

min = builtins.min


def range(y):
    return y.min(), y.max()


def own_spread(y):
    return y.max() - y.min()
