"""Functions as people write them give Python's results, and most of them compile."""

import inspect

import pytest

import learnbayes as lb
from tests.compiling import fresh
from tests.compiling.twins import check, compare

FUNCTIONS = [f for f in vars(fresh).values() if getattr(f, "__module__", "") == fresh.__name__]
IN_PYTHON = {
    fresh.metropolis: 'ifelse(runif(1) < prob, "yes", "no")',
    fresh.growing_matrix: "rbind is not supported",
    fresh.linkage: "rmultinom is not supported",
    fresh.ranks: "rank is not supported",
}


def test_there_are_thirty():
    assert len(FUNCTIONS) == 30


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda f: f.__name__)
def test_as_written(function):
    if function in IN_PYTHON:
        (advice,) = compare(function, 40).advice
        assert IN_PYTHON[function] in advice
    elif function is fresh.regression_gibbs:  # which hands every pass back, because of mvrnorm
        assert compare(function, 40).batches == 0
    elif "wrap" in inspect.signature(function).parameters:
        check(lambda m: function(m, lambda f: f), 40, decorated=lambda m: function(m, lb.compiled))
    else:
        check(function, 40, fallbacks=function is fresh.walk_with_progress)
