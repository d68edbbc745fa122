"""R's generic summary."""

from typing import Any

from learnbayes._core.results import Result


def summary(x: Any, *args: Any, **kwargs: Any) -> Any:
    """Summarise a result, or a vector or matrix of draws.

    R: ``summary``.

    Parameters
    ----------
    x : result or array-like
        A result summarises itself, by its own ``summary`` method. Anything else is read as draws,
        with a column for each parameter.
    *args, **kwargs
        The options of that method, such as `coverage`; for draws, `burn` and `probs`.

    Returns
    -------
    result or DataFrame
        For draws, a row for each parameter with its mean, sd, quantiles, effective sample size
        and Monte Carlo error.

    Examples
    --------
    >>> lb.summary([2, 4, 6])[["mean", "sd", "50%"]].to_numpy()
    array([[4., 2., 4.]])
    """
    if callable(method := getattr(x, "summary", None)):
        return method(*args, **kwargs)
    if isinstance(x, Result):
        raise TypeError(f"a {type(x).__name__} has no summary; print it, or take one of {list(x)}")
    from learnbayes.diagnostics import summarise

    return summarise(x, *args, **kwargs)
