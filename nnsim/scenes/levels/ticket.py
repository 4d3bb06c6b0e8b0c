"""What the level scene is given to play."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from nnsim.files.levels.packs import Entry, Pack
from nnsim.game.levels.attempt import Attempt
from nnsim.ui.effects import Effect


@dataclass(frozen=True)
class Ticket:
    """With `on_win` it is a trial run: nothing is recorded, and that is called instead."""

    entry: Entry
    pack: Pack | None = None
    on_win: Callable[[Attempt], Effect] | None = None

    def following(self) -> "Ticket | None":
        entries = self.pack.entries if self.pack else [self.entry]
        later = (entry for entry in entries[entries.index(self.entry) + 1 :] if entry.level)
        return next((replace(self, entry=entry) for entry in later), None)
