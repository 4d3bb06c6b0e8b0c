"""Values that several copies of the game can change at once, with no lock and no loss.

A value is the merge of all the files with its key. To change it, a copy adds a file with the new
whole, and only then removes the files that it had merged. What another copy added meanwhile stays.
"""

import re
from pathlib import PurePosixPath
from typing import ClassVar, Generic, TypeVar

from nnsim.storage.keeper import Keeper, new_id
from nnsim.storage.shelves import Shelf

T = TypeVar("T")
MOST_LOOKS = 4


class Ledger(Keeper, Generic[T]):
    """`merge` must give the same result in any order, and when it is repeated."""

    older_files: ClassVar[str]  # a pattern for those of 0.1.0, which are read but never changed

    def __init__(self, shelf: Shelf, folder: str) -> None:
        super().__init__(shelf)
        self.folder = folder
        self.values: dict[str, T] = {}
        self._merged: dict[str, str | None] = {}  # each file's key; None for an older file
        self._changed: set[str] = set()
        self.refresh()

    def parse(self, name: str, data: bytes) -> T:
        raise NotImplementedError

    def parse_older(self, name: str, data: bytes) -> dict[str, T]:
        raise NotImplementedError

    def encode(self, value: T) -> bytes:
        raise NotImplementedError

    def merge(self, first: T, second: T) -> T:
        raise NotImplementedError

    @property
    def has_unwritten(self) -> bool:
        return bool(self._changed)

    def put(self, key: str, value: T) -> None:
        self._take(key, value)
        self._changed.add(key)

    def refresh(self) -> None:
        """Merges in the files that are new since the last look."""
        self.unread = None
        for name in self._list(""):
            is_older = name not in self._merged and self._is_older(name)
            if is_older and (values := self._read(name, self.parse_older)) is not None:
                self._merged[name] = None
                for key, value in values.items():
                    self._take(key, value)
        # A file can vanish between the listing and the reading, but only once its heir is there.
        tried: set[str] = set()
        for _ in range(MOST_LOOKS):
            names = set(self._list(self.folder)) - set(self._merged) - tried
            for name in sorted(name for name in names if name.endswith(".json")):
                if (found := self._read(name, self.parse)) is not None:
                    key = self._merged[name] = PurePosixPath(name).name.split(".")[0]
                    self._take(key, found)
            if not names:
                break
            tried |= names

    def catch_up(self) -> None:
        self.refresh()
        for key in sorted(self._changed):
            name = f"{self.folder}/{key}.{new_id()}.json"
            self.shelf.add(name, self.encode(self.values[key]))
            self._changed.remove(key)
            for old in [old for old, its_key in self._merged.items() if its_key == key]:
                if self._discard(old):
                    del self._merged[old]
            self._merged[name] = key

    def _is_older(self, name: str) -> bool:
        return re.fullmatch(self.older_files.format(folder=self.folder), name) is not None

    def _take(self, key: str, value: T) -> None:
        self.values[key] = self.merge(self.values.get(key, value), value)
