"""Beat Backprop: the player's hands against gradient descent, from the same start."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.streams import Stream, random_stream
from nnsim.game.arcade.patterns import by_rule
from nnsim.game.arcade.race_hints import Hint, hint_for
from nnsim.game.commands import Command, SetWeights
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND as SECOND
from nnsim.game.rules import Rules
from nnsim.game.settings import Settings, hand_set
from nnsim.messages import Text, _

TARGET, HOLD = 0.95, SECOND // 2  # it must be held, so that a wild swing past it wins nothing
BREAK = 2 * SECOND
MOST_RIVAL_STEPS = 300
SHARPNESS, VOTE = 3.0, 3.0


@dataclass(frozen=True)
class Difficulty:
    id: str
    name: Text
    patience: float  # the rival takes this many times a round's seconds
    hints: int
    worth: int


DIFFICULTIES = (
    Difficulty("easy", _("Easy"), 1.7, 6, 1),
    Difficulty("medium", _("Medium"), 1.0, 3, 2),
    Difficulty("hard", _("Hard"), 0.6, 1, 3),
)


@dataclass(frozen=True)
class Round:
    """Violet lies within its `sides`: the degrees that each faces, and how far out it is."""

    advice: Text
    seconds: int
    sides: tuple[tuple[float, float], ...] = ()
    surround: float = 9  # how far beyond them teal lies. The closer, the more exact a fit must be.


ROUNDS = (
    Round(
        _(
            "Slide and turn the line to clear the red rings; + flips it. "
            "Get 95% right before the computer does, and stop there."
        ),
        11,
        ((0, -0.5),),
    ),
    Round(_("A corner. Violet must be on the + side of both lines."), 17, ((0, 0.4), (90, 0.4))),
    Round(
        _("A corridor. Both + sides must face into it. Tap a + to flip its line."),
        17,
        ((0, 0.9), (180, 0.9)),
    ),
    Round(_("A triangle, with every + facing inward."), 24, ((0, 1), (120, 1), (240, 1))),
    Round(
        _("A box. Give each line a side, with its + facing inward."),
        30,
        ((0, 1.8), (90, 0.6), (180, 1.8), (270, 0.6)),
        0.7,
    ),
    Round(
        _("Five sides! Close the lines in round the diamonds, with every + facing inward."),
        36,
        ((0, 1.6), (70, 0.9), (130, 1.2), (230, 1.2), (290, 0.9)),
        0.6,
    ),
)
FINALE = Round(
    _(
        "A one-off extra, with no score: 105 weights. "
        "Drag a wire, or press Start and watch Backprop move them all."
    ),
    15,
)


class Status(Enum):
    WAITING = auto()  # for the first move of a round
    RACING = auto()
    BETWEEN = auto()
    OVER = auto()


def _setup(plan: Round, seed: int) -> tuple[Settings, Data, Array]:
    """The last is the pattern's own sides, as a line each."""
    settings = Settings(points=80, noise=0, seed=seed, optimizer="adam", learning_rate=0.03)
    if plan is FINALE:
        settings = replace(settings, shape="spiral", hidden=(8, 8))
        return settings, Data.from_shape(settings), np.empty((0, 3))
    random, count = random_stream(Stream.GAME, seed), len(plan.sides)
    degrees, reaches = np.transpose(plan.sides)
    facings = np.exp(1j * (np.radians(degrees) + random.uniform(0, 2 * np.pi)))[:, None]

    def depth(x: Array, y: Array) -> Array:
        inward: Array = (facings.real * x + facings.imag * y + reaches[:, None]).min(axis=0)
        return inward * (inward > -plan.surround)  # at 0, there are no points

    sample = by_rule(depth, 0.25, 80)
    settings = replace(settings, shape="blank", hidden=(count,) if count > 1 else ())
    network = settings.starting_network()
    # The lines start evenly spread, so that no handle hides another.
    places = np.exp(2j * np.pi * (np.arange(count) / count + random.random()))
    lines = np.column_stack([places.real, places.imag, np.full(count, -1.9)])
    network.layers[0][:] = SHARPNESS * lines * random.choice((-1, -1, 1), (count, 1))
    if count > 1:  # the output says yes only where every line does
        network.layers[1][0] = *[VOTE] * count, VOTE * (1 - count)
    sides = np.column_stack([facings.real, facings.imag, reaches])
    return replace(settings, weights=hand_set(network)), Data(sample(random)), sides


