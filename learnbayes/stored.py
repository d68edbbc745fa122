"""Keep pickles readable. A pickle names each class by the module that it was in."""

import inspect
import sys
from collections.abc import Mapping
from types import ModuleType

from learnbayes.rbase.expressions.parsing import Expression
from learnbayes.rbase.models.formula import Formula
from learnbayes.rbase.models.model_frame import ModelSpec

#: Where the pickles of release 0.1.0 look for their classes.
HOMES_IN_0_1 = {
    "base.histograms": ["Histogram"],
    "base.kernel_density": ["Density"],
    "bayes_factors.hypotheses": ["OneSidedTest", "PointTest"],
    "bayes_factors.tables": ["SimulatedBayesFactor"],
    "computing.approximation": ["LaplaceFit"],
    "computing.importance": ["ImportanceEstimate"],
    "computing.metropolis": ["Chain"],
    "computing.surface": ["Points"],
    "conjugate.mixtures": ["BetaMixture", "GammaMixture", "NormalMixture"],
    "conjugate.normal_sample": ["NormalDraws"],
    "grids.intervals": ["DiscreteInterval"],
    "grids.one_parameter": ["DiscretePosterior", "DiscreteSummary"],
    "grids.two_parameters": ["DiscretePosterior2"],
    "labs.intervals": ["Betabin"],
    "labs.prior_weight": ["Placenta"],
    "models.hierarchical": ["HierarchicalDraws"],
    "models.influence": ["Influence"],
    "models.linear": ["RegressionDraws"],
    "models.probit": ["ProbitDraws"],
    "models.robust": ["RobustDraws"],
    "models.selection": ["ModelSelection"],
    "models.tables": ["Careers"],
    "priors.normal_quantiles": ["NormalPrior"],
    "random.r_stream": ["RStream"],
}


#: The named types of release 0.2.0, whose pickles open as a NamedArray.
NAMED_TYPES_OF_0_2 = ("NamedVector", "NamedSeries", "NamedMatrix")


def register(public: Mapping[str, object]) -> None:
    """Have new pickles name ``learnbayes.X`` alone, and let older ones find their classes."""
    inside_fits = {kind.__name__: kind for kind in (Expression, Formula, ModelSpec)}
    old_types = dict.fromkeys(NAMED_TYPES_OF_0_2, public["NamedArray"])
    vars(sys.modules["learnbayes"]).update(inside_fits, **old_types)
    for thing in (*public.values(), *inside_fits.values()):
        methods = vars(thing).values() if inspect.isclass(thing) else []
        for part in (thing, *filter(inspect.isfunction, methods)):
            part.__module__ = "learnbayes"
    # Release 0.2.0 named the classes inside a fit by their modules, and called ModelSpec "Recipe".
    sys.modules["learnbayes.rbase.models.model_formula"] = sys.modules["learnbayes"]
    vars(sys.modules["learnbayes.rbase.models.model_frame"])["Recipe"] = ModelSpec
    for home, names in HOMES_IN_0_1.items():
        name = f"learnbayes.{home}"
        for path in (name.rpartition(".")[0], name):  # Python looks for the package first
            sys.modules[path] = ModuleType(path)
        vars(sys.modules[name]).update({kind: public[kind] for kind in names})
