"""Optimising and integrating."""

__all__: list[str] = []
