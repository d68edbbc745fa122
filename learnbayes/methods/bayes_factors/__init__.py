"""Bayes factors for a proportion, a normal mean and a two-way table."""
