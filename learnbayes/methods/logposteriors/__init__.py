"""The log posteriors of the models that LearnBayes teaches with."""
