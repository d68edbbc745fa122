"""LearnBayes, by the topics of Jim Albert's book."""
