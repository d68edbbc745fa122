"""The 25 data sets of Jim Albert's LearnBayes."""

from learnbayes.datasets.loading import data

__all__ = ["data"]
