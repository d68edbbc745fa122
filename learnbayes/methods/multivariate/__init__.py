"""The distributions that LearnBayes adds to R's."""
