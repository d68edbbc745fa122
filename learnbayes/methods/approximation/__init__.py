"""Approximations to a posterior: Laplace's, and on a grid."""
