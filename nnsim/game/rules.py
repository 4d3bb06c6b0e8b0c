"""What a mode allows. The sandbox allows everything; levels, games and the kiosk narrow it."""

from collections.abc import Iterable

from nnsim.game.commands import Command
from nnsim.game.snapshot import Snapshot
from nnsim.messages import NO_TEXT, Text


class Rules:
    keeps_test = False  # whether the test points still count once the player has drawn
    seldom_marked = 0  # the loss curve is as coarse as that of a run of so many steps

    def __init__(self, unlocked: Iterable[str] | None = None) -> None:
        self.unlocked = None if unlocked is None else frozenset(unlocked)

    def unlocks(self, controls: set[str]) -> bool:
        return self.unlocked is None or controls <= self.unlocked

    def objection(self, proposed: Snapshot) -> Text:
        """Why the experiment may not become this; empty if it may."""
        return NO_TEXT

    def completed(self, edited: Snapshot) -> Snapshot:
        """With whatever the mode does by itself after each edit."""
        return edited

    def applied(self, command: Command, gesture: int | None) -> None:
        """Called after each command that has changed something, other than by training."""

    def steps_allowed(self, wanted: int) -> int:
        """How many steps may run before `trained` is called."""
        return wanted

    def trained(self) -> None:
        """Called after each stretch of training."""
