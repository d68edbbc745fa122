"""Settings that hold for the plots to come."""

from collections.abc import Mapping
from typing import Any, cast

from learnbayes._core.arguments import count, flag, number, vector
from learnbayes._core.domains import POSITIVE
from learnbayes.rbase.graphics.current_panel import current_panel, device, reset
from learnbayes.rbase.graphics.labels import as_list
from learnbayes.rbase.graphics.options import Style, one_of, read_style, warn_of_ignored

# R's defaults. Those from mar on have no effect here: matplotlib makes the margins fit.
_DEFAULTS: dict[str, Any] = {
    "mfrow": (1, 1), "mfcol": (1, 1), "new": False, "pty": "m",
    "col": "black", "lwd": 1, "lty": "solid", "pch": 1, "cex": 1, "font": 1, "xpd": False,
    "las": 0, "bty": "o", "ann": True, "xaxt": "s", "yaxt": "s", "xaxs": "r", "yaxs": "r",
    "cex_main": 1.2, "cex_sub": 1, "cex_lab": 1, "cex_axis": 1,
    "col_main": "black", "col_sub": "black", "col_lab": "black", "col_axis": "black",
    "font_main": 2, "font_sub": 1, "font_lab": 1, "font_axis": 1,
    "mar": (5.1, 4.1, 4.1, 2.1), "mai": (1.02, 0.82, 0.82, 0.42), "mgp": (3, 1, 0), "mex": 1,
    "oma": (0, 0, 0, 0), "omi": (0, 0, 0, 0), "pin": None, "plt": None, "lab": (5, 5, 7),
    "tck": None, "tcl": -0.5, "lend": "round", "ljoin": "round", "lheight": 1, "adj": 0.5,
    "ask": False, "bg": "white", "fg": "black", "family": "", "ps": 12, "srt": 0,
}  # fmt: skip


class _Invisible(dict[str, Any]):
    """A dict that a notebook does not show at the end of a cell, like R's ``invisible``."""

    def _ipython_display_(self) -> None:
        """Show nothing."""


def par(*args: str | Mapping[str, Any], no_readonly: bool = False, **settings: object) -> Any:
    """Divide the page into panels, or set options for all the plots to come.

    R: ``par``.

    The settings last until `windows` or `dev_new` is called, or until you close the figure. The
    end of a notebook's cell does not end them.

    Parameters
    ----------
    *args : str or dict
        The names of settings to look up, such as "mfrow" or "usr", or an earlier call's result.
    no_readonly : bool
        Without effect: ``par()`` returns only what can be set again.
    **settings
        ``mfrow=(rows, columns)`` starts a page that fills by rows, and `mfcol` one that fills by
        columns. ``new=True`` puts the next plot over the last, with axes of its own. ``pty="s"``
        makes panels square. Options of every plot, such as `lwd`, `pch`, `las` and `cex_lab`, get a
        new default. `mar`, `oma`, `mgp`, `ask` and their like are accepted and change nothing.
        Nor do `bg`, `family`, `tck` and their like, which give a warning.

    Returns
    -------
    dict
        The earlier values of what was set, or the values looked up. A single name gives its value.
        As in R, a notebook does not show the earlier values unless you print them.

    Examples
    --------
    >>> old = par(mfrow=(1, 2))
    >>> left, right = hist([1, 2, 2, 5]), plot([1, 2, 2, 5])
    >>> left.figure is right.figure
    True
    >>> par(old)
    {'mfrow': (1, 2)}
    """
    asked = [arg for arg in args if isinstance(arg, str)]
    for earlier in (arg for arg in args if not isinstance(arg, str)):
        if not isinstance(earlier, Mapping):
            raise TypeError(f"par takes settings by name, as in mfrow=(2, 2), but got {earlier!r}")
        settings = {name.replace(".", "_"): value for name, value in earlier.items()} | settings
    before = {name: _value(name) for name in [*asked, *settings] or _DEFAULTS}
    _change(settings)
    if settings:
        return _Invisible(before)
    return before[asked[0]] if len(asked) == 1 else before


def _value(name: str) -> Any:
    """The present value of a setting."""
    now = _DEFAULTS | device().settings | dict.fromkeys(("mfrow", "mfcol"), device().layout)
    if name == "usr":
        ax = current_panel()
        if ax is None:
            return vector([0, 1, 0, 1], name)
        ends = ax.transScale.transform(ax.viewLim.get_points())  # logs, on a log scale
        return ends.flatten("F")
    if (own := name.replace(".", "_")) not in now:
        raise TypeError(f"{name!r} is not a setting of par; the settings are {', '.join(now)}")
    return now[own]


def _change(settings: dict[str, Any]) -> None:
    """Check all the settings, and then make them."""
    if "usr" in settings:
        raise ValueError("usr can only be looked up; give xlim and ylim to the plot")
    read_style(cast(Style, {k: v for k, v in settings.items() if k in Style.__annotations__}))
    one_of(settings.get("pty", "m"), "pty", ("m", "s"))
    flag(settings.get("new", False), "new")
    state = device()
    way = "mfrow" if "mfrow" in settings else "mfcol"
    if way in settings:
        layout = tuple(count(n, way) for n in vector(settings[way], way, size=2))
        if max(layout) > 50:
            raise ValueError(f"{way} allows 50 rows and 50 columns at most, but got {layout}")
        state.layout, state.by_columns, state.free = layout, way == "mfcol", []
    # A default is not stored, so that it does not override a plot's own, such as lwd=2 for a table.
    changed = {k: v for k, v in settings.items() if as_list(v) != as_list(_DEFAULTS[k])}
    state.settings = {k: v for k, v in state.settings.items() if k not in settings} | changed
    warn_of_ignored(changed, also=["bg"])


def dev_new(width: float | None = None, height: float | None = None) -> None:
    """Have the next plot start a new figure, with the default settings of `par`.

    R: ``dev.new``.

    Parameters
    ----------
    width, height : float, optional
        The size of the figures to come, in inches. If only one is given, the other is 7.

    Examples
    --------
    >>> old = par(mfrow=(2, 2))
    >>> dev_new()
    >>> par("mfrow")
    (1, 1)
    """
    across = number(7 if width is None else width, "width", POSITIVE)
    up = number(7 if height is None else height, "height", POSITIVE)
    reset().inches = None if width is None and height is None else (across, up)


def windows(width: float | None = None, height: float | None = None) -> None:
    """Do as `dev_new` does, under the name that scripts written on Windows use.

    R: ``windows``.

    Examples
    --------
    >>> windows(5, 3)
    >>> plot([1, 4, 9]).figure.get_size_inches()
    array([5., 3.])
    """
    dev_new(width, height)


def dev_off() -> None:
    """Finish with the current figure and the settings of `par`. It is still there to show or save.

    R: ``dev.off``.

    Examples
    --------
    >>> old = par(lwd=3)
    >>> dev_off()
    >>> par("lwd")
    1
    """
    reset()
