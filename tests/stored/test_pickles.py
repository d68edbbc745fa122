"""What users stored with a release opens, whole, in every later one."""

import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from tests.stored.every_result import every_result

FILE = Path(__file__).with_name("release-0.1.0.pickle")
KINDS = list(pickle.loads(FILE.read_bytes()))


@pytest.fixture(scope="module")
def old():
    return pickle.loads(FILE.read_bytes())


@pytest.fixture(scope="module")
def new():
    return every_result()


def test_the_file_has_every_kind(old, new):
    assert sorted(old) == sorted(new)
    assert len(old) == 28


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"RStream"}))
def test_a_result_opens_whole(old, new, kind):
    then, now = old[kind], new[kind]
    assert type(then) is type(now) is getattr(lb, kind)
    for name, value in vars(now).items():
        kept = getattr(then, name)
        if isinstance(value, pd.DataFrame | pd.Series):
            assert [list(axis) for axis in kept.axes] == [list(axis) for axis in value.axes]
        if np.asarray(value).dtype.kind == "f":
            np.testing.assert_allclose(kept, value, rtol=1e-5)
        else:
            np.testing.assert_array_equal(kept, value)
    assert str(then)
    assert then._repr_html_()
    assert pickle.loads(pickle.dumps(then)) == then


def test_stored_results_still_work(old):
    assert list(old["Chain"].summary().index) == ["logit_eta", "log_k"]
    assert old["LaplaceFit"].mode["log_k"] == pytest.approx(7.576, abs=1e-3)
    assert old["DiscretePosterior"].summary().mean == old["DiscreteSummary"].mean
    assert lb.blinregexpected([1, 2], old["RegressionDraws"]).shape == (5, 1)


def test_a_stream_goes_on_where_it_was(old, new):
    for draw in (lambda s: lb.runif(900, rng=s), lambda s: lb.sample(50, rng=s)):
        assert draw(old["RStream"]).tolist() == draw(new["RStream"]).tolist()


@pytest.mark.parametrize("file", sorted(FILE.parent.glob("*.pickle")), ids=lambda file: file.stem)
def test_a_file_opens_before_anything_is_imported(file):
    script = "import pickle, sys; print(len(pickle.load(open(sys.argv[1], 'rb'))))"
    run = [sys.executable, "-c", script, file]
    count = int(subprocess.check_output(run, cwd=Path(lb.__file__).parents[1]))
    assert count == len(pickle.loads(file.read_bytes()))


def test_new_pickles_name_no_submodule(new):
    public = [getattr(lb, name) for name in lb.__all__]
    words = {str(word) for _, word, _ in pickletools.genops(pickle.dumps([new, public]))}
    assert {word for word in words if word.startswith("learnbayes")} == {"learnbayes"}
