"""Ways to sample any posterior, given its log density."""

from learnbayes.methods.sampling.importance import (
    ImportanceEstimate,
    impsampling,
    rejectsampling,
    sir,
)
from learnbayes.methods.sampling.metropolis import Chain, gibbs, indepmetrop, rwmetrop
from learnbayes.methods.sampling.truncated import rtruncated

__all__ = [
    "Chain",
    "ImportanceEstimate",
    "gibbs",
    "impsampling",
    "indepmetrop",
    "rejectsampling",
    "rtruncated",
    "rwmetrop",
    "sir",
]
