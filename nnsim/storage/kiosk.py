"""Storage for one visitor, who leaves nothing behind but a high score."""

from nnsim.storage.scores import Scores
from nnsim.storage.shelves import MemoryShelf
from nnsim.storage.storage import Notice, Storage


class KioskStorage(Storage):
    def __init__(self, scores: Scores) -> None:
        super().__init__(MemoryShelf(), MemoryShelf())
        self.scores = self._keeping(scores)
        self.roster.add()

    def catch_up(self) -> list[Notice]:
        """A visitor can do nothing about the disk, and is shown none of its paths."""
        super().catch_up()
        self.failure = None
        return []
