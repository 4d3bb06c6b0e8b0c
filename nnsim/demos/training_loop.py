"""One network going slowly round the stages of training, for a lesson and the kiosk's tour."""

from enum import IntEnum

from nnsim.game.commands import RESET, NextPhase
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.messages import Text, _
from nnsim.ui.figures.field import LiveField
from nnsim.ui.figures.replay import LiveNetwork
from nnsim.ui.frame import Frame
from nnsim.ui.numbers import fixed, percent


class LoopStage(IntEnum):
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
        self.experiment = Experiment(settings)
        self._stage_ticks, self._repeats = stage_ticks, repeats
        self.field, self.network = LiveField(), LiveNetwork(largest_box)
        self.restart()

    def restart(self) -> None:
        self.experiment.apply(RESET)
        self.playing = True
        self._enter(LoopStage.FORWARD)

    def toggle(self) -> None:
        self.playing = not self.playing

    def next_by_hand(self) -> None:
        self.playing = False
        self.advance()

    def advance(self) -> None:
        if self.stage is LoopStage.REPEAT:
            self.experiment.run(self._goal - self.experiment.step)
            is_trained = self.experiment.accuracy >= 0.97
            self._enter(LoopStage.TRAINED if is_trained else LoopStage.FORWARD)
        elif self.stage is not LoopStage.TRAINED:
            self._enter(LoopStage(self.stage + 1))

    def _enter(self, stage: LoopStage) -> None:
        self.stage, self._ticks = stage, 0
        self._goal = self.experiment.step + self._repeats
        if stage < LoopStage.REPEAT:
            self.experiment.apply(NextPhase())
        else:
            self.experiment.playback.phase = None
        self.playing &= stage is not LoopStage.TRAINED

    def tick(self) -> None:
        self.experiment.tick()
        if not self.playing:
            return
        self._ticks += 1
        if self.stage is LoopStage.REPEAT:
            left = self._repeats - self._repeats * self._ticks // self._stage_ticks
            self.experiment.run(self._goal - left - self.experiment.step)
        if self._ticks >= self._stage_ticks:
            self.advance()

    def status(self) -> Text:
        train = self.experiment.scores()[0]
        return _(
            "Step {step}     Loss {loss}     {accuracy} right",
            step=self.experiment.step,
            loss=fixed(train.loss, 3),
            accuracy=percent(train.accuracy, 0),
        )

    def update(self, frame: Frame) -> None:
        experiment, network = self.experiment, self.network
        self.field.update(frame, experiment, calm=self.playing)
        network.wiring.update(frame, experiment.network, self.playing, seconds=0.6)
        network.replay.follow(frame, experiment)
        network.replay.play_sounds(frame)
