"""Undo and redo, with one entry for each gesture."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from nnsim.game.snapshot import Snapshot
from nnsim.game.timeline import Timeline

MAX_UNDO = 60
KEEP_CHECKPOINTS = 3  # older entries keep their curve, but rewind only to its ends


@dataclass(frozen=True)
class Entry:
    """With no timeline, only settings and points come back, and the weights stay as they are."""

    snapshot: Snapshot
    timeline: Timeline | None
    gesture: int | None = None


class History:
    def __init__(self) -> None:
        self.undos: list[Entry] = []
        self.redos: list[Entry] = []

    def remember(self, entry: Entry) -> None:
        _push(self.undos, entry)
        self.redos.clear()

    def continues(self, gesture: int | None, edit: Callable[[Snapshot], Snapshot]) -> bool:
        """Says whether an edit belongs to a gesture that has its entry already.

        Gestures that began later get the edit too, so that undoing one of them takes back only
        what its own pointer did.
        """
        gestures = [entry.gesture for entry in self.undos]
        if gesture is None or gesture not in gestures:
            return False
        later = gestures.index(gesture) + 1
        self.undos[later:] = [replace(e, snapshot=edit(e.snapshot)) for e in self.undos[later:]]
        self.redos.clear()
        return True

    def swap(self, is_undo: bool, now: Callable[[Entry], Entry]) -> Entry | None:
        """Takes the entry to go to. `now` gives the one that leads back from there."""
        source, target = (self.undos, self.redos) if is_undo else (self.redos, self.undos)
        if not source:
            return None
        entry = source.pop()
        _push(target, now(entry))
        return entry


def _push(entries: list[Entry], entry: Entry) -> None:
    entries.append(entry)
    del entries[:-MAX_UNDO]
    timelines = [entry.timeline for entry in entries if entry.timeline]
    for timeline in timelines[:-KEEP_CHECKPOINTS]:
        timeline.keep_only_ends()
