"""Twins of the functions in summaries.R."""

import warnings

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
