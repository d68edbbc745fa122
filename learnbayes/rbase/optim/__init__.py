"""Optimising and integrating."""
