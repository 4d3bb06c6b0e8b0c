"""Reading within limits, and writing so that a crash loses nothing."""

import os
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

MEGABYTE = 1024 * 1024
T = TypeVar("T")


class FileProblem(Exception):
    """Its message, meant for the user, names the file, the place and the cause."""


def asset(*parts: str) -> Path:
    """A file that ships with the game: inside the package once installed, beside it before."""
    package = Path(__file__).parent.parent
    installed = package / "_assets"
    return (installed if installed.is_dir() else package.parent / "assets").joinpath(*parts)


@contextmanager
def explaining(path: Path, doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileProblem(f"{path}: cannot {doing} it. {error.strerror or error}.") from None


def check_size(name: object, size: int, limit: int) -> None:
    if size > limit:
        raise FileProblem(f"{name}: it is larger than the limit of {limit // MEGABYTE} MB.")


def read_bytes(path: Path, limit: int) -> bytes:
    with explaining(path, "read"):
        check_size(path, path.stat().st_size, limit)
        if not path.is_file():
            raise FileProblem(f"{path}: this is not a file.")
        return path.read_bytes()


def decode(name: object, data: bytes) -> str:
    """Text as people's editors and spreadsheets save it."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=0.5).best()
    if match is None:
        raise FileProblem(f"{name}: this is not text. Save it as UTF-8.")
    return str(match)


def write_atomically(path: Path, data: bytes) -> None:
    """The file holds either all of the old content or all of the new, whatever happens."""
    scratch = path.parent / f".{secrets.token_hex(6)}.part"
    with explaining(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            scratch.replace(path)
        finally:
            with suppress(OSError):
                scratch.unlink(missing_ok=True)


def safe_name(text: str) -> str:
    """Someone's words as a file name that is valid everywhere, and stays in its folder."""
    name = re.sub(r"[^\w()]+", "-", text).strip("-")[:60] or "untitled"
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name, re.IGNORECASE)
    return f"{name}-" if reserved else name


def numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def write_new(folder: Path, name: str, suffix: str, data: bytes) -> Path:
    """Writes under a name that is not taken yet."""
    with explaining(folder, "write to"):
        path = next(p for p in numbered(folder / (safe_name(name) + suffix)) if not p.exists())
    write_atomically(path, data)
    return path


@dataclass(frozen=True)
class Stored(Generic[T]):
    """Something that the game keeps for itself, and where to save it next."""

    value: T | None
    path: Path
    warning: str = ""


def load_stored(path: Path, read: Callable[[Path], T]) -> Stored[T]:
    """A damaged or newer file is left as it is, and the game goes on in a numbered one."""
    warning = ""
    for candidate in numbered(path):
        if not os.path.lexists(candidate):
            break
        try:
            return Stored(read(candidate), candidate)
        except FileProblem as problem:
            warning = f"{problem}\nThat file is left as it is, and a new one is started."
    return Stored(None, candidate, warning)
