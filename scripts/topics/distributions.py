"""Twins of the functions that distributions.R defines."""

import warnings


def watched(function, *args, **kwargs):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        value = function(*args, **kwargs)
    return {"value": value, "warnings": len(caught)}
