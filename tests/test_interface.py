"""What holds for the whole public interface."""

import ast
import builtins
import collections
import functools
import inspect
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import learnbayes as lb
from oracle.live import TOPICS
from oracle.records import python_name, reference_file

EXPORTS = [c["args"][0] for c in reference_file("exports")["cases"] if c["label"] == "LearnBayes"]
FUNCTIONS = [name for name in lb.__all__ if name.islower()]
PACKAGE = Path(lb.__file__).parent

# A part may import only from those before it.
LAYERS = [
    "_core",
    "plots",
    "base",
    "random",
    "datasets",
    "chains",
    "priors",
    "grids",
    "conjugate",
    "bayes_factors",
    "multivariate",
    "logposteriors",
    "computing",
    "models",
    "figures",
    "labs",
    "demos",
    "dotted",
    "cli",
]


def test_every_export_of_r_has_five_different_cases():
    inputs = collections.defaultdict(set)
    for topic in TOPICS:
        for case in reference_file(topic)["cases"]:
            # What a plot or a print does is captured by a helper named after it.
            name = case["fn"].removesuffix(".drawn").removesuffix(".printed")
            inputs[name].add(str((case["args"], case.get("kwargs"))))
    assert len(EXPORTS) == 73
    assert [name for name in EXPORTS if len(inputs[name]) < 5] == []


@pytest.mark.parametrize("name", [*sorted(set(EXPORTS) - {"discrete.bayes.2"}), "set.seed"])
def test_rs_spelling_is_the_same_function(name):
    assert functools.reduce(getattr, name.split("."), lb) is getattr(lb, python_name(name))


def test_a_star_import_shadows_no_builtin():
    names = {}
    exec("from learnbayes import *", names)
    assert "beta_select" in names
    assert not names.keys() & vars(builtins).keys()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_function_is_documented_and_pickles(name):
    function = getattr(lb, name)
    assert ">>> " in function.__doc__
    assert "\nR: " in inspect.getdoc(function) or name in ("placenta", "betabin")
    assert pickle.loads(pickle.dumps(function)).__name__ == name


def test_small_jobs_load_nothing_heavy(tmp_path, monkeypatch):
    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)
    script = """
import sys
import learnbayes as lb
print([name for name in ("matplotlib", "scipy.stats", "numba") if name in sys.modules])
lb.set_seed(1)
deaths = lb.data("cancermortality")
fit = lb.laplace(lb.betabinexch, [-7, 6], deaths)
lb.rwmetrop(lb.betabinexch, {"var": fit.var, "scale": 2}, fit.mode, 10_000, deaths)
print([name for name in ("matplotlib", "scipy.stats", "numba") if name in sys.modules])
"""
    run = [sys.executable, "-c", script]
    assert subprocess.check_output(run, cwd=PACKAGE.parent, text=True).split() == ["[]", "[]"]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_flow_one_way(layer):
    files = [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
    imported = {
        node.module.split(".")[1]
        for file in files
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("learnbayes.")
    }
    assert files
    assert imported <= set(LAYERS[: LAYERS.index(layer) + 1])
