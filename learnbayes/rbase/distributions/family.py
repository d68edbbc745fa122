"""The check on R's noncentrality parameter, for the functions that draw."""

from learnbayes._core.arguments import floats


def refuse_ncp(ncp: object, alternative: str) -> None:
    """R's noncentrality parameter keeps its place among the arguments, but must be zero."""
    default = ncp is None or (type(ncp) is int and ncp == 0)
    if not default and floats(ncp, "ncp").any():
        raise ValueError(
            f"ncp must be 0, but got {ncp!r}; for the noncentral distribution use {alternative}, "
            "and give the options by name"
        )
