"""The three games, and which of their many deals is played."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from nnsim.messages import Text, _


class Game(NamedTuple):
    title: Text
    motto: Text
    table: str  # its high scores. Those of earlier rules are kept under the game's own name.


GAMES = {
    "fence": Game(_("Fence"), _("Keep two flocks apart, by hand"), "fence-1"),
    "storm": Game(_("Point Storm"), _("Train it before the points land"), "storm-2"),
    "race": Game(_("Beat Backprop"), _("Your hands against the maths"), "race-2"),
}


@dataclass
class GameNumber:
    """With None, each game is a new one."""

    seed: int | None = None


def number_of_the_day() -> int:
    return int(f"{date.today():%Y%m%d}")
