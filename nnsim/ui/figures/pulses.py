"""Pulses on a diagram: a replay of one real training step."""

from math import pi, sin

import numpy as np
import pygame

from nnsim.core.arrays import Array
from nnsim.core.network import Neuron
from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND, Phase
from nnsim.game.trace import Trace
from nnsim.ui import sprites, theme
from nnsim.ui.context import Ui
from nnsim.ui.figures.diagram import Diagram

LEVELS = 10
MOST_FLASHES = 24
STEP_SECONDS = 1.2  # one showing of a phase that the player stepped to
PHASE_SECONDS = (0.9, 0.3, 0.9, 0.35)  # when training is too fast to show every step


class Replay:
    """Which phase the pulses show, and how far along it is, from 0 to 1."""

    def __init__(self) -> None:
        self.trace: Trace | None = None
        self.phase: Phase | None = None
        self.progress = 0.0
        self.resting = False  # a stepped phase has played, and now stands still
        self._beat: object = None

    def follow(self, ui: Ui, experiment: Experiment) -> None:
        playback = experiment.playback
        self.resting = False
        if playback.phase is not None:
            self.phase, self.trace = playback.phase, experiment.trace()
            ticks = playback.phase_ticks + ui.between_ticks
            if playback.running:
                self.progress = min(ticks / max(playback.speed.phase_ticks, 1), 1)
            else:
                showings, self.progress = divmod(ticks / TICKS_PER_SECOND / STEP_SECONDS, 1)
                self.resting = showings >= (1 if self.phase is Phase.UPDATE else 3)
        elif playback.running:
            self.loop(ui, experiment)
        else:
            self.phase = None
        ui.animating |= self.phase is not None and not self.resting

    def loop(self, ui: Ui, experiment: Experiment) -> None:
        """Shows the newest step at a pace that the eye can follow, then the newest again."""
        if self.phase is None:
            self.phase, self.progress, self.trace = Phase.FORWARD, 0, None
        self.progress += ui.elapsed / PHASE_SECONDS[self.phase]
        if self.progress >= 1:
            self.phase, self.progress = Phase((self.phase + 1) % len(Phase)), 0
            if self.phase is Phase.FORWARD:
                self.trace = None
        if not self.trace or self.trace.before.architecture != experiment.network.architecture:
            self.trace = experiment.trace()
        ui.animating = True

    def play_sounds(self, ui: Ui) -> None:
        """Ticks rise going forward and fall coming back, and a tone sinks with the loss."""
        if self.phase is None or self.trace is None or self.resting:
            return
        depth = len(self.trace.signals)
        moving = self.phase in (Phase.FORWARD, Phase.BACKWARD)
        layer = int(self.progress * depth) if moving else 0
        if self._beat != (self.phase, layer):
            self._beat = (self.phase, layer)
            if moving:
                ui.sound.play("tick", layer if self.phase is Phase.FORWARD else depth - 2 - layer)
            elif self.phase is Phase.LOSS:
                ui.sound.play("tone", round(10 * min(self.trace.loss, 1) ** 0.5))

    def draw(self, ui: Ui, diagram: Diagram) -> None:
        trace, depth = self.trace, len(diagram.boxes) - 1
        if self.phase is None or trace is None or trace.before.architecture != diagram.architecture:
            return
        if self.phase is Phase.LOSS:
            swell = 1 if self.resting else sin(pi * self.progress)
            output = diagram.box_of(Neuron(depth - 1, 0))
            ui.glow(
                output.center, output.w * 1.3, theme.LOSS, 0.7 * swell * min(trace.loss, 1) ** 0.5
            )
        elif self.phase is Phase.UPDATE:
            if not self.resting:
                _flash_changes(ui, diagram, trace, sin(pi * self.progress))
        else:
            forward = self.phase is Phase.FORWARD
            travelled = min(self.progress, 0.999) * depth
            layer, along = divmod(travelled if forward else depth * 0.999 - travelled, 1)
            places = [(i, 0.7) for i in range(depth)] if self.resting else [(int(layer), along)]
            for index, share in places:
                _draw_pulses(ui, diagram, index, share, brightness(trace, index, forward), forward)


def brightness(trace: Trace, layer: int, forward: bool) -> Array:
    """From 0 to 1 for each edge, on a fixed scale: a vanishing gradient really does go dark."""
    if forward:
        signal: Array = np.tanh(np.nan_to_num(trace.signals[layer][:, :-1].ravel())) ** 0.6
        return signal
    size = np.nan_to_num(np.abs(trace.gradients[layer][:, :-1].ravel()))
    gradient: Array = ((np.log10(size.clip(1e-9, 1)) + 4.5) / 3).clip(0, 1)
    return gradient


def _draw_pulses(
    ui: Ui, diagram: Diagram, layer: int, along: float, strengths: Array, forward: bool
) -> None:
    starts, ends = diagram.edge_ends(layer)
    colour = theme.FORWARD if forward else theme.BACKWARD
    crowded = len(starts) > 70
    diameter = diagram.largest_box * (0.16 if crowded else 0.42)
    levels = np.rint(strengths * LEVELS).astype(int).tolist()
    # Many pulses in one rank would merge into a bar, so they set off at slightly different times.
    spread = 0.5 if len(starts) > 16 else 0
    heads = along * (1 + spread) - spread * (np.arange(len(starts))[:, None] * 0.618 % 1)
    for lag in range(1 if crowded else 4):  # the head, then its tail
        side = ui.px(diameter * (1 - 0.2 * lag))
        lights = [
            sprites.glow(side, theme.mix(theme.BLACK, colour, level / LEVELS * 0.7**lag))
            for level in range(LEVELS + 1)
        ]
        share = (heads + (-0.035 if forward else 0.035) * lag).clip(0, 1)
        corners = ((starts + (ends - starts) * share) * ui.scale - side / 2).tolist()
        pulses = [(lights[level], at) for level, at in zip(levels, corners, strict=True) if level]
        ui.surface.fblits(pulses, pygame.BLEND_RGB_ADD)


def _flash_changes(ui: Ui, diagram: Diagram, trace: Trace, swell: float) -> None:
    """Lights the edges that moved most, in the colour of the way that they moved."""
    changes = np.hstack([change[:, :-1].ravel() for change in trace.changes])
    ends = np.vstack([np.stack(diagram.edge_ends(i), 1) for i in range(len(trace.changes))])
    largest = max(float(np.abs(changes).max()), 0.002)
    for edge in np.argsort(np.abs(changes))[-MOST_FLASHES:]:
        strength = swell * abs(float(changes[edge])) / largest
        if strength > 0.3:
            colour = theme.mix(theme.sign_colour(changes[edge]), theme.WHITE, strength)
            ui.line(ends[edge].tolist(), colour, 1.3)
