"""Old places of names that have moved."""

from learnbayes.rbase.graphics.canvas import canvas
from learnbayes.rbase.graphics.legends import legend_place
from learnbayes.rbase.graphics.options import Style

__all__ = ["Style", "canvas", "legend_place"]
