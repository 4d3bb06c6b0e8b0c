"""The plane as the hidden layers bend it, until one straight line can split the classes."""

from math import cos, pi

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.points import EXTENT, Points, grid
from nnsim.core.propagation import Pass
from nnsim.game.experiment import Experiment
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect
from nnsim.ui.figures.plane import Plane
from nnsim.ui.layout import columns, cut_bottom, cut_left, cut_top, inset, square_in
from nnsim.ui.numbers import percent
from nnsim.ui.widgets import button, slider

SIDE, EVERY = 37, 3  # the grid's samples each way, and how many lie between its lines
MOST_POINTS = 600
CYCLE_SECONDS = 7


def flatten(
    network: Network, outputs: Array, sums: Array, last_up: Array | None
) -> tuple[Array, Array]:
    """Spots in the last hidden layer's space as a flat picture, and the direction taken for up.

    Across is the output's sum, so the 50% line is upright and in the middle. Up is the way in
    which the spots spread most, apart from that.
    """
    weights = network.layers[-1][0, :-1].astype(np.float64)
    centred = outputs - outputs.mean(axis=1, keepdims=True, dtype=np.float64)
    across = weights / max(float(np.linalg.norm(weights)), 1e-9)
    rest = centred - np.outer(across, across @ centred)
    up = np.linalg.eigh(rest @ rest.T)[1][:, -1]
    if last_up is not None and last_up.shape == up.shape and up @ last_up < 0:
        up = -up  # either sign is right; keep the picture from flipping
    spots = np.column_stack([sums, up @ rest])
    return spots / np.maximum(np.abs(spots).max(axis=0), 1e-6) * EXTENT * 0.95, up


class WarpPanel:
    def __init__(self) -> None:
        self._plane = Plane()
        self._held: float | None = None  # None while it plays by itself
        self._up: Array | None = None
        self._version: object = None
        self._flat = self.warped = np.zeros((0, 2))

    def _hold(self, share: float | None) -> Effect:
        return lambda: setattr(self, "_held", share)

    def draw(self, ui: Ui, rect: FRect, experiment: Experiment) -> None:
        train = experiment.data.train
        points = train[:: len(train) // MOST_POINTS + 1]
        if self._version != experiment.version:
            self._version, self._flat = experiment.version, np.vstack([grid(SIDE), points.xy])
            spots = Pass.over(experiment.network, self._flat)
            sums = spots.forward()[0]
            self.warped, self._up = flatten(
                experiment.network, spots.output.inputs[:-1], sums, self._up
            )
        share = self._held
        if share is None:
            share = min(max(0.5 - 0.75 * cos(2 * pi * ui.time / CYCLE_SECONDS), 0), 1)
            share = 1 if ui.reduced_motion else share
            ui.animating = True

        ui.panel(rect)
        picture, words = columns(inset(rect, 10), (2, 1), 14)
        plane = self._plane
        plane.rect = square_in(picture)
        for label, half in enumerate(columns(plane.rect, 2, 0)):
            ui.rect(half, theme.mix(theme.WELL, theme.CLASS_SHADES[label], 0.5 * share**4))
        now = self._flat + (self.warped - self._flat) * share
        mesh = plane.to_screen(now[: SIDE * SIDE]).reshape(SIDE, SIDE, 2)
        for line in [*mesh[::EVERY], *mesh[:, ::EVERY].swapaxes(0, 1)]:
            ui.line(line, theme.FAINT, 0)
        if share > 0.9:
            ui.line([plane.rect.midtop, plane.rect.midbottom], theme.WHITE, 2)
        plane.draw_points(ui, Points(now[SIDE * SIDE :], points.labels))

        ui.text("The warp", cut_top(words, 30), theme.LARGE, bold=True)
        play = cut_left(cut_bottom(words, theme.TARGET), words.w)
        button(
            ui,
            play,
            "Animate",
            self._hold(share if self._held is None else None),
            chosen=self._held is None,
        )
        slider(
            ui,
            cut_bottom(words, 66),
            "Bend",
            percent(share, 0),
            [i / 50 for i in range(51)],
            share,
            self._hold,
        )
        text = "Hidden layers bend the plane until one straight line splits the colours."
        ui.paragraph(text + " Across is the output's sum.", words, colour=theme.DIM)
