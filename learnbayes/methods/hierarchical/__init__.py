"""Hierarchical models: their samplers, checks and data."""
