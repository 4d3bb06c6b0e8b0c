"""One network going slowly round the stages of training, for a lesson and the kiosk's tour."""

from enum import IntEnum

from pygame import FRect

from nnsim.game.commands import RESET, NextPhase
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.ui.context import Ui
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.pulses import Replay
from nnsim.ui.numbers import fixed, percent


class Stage(IntEnum):
    FORWARD = 0
    LOSS = 1
    BACKWARD = 2
    UPDATE = 3
    REPEAT = 4
    TRAINED = 5


class TrainingLoop:
    """Each Repeat takes `repeats` steps in a hurry. Stages last `stage_ticks` while it plays."""

    def __init__(
        self, settings: Settings, largest_box: float, stage_ticks: int = 144, repeats: int = 48
    ) -> None:
        self.experiment, self.diagram = Experiment(settings), Diagram(largest_box)
        self._stage_ticks, self._repeats = stage_ticks, repeats
        self._plane, self._replay = Plane(), Replay()
        self.restart()

    def restart(self) -> None:
        self.experiment.apply(RESET)
        self.playing = True
        self._enter(Stage.FORWARD)

    def next_by_hand(self) -> None:
        self.playing = False
        self.advance()

    def advance(self) -> None:
        if self.stage is Stage.REPEAT:
            self.experiment.run(self._goal - self.experiment.step)
            is_trained = self.experiment.accuracy >= 0.97
            self._enter(Stage.TRAINED if is_trained else Stage.FORWARD)
        elif self.stage is not Stage.TRAINED:
            self._enter(Stage(self.stage + 1))

    def _enter(self, stage: Stage) -> None:
        self.stage, self._ticks = stage, 0
        self._goal = self.experiment.step + self._repeats
        if stage < Stage.REPEAT:
            self.experiment.apply(NextPhase())
        else:
            self.experiment.playback.phase = None
        self.playing &= stage is not Stage.TRAINED

    def tick(self) -> None:
        self.experiment.tick()
        if not self.playing:
            return
        self._ticks += 1
        if self.stage is Stage.REPEAT:
            left = self._repeats - self._repeats * self._ticks // self._stage_ticks
            self.experiment.run(self._goal - left - self.experiment.step)
        if self._ticks >= self._stage_ticks:
            self.advance()

    def status(self) -> str:
        train = self.experiment.scores()[0]
        return (
            f"Step {self.experiment.step}     Loss "
            f"{fixed(train.loss, 3)}     {percent(train.accuracy, 0)} right"
        )

    def draw(self, ui: Ui, field: FRect, network: FRect) -> None:
        experiment = self.experiment
        self._plane.draw(ui, field, experiment.network)
        self._plane.draw_points(ui, experiment.data.train, experiment.scores()[0].wrong)
        self.diagram.draw(ui, network, experiment.network, ease_seconds=0.6)
        self._replay.follow(ui, experiment)
        self._replay.draw(ui, self.diagram)
        self._replay.play_sounds(ui)
