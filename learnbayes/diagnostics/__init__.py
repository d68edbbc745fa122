"""Judge the draws of a sampler: summaries, effective sample size, plots and export.

Draws come as a sampler's result (`draws`) or as one of coda's chains (`chains`). Both take their
numbers from `summary.describe` and their pictures from `panels`, and differ only in the layout.
The mathematics of a single series is in `time_series`.
"""
