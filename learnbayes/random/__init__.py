"""Random draws: NumPy's by default, and R's own after `set_seed`."""

from learnbayes.random.r_stream import RStream
from learnbayes.random.streams import set_seed

__all__ = ["RStream", "set_seed"]
