"""What can be wrong with a file."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from nnsim.messages import Text, _, joined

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

    def __init__(self, text: Text, trouble: Trouble = Trouble.DAMAGED) -> None:
        super().__init__(text)
        self.text, self.trouble = text, trouble


FAILURES = {
    "open": _("{name}: cannot open it. {cause}."),
    "read": _("{name}: cannot read it. {cause}."),
    "write": _("{name}: cannot write it. {cause}."),
    "remove": _("{name}: cannot remove it. {cause}."),
}


@contextmanager
def explaining(name: object, doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        texts = [FAILURES[doing].of(name=name, cause=error.strerror or error)]
        if isinstance(error, PermissionError):
            texts.append(_("It may be read-only, or open in another program."))
        raise FileProblem(joined(texts), TROUBLES.get(error.errno or 0, Trouble.BUSY)) from None


def too_many_files(name: object, most: int) -> FileProblem:
    text = _("{name}: it holds more than the limit of {most_members:,} files.")
    return FileProblem(text.of(name=name, most_members=most))


def too_new(name: object) -> FileProblem:
    return FileProblem(
        _("{name}: a newer NNSim saved this. Update NNSim to open it.", name=name), Trouble.NEWER
    )


def check_size(name: object, size: int, limit: int, is_unpacked: bool = False) -> None:
    if size > limit:
        text = _("{name}: it is larger than the limit of {size} MB.")
        if is_unpacked:
            text = _("{name}: unpacked, it is larger than the limit of {size} MB.")
        raise FileProblem(text.of(name=name, size=limit // MEGABYTE))
