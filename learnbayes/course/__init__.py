"""What a class uses: the notebooks and their exercises, sliders, animation, labs and demos."""

from learnbayes.course.exercises import check_answer
from learnbayes.course.exploring import explore
from learnbayes.course.moving_chain import animate

__all__ = ["animate", "check_answer", "explore"]
