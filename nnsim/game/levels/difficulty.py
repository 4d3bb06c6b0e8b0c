"""How much of a level can be won without thought: by touching nothing, or by guessing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from nnsim.core.network import Neuron, Weight
from nnsim.core.pictures import PIXELS
from nnsim.core.points import EXTENT
from nnsim.core.propagation import Pass
from nnsim.core.streams import Stream, random_stream
from nnsim.game import commands
from nnsim.game.jobs import Job, counted
from nnsim.game.kinds import Choice, Number, Several
from nnsim.game.levels import goals
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.doodles import scribbled
from nnsim.game.levels.level import ALWAYS_UNLOCKED, Level
from nnsim.game.levels.solutions import STEPS_WITHOUT_BUDGET, played
from nnsim.game.scores import Score
from nnsim.game.settings import SPECS
from nnsim.messages import Text, _, plural

PLAYS, TRIES = 200, 5  # a move that the level refuses is drawn again so many times
MOSTLY = 0.5
LOOK_EVERY = 20  # steps; later, every twentieth of those so far


@dataclass(frozen=True)
class Difficulty:
    untouched_stars: int
    blind_share: float | None  # of random plays that earn every star; None if it was not measured

    @property
    def warnings(self) -> list[Text]:
        untouched = plural(
            "Pressing Start and changing nothing earns {count} star.",
            "Pressing Start and changing nothing earns {count} stars.",
            self.untouched_stars,
        )
        share = self.blind_share or 0
        luck = _("It is won mostly by luck: {share:.0%} of random plays earn every star.")
        return [untouched] * bool(self.untouched_stars) + [luck.of(share=share)] * (share > MOSTLY)


def measuring(level: Level, plays: int = PLAYS) -> Job[Difficulty]:
    """It yields the number of random plays that are done."""
    untouched = yield from counted(played(level, ()), 0)
    wins, known = 0, dict[object, bool]()
    for play in range(plays):
        attempt = _set_up_blindly(level, random_stream(Stream.GAME, play))
        start = attempt.experiment.snapshot()
        setup = (start.settings, start.network.architecture, hash(tuple(start.data.train.rows())))
        if setup not in known:
            known[setup] = yield from counted(_wins(attempt), play)
        wins += known[setup]
        yield play
    return Difficulty(untouched.stars, wins / plays if plays else None)


def _set_up_blindly(level: Level, random: np.random.Generator) -> Attempt:
    """Touches one of the unlocked controls for certain, and each other one by an even chance."""
    attempt = Attempt(level)
    controls = random.permutation(sorted(level.unlocked - ALWAYS_UNLOCKED)).tolist()
    for control in controls[:1] + [each for each in controls[1:] if random.random() < 0.5]:
        for _try in range(TRIES):
            refusals = [*map(attempt.experiment.apply, _random_moves(attempt, control, random))]
            if not all(refusals):
                break
    return attempt


def _random_moves(
    attempt: Attempt, control: str, random: np.random.Generator
) -> Iterator[commands.Command]:
    experiment = attempt.experiment
    sizes, data = experiment.network.architecture.sizes, experiment.data
    neurons = [Neuron(layer, row) for layer, size in enumerate(sizes[1:]) for row in range(size)]
    neuron = neurons[random.integers(len(neurons))]
    if control == "weights":
        for each in [neuron, *(each for each in neurons if random.random() < 0.5)]:
            values = random.uniform(-3, 3, sizes[each.layer] + 1).tolist()
            yield commands.SetWeights({Weight(*each, i): value for i, value in enumerate(values)})
    elif control == "switch_off":
        yield commands.Switch(neuron)
    elif control == "frozen":
        yield commands.freeze(experiment.settings, (neuron.layer + 1, neuron.row + 1))
    elif control == "draw":
        most = int(attempt.level.budgets.get("max_added_points", 20))
        for _point in range(random.integers(1, min(most, 30) + 2)):
            if data.is_of_pictures:
                yield commands.AddPoints(scribbled(len(data.class_names), random))
                continue
            *spot, number = random.uniform(-EXTENT, EXTENT, len(data.axes) + 1).tolist()
            label = random.integers(len(data.class_names)) if data.class_names else number
            yield commands.AddPoints(data.train.alike([*spot, label]))
    elif control == "erase":
        for _point in range(random.integers(1, 9) if len(data.train) else 0):
            yield commands.RemovePoint(int(random.integers(len(data.train))))
    elif control == "pixels":
        for index in random.permutation(PIXELS)[: random.integers(1, 21)].tolist():
            yield commands.SetPixels({index: float(data.train.xy[0, index] < 0.5)})
    elif control == "ignored":
        numbers = random.permutation(sizes[0])[: random.integers(sizes[0])] + 1
        yield commands.change(ignored=numbers.tolist())
    else:
        yield commands.Change({control: _random_value(control, random)})


def _random_value(name: str, random: np.random.Generator) -> Any:
    """One of those that the setting's control offers."""
    kind = SPECS[name].kind
    if isinstance(kind, Choice):
        return kind.names[random.integers(len(kind.names))]
    if isinstance(kind, Several):
        return random.permutation(kind.names)[: random.integers(len(kind.names)) + 1].tolist()
    if isinstance(kind, Number):
        return (
            kind.stops[random.integers(len(kind.stops))]
            if kind.stops
            else int(random.integers(1000))
        )
    return random.integers(1, 13, random.integers(4)).tolist()  # hidden layers


def _wins(attempt: Attempt) -> Job[bool]:
    """It trains with no history, and judges only now and then, which is many times quicker."""
    level, experiment, now = attempt.level, attempt.experiment, attempt.now()
    counts = [key for goal in level.goals for key in goals.unmet(goal, now.measures)]
    if now.stars == len(level.goals) or any(goals.CONDITIONS[key].is_count for key in counts):
        return now.stars == len(level.goals)
    limits = [each["max_steps"] for each in (level.budgets, *level.goals) if "max_steps" in each]
    last, trainer = (
        int(min(limits, default=STEPS_WITHOUT_BUDGET)) * level.training,
        experiment.trainer,
    )
    test, due = Pass(experiment.network, experiment.data.test), 0
    while trainer.step < last:
        ahead = last if level.judges_at_end else trainer.step + max(LOOK_EVERY, trainer.step // 20)
        due = min(ahead, last) if trainer.step == due else due
        if not trainer.run(min(due - trainer.step, experiment.stretch)):
            return False
        if trainer.step == due:
            unit = experiment.data.unit
            scores = Score.of(experiment.scored_pass, unit), Score.of(test, unit)
            outcome = attempt.referee.judge(experiment.snapshot(), trainer.step, scores)
            if outcome.stars == len(level.goals):
                return True
        yield trainer.step
    return False
