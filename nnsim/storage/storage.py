"""The one door to all that is kept. Scenes change things here, and the app has them written."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from nnsim.files.problems import FileProblem, Trouble
from nnsim.messages import NO_TEXT, Text, _, joined
from nnsim.storage.keeper import Keeper, new_id, stamp_after
from nnsim.storage.outbox import Folder, Outbox
from nnsim.storage.preferences import PreferenceLedger
from nnsim.storage.shelves import Shelf

if TYPE_CHECKING:  # these are imported on first use, to keep pydantic off the first frame
    from nnsim.files.levels.packs import Pack
    from nnsim.game.levels.level import Level
    from nnsim.storage.roster import Roster
    from nnsim.storage.sandboxes import Sandboxes
    from nnsim.storage.scores import Scores

EARLIER_LEVELS = "earlier levels"
LAST_PACK = "last pack"
MY_LEVELS = _("My levels")
K = TypeVar("K", bound=Keeper)


@dataclass(frozen=True)
class Notice:
    """Something that the player should be told. One with a title needs their attention."""

    text: Text
    title: Text = NO_TEXT


class Storage:
    """`state` takes what the game keeps for itself, and `documents` what people need to find."""

    levels_advice = NO_TEXT  # how else levels get into My levels

    def __init__(self, state: Shelf, documents: Shelf) -> None:
        self._state, self._level_shelf = state, documents
        self._keepers: list[Keeper] = []
        self.preferences = self._keeping(PreferenceLedger(state)).current
        self.outbox = self._keeping(Outbox(state, documents))
        self.failure: FileProblem | None = None  # why something is not written yet
        self._was_unread = self._was_stuck = False
        self._pictures: dict[str, Sandboxes] = {}
        self._told: set[str] = set()

    def _keeping(self, keeper: K) -> K:
        self._keepers.append(keeper)
        return keeper

    @cached_property
    def roster(self) -> "Roster":
        from nnsim.storage.roster import Roster

        return self._keeping(Roster(self._state))

    @cached_property
    def scores(self) -> "Scores":
        from nnsim.storage.scores import Scores

        return self._keeping(Scores(self._state))

    @cached_property
    def sandboxes(self) -> "Sandboxes":
        from nnsim.storage.sandboxes import Sandboxes

        return self._keeping(Sandboxes(self._state))

    def pictures(self, kind: str) -> "Sandboxes":
        """What was left in Pictures, apart for each kind of it."""
        from nnsim.storage.sandboxes import Sandboxes

        if kind not in self._pictures:
            self._pictures[kind] = self._keeping(Sandboxes(self._state, kind))
        return self._pictures[kind]

    @property
    def places(self) -> dict[str, Path]:
        """Where the picker may start from, by id."""
        return {}

    def own_levels(self) -> "Pack":
        from nnsim.files.levels.packs import Pack

        return Pack(MY_LEVELS, Path("levels"), [])

    def known_levels(self) -> list["Level"]:
        """What a hand-in may be made on: the campaign, and every version of one's own levels."""
        from nnsim.files.levels.packs import campaign

        return campaign().levels

    def keep_level(self, level: "Level") -> None:
        """Puts someone's level in My levels, in place of any other version of it."""
        from nnsim.files.disk import safe_name
        from nnsim.files.levels.writing import encode_exactly

        data, own = encode_exactly(level), self.own_levels().entries
        for entry in (each for each in own if each.level and each.level.key == level.key):
            self.retire_level(entry.path)
        self._level_shelf.add(f"{Folder.LEVELS}/{safe_name(level.title)}-{new_id()[:4]}.toml", data)

    def unkept(self, levels: Iterable["Level"]) -> list["Level"]:
        """Those that are neither the campaign's nor in My levels."""
        from nnsim.files.levels.packs import campaign

        known = {(e.id, e.fingerprint) for e in (*campaign().levels, *self.own_levels().levels)}
        return [each for each in levels if (each.id, each.fingerprint) not in known]

    def retire_level(self, path: str) -> None:
        """Takes a file out of My levels. It is kept, for marking what was played on it."""
        name = Path(path).name
        content = self._level_shelf.read(f"{Folder.LEVELS}/{name}")
        self._level_shelf.add(f"{EARLIER_LEVELS}/{name}", content)
        self._level_shelf.remove(f"{Folder.LEVELS}/{name}")

    def keep_pack(self, pack: "Pack") -> None:
        """A copy, in place of the last, so that homework need not be found again."""
        from nnsim.files.levels.setting_work import items_of, pack_files, zipped

        data = zipped(pack_files(str(pack.title), items_of(pack, [])))
        with suppress(FileProblem):  # the pack's own file is still there
            earlier = self._state.names(LAST_PACK)
            if not earlier or self._state.read(earlier[-1]) != data:
                self._state.add(f"{LAST_PACK}/{stamp_after()}.zip", data)
                for name in earlier:
                    self._state.remove(name)

    @property
    def has_last_pack(self) -> bool:
        with suppress(FileProblem):  # the levels are shown all the same
            return bool(self._state.names(LAST_PACK))
        return False

    def last_pack(self) -> "Pack | None":
        from nnsim.files.levels.packs import read_zip

        for name in self._state.names(LAST_PACK)[-1:]:
            return read_zip(Path(name), self._state.read(name))
        return None

    def reloaded(self, pack: "Pack") -> "Pack":
        """The pack as it is now: the very same one if nothing has changed."""
        return pack

    def log_crash(self) -> str:
        """Notes the exception that is being handled, and returns where."""
        return ""

    @property
    def warning(self) -> Text:
        """What stays on the screen for as long as it holds."""
        return _("Not saved yet") if self.failure else NO_TEXT

    @property
    def would_lose_work(self) -> bool:
        """Whether closing now would lose more than a preference."""
        others = [k for k in self._keepers if not isinstance(k, PreferenceLedger | Outbox)]
        return not self.outbox.is_safe or any(keeper.has_unwritten for keeper in others)

    @property
    def is_urgent(self) -> bool:
        """Whether new work should be written now. Preferences and second tries can wait."""
        return self.would_lose_work and not self._was_stuck

    def catch_up(self) -> list[Notice]:
        """Writes what it can, and reads what was busy. It is quick when there is nothing to do."""
        failure = unread = None
        for keeper in self._keepers:
            unread = unread or (None if self._was_unread else keeper.unread)
            if keeper.has_unwritten or keeper.unread:
                try:
                    keeper.catch_up()
                except FileProblem as problem:
                    failure = problem
        notices = [*self._news_of_writing(failure), *self._news_of_damage()]
        if unread:
            notices.append(
                Notice(_("Some saved work cannot be read just now. {unread}", unread=unread))
            )
        self._was_unread = any(keeper.unread for keeper in self._keepers)
        self._was_stuck = failure is not None
        return notices

    def _news_of_writing(self, failure: FileProblem | None) -> list[Notice]:
        before, self.failure = self.failure, failure
        late, self.outbox.delivered_late = self.outbox.delivered_late, []
        if failure and not (before and before.trouble is failure.trouble):
            return [self._notice_of(failure)]
        if late:
            return [Notice(late[-1].news)]
        return [Notice(_("Your work is saved now."))] if before and not failure else []

    def _notice_of(self, failure: FileProblem) -> Notice:
        cure = _("Make some room on the disk.") if failure.trouble is Trouble.FULL else NO_TEXT
        promise = _("NNSim keeps your work, and tries again.")
        return Notice(joined([_("Not saved yet."), failure.text, cure, promise]))

    def _news_of_damage(self) -> list[Notice]:
        """A damaged file is mentioned once, and a newer one at each start."""
        problems = []
        for keeper in self._keepers:
            for name, problem in keeper.unreadable.items():
                if name not in self._told and name not in self.preferences.damage_told:
                    self._told.add(name)
                    problems.append(problem.text)
                    if problem.trouble is Trouble.DAMAGED:
                        self.preferences.damage_told.append(name)
        text = joined([*problems, _("Nothing in it was changed. NNSim goes on without it.")], "\n")
        return [Notice(text, _("Some saved work did not open"))] if problems else []
