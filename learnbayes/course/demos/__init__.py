"""The worked examples. Each module but `runner` is a script to copy."""

from learnbayes.course.demos.runner import demo

__all__ = ["demo"]
