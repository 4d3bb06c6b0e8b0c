"""What every part of the storage has in common."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from nnsim.files.problems import FileProblem, Trouble
from nnsim.storage.shelves import Shelf

T = TypeVar("T")


def new_id() -> str:
    return secrets.token_hex(8)


def stamp_after(*earlier: int) -> int:
    """The time in microseconds; but later than these, even if the clock has been set back."""
    return max(time.time_ns() // 1000, *(stamp + 1 for stamp in earlier), 2)


class Keeper:
    """Holds its things in memory, and brings the shelf up to date whenever it can."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.unreadable: dict[str, FileProblem] = {}  # damaged or newer: left alone for good
        self.unread: FileProblem | None = None  # something busy, that is worth another try

    @property
    def has_unwritten(self) -> bool:
        raise NotImplementedError

    def catch_up(self) -> None:
        """Reads and writes what is outstanding. Raises FileProblem if it cannot write."""
        raise NotImplementedError

    def _list(self, folder: str) -> list[str]:
        try:
            return [name for name in self.shelf.names(folder) if name not in self.unreadable]
        except FileProblem as problem:
            self.unread = problem
            return []

    def _read(self, name: str, parse: Callable[[str, bytes], T]) -> T | None:
        try:
            data = self.shelf.read(name)
            return parse(self.shelf.where(name), data) if data else None  # empty holds no work
        except FileProblem as problem:
            if problem.trouble in (Trouble.DAMAGED, Trouble.NEWER):
                self.unreadable[name] = problem
            elif problem.trouble is not Trouble.MISSING:
                self.unread = problem
            return None

    def _discard(self, name: str) -> bool:
        """For a file whose content is safe elsewhere, so that failing does no harm."""
        with suppress(FileProblem):
            self.shelf.remove(name)
            return True
        return False
