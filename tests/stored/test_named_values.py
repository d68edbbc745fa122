"""The named values of release 0.2.0, which were pandas objects, open as a NamedArray."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from tests.stored.named_values import named_values

FILE = Path(__file__).with_name("named-values-0.2.0.pickle")
ARRAYS = "vector text quantiles prior counts two-way means columns rows titled mode draws summary"


@pytest.fixture(scope="module")
def old():
    return pickle.loads(FILE.read_bytes())


@pytest.fixture(scope="module")
def new():
    return named_values()


@pytest.mark.parametrize("name", ARRAYS.split())
def test_a_named_value_opens_whole(old, new, name):
    then, now = old[name], new[name]
    assert isinstance(then, lb.NamedArray)
    assert (type(then), then.dimnames, then.titles) == (type(now), now.dimnames, now.titles)
    values = now.ravel().tolist()
    assert then.ravel().tolist() == (values if name == "text" else pytest.approx(values, rel=1e-6))
    assert repr(pickle.loads(pickle.dumps(then))) == repr(then)


@pytest.mark.parametrize(
    "name", ["summaries", "inexact", "as text", "grid", "test", "optimum", "integral"]
)
def test_a_result_prints_as_a_new_one_does(old, new, name):
    assert repr(old[name]) == repr(new[name])


def test_stored_values_still_work(old, new):
    assert old["prior"][0.3] == 0.75
    assert [old[name].prob[0.3] for name in ("inexact", "as text")] == pytest.approx([0.3, 0.3])
    assert old["fit"].var["log_k", "log_k"] == pytest.approx(new["fit"].var[1, 1], rel=1e-4)
    assert old["regression"].beta[:, "x"] == pytest.approx(new["regression"].beta[:, 1])
    assert old["test"].observed["male", "milk"] == 50
    assert old["minimum"].minimum == pytest.approx(0, abs=1e-4)
    assert pd.DataFrame(old["summaries"]).loc["Median", "Height"] == 66
    assert lb.sample(50, rng=old["stream"]).tolist() == lb.sample(50, rng=new["stream"]).tolist()
    with pytest.raises(ValueError, match="5×1 matrix"):
        old["one parameter"].par + np.ones(5)
