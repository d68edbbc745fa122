"""Twins of the functions in summaries.R."""

import warnings

from matplotlib.figure import Figure

import learnbayes as lb


def summary_printed(x):
    return [line.rstrip() for line in str(lb.summary(x)).split("\n")]


text_printed = summary_printed
six_numbers = lb.summary


def bandwidth(x, bw):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return lb.density(x, bw).bw


def heights(*args, **kwargs):
    return lb.density(*args, **kwargs).y


def chisq_test(*args, **kwargs):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return lb.chisq_test(*args, **kwargs)


def qqline_drawn(y, **kwargs):
    ax = lb.qqnorm(y, ax=Figure().add_subplot())
    (x0, y0), (x1, y1) = lb.qqline(y, ax=ax, **kwargs).lines[0].get_xydata()
    slope = (y1 - y0) / (x1 - x0)
    return [y0 - slope * x0, slope]


def t_test_p(x, y):
    return lb.t_test(x, y).p_value


def chisq_test_p(x):
    return lb.chisq_test(x).p_value
