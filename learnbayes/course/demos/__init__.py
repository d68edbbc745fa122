"""The worked examples. Every module here except `runner` is a script that students can copy."""

from learnbayes.course.demos.runner import demo

__all__ = ["demo"]
