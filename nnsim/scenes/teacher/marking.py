"""The marking that is under way. It outlives its scene, and works in the frames' spare time."""

from collections.abc import Callable, Collection

from nnsim.files.marking.gathering import Pile
from nnsim.files.marking.markbook import Heading, Markbook
from nnsim.game.jobs import Job
from nnsim.messages import NO_TEXT, Text, _
from nnsim.storage.storage import Storage


class Marking:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.book = Markbook([], storage.preferences.pupil_groups)
        self.status: Text = NO_TEXT  # of what is still being done
        self.shows_all = False  # and not only the teacher's pack
        self._piles: list[Pile] = []
        self._job: Job[None] | None = None

    def add(self, pile: Pile) -> None:
        self._piles.append(pile)
        self.resume()

    def resume(self) -> None:
        """For when there may be something new to replay."""
        self._job = self._job or self._working()

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def work(self, has_time: Callable[[], bool]) -> None:
        while self._job:
            if next(self._job, None) is None:
                self._job, self.status = None, NO_TEXT
            if not has_time():
                return

    def finishing(self) -> Job[None]:
        while self.is_busy:
            self.work(bool)
            yield self._percent

    def _working(self) -> Job[None]:
        self._percent = 0
        levels = None
        while self._piles or not self.book.is_replayed:
            while self._piles:
                pile, levels = self._piles.pop(0), levels or self._storage.known_levels()
                for done in self.book.reading(pile, levels):
                    text = _("Reading file {done} of {count}")
                    self.status = text.of(done=done + 1, count=len(pile.files))
                    yield done
            for percent in self.book.replaying():
                self._percent = percent
                self.status = _("Replaying their moves: {done}%", done=percent)
                yield percent
                if self._piles:
                    break

    def pack_headings(self, keys: Collection[str]) -> list[Heading]:
        """The teacher's pack in its own order, if anyone has worked on it."""
        known = {each.key: each for each in self.book.all_headings()}
        played = {each.key for each in self.book.headings()}
        return [known[key] for key in keys if key in known] if played & set(keys) else []
