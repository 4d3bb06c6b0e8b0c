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

SUGGESTED_STEPS = 100
TRIED_RATES = (0.01, 0.03, 0.1)


class Suggestion(NamedTuple):
    start: Snapshot
    goal: dict[str, float]
    note: Text


def suggesting(data: Data) -> Job[Suggestion]:
    settings = Snapshot.start(Settings(), data).after(suited_to(data, "blank")).settings
    figures = {}
    for done, rate in enumerate(TRIED_RATES):
        experiment = Experiment(replace(settings, learning_rate=rate), data)
        while experiment.run(min(experiment.stretch, SUGGESTED_STEPS - experiment.step)):
            yield done * SUGGESTED_STEPS + experiment.step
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
    return Suggestion(start, {key: limit}, note)
