"""An animation that needs neither a video encoder nor JavaScript."""

import base64
import tempfile
from pathlib import Path
from typing import Any

from matplotlib.animation import FuncAnimation


class Film(FuncAnimation):
    """matplotlib's animation, which a notebook shows as a GIF."""

    def save(self, filename: str | Path, writer: Any = None, *args: Any, **kwargs: Any) -> None:
        """Write the file. A GIF is made by Pillow, which comes with matplotlib."""
        path = Path(filename).expanduser()
        if writer is None and path.suffix.lower() == ".gif":
            writer = "pillow"
        super().save(path, writer, *args, **kwargs)

    def _repr_html_(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "film.gif"))
            gif = base64.b64encode(path.read_bytes()).decode()
        return f'<img alt="A chain on its way" src="data:image/gif;base64,{gif}">'
