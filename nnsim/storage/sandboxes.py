"""The sandbox as it was left, and the ones before it.

Each copy of the game replaces only what it saved itself, so two copies lose nothing.
"""

import hashlib
import re
from typing import NamedTuple

from nnsim.files.runs import SavedRun, encode_run, parse_run
from nnsim.game.settings import Settings
from nnsim.game.snapshot import Snapshot
from nnsim.storage.keeper import Keeper, new_id, stamp_after
from nnsim.storage.shelves import Shelf

FOLDER = "sandboxes"
MOST_KEPT = 30
ALWAYS_KEPT = 6  # the newest, whatever they hold
NAME = re.compile(r"\w+/(?P<stamp>\d+)\.(?P<points>\w+)\.\w+\.json")
OLDER_FILES = re.compile(r"sandbox(-\d+)?\.json")  # 0.1.0's, which are read but never changed
SHAPE = "shape"


class Kept(NamedTuple):
    run: SavedRun
    seconds: float | None  # when it was saved, since 1970


class Sandboxes(Keeper):
    def __init__(self, shelf: Shelf, folder: str = FOLDER) -> None:
        super().__init__(shelf)
        self._folder = folder
        self._unwritten: dict[str, bytes] = {}
        self._mine = ""  # the name that the next save takes the place of
        self._replaced: list[str] = []

    @property
    def has_unwritten(self) -> bool:
        return bool(self._unwritten)

    def latest(self) -> SavedRun | None:
        return next(filter(None, map(self._open, self._names())), None)

    def earlier(self) -> list[Kept]:
        """The newest first."""
        names = [name for name in self._names() if name != self._mine]
        runs = ((self._open(name), _stamp(name) / 1e6 or None) for name in names)
        return [Kept(run, seconds) for run, seconds in runs if run]

    def save(self, run: SavedRun) -> None:
        data = run.snapshot.data
        own = data.train[: 0 if data.album else None]
        digest = hashlib.sha256(own.xy.tobytes() + own.labels.tobytes())
        for example in data.album.examples if data.album else ():
            digest.update(example.sketch.tobytes())
        points = SHAPE if data.origin == "shape" else digest.hexdigest()[:12]
        stamp = stamp_after(*map(_stamp, self._names()))
        if self._mine and not self._unwritten.pop(self._mine, None):
            self._replaced.append(self._mine)
        self._mine = f"{self._folder}/{stamp}.{points}.{new_id()}.json"
        self._unwritten[self._mine] = encode_run(run)

    def set_aside(self) -> None:
        """What was saved last stays, and the next save goes beside it."""
        self._mine = ""

    def start_afresh(self) -> None:
        """The latest becomes an earlier one."""
        self.set_aside()
        self.save(SavedRun(Snapshot.start(Settings()), []))

    def catch_up(self) -> None:
        self.unread = None
        for name in self._surplus():
            self._unwritten.pop(name, None)
        for name, data in list(self._unwritten.items()):
            self.shelf.add(name, data)
            del self._unwritten[name]
        self._replaced = [name for name in self._replaced if not self._discard(name)]
        for name in self._surplus():
            # Only what reads as a sound run is ours to remove.
            if self._open(name):
                self._discard(name)

    def _names(self) -> list[str]:
        """The newest first."""
        own = [*filter(NAME.fullmatch, self._list(self._folder)), *self._unwritten]
        names = sorted(set(own) - set(self._replaced), key=_stamp, reverse=True)
        older = self._list("") if self._folder == FOLDER else []
        return names + sorted(filter(OLDER_FILES.fullmatch, older), key=len)

    def _open(self, name: str) -> SavedRun | None:
        if name in self._unwritten:
            return parse_run(name, self._unwritten[name])
        return self._read(name, parse_run)

    def _surplus(self) -> list[str]:
        """Shapes go first, and points that a newer sandbox has too; then the oldest."""
        seen, spare, unique = {SHAPE}, list[str](), list[str]()
        matches = list(filter(None, map(NAME.fullmatch, self._names())))
        for index, match in enumerate(matches):
            if index >= ALWAYS_KEPT:
                (spare if match["points"] in seen else unique).append(match[0])
            seen.add(match["points"])
        return (unique + spare)[MOST_KEPT - ALWAYS_KEPT :]


def _stamp(name: str) -> int:
    match = NAME.fullmatch(name)
    return int(match["stamp"]) if match else 0
