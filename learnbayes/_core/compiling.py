"""Names that have moved to `learnbayes.compiling`."""

from learnbayes.compiling.registry import compilable, compiled_as, copy_into
from learnbayes.compiling.starting import ARRAY_STEP, accelerate

__all__ = ["ARRAY_STEP", "accelerate", "compilable", "compiled_as", "copy_into"]
