"""Know, without starting Numba, whether its cache holds sound machine code for a loop.

Numba trusts its files, and damaged machine code can crash the process. So beside them we keep a
receipt with their checksum.
"""

import contextlib
import functools
import hashlib
import os
import sys
from pathlib import Path

from learnbayes._core.types import Function

_HERE = Path(__file__).parent


def name_of(functions: tuple[Function, ...]) -> str:
    """A name for the files of a loop and its callees, which changes with any of our source."""
    origin = "".join(f"{f.__module__}.{f.__qualname__};" for f in functions)
    digest = hashlib.sha256(f"{origin}{_source_digest()}{sys.version}{sys.prefix}".encode())
    return f"{functions[0].__name__}_{digest.hexdigest()[:16]}"


def holds(name: str) -> bool:
    """Whether code of this name was cached, and is as it was written."""
    with contextlib.suppress(OSError):
        for root in _roots():
            for receipt in root.glob(f"*/{name}.receipt"):
                return receipt.read_bytes() == _checksum(receipt.parent, name)
    return False


def is_sound(folder: Path, name: str) -> bool:
    """Whether Numba may read this folder, once any files that fail their receipt are removed."""
    try:
        receipt = folder / f"{name}.receipt"
        if not (receipt.exists() and receipt.read_bytes() == _checksum(folder, name)):
            for file in _files(folder, name):
                file.unlink(missing_ok=True)
    except OSError:
        return False
    return True


def write_receipt(folder: Path, name: str) -> None:
    """Vouch for the files that Numba has just written."""
    with contextlib.suppress(OSError):
        (folder / f"{name}.receipt").write_bytes(_checksum(folder, name))


def _roots() -> list[Path]:
    """The parents of the folders that Numba's manual says it tries."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen)]
    return [
        _HERE,
        Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "numba"),
    ]


def _files(folder: Path, name: str) -> list[Path]:
    return sorted(folder.glob(f"*{name}*.nb[ic]"))


def _checksum(folder: Path, name: str) -> bytes:
    return hashlib.sha256(b"".join(map(Path.read_bytes, _files(folder, name)))).digest()


@functools.cache
def _source_digest() -> str:
    """Numba itself notices a change only in the file of the outermost function."""
    sources = sorted(_HERE.parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
