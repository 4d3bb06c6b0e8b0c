"""A challenge level."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from nnsim.core.network import Neuron, Weight, all_weights
from nnsim.core.points import Points
from nnsim.game import commands
from nnsim.game.data import Data
from nnsim.game.levels.doodles import Doodle
from nnsim.game.levels.goals import Goal
from nnsim.game.levels.groups import Grouping
from nnsim.game.settings import DATA_SETTINGS, SPECS, Settings
from nnsim.messages import _

# A player who could change the shape, its noise or its seed would be changing the test.
CHANGEABLE = (*(name for name in SPECS if name not in DATA_SETTINGS), "points")
UNLOCKABLE = (*CHANGEABLE, "draw", "erase", "switch_off", "pixels")
USUALLY_UNLOCKED = frozenset(CHANGEABLE) - {"points", "frozen", "ignored"}
ALWAYS_UNLOCKED = frozenset({"rewind", "stop_at"})
STORIES = {
    "beetles": _("beetles"),
    "berries": _("berries"),
    "birds": _("birds"),
    "children": _("children"),
    "eggs": _("eggs"),
    "fish": _("fish"),
    "flowers": _("flowers"),
    "leaves": _("leaves"),
    "mushrooms": _("mushrooms"),
    "planets": _("planets"),
    "switches": _("switches"),
}


@dataclass(frozen=True)
class Course:
    """The square of the loss landscape that golf is played on."""

    centre: tuple[float, float]
    reach: float
    aim: float  # the share of the next stroke that is shown


@dataclass(frozen=True)
class Move:
    """What a solution does when training reaches `step`."""

    step: int = 0
    settings: dict[str, Any] = field(default_factory=dict)
    erase: tuple[tuple[float, float, float], ...] = ()  # x, y, radius
    draw: Points = field(default_factory=Points)
    set_weights: dict[Weight, float] = field(default_factory=dict)
    switch_off: tuple[Neuron, ...] = ()
    set_pixels: dict[int, float] = field(default_factory=dict)

    def commands(self) -> list[commands.Command]:
        return [
            *([commands.Change(self.settings)] if self.settings else []),
            *(commands.Erase(*circle) for circle in self.erase),
            *([commands.AddPoints(self.draw)] if len(self.draw) else []),
            *([commands.SetWeights(self.set_weights)] if self.set_weights else []),
            *map(commands.Switch, self.switch_off),
            *([commands.SetPixels(self.set_pixels)] if self.set_pixels else []),
        ]


@dataclass(frozen=True, eq=False)
class Level:
    title: str
    settings: Settings
    data: Data
    goals: tuple[Goal, ...]  # one for each star
    unlocked: frozenset[str] = USUALLY_UNLOCKED
    budgets: Goal = field(default_factory=dict)
    training: bool = True
    brief: str = ""
    hints: tuple[str, ...] = ()
    debrief: str = ""
    predict: str = ""  # a question before play,
    explain: str = ""  # one after a win,
    answer: str = ""  # and what the teacher hopes to read
    chapter: str = ""
    solution: tuple[Move, ...] | None = None
    judges_at_end: bool = False  # only once the network has had all of the budget's steps
    grouping: Grouping | None = None
    par: Goal = field(default_factory=dict)  # counts to match, in a win with every star
    story: str = ""  # what the examples are drawn as
    lesson: str = ""  # the one that it needs, or "lesson/page"
    secret_limits: bool = False  # whether further stars hide their counts until the first is won
    fits_output: bool = False  # whether the output layer is trained afresh after each edit
    course: Course | None = None
    doodles: tuple[Doodle, ...] = ()  # what its pictures are made from
    unseen: Points | None = None  # to show off a win with, if not the test points
    id: str = ""  # stays the same from version to version

    def __post_init__(self) -> None:
        object.__setattr__(self, "settings", self.settings.for_task(self.data.task))

    @property
    def key(self) -> str:
        """What it is known by in a markbook, and by its players' written answers."""
        return self.id or self.fingerprint

    @property
    def words(self) -> tuple[str, ...]:
        """All that a player reads."""
        return self.title, self.brief, *self.hints, self.debrief, self.predict, self.explain

    def uses(self, key: str) -> bool:
        """Whether a condition is in any goal, limit or par."""
        return any(key in each for each in (*self.goals, self.budgets, self.par))

    @cached_property
    def free_weights(self) -> list[Weight]:
        frozen = self.settings.method.frozen
        return [each for each in all_weights(self.settings.architecture) if each not in frozen]

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that affects play. Rewording a level leaves it alone."""
        is_made = self.data.origin == "shape" or self.doodles
        points = [] if is_made else [self.data.train, self.data.test]
        rules = [sorted(self.unlocked), self.budgets, self.training, self.goals]
        rules += [f"{self.data.unit:.6g}"] if self.data.target else []  # that of its errors
        rules += ["end"] * self.judges_at_end + ["fit"] * self.fits_output
        rules += self.doodles
        rules += [vars(self.grouping)] if self.grouping else []
        rows = [[each.xy.round(3).tolist(), each.labels.round(3).tolist()] for each in points]
        changed = self.settings.differences(Settings())
        changed.pop("own_task", None)  # it follows from the points
        content = json.dumps([changed, rules, rows], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]
