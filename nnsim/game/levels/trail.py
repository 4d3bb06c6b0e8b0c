"""The record of an attempt: how it began, and each thing that the player did."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from nnsim.core.points import Points
from nnsim.game.commands import Command, Rewind, SetWeights
from nnsim.game.settings import Settings

MOST_DEEDS = 2000


class Deed(NamedTuple):
    spent: int  # the steps that had been run by then
    command: Command
    gesture: int | None


@dataclass(frozen=True, eq=False)
class Trail:
    settings: Settings
    train: Points | None  # if they were drawn on in an earlier attempt
    deeds: tuple[Deed, ...] = ()

    def after(self, deed: Deed) -> "Trail | None":
        """A drag's many small moves become one. With too many even so, there is no record."""
        deeds = self.deeds
        if deeds and deeds[-1].spent == deed.spent:
            match deeds[-1].command, deed.command:
                case Rewind(), Rewind():
                    deeds = deeds[:-1]
                case SetWeights(old), SetWeights(new) if deeds[-1].gesture == deed.gesture:
                    deeds, deed = deeds[:-1], deed._replace(command=SetWeights({**old, **new}))
        return replace(self, deeds=(*deeds, deed)) if len(deeds) < MOST_DEEDS else None
