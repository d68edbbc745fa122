"""The fits and chains that release 0.2.0 stored open whole, and still work."""

import pickle
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pytest

import learnbayes as lb
from tests.stored.models_and_chains import models_and_chains


@pytest.fixture(scope="module")
def old():
    return pickle.loads(Path(__file__).with_name("models-and-chains-0.2.0.pickle").read_bytes())


def assert_same(then, now):
    if isinstance(now, Mapping):
        for name in now:
            assert_same(then[name], now[name])
    elif np.asarray(now).dtype.kind == "f":
        np.testing.assert_allclose(then, now, rtol=1e-7, atol=1e-12)
    else:
        np.testing.assert_array_equal(then, now)


def test_each_opens_whole_and_can_be_stored_again(old):
    for kind, now in models_and_chains().items():
        for then in (old[kind], pickle.loads(pickle.dumps(old[kind]))):
            assert type(then) is type(now), kind
            assert_same(then, now)
            # 0.2.0 did not store the names of autocorr, and had none for predictions.
            assert kind in ("autocorr", "prediction") or str(then) == str(now), kind


@pytest.mark.parametrize(("kind", "table"), [("lm", "birdextinct"), ("glm", "donner")])
def test_a_fit_still_predicts_and_summarises(old, kind, table):
    then, now, rows = old[kind], models_and_chains()[kind], lb.data(table)[3:9]
    assert_same(lb.predict(then, rows, se_fit=True), lb.predict(now, rows, se_fit=True))
    for part in (lb.summary, lb.vcov, lb.residuals, lb.fitted, lb.model_matrix):
        assert str(part(then)) == str(part(now))


def test_chains_keep_their_iterations_and_names(old):
    assert lb.window(old["chains"], start=21)[1][:, "tau"].iterations == range(21, 131, 2)


def test_an_hpd_interval_keeps_its_probability(old):
    assert pickle.loads(pickle.dumps(old["hpd"])).attrs == {"Probability": 0.95}
