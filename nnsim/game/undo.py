"""Undo and redo."""

from dataclasses import dataclass, field

from nnsim.game.snapshot import Snapshot
from nnsim.game.timeline import Timeline

MAX_UNDO = 60
KEEP_CHECKPOINTS = 3  # older entries keep their curve, but cannot be rewound


@dataclass(frozen=True)
class Entry:
    """With no timeline, only settings and points come back, and the weights stay as they are."""

    snapshot: Snapshot
    timeline: Timeline | None


@dataclass
class UndoStack:
    entries: list[Entry] = field(default_factory=list)

    def push(self, entry: Entry) -> None:
        self.entries = [*self.entries, entry][-MAX_UNDO:]
        timelines = [entry.timeline for entry in self.entries if entry.timeline]
        for timeline in timelines[:-KEEP_CHECKPOINTS]:
            timeline.checkpoints.clear()
