"""Reading within limits, and writing so that a crash loses nothing."""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from nnsim.files.problems import FileProblem, check_size, explaining
from nnsim.messages import _, joined

SCRATCH_NAMES = f".{'[0-9a-f]' * 12}.part"
ABANDONED_AFTER = 60  # seconds; no save takes that long
LONGEST_NAME = 120  # bytes, well within every file system's limit


def read_bytes(path: Path, limit: int) -> bytes:
    with explaining(path, "read"):
        check_size(path, path.stat().st_size, limit)
        if not path.is_file():
            raise FileProblem(_("{path}: this is not a file.", path=path))
        return path.read_bytes()


def sweep(folder: Path) -> None:
    """Clears away what saves that were cut off have left."""
    with suppress(OSError):
        for scratch in folder.glob(SCRATCH_NAMES):
            if time.time() - scratch.stat().st_mtime > ABANDONED_AFTER:
                scratch.unlink()


@contextmanager
def _written_beside(path: Path, data: bytes) -> Iterator[Path]:
    """A scratch file that holds all of `data`, ready to be renamed."""
    scratch = path.parent / f".{secrets.token_hex(6)}.part"
    with explaining(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        sweep(path.parent)
        try:
            with scratch.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            yield scratch
        finally:
            with suppress(OSError):
                scratch.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    """The file holds either all of the old content or all of the new, whatever happens."""
    with _written_beside(path, data) as scratch:
        scratch.replace(path)


def write_new(path: Path, data: bytes) -> Path:
    """Numbers the name if it is taken."""
    with _written_beside(path, data) as scratch:
        return scratch.rename(next(free for free in numbered(path) if not os.path.lexists(free)))


def numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def check_replaceable(path: Path, check_ours: Callable[[Path], object]) -> None:
    """Refuses a name that someone else's file has. `check_ours` raises FileProblem for those."""
    if os.path.lexists(path):
        try:
            check_ours(path)
        except FileProblem as problem:
            message = joined([problem.text, _("It is not overwritten. Choose another name.")], "\n")
            raise FileProblem(message, problem.trouble) from None


def safe_name(text: str) -> str:
    """Someone's words as a file name that is valid everywhere, and stays in its folder."""
    name = re.sub(r"[^\w()]+", "-", text).strip("-")[:60]
    name = name.encode()[:LONGEST_NAME].decode(errors="ignore") or "untitled"
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name, re.IGNORECASE)
    return f"{name}-" if reserved else name
