"""Jim Albert's R package LearnBayes, for Python."""

# ruff: noqa: F403, I001
from learnbayes.random import *
from learnbayes.base import *
from learnbayes.base.distributions import *
from learnbayes.datasets import *
from learnbayes.plots import *
from learnbayes.chains import *
from learnbayes.priors import *
from learnbayes.grids import *
from learnbayes.conjugate import *
from learnbayes.bayes_factors import *
from learnbayes.multivariate import *
from learnbayes.logposteriors import *
from learnbayes.computing import *
from learnbayes.models import *
from learnbayes.figures import *
from learnbayes.labs import *
from learnbayes.demos import *
