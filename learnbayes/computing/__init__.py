"""Ways to summarise and sample any posterior, given its log density."""

from learnbayes.computing.approximation import LaplaceFit, laplace
from learnbayes.computing.contour import mycontour
from learnbayes.computing.importance import ImportanceEstimate, impsampling, rejectsampling, sir
from learnbayes.computing.metropolis import Chain, gibbs, indepmetrop, rwmetrop
from learnbayes.computing.surface import Points, simcontour

__all__ = [
    "Chain",
    "ImportanceEstimate",
    "LaplaceFit",
    "Points",
    "gibbs",
    "impsampling",
    "indepmetrop",
    "laplace",
    "mycontour",
    "rejectsampling",
    "rwmetrop",
    "simcontour",
    "sir",
]
