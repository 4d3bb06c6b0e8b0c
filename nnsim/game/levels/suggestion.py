"""A first puzzle for any table: the rate starts too low, and the goal is known to be in reach."""

from dataclasses import replace
from math import floor
from typing import NamedTuple

from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import Job
from nnsim.game.levels.goals import CONDITIONS
from nnsim.game.presets import suited_to
from nnsim.game.settings import RATES, Settings
from nnsim.game.snapshot import Snapshot
from nnsim.messages import Text, _

# Steps and seeds to try, until too low a rate no longer reaches the goal.
TRIES = [(steps, seed) for seed in range(3) for steps in (100, 40, 15)]
TRIED_RATES = (0.01, 0.03, 0.1)


class Suggestion(NamedTuple):
    start: Snapshot
    goal: dict[str, float]
    note: Text
    steps: int


def suggesting(data: Data) -> Job[Suggestion]:
    settings = Snapshot.start(Settings(), data).after(suited_to(data, "blank")).settings
    usual = None
    for steps, seed in TRIES:
        found = yield from _puzzle(replace(settings, seed=settings.seed + seed), data, steps)
        if not (yield from _wins_untouched(found, data)):
            return found
        usual = usual or found
    assert usual
    return usual


def _wins_untouched(found: Suggestion, data: Data) -> Job[bool]:
    experiment, (limit,) = Experiment(found.start.settings, data), found.goal.values()
    while experiment.step < found.steps and experiment.run(1):
        figure = experiment.scores()[1].figure or 0
        if figure <= limit if data.target else figure >= limit:
            return True
        yield experiment.step
    return False


def _puzzle(settings: Settings, data: Data, steps: int) -> Job[Suggestion]:
    figures = {}
    for done, rate in enumerate(TRIED_RATES):
        experiment = Experiment(replace(settings, learning_rate=rate), data)
        while experiment.run(min(experiment.stretch, steps - experiment.step)):
            yield done * steps + experiment.step
        figures[rate] = experiment.scores()[1].figure or 0
    rate = (min if data.target else max)(figures, key=figures.__getitem__)
    # The margin is for other computers' rounding.
    key, limit = "min_test_accuracy", max(floor(100 * figures[rate]) - 3, 1) / 100
    text = _(
        "It starts with too low a rate, for pupils to mend. At a rate of {rate} it gets {score} "
        "right; guessing gets {baseline}."
    )
    if data.target:
        key, limit = "max_test_error", float(f"{1.1 * figures[rate]:.2g}")
        text = _(
            "It starts with too low a rate, for pupils to mend. At a rate of {rate} it misses by "
            "{score}; guessing misses by {baseline}."
        )
    show = CONDITIONS[key].show
    note = text.of(rate=rate, score=show(figures[rate]), baseline=show(data.baselines[1]))
    start = Snapshot.start(replace(settings, learning_rate=RATES[0]), data)
    return Suggestion(start, {key: limit}, note, steps)
