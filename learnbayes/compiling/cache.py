"""Keep machine code on disk, for built-in loops and users' loops alike.

A kernel has a name that is made from its text and from all that it depends on, so stale code is
never found. Numba writes the machine code itself, and trusts whatever it reads back, though damaged
code can crash the process. So we keep a checksum of its files, and remove those that fail it.

All that we assume of Numba is that its files have the function's name in theirs. If it ever named
them otherwise, no checksum would be written, and no kernel would be read back.
"""

import contextlib
import functools
import hashlib
import os
import sys
from pathlib import Path

#: Beyond so many kernels, of about 100 kB each, those that were used longest ago are removed.
MOST_KERNELS = 300


def folder() -> Path:
    """Our folder in NUMBA_CACHE_DIR, or else where the system keeps a user's caches."""
    parent = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": "~/Library/Caches"}
    return Path(os.path.expanduser(parent or usual.get(sys.platform) or "~/.cache"), "learnbayes")


def name_of(text: str) -> str:
    """The name of the kernel with this source text."""
    return "kernel_" + hashlib.sha256(text.encode() + _versions()).hexdigest()[:24]


def holds(text: str) -> bool:
    """Whether this kernel was stored. Finding out does not start Numba."""
    return os.path.exists(folder() / f"{name_of(text)}.checksum")


def has_met(key: str) -> bool:
    """Whether the function with this key may have a kernel here.

    This is far quicker than translating it to see.
    """
    return os.path.exists(_marker(key))


def note_met(key: str) -> None:
    """Note that a function has a kernel here."""
    with contextlib.suppress(OSError):
        _marker(key).touch()


def _marker(key: str) -> Path:
    return folder() / f"kernel_{hashlib.sha256(key.encode()).hexdigest()[:24]}.py"


def source_file(name: str, text: str) -> Path:
    """The kernel's text as a file, since Numba caches only what has one. It is never run."""
    file = folder() / f"{name}.py"
    if not (holds(text) and file.exists()):
        # Numba disregards whatever it stored before the file last changed.
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{text}\n# {os.urandom(8).hex()}\n", encoding="utf-8")
    return file


def remove_if_damaged(name: str, numbas_folder: Path) -> None:
    """Remove Numba's files for a kernel, unless they are as they were written."""
    checksum = folder() / f"{name}.checksum"
    if not (checksum.exists() and checksum.read_bytes() == _checksum(name, numbas_folder)):
        for file in _files(name, numbas_folder):
            file.unlink(missing_ok=True)


def record(name: str, numbas_folder: Path) -> None:
    """Write the checksum of a kernel that was just used, and make room for it."""
    with contextlib.suppress(OSError):
        if _files(name, numbas_folder):
            (folder() / f"{name}.checksum").write_bytes(_checksum(name, numbas_folder))
        last_use = {
            file.stem: file.stat().st_mtime
            for suffix in ("py", "checksum")
            for file in folder().glob(f"kernel_*.{suffix}")
        }
        for old in sorted(last_use, key=last_use.__getitem__)[:-MOST_KERNELS]:
            for file in [*_files(old, numbas_folder), *_files(old, folder())]:
                file.unlink(missing_ok=True)


def _files(name: str, place: Path) -> list[Path]:
    return sorted(place.glob(f"*{name}.*"))


def _checksum(name: str, numbas_folder: Path) -> bytes:
    return hashlib.sha256(b"".join(map(Path.read_bytes, _files(name, numbas_folder)))).digest()


@functools.cache
def _versions() -> bytes:
    """A digest of our own source, and of the versions of Python and of the libraries."""
    from importlib import metadata  # which would add 20 ms to every import of the package

    digest = hashlib.sha256(sys.version.encode())
    for library in ("numba", "numpy", "scipy"):
        with contextlib.suppress(metadata.PackageNotFoundError):
            digest.update(metadata.version(library).encode())
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.digest()
