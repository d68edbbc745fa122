"""Twins of the functions in vectors.R."""

import contextlib
import io

import numpy as np

import learnbayes as lb

mean, sum, max, median, sqrt = np.mean, np.sum, np.max, np.median, np.sqrt
nchar = len


def layout_of(f, *args, **kwargs):
    x = f(*args, **kwargs)
    parts = {"dim": lb.dim(x), "rows": lb.rownames(x), "names": lb.names(x)}
    return {key: lb.paste(labels, collapse="|") for key, labels in parts.items()}


def from_zero(f, *args, **kwargs):
    return f(*args, **kwargs)


def columns_of(f, *args, **kwargs):
    return dict(f(*args, **kwargs).items())


def levels_of(f, *args, **kwargs):
    x = f(*args, **kwargs)
    return {"levels": lb.paste(x.categories, collapse="|"), "codes": lb.as_numeric(x)}


def written(*args, **kwargs):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        lb.cat(*args, **kwargs)
    return text.getvalue().replace("\n", "|")


def renamed(x, value):
    return lb.dimnames(x, value=value)


repeated, complete = lb.replicate, lb.na_omit


def powers(k, top=2):
    return k ** lb.seq(1, top)


def extremes(x):
    return lb.c(low=np.min(x), high=np.max(x))


def ragged(k):
    return lb.seq(1, k)


def noisy(x):
    return np.sum(x) + lb.rnorm(1)


def by_name(row):
    return row["b"] - row["a"]


def sign_of(x):
    return "up" if x > 0 else "down"


def one_draw():
    return lb.rnorm(5).mean()


def two_draws():
    return lb.c(u=lb.runif(1), z=lb.rnorm(1))


def four_draws():
    return lb.matrix(lb.runif(4), 2)


def some_draws():
    return lb.runif(lb.sample([2, 3, 4], 1))


def gap(x, y, k=1):
    return k * x - y**2


def shaken(x, y):
    return x * y + lb.runif(len(x))


def cumsum_flat(x):
    return np.cumsum(lb.c(x))
