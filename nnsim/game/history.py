"""Undo and redo, with one entry for each gesture."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from nnsim.game.snapshot import Snapshot
from nnsim.game.timeline import Timeline

MAX_UNDO = 60
MOST_BYTES = 26_000_000  # in the points and weights of all entries; the oldest go first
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
    del entries[: -_affordable(entries)]


def _affordable(entries: list[Entry]) -> int:
    """How many of the newest fit in the budget: one at least. What they share counts once."""
    seen: set[int] = set()
    total = 0
    for count, entry in enumerate(reversed(entries)):
        kept = (point.snapshot for point in entry.timeline.checkpoints) if entry.timeline else ()
        for snapshot in (entry.snapshot, *kept):
            if id(snapshot) not in seen:
                total += snapshot.network.parameters.nbytes * (1 + len(snapshot.progress.memory))
            if id(snapshot.data) not in seen:
                total += snapshot.data.train.xy.nbytes + snapshot.data.test.xy.nbytes
            seen |= {id(snapshot), id(snapshot.data)}
        if total > MOST_BYTES:
            return max(count, 1)
    return len(entries)
