"""What can be wrong with a file."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

MEGABYTE = 1024 * 1024


class Trouble(Enum):
    MISSING = auto()
    BUSY = auto()  # locked, read-only or out of reach: the file itself may be sound
    FULL = auto()
    NEWER = auto()
    DAMAGED = auto()


TROUBLES = {
    errno.ENOENT: Trouble.MISSING,
    errno.ENOTDIR: Trouble.MISSING,
    errno.ENOSPC: Trouble.FULL,
    errno.EDQUOT: Trouble.FULL,
    errno.EFBIG: Trouble.FULL,
}


class FileProblem(Exception):
    """Its message, meant for the user, names the file, the place and the cause."""

    def __init__(self, message: str, trouble: Trouble = Trouble.DAMAGED) -> None:
        super().__init__(message)
        self.trouble = trouble


@contextmanager
def explaining(name: object, doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{error.strerror or error}."
        if isinstance(error, PermissionError):
            cause += " It may be read-only, or open in another program."
        trouble = TROUBLES.get(error.errno or 0, Trouble.BUSY)
        raise FileProblem(f"{name}: cannot {doing} it. {cause}", trouble) from None


def too_new(name: object) -> FileProblem:
    return FileProblem(f"{name}: a newer NNSim saved this. Update NNSim to open it.", Trouble.NEWER)


def check_size(name: object, size: int, limit: int) -> None:
    if size > limit:
        raise FileProblem(f"{name}: it is larger than the limit of {limit // MEGABYTE} MB.")
