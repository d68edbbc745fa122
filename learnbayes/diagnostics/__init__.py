"""Judge the draws of a sampler: summaries, effective sample size, plots and export."""
