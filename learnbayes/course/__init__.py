"""What a class uses: the notebooks and their exercises, sliders, animation, labs and demos."""

from learnbayes.course.animation import animate
from learnbayes.course.exercises import check_answer
from learnbayes.course.sliders import explore

__all__ = ["animate", "check_answer", "explore"]
