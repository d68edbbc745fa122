"""An animation that a notebook shows as a player, with no network and no video encoder."""

import re
import tempfile
from pathlib import Path
from typing import Any

from matplotlib.animation import FuncAnimation, HTMLWriter

# matplotlib's buttons show icons in a font from the web. Ours show their titles instead.
_FONT = re.compile(r"<link [^>]*>")
_ICON = re.compile(r'(?P<button><button title="(?P<title>[^"]*)"[^>]*>)\s*<i [^>]*></i>')
_WIDE_BUTTONS = "<style>.animation .anim-buttons button {width: auto; padding: 2px 4px}</style>"


class Player(FuncAnimation):
    """matplotlib's animation, with its HTML player made to work offline."""

    def save(self, filename: str | Path, writer: Any = None, *args: Any, **kwargs: Any) -> None:
        """Write the file. A GIF is made by Pillow, which comes with matplotlib."""
        path = Path(filename).expanduser()
        if writer is None and path.suffix.lower() == ".gif":
            writer = "pillow"
        super().save(path, writer, *args, **kwargs)

    def to_jshtml(
        self, fps: int | None = 5, embed_frames: bool = True, default_mode: str | None = "once"
    ) -> str:
        """The HTML of a player that holds all the frames."""
        # The inherited method would drop the frames past 20 MB, and would give every copy of the
        # player the same id, so that only one copy on a page could be played.
        mode = default_mode or "once"
        writer = HTMLWriter(fps or 5, embed_frames=embed_frames, default_mode=mode, embed_limit=1e6)
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "player.html"), writer)
            page = _FONT.sub(_WIDE_BUTTONS, path.read_text())
        return _ICON.sub(r"\g<button>\g<title>", page)

    def _repr_html_(self) -> str:
        return self.to_jshtml()
