"""Python twins of the functions in learnbayes_draws.R."""


def ppower(x, k):
    return x**k


def qpower(p, k):
    return p ** (1 / k)
