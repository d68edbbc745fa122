"""Keep old pickles readable.

A pickle holds the name and the module of each class in it, so these must still be found. Where the
fields of a class have changed, its own ``__setstate__`` reads the old ones.
"""

import sys
from collections.abc import Callable
from types import ModuleType

#: Classes that are not public but that pickles call ``learnbayes.X``, and their true modules.
ONLY_IN_PICKLES = {
    "Expression": "learnbayes.rbase.expressions.parsing",
    "Formula": "learnbayes.rbase.models.formula",
    "ModelSpec": "learnbayes.rbase.models.frame",
    "ValueIndex": "learnbayes.methods.priors.value_index",
}

#: The classes of release 0.2.0 that have another name now.
RENAMED = {
    "NamedMatrix": "NamedArray",
    "NamedSeries": "NamedArray",
    "NamedVector": "NamedArray",
    "Recipe": "ModelSpec",
}

#: Modules that no longer exist, but that pickles of releases 0.1.0 and 0.2.0 name. Each key is a
#: package, and its value lists the modules that were in it.
_OLD_MODULES = {
    "base": "histograms kernel_density",
    "bayes_factors": "hypotheses tables",
    "computing": "approximation importance metropolis surface",
    "conjugate": "mixtures normal_sample",
    "grids": "intervals one_parameter two_parameters",
    "labs": "intervals prior_weight",
    "models": "hierarchical influence linear probit robust selection tables",
    "priors": "normal_quantiles",
    "random": "r_stream",
    "rbase.models": "model_formula model_frame",
}


def add_old_modules(load: Callable[[str], object]) -> None:
    """Make each old module importable, as one in which `load` finds today's classes."""
    for package, modules in _OLD_MODULES.items():
        # Python imports a module's package first. All the packages but this one are gone too.
        if package != "rbase.models":
            sys.modules[f"learnbayes.{package}"] = ModuleType(f"learnbayes.{package}")
        for module in modules.split():
            old = ModuleType(f"learnbayes.{package}.{module}")
            vars(old)["__getattr__"] = load
            sys.modules[old.__name__] = old
