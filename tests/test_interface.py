"""What holds for the whole public interface."""

import ast
import builtins
import collections
import functools
import graphlib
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
    "lazy_pandas",
    "compiling",
    "_core",
    "rbase.vectors",
    "rbase.special",
    "rbase.distributions",
    "rbase.random",
    "rbase.expressions",
    "rbase.models",
    "rbase.graphics",
    "rbase.summaries",
    "rbase.overloads",
    "rbase.optim",
    "datasets",
    "diagnostics",
    "methods.priors",
    "methods.grids",
    "methods.conjugate",
    "methods.bayes_factors",
    "methods.multivariate",
    "methods.logposteriors",
    "methods.sampling",
    "methods.approximation",
    "methods.regression",
    "methods.hierarchical",
    "course",
    "testing",
    "porting",
    "stored",
    "public_names",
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


def test_type_checkers_are_told_every_name_and_dotted_spelling():
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text(encoding="utf-8"))
    assert sorted(ast.literal_eval(stub.body[-1].value)) == lb.__all__

    def spellings(node, stem):
        for part in node.body:
            if isinstance(part, ast.ClassDef):
                yield from spellings(part, f"{stem}{part.name.strip('_').lower()}.")
            elif stem and (last := part.targets[0].id) != "__call__":
                assert python_name(stem + last) in ast.unparse(part.value)
                yield stem + last

    declared = set(spellings(stub, ""))
    assert declared >= {name for name in EXPORTS if "." in name} - {"discrete.bayes.2"}
    for name in declared:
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


def test_a_script_loads_only_the_parts_that_it_uses():
    script = """
import sys
def loaded():
    names = ("numpy", "pandas", "learnbayes.methods", "learnbayes.course")
    print(*(name in sys.modules for name in names))
import learnbayes
loaded()
from learnbayes import c, hist, quantile, rnorm, table
hist(rnorm(9), plot=False), table(c(1, 1)), print(quantile(c(a=1, b=2)), file=sys.stderr)
loaded()
from learnbayes import *
loaded()
import pandas as pd
print(sd(pd.Series([1, 2, 3])), nrow(pd.DataFrame({"a": [1]})))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent, text=True)
    assert printed.splitlines() == [
        "False False False False",
        "True False False False",
        "True False True True",
        "1.0 1",
    ]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_opens_with_short_types(name):
    parameters = inspect.signature(getattr(lb, name)).parameters.values()
    assert [
        parameter.name for parameter in parameters if len(str(parameter.annotation)) > 110
    ] == []


def test_an_unknown_name_is_an_attribute_error():
    for name in ("nothing", "beta_", "discrete_bay", "_private"):
        assert not hasattr(lb, name)
    assert set(lb.__all__) <= set(dir(lb))


def module_name(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


MODULES = {module_name(file): file for file in PACKAGE.rglob("*.py")}


def imported_by(module):
    """Our modules that one names in an import, even inside a function."""
    named = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            named |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parts = (f"{node.module}.{alias.name}" for alias in node.names)
            named |= {part if part in MODULES else node.module for part in parts}
    return named & MODULES.keys()


def layer_of(module):
    inside = [f"{module}.".startswith(f"learnbayes.{layer}.") for layer in LAYERS]
    return inside.index(True) if any(inside) else len(LAYERS)


def test_imports_flow_one_way():
    # The worked examples are users' scripts, which the package runs and never imports.
    ours = [module for module in MODULES if not module.startswith("learnbayes.course.demos.")]
    backwards = [(a, b) for a in ours for b in imported_by(a) if layer_of(b) > layer_of(a)]
    assert backwards == []


def test_imports_make_no_circle():
    graphlib.TopologicalSorter({module: imported_by(module) for module in MODULES}).prepare()
