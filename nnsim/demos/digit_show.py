"""A network learns to read digits while a robot writes them, for the attract loop and a lesson."""

import numpy as np

from nnsim.core import digits
from nnsim.core.streams import Stream, random_stream
from nnsim.game.album import Album
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import Job
from nnsim.game.picture_data import bare, developing, picture_settings
from nnsim.game.playback import NORMAL_SPEED
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _
from nnsim.panels.pad import NO_INK, Ink, along, continued, pad
from nnsim.ui.controls import Drag
from nnsim.ui.figures.replay import Replay
from nnsim.ui.figures.sight import sight
from nnsim.ui.figures.wiring import LiveWiring
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.layout import Node
from nnsim.ui.numbers import rough_chance

DIGIT_TICKS, WRITING_TICKS = 200, 80
STEP_A_TICK = NORMAL_SPEED + 1


class DigitShow:
    """Its first digit meets an untrained network. The robot stops when someone draws."""

    def __init__(self, seed: int) -> None:
        album = Album.of_digits()
        self.experiment = Experiment(picture_settings(album), bare(album))
        self.ink, self.is_taken_over = NO_INK, False
        self.example: WorkedExample | None = None
        self._making: Job[Data] | None = developing(album)
        self._random, self._ticks = random_stream(Stream.EFFECTS, seed), 0
        self._wiring, self._replay = LiveWiring(), Replay()

    def tick(self) -> None:
        experiment = self.experiment
        if not (self._making or experiment.step) and self._ticks > DIGIT_TICKS:
            experiment.playback.set_speed(STEP_A_TICK)
            experiment.playback.running = True
        experiment.tick()
        experiment.work(lambda: True)
        if not self.is_taken_over:
            self._write(self._ticks % DIGIT_TICKS)
        self._ticks += 1

    def _write(self, tick: int) -> None:
        if tick == 0:
            pattern = digits.PATTERNS[self._random.integers(10)][0]
            strokes = digits.strokes_of(pattern)
            self._path = np.vstack([along(stroke * 0.075 + 0.16) for stroke in strokes])
        if tick <= WRITING_TICKS and tick % 2 == 0:
            self.ink = Ink(self._path[: 1 + len(self._path) * tick // WRITING_TICKS])

    def clear(self) -> None:
        self.ink, self.is_taken_over = NO_INK, True

    def _draw(self, drag: Drag) -> None:
        self.ink = continued(self.ink if self.is_taken_over else NO_INK, drag)
        self.is_taken_over = True

    def _make_some(self, making: Job[Data]) -> None:
        try:
            next(making)
        except StopIteration as end:
            self._making = None
            self.experiment.supply(end.value)

    def update(self, frame: Frame) -> None:
        experiment = self.experiment
        if self._making:
            self._make_some(self._making)
        self._wiring.update(frame, experiment.network)
        if experiment.playback.running:
            self._replay.loop(frame, experiment)
        else:
            self._replay.moment = None
        if frame.is_turn(Turn.SHADING):
            pixels = self.ink.pixels
            self.example = WorkedExample(experiment.network, pixels) if pixels else None

    @property
    def caption(self) -> Text:
        if not self.example:
            return _("Draw a digit")
        answer = int(self.example.answer)
        text = _("It reads {digit}: {chance} sure")
        if not self.experiment.step:
            text = _("Untrained, it guesses {digit}")
        return text.of(digit=answer, chance=rough_chance(self.example.chances[answer]))

    def pad(self, is_live: bool) -> Node:
        return pad(self.ink, _("Draw a digit"), self._draw if is_live else None)

    def network(self) -> Node:
        return sight(self._wiring.shown, self._replay.moment, self.example, self.experiment.data)
