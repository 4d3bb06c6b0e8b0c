"""Beat Backprop: the player's hands against gradient descent, from the same start."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

import numpy as np

from nnsim.core.streams import Stream, random_stream
from nnsim.game.arcade.patterns import by_rule
from nnsim.game.commands import Command, SetWeights
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND as SECOND
from nnsim.game.rules import Rules
from nnsim.game.settings import Settings, hand_set
from nnsim.messages import Text, _, joined, plural

TARGET = 0.95
COUNTDOWN, HINT_TICKS, HINTS = 3 * SECOND, 4 * SECOND, 4
MOST_RIVAL_STEPS = 600


@dataclass(frozen=True)
class Round:
    """The rival is paced to reach the target in `seconds`."""

    title: Text
    advice: Text
    seconds: int
    settings: dict[str, Any]
    output: tuple[float, ...] = ()  # its weights, so that the lines are enough


ROUNDS = (
    Round(
        _("One neuron"),
        _("Drag the round handles until the + side holds all the violet."),
        20,
        {"shape": "blobs", "hidden": (), "learning_rate": 0.1},
    ),
    Round(
        _("A tight fit"),
        _("Turn the line, then slide it into the narrow gap."),
        13,
        {"shape": "blank", "hidden": (), "learning_rate": 0.1},
    ),
    Round(
        _("Two neurons"),
        _("Violet must be on the + side of both lines: make a corridor."),
        18,
        {"shape": "blank", "hidden": (2,), "learning_rate": 0.2},
        (3, 3, -3),
    ),
    Round(
        _("Three neurons"),
        _("Fence in the violet with a triangle, every + facing inward."),
        16,
        {"shape": "circle", "hidden": (3,), "learning_rate": 0.2},
        (3, 3, 3, -5.5),
    ),
    Round(
        _("A deep network"),
        _("Drag any edge up or down. Good luck!"),
        9,
        {"shape": "spiral", "hidden": (8, 8), "optimizer": "adam", "learning_rate": 0.02},
    ),
)


class Status(Enum):
    RACING = auto()
    BETWEEN = auto()
    OVER = auto()


def _setup(number: int, seed: int) -> tuple[Settings, Data]:
    plan, random = ROUNDS[number], random_stream(Stream.GAME, seed)
    settings = Settings(points=80, noise=0, seed=seed, data_seed=seed, **plan.settings)
    data = Data.from_shape(settings)
    if settings.shape == "blank":
        angle = random.uniform(0, 2 * np.pi)
        a, b = np.cos(angle), np.sin(angle)
        line = by_rule(lambda x, y: a * x + b * y - 0.8, 0.15, 80)
        band = by_rule(lambda x, y: 1 - np.abs(a * x + b * y), 0.25, 80)
        data = Data((band if settings.hidden else line)(random))
    if len(settings.hidden) < 2:  # lines that are sharp enough to be worth placing well
        network = settings.starting_network()
        for neuron in network.layers[0]:
            angle = random.uniform(0, 2 * np.pi)
            neuron[:] = 2 * np.cos(angle), 2 * np.sin(angle), random.uniform(-2, 2)
        if plan.output:
            network.layers[1][0] = plan.output
        settings = replace(settings, weights=hand_set(network))
    return settings, data


def _steps_needed(settings: Settings, data: Data) -> int:
    """0 if this start makes no race: nearly solved already, or one where descent gets stuck."""
    rehearsal = Experiment(settings, data)
    if rehearsal.accuracy > 0.6:
        return 0
    while rehearsal.step < MOST_RIVAL_STEPS and rehearsal.run(1):
        if rehearsal.accuracy >= TARGET:
            return rehearsal.step if rehearsal.step >= 20 else 0
    return 0


class Race:
    def __init__(self, seed: int) -> None:
        self.seed, self.score, self.hints = seed, 0, HINTS
        self.status, self.ticks, self._hint_until = Status.RACING, 0, 0
        self.wins: list[bool] = []
        self.most_knobs = 0  # that the player turned with one move
        self._start_round()

    @property
    def round(self) -> Round:
        return ROUNDS[self.number]

    @property
    def is_hinting(self) -> bool:
        return self.ticks < self._hint_until and self.status is Status.RACING

    def apply(self, command: Command) -> None:
        if self.status is Status.RACING and self.ticks >= 0 and isinstance(command, SetWeights):
            self.player.apply(command, gesture=0)
            self.most_knobs = max(self.most_knobs, len(command.values))

    def ask_for_hint(self) -> None:
        if self.hints and self.status is Status.RACING and self.ticks >= 0 and not self.is_hinting:
            self.hints -= 1
            self._hint_until = self.ticks + HINT_TICKS

    def next_round(self) -> None:
        if self.status is Status.BETWEEN:
            self._start_round()

    def tick(self) -> None:
        if self.status is not Status.RACING:
            return
        self.ticks += 1
        length = self.round.seconds * SECOND
        self.rival.run(self._needed * max(self.ticks, 0) // length - self.rival.step)
        has_won = self.player.accuracy >= TARGET
        if has_won or self.ticks >= length:
            self.wins.append(has_won)
            progress = max(0, round(1000 * (self.player.accuracy - 0.5)))
            self.score += progress + has_won * (500 * (self.number + 1) + length - self.ticks)
            self.status = Status.OVER if len(self.wins) == len(ROUNDS) else Status.BETWEEN

    def verdict(self) -> Text:
        knobs = len(self.rival.network.parameters)
        yours = _("You can turn three knobs with one line.")
        if self.most_knobs > 1:
            yours = plural(
                "You turned at most {count} knob at a time.",
                "You turned at most {count} knobs at a time.",
                self.most_knobs,
            )
        won = _("You won {won} of {count} rounds.", won=sum(self.wins), count=len(ROUNDS))
        return joined(
            [won, yours, _("Backprop turned all {knobs} at once, on every step.", knobs=knobs)]
        )

    def _start_round(self) -> None:
        self.number = len(self.wins)
        random = random_stream(Stream.GAME, self.seed, self.number)
        while True:
            settings, data = _setup(self.number, int(random.integers(2**32)))
            if needed := _steps_needed(settings, data):
                break
        self._needed = needed
        self.player = Experiment(settings, data, Rules({"weights"}))
        self.rival = Experiment(settings, data)
        self.status, self.ticks, self._hint_until = Status.RACING, -COUNTDOWN, -COUNTDOWN
