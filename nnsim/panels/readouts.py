"""The numbers along the top."""

from pygame import FRect

from nnsim.game.experiment import Experiment
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.layout import columns
from nnsim.ui.numbers import fixed, percent
from nnsim.ui.widgets import readout


def phase_name(experiment: Experiment) -> str:
    playback = experiment.playback
    if playback.phase is not None:
        return playback.phase.name.title()
    if experiment.diverged:
        return "Blew up"
    return "Training" if playback.running else "Paused" if experiment.step else "Ready"


def draw_readouts(ui: Ui, rect: FRect, experiment: Experiment) -> None:
    train, test = experiment.scores()
    count = len(experiment.data.test)
    kind = "held-out" if experiment.data.origin == "table" else "new"
    readouts = [
        ("Step", f"{experiment.step:,}", theme.TEXT),
        ("Epoch", f"{experiment.trainer.epoch:,}", theme.TEXT),
        ("Phase", phase_name(experiment), theme.TEXT),
        ("Loss", fixed(train.loss, 3), theme.LOSS),
        ("Training points", percent(train.accuracy), theme.TEXT),
        (
            f"On {count:,} {kind} points" if count else "No test points",
            percent(test.accuracy),
            theme.POSITIVE,
        ),
    ]
    for cell, entry in zip(columns(rect, (10, 10, 10, 9, 11, 14)), readouts, strict=True):
        readout(ui, cell, *entry)
