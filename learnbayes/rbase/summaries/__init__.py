"""Summaries of a sample."""
