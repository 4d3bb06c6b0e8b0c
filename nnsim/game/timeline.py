"""A run's past in bounded memory: its loss curve, and checkpoints to rewind from."""

from bisect import bisect_right, insort
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nnsim.game.snapshot import Snapshot

MAX_MARKS = 360
MAX_EDITS = 150


class Mark(NamedTuple):
    step: int
    loss: float | None
    test_loss: float | None


class Checkpoint(NamedTuple):
    snapshot: Snapshot
    is_edit: bool  # training alone does not lead here from the checkpoint before


def stride_for(step: int) -> int:
    """How many steps lie between marks in a run this long."""
    stride = 1
    while step > stride * MAX_MARKS:
        stride *= 3  # an even stride would hide a loss that jumps up and down by turns
    return stride


@dataclass
class Timeline:
    marks: list[Mark] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    exact_from: int = 0  # before this step, only the checkpoints themselves can be reached
    stride: int = 1

    @property
    def end(self) -> int:
        return self.marks[-1].step if self.marks else 0

    def copy(self) -> "Timeline":
        return replace(self, marks=list(self.marks), checkpoints=list(self.checkpoints))

    def make_room(self, last_step: int) -> None:
        """Thins the past so that a run up to `last_step` fits."""
        stride, before = stride_for(last_step), self.stride
        self.stride = stride
        if stride > before:
            self.marks = [mark for mark in self.marks if mark.step % stride == 0]
            self.checkpoints = [
                point
                for point in self.checkpoints
                if point.is_edit or point.snapshot.step % stride == 0
            ]

    def mark(self, mark: Mark) -> None:
        """Adds the newest point of the curve. One between strides stays only until the next."""
        if self.marks and (self.end % self.stride or self.end == mark.step):
            self.marks.pop()
        self.marks.append(mark)

    def keep(self, snapshot: Snapshot, is_edit: bool) -> None:
        if self.checkpoints and self.checkpoints[-1].snapshot.step == snapshot.step:
            is_edit |= self.checkpoints.pop().is_edit
        self.checkpoints.append(Checkpoint(snapshot, is_edit))
        if is_edit:
            edits = [i for i, point in enumerate(self.checkpoints) if point.is_edit]
            if len(edits) > MAX_EDITS:
                del self.checkpoints[edits[1]]
                self.exact_from = max(self.exact_from, self.checkpoints[edits[1]].snapshot.step)

    def keep_only_ends(self) -> None:
        if len(self.checkpoints) > 2:
            del self.checkpoints[1:-1]
            self.exact_from = self.end

    def pin(self, snapshot: Snapshot) -> None:
        """Makes sure of a moment in the middle, and leaves what follows it."""
        if all(point.snapshot.step != snapshot.step for point in self.checkpoints):
            insort(self.checkpoints, Checkpoint(snapshot, False), key=lambda p: p.snapshot.step)

    def cut_after(self, step: int) -> None:
        if step < self.end:
            self.marks = [mark for mark in self.marks if mark.step <= step]
            self.checkpoints = [p for p in self.checkpoints if p.snapshot.step <= step]
            self.exact_from = min(self.exact_from, step)

    def route_to(self, step: int, exact: bool) -> tuple[Snapshot, int]:
        """The checkpoint to start from, and the steps to replay from there."""
        index = bisect_right(self.checkpoints, step, key=lambda point: point.snapshot.step)
        snapshot = self.checkpoints[max(index - 1, 0)].snapshot
        if not exact or snapshot.step < self.exact_from:
            return snapshot, 0
        return snapshot, max(0, min(step, self.end) - snapshot.step)
