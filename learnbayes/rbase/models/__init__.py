"""Linear and generalised linear models, by way of the extra ``models``."""

__all__: list[str] = []
