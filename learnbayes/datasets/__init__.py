"""The 25 data sets of Jim Albert's LearnBayes."""
