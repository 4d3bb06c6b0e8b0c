"""The files that people make: saved runs, pictures, exports, levels and hand-ins."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

from nnsim.files.disk import safe_name
from nnsim.files.problems import FileProblem
from nnsim.messages import NO_TEXT, Text, _
from nnsim.storage.keeper import Keeper, new_id
from nnsim.storage.shelves import Shelf

WAITING = "waiting"


class Folder(StrEnum):
    SAVED = "saved"
    LEVELS = "levels"
    RESULTS = "results"
    TEACHING = "teaching"  # packs, worksheets and marks


@dataclass
class Parcel:
    name: str
    data: bytes
    where: str = ""  # once it is written
    problem: Text = NO_TEXT  # until then
    spare: str = ""  # the copy that outlives this run of the game meanwhile

    @property
    def news(self) -> Text:
        if self.where:
            return _("Saved {where}", where=self.where)
        return _("Not saved yet. {problem} NNSim keeps it, and tries again.", problem=self.problem)


class Outbox(Keeper):
    """What the documents' shelf will not take waits in memory, and on the game's own shelf."""

    def __init__(self, shelf: Shelf, documents: Shelf) -> None:
        super().__init__(shelf)
        self._documents = documents
        self.waiting: list[Parcel] = []
        self.delivered_late: list[Parcel] = []
        self._collect()

    @property
    def has_unwritten(self) -> bool:
        return bool(self.waiting)

    @property
    def is_safe(self) -> bool:
        return all(parcel.spare for parcel in self.waiting)

    def send(self, folder: Folder, words: str, suffix: str, data: bytes) -> Parcel:
        parcel = Parcel(f"{folder}/{safe_name(words)}{suffix}", data)
        try:
            self._deliver(parcel)
        except FileProblem:
            self.waiting.append(parcel)
        return parcel

    def catch_up(self) -> None:
        if self.unread:
            self._collect()
        failure = None
        for parcel in self.waiting:
            try:
                self._deliver(parcel)
                self.delivered_late.append(parcel)
            except FileProblem as problem:
                failure = problem
        self.waiting = [parcel for parcel in self.waiting if not parcel.where]
        if failure:
            raise failure

    def _collect(self) -> None:
        self.unread = None
        for spare in set(self._list(WAITING)) - {parcel.spare for parcel in self.waiting}:
            match PurePosixPath(spare).name.split(".", 2):
                case [_id, folder, name] if folder in list(Folder):
                    if data := self._read(spare, lambda name, data: data):
                        self.waiting.append(Parcel(f"{folder}/{name}", data, spare=spare))

    def _deliver(self, parcel: Parcel) -> None:
        try:
            parcel.where = self._documents.add(parcel.name, parcel.data)
        except FileProblem as problem:
            parcel.problem = problem.text
            if not parcel.spare:
                with suppress(FileProblem):
                    spare = f"{WAITING}/{new_id()}.{parcel.name.replace('/', '.')}"
                    self.shelf.add(spare, parcel.data)
                    parcel.spare = spare
            raise
        if parcel.spare:
            self._discard(parcel.spare)
