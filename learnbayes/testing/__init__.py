"""Prove that a Python script gives the numbers of the R script that it came from."""
