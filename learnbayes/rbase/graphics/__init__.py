"""R's graphics. matplotlib is imported only when a plot is made."""

from learnbayes.rbase.graphics.axes import axis, box, grid, rug
from learnbayes.rbase.graphics.bars import barplot
from learnbayes.rbase.graphics.boxes import Boxes, boxplot
from learnbayes.rbase.graphics.colours import gray, rgb
from learnbayes.rbase.graphics.curves import curve
from learnbayes.rbase.graphics.generics import lines, plot, points
from learnbayes.rbase.graphics.legends import legend
from learnbayes.rbase.graphics.matrix_plots import matlines, matplot, matpoints, pairs
from learnbayes.rbase.graphics.mosaic import mosaicplot
from learnbayes.rbase.graphics.par_settings import dev_new, dev_off, par, windows
from learnbayes.rbase.graphics.plotmath import expression
from learnbayes.rbase.graphics.shapes import abline, arrows, polygon, rect, segments
from learnbayes.rbase.graphics.surfaces import contour
from learnbayes.rbase.graphics.titles_and_text import mtext, text, title

__all__ = [
    "Boxes",
    "abline",
    "arrows",
    "axis",
    "barplot",
    "box",
    "boxplot",
    "contour",
    "curve",
    "dev_new",
    "dev_off",
    "expression",
    "gray",
    "grid",
    "legend",
    "lines",
    "matlines",
    "matplot",
    "matpoints",
    "mosaicplot",
    "mtext",
    "pairs",
    "par",
    "plot",
    "points",
    "polygon",
    "rect",
    "rgb",
    "rug",
    "segments",
    "text",
    "title",
    "windows",
]