def _steps_needed(settings: Settings, data: Data) -> int:
    """0 if this start makes no race: nearly solved already, or one where descent gets stuck."""
    rehearsal = Experiment(settings, data)
    if rehearsal.accuracy > 0.7:
        return 0
    while rehearsal.step < MOST_RIVAL_STEPS and rehearsal.run(1):
        if rehearsal.accuracy >= TARGET:
            return rehearsal.step if rehearsal.step >= 20 else 0
    return 0


class Race:
    def __init__(self, seed: int, difficulty: Difficulty, has_finale: bool = False) -> None:
        self.seed, self.difficulty = seed, difficulty
        self.score, self.earned, self.hints = 0, 0, difficulty.hints
        self.ticks = 0
        self.wins: list[bool] = []
        self.hint: Hint | None = None
        self._rounds = (*ROUNDS, FINALE) if has_finale else ROUNDS
        self.start_round(0)

    @property
    def round(self) -> Round:
        return self._rounds[self.number]

    @property
    def is_open(self) -> bool:
        return self.status in (Status.WAITING, Status.RACING)

    @property
    def has_run_finale(self) -> bool:
        return self.round is FINALE and not self.is_open

    @property
    def is_hint_open(self) -> bool:
        """Whether its line has yet to be laid where it shows."""
        return bool(self.hint and not self.hint.is_followed(self.player.network.layers[0]))

    @property
    def can_hint(self) -> bool:
        return bool(self.hints and self.round.sides) and self.is_open and not self.is_hint_open

    def apply(self, command: Command) -> None:
        if self.is_open and isinstance(command, SetWeights):
            self.player.apply(command, gesture=0)
            self.begin()

    def begin(self) -> None:
        if self.is_open:
            self.status = Status.RACING

    def ask_for_hint(self) -> None:
        if self.can_hint:
            self.hints -= 1
            self.hint = hint_for(self.player.network.layers[0], self._sides)

    def tick(self) -> None:
        if self.status is Status.RACING:
            self._race()
        elif self.status is Status.BETWEEN:
            self.ticks += 1
            if self.ticks == BREAK and self.number + 1 == len(self._rounds):
                self.status = Status.OVER
            elif self.ticks == BREAK:
                self.start_round(self.number + 1)

    def start_round(self, number: int) -> None:
        self.number, random = number, random_stream(Stream.GAME, self.seed, number)
        while True:
            settings, data, self._sides = _setup(self.round, int(random.integers(2**32)))
            if needed := _steps_needed(settings, data):
                break
        self._needed = needed
        self.player = Experiment(settings, data, Rules({"weights"}))
        self.rival = Experiment(settings, data)
        self.status, self.hint = Status.WAITING, None
        self.ticks = self._held = 0

    def _race(self) -> None:
        """The rival is paced to reach the target as the time runs out."""
        self.ticks += 1
        patience = 1 if self.round is FINALE else self.difficulty.patience
        length = round(self.round.seconds * patience * SECOND)
        self.rival.run(self._needed * min(self.ticks, length) // length - self.rival.step)
        self._held = self._held + 1 if self.player.accuracy >= TARGET else 0
        has_won = self._held == HOLD
        if has_won or (self.ticks >= length and not self._held):
            if self.round is not FINALE:
                progress = max(0, round(400 * (self.player.accuracy - 0.5)))
                speed = round(300 * max(1 - self.ticks / length, 0))
                prize = has_won * (100 * (self.number + 1) + speed)
                self.earned = self.difficulty.worth * prize + progress
                self.score, self.wins = self.score + self.earned, [*self.wins, has_won]
            self.status, self.ticks, self.hint = Status.BETWEEN, 0, None
