"""The Python side of lines.R."""

import numpy as np
import pandas as pd

import learnbayes as lb

SET_UP = """
from learnbayes import *
v = c(a=3, b=7, c=5); w = c(s=11, f=16, n=2); x = c(2, 4, 4, 5, 7, 9, 12, 4)
M = cbind(a=c(3, 1, 2), b=c(10, 20, 40)); S = rbind(u=c(p=4, q=1), v=c(1, 3))
g = c("m", "f", "f", "m", "f", "x", "m", "f"); h = c(0, 1, 1, 0, 0, 1, 1, 1)
tb = table(x); k = table(g, h); d = data_frame(x=x, g=g, h=h)
p = seq(0.1, 0.5, by=0.1); prior = setNames(c(1, 2, 5, 10, 5) / 23, p)
set_seed(1)
"""


def _value(python):
    first, _, last = python.rpartition("; ")
    names = {"np": np, "pd": pd}
    exec(SET_UP + first, names)
    return eval(last, names)


def line(r, python):
    x = _value(python)
    x = lb.as_matrix(x) if isinstance(x, pd.DataFrame) else x
    shape = np.shape(x)
    labels = x.dimnames if isinstance(x, lb.NamedArray) else [None] * len(shape)
    axes = ["|".join([str(n), *(own or ())]) for n, own in zip(shape, labels, strict=True) if n > 1]
    return {"values": np.asarray(x).ravel("F"), "axes": " by ".join(axes)}


def shown(r, python):
    return "\n".join(text.rstrip() for text in str(_value(python)).splitlines())
