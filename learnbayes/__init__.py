"""Jim Albert's R package LearnBayes, for Python: R's names, R's numbers, R's random draws.

Every public name is here, with underscores for R's dots. R's own spelling works too:

>>> lb.beta.select is lb.beta_select
True
"""

# ruff: noqa: F403

from learnbayes import dotted, stored
from learnbayes._core.named_array import NamedArray as NamedArray
from learnbayes.compiling import *
from learnbayes.course import *
from learnbayes.course.demos import *
from learnbayes.course.labs import *
from learnbayes.datasets import *
from learnbayes.diagnostics import *
from learnbayes.methods.approximation import *
from learnbayes.methods.bayes_factors import *
from learnbayes.methods.conjugate import *
from learnbayes.methods.grids import *
from learnbayes.methods.hierarchical import *
from learnbayes.methods.logposteriors import *
from learnbayes.methods.multivariate import *
from learnbayes.methods.priors import *
from learnbayes.methods.regression import *
from learnbayes.methods.sampling import *
from learnbayes.rbase.distributions import *
from learnbayes.rbase.expressions import *
from learnbayes.rbase.graphics import *
from learnbayes.rbase.models import *
from learnbayes.rbase.optim import *
from learnbayes.rbase.random import *
from learnbayes.rbase.special import *
from learnbayes.rbase.summaries import *
from learnbayes.rbase.vectors import *

__version__ = "0.2.0"

# The first words of dotted names stay out, as print and set would hide the builtins.
__all__ = sorted(name for name, thing in globals().items() if callable(thing) and name[0] != "_")

dotted.attach(globals())
stored.register({name: globals()[name] for name in __all__})
