"""The plane as the hidden layers bend it, until one straight line can split the classes."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, pi

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.points import EXTENT, Points, grid
from nnsim.core.propagation import Pass
from nnsim.core.slices import Slice
from nnsim.game.experiment import Experiment
from nnsim.messages import _
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call
from nnsim.ui.figures.plane import Dots, Plane, draw_dots
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label, number
from nnsim.ui.layout import SPRING, Card, Node, Picture, Row, Share, Square
from nnsim.ui.numbers import percent
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON, HEADING
from nnsim.ui.widgets import Button, caption, slider

SIDE, EVERY = 37, 3  # the grid's samples each way, and how many lie between its lines
MOST_POINTS = 600
CYCLE_SECONDS = 7


def around_classes(sums: Array) -> Array:
    """With many classes, each has a side of the picture, and draws the spots that it likes."""
    angles = 2 * np.pi * np.arange(len(sums)) / len(sums)
    spots: Array = sums.T @ np.column_stack([np.sin(angles), np.cos(angles)])
    within: Array = spots / max(float(np.abs(spots).max()), 1e-6) * EXTENT * 0.95
    return within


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


@dataclass(frozen=True, eq=False)
class Bent:
    """The grid's spots and then the points: as they lie on the plane, and fully warped."""

    flat: Array
    warped: Array
    labels: Array
    classes: int


@panel
def _picture(bent: Bent, share: float) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        for label in (0, 1) if bent.classes == 2 else ():
            half = FRect(rect.x + label * rect.w / 2, rect.y, rect.w / 2, rect.h)
            canvas.rect(half, theme.mix(theme.WELL, theme.CLASS_SHADES[label], 0.5 * share**4))
        now = bent.flat + (bent.warped - bent.flat) * share
        mesh = Plane(rect).to_screen(now[: SIDE * SIDE]).reshape(SIDE, SIDE, 2)
        for line in [*mesh[::EVERY], *mesh[:, ::EVERY].swapaxes(0, 1)]:
            canvas.line(line, theme.FAINT, 0)
        if share > 0.9 and bent.classes == 2:
            canvas.line([rect.midtop, rect.midbottom], theme.WHITE, 2)
        draw_dots(canvas, rect, Dots(Points(now[SIDE * SIDE :], bent.labels)))

    return Square(Picture(draw))


@panel
def _words(
    classes: int, share: float, is_playing: bool, hold: Callable[[float | None], None]
) -> Node:
    text = _(
        "Hidden layers bend the plane until one straight line splits the colours. Across is the "
        "output's sum."
    )
    if classes > 2:
        text = _(
            "Hidden layers bend the plane until the colours come apart. Each output pulls its own "
            "way."
        )
    elif not classes:
        text = _("Hidden layers bend the plane until the numbers rise evenly from left to right.")
    shown, stops = number(percent(share, 0), BUTTON, like="100%"), [i / 50 for i in range(51)]
    return Paged(
        "warp",
        Label(_("The warp"), HEADING),
        Label(text, colour=theme.DIM),
        SPRING,
        slider("bend", caption(_("Bend")), shown, stops, share, hold),
        Button(
            "animate", _("Animate"), Call(hold, share if is_playing else None), chosen=is_playing
        ),
        gap=4,
        is_main=False,
    )


class WarpPanel:
    bent: Bent

    def __init__(self) -> None:
        self._held: float | None = None  # None while it plays by itself
        self._share = 0.0
        self._up: Array | None = None
        self._version: object = None

    def update(self, frame: Frame, experiment: Experiment, slice: Slice) -> None:
        is_busy = experiment.playback.running and self._version is not None
        if is_busy and not frame.is_turn(Turn.BETWEEN_SHADING):
            return
        if self._version != (experiment.version, slice) and (
            not is_busy or frame.is_turn(Turn.EDGES)
        ):
            train = experiment.data.train
            points = train[:: len(train) // MOST_POINTS + 1]
            self._version, classes = (experiment.version, slice), len(experiment.data.class_names)
            spots = Pass.over(experiment.network, np.vstack([slice.lift(grid(SIDE)), points.xy]))
            sums = spots.forward()
            if classes > 2:
                warped = around_classes(sums)
            else:
                warped, self._up = flatten(
                    experiment.network, spots.output.inputs[:-1], sums[0], self._up
                )
            flat = np.vstack([grid(SIDE), slice.flat(points, classes).xy])
            self.bent = Bent(flat, warped, points.labels, classes)
        swing = min(max(0.5 - 0.75 * cos(2 * pi * frame.time / CYCLE_SECONDS), 0), 1)
        self._share = (1 if frame.reduced_motion else swing) if self._held is None else self._held
        frame.animating |= self._held is None

    def layout(self) -> Node:
        words = _words(self.bent.classes, round(self._share, 2), self._held is None, self._hold)
        return Card(
            Row(Share(_picture(self.bent, self._share), 3), Share(words, 2), gap=14), 10, 10
        )

    def _hold(self, share: float | None) -> None:
        self._held = share
