"""The ways to look at a network of pictures, one at a time, beside the pad."""

from dataclasses import replace

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.streams import Stream, random_stream
from nnsim.game import fooling
from nnsim.game.experiment import Experiment
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _
from nnsim.panels.pad import NO_INK, Ink
from nnsim.scenes.pictures.evidence import evidence
from nnsim.scenes.pictures.mistakes import Mistakes, gallery
from nnsim.scenes.pictures.trickery import TICKS_A_PIXEL, Trick, Tricks, scribble, trickery
from nnsim.ui import theme
from nnsim.ui.effects import Call
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label
from nnsim.ui.layout import Node
from nnsim.ui.styles import STORY

PAUSE = 2.0  # seconds between looks in training, so that the pictures can be taken in


class Lenses:
    """It holds the ink, since each of them can put something on the pad."""

    def __init__(self) -> None:
        self.ink = NO_INK
        self.trick: Trick | None = None
        self._mistakes: Mistakes | None = None
        self._about: int | None = None  # the class that the evidence is for, if not the answer
        self._scribbled, self._random = NO_INK, random_stream(Stream.EFFECTS)
        self._looked: dict[str, tuple[object, object, float]] = {}
        self._ticks = 0

    def _is_due(self, name: str, subject: object, frame: Frame, experiment: Experiment) -> bool:
        """At once for a new subject, and for a network that trains, now and then."""
        before, version, when = self._looked.get(name, (None, None, 0.0))
        is_late = not experiment.playback.running or frame.time - when > PAUSE
        if before == subject and not (version != experiment.version and is_late):
            return False
        self._looked[name] = subject, experiment.version, frame.time
        return True

    def put(self, ink: Ink) -> None:
        self.ink = ink
        self._about = self._about if len(ink.spots) else None

    def tick(self) -> bool:
        """Says whether a pixel was changed."""
        self._ticks += 1
        if not (self.trick and self.trick.is_running) or self._ticks % TICKS_A_PIXEL:
            return False
        self.trick = self.trick.further()
        return True

    def update_mistakes(self, frame: Frame, experiment: Experiment) -> None:
        if self._is_due("mistakes", experiment.data, frame, experiment):
            self._mistakes = Mistakes.of(experiment) if len(experiment.data.train) else None

    def update_trick(self, frame: Frame, experiment: Experiment) -> None:
        if not self._is_due("trick", (self.ink, experiment.data), frame, experiment):
            return
        self.trick = None
        if self.ink.pixels:
            network, pixels = experiment.network.copy(), np.array(self.ink.pixels)
            *_others, target, answer = np.argsort(fooling.chances_of(network, pixels)).tolist()
            if experiment.data.album and experiment.data.album.has_digits:
                target = 3 if answer == 8 else 8
            self.trick = Trick(network, pixels, pixels, target)

    def offer_subject(self, experiment: Experiment) -> None:
        """With an empty pad there would be nothing to explain or to fool. Among digits, a 3."""
        data = experiment.data
        points = data.test if len(data.test) else data.train
        if self.ink is NO_INK and len(points):
            self.put(Ink.of_pixels(points.xy[np.argmax(points.labels == 3)]))

    def _aim_at(self, target: int) -> None:
        if self.trick:
            self.trick = replace(
                self.trick, pixels=self.trick.original, target=target, is_running=False
            )

    def _run_trick(self) -> None:
        if self.trick:
            self.trick = replace(self.trick, pixels=self.trick.original, is_running=True)

    def _scribble(self) -> None:
        self.ink = self._scribbled = scribble(self._random)

    def _ask_about(self, label: int) -> None:
        self._about = label

    def _look_at(self, pixels: Array) -> None:
        self.put(Ink.of_pixels(pixels))

    def mistakes(self) -> Node:
        if self._mistakes is None:
            return _notice(_("It has no examples to get wrong yet."))
        return gallery(self._mistakes, self._look_at)

    def evidence(self, example: WorkedExample | None, names: tuple[str, ...]) -> Node:
        if example is None:
            return _notice(_("Draw something, to see which pixels count."))
        label = int(example.answer) if self._about is None else self._about % len(names)
        return evidence(example, names, label, self._ask_about)

    def trickery(self, names: tuple[str, ...]) -> Node:
        if self.trick is None:
            return _notice(_("Draw something, or just scribble."))
        tricks = Tricks(self._aim_at, Call(self._run_trick), Call(self._scribble))
        return trickery(self.trick, names, self.ink is self._scribbled, tricks)


def _notice(text: Text) -> Node:
    return Label(text, STORY, theme.DIM, "centre")
