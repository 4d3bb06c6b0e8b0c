"""The players on this computer, their stars and lessons, and who is playing now."""

import time
from itertools import count
from typing import Any

from nnsim.files.levels.results import Player, Reply, Result, encode_player, parse_player
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import Outcome
from nnsim.game.own_words import name_key
from nnsim.messages import _
from nnsim.storage.keeper import new_id, stamp_after
from nnsim.storage.ledger import Ledger
from nnsim.storage.old_progress import key_for, player_in_preferences, players_in_database
from nnsim.storage.shelves import Shelf


class Roster(Ledger[Player]):
    """Until someone is chosen, a new guest is playing, who is kept once they earn something."""

    older_files = r"progress(-\d+)?\.sqlite|preferences(-\d+)?\.json"

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf, "players")
        self.key, self.has_chosen = new_id(), False
        self._run = new_id()

    @property
    def current(self) -> Player:
        return self.values.get(self.key) or self._guest()

    def players(self) -> dict[str, Player]:
        """By their keys, with the one who played last first."""
        recent_first = sorted(self.values.items(), key=lambda item: -item[1].seen)
        return {key: player for key, player in recent_first if not player.is_removed}

    def named(self, name: str) -> str | None:
        players = self.players().items()
        return next((k for k, each in players if name_key(each.student) == name_key(name)), None)

    def free_name(self, name: str) -> str:
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        return next(each for each in names if not self.named(each))

    def choose(self, key: str) -> None:
        """Lessons that were finished before anyone was asked go to whoever answers."""
        lessons = {} if self.has_chosen else self.current.lessons
        replies = {} if self.has_chosen else self.current.replies
        if lessons and key != self.key and not self.current.results:
            self.remove(self.key)
        self.key, self.has_chosen = key, True
        now = self._now(key)
        replies = {name: Reply(text=each.text, when=now) for name, each in replies.items()}
        self._update(key, lessons=dict.fromkeys(lessons, now), replies=replies)

    def add(self, name: str = "") -> None:
        """Starts a new player; with no name, a guest."""
        if name:
            # If this player's files are only too busy to read, they will merge with this one.
            key = new_id() if key_for(name) in self.values else key_for(name)
            self.rename(key, name)
            self.choose(key)
        else:
            self.key, self.has_chosen = new_id() if self.has_chosen else self.key, True

    def rename(self, key: str, name: str) -> None:
        self._update(key, student=name, named=self._now(key), is_guest=False)

    def remove(self, key: str) -> None:
        now = self._now(key)
        self._update(key, removed=now, seen=now)
        if key == self.key:
            self.key, self.has_chosen = new_id(), False

    def has_tried(self, level: Level) -> bool:
        here = (each for each in self.current.results if each.key == (level.id, level.fingerprint))
        return any(each.steps or each.stars or any(each.attempts.values()) for each in here)

    def record(self, level: Level, outcome: Outcome, is_new_attempt: bool = True) -> None:
        own = (each for each in self.current.results if each.key == (level.id, level.fingerprint))
        attempts = sum(each.attempts.get(self._run, 0) for each in own) + is_new_attempt
        result = Result.of(level, outcome, {self._run: attempts}, self._now(self.key))
        self._update(self.key, results=[result])

    def finish_lesson(self, name: str) -> None:
        self._update(self.key, lessons={name: self._now(self.key)})

    def reply(self, key: str, text: str) -> None:
        self._update(self.key, replies={key: Reply(text=text, when=self._now(self.key))})

    def hand_in(self) -> Player:
        """The current player, with the id that marks all of their hand-ins as one person's."""
        self.refresh()
        self._update(self.key, id=self.current.id or new_id())
        return self.current

    def hand_in_name(self) -> str:
        """One that no other pupil's file can have."""
        return f"{self.current.student} {self.current.id[:6]} {time.strftime('%Y-%m-%d %H%M%S')}"

    def key_of(self, visitor: Player) -> str | None:
        """Of the player who made a hand-in, if they are known here."""
        return next((key for key, each in self.values.items() if visitor.id == each.id != ""), None)

    def welcome(self, visitor: Player, key: str | None = None) -> None:
        """Carries on from a hand-in; with `key`, as that player."""
        key = key or self.key_of(visitor) or new_id()
        if key not in self.players():
            self.rename(key, self.free_name(visitor.student))
        self._take_over(key, visitor)
        self.choose(key)

    def become(self, key: str) -> None:
        """The guest turns out to be a player who is known here."""
        guest = self.key
        self._take_over(key, self.current)
        self.remove(guest)
        self.choose(key)

    def _take_over(self, key: str, other: Player) -> None:
        now = self._now(key)
        results = [result.model_copy(update={"when": now}) for result in other.results]
        replies = {name: Reply(text=each.text, when=now) for name, each in other.replies.items()}
        self._update(
            key,
            id=other.id,
            replies=replies,
            results=results,
            lessons=dict.fromkeys(other.lessons, now),
        )

    def _guest(self) -> Player:
        return Player(student=self.free_name(str(_("Guest"))), is_guest=True)

    def _now(self, key: str) -> int:
        return stamp_after(self.values[key].seen if key in self.values else 0)

    def _update(self, key: str, **changes: Any) -> None:
        """Lists and tables are added to, as a merge does."""
        player = self.values.get(key) or self._guest()
        self.put(key, player.model_copy(update={"seen": self._now(key)} | changes))

    def parse(self, name: str, data: bytes) -> Player:
        return parse_player(name, data)

    def parse_older(self, name: str, data: bytes) -> dict[str, Player]:
        return (players_in_database if name.endswith("sqlite") else player_in_preferences)(
            name, data
        )

    def encode(self, value: Player) -> bytes:
        return encode_player(value)

    def merge(self, first: Player, second: Player) -> Player:
        return first.merged(second)
