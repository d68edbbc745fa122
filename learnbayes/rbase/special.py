"""Gamma and beta functions, and binomial coefficients."""

__all__: list[str] = []
