"""Pulses on a diagram: one moment of one real training step."""

from dataclasses import dataclass
from functools import lru_cache
from math import pi, sin
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from nnsim.core.arrays import Array
from nnsim.game.playback import Phase
from nnsim.game.trace import Trace
from nnsim.ui import sprites, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.wiring import Wiring
from nnsim.ui.layout import Node, Picture
from nnsim.ui.marks import Area, Mark
from nnsim.ui.panel import panel
from nnsim.ui.theme import Colour

LEVELS = 10
MOST_FLASHES = 24


@dataclass(frozen=True)
class Moment:
    trace: Trace
    phase: Phase
    progress: float  # through the phase, from 0 to 1
    is_resting: bool = False  # a stepped phase has played, and now stands still


@panel
def pulses(shown: Wiring, moment: Moment | None) -> Node:
    if moment is None or moment.trace.before.architecture != shown.architecture:
        return Node()
    return Picture(lambda canvas, rect: _draw(canvas, shown.diagram(rect), moment))


def _draw(canvas: Canvas, diagram: Diagram, moment: Moment) -> None:
    trace, depth, swell = moment.trace, len(diagram.boxes) - 1, sin(pi * moment.progress)
    if moment.phase is Phase.LOSS:
        strength = 0.7 * (1 if moment.is_resting else swell) * min(trace.loss, 1) ** 0.5
        for output in diagram.boxes[-1]:
            canvas.glow(output.center, output.w * 1.3, theme.LOSS, strength)
    elif moment.phase is Phase.UPDATE:
        _flash_changes(canvas, diagram, trace, 0 if moment.is_resting else swell)
    else:
        forward, travelled = moment.phase is Phase.FORWARD, min(moment.progress, 0.999) * depth
        layer, along = divmod(travelled if forward else depth * 0.999 - travelled, 1)
        places = [(i, 0.7) for i in range(depth)] if moment.is_resting else [(int(layer), along)]
        for index, share in places:
            _draw_rank(canvas, diagram, _rank(trace, diagram, index, forward), share, forward)


def brightness(trace: Trace, layer: int, forward: bool) -> Array:
    """From 0 to 1 for each edge, on a fixed scale: a vanishing gradient really does go dark."""
    if forward:
        signal: Array = np.tanh(np.nan_to_num(trace.signals[layer][:, :-1].ravel())) ** 0.6
        return signal
    size = np.nan_to_num(np.abs(trace.gradients[layer][:, :-1].ravel()))
    gradient: Array = ((np.log10(size.clip(1e-9, 1)) + 4.5) / 3).clip(0, 1)
    return gradient


class Rank(NamedTuple):
    """The pulses on those of a layer's edges that are drawn."""

    starts: Array
    ends: Array
    levels: list[int]
    edge_count: int


@lru_cache(maxsize=2)
def _rank(trace: Trace, diagram: Diagram, layer: int, forward: bool) -> Rank:
    drawn = np.sort(diagram.strongest(trace.before.layers[layer]))
    starts, ends = diagram.edge_ends[layer]
    levels = np.rint(brightness(trace, layer, forward)[drawn] * LEVELS).astype(int)
    return Rank(starts[drawn], ends[drawn], levels.tolist(), len(starts))


@lru_cache(maxsize=32)
def _lights(side: int, colour: Colour, lag: int) -> list[Surface]:
    strengths = (level / LEVELS * 0.7**lag for level in range(LEVELS + 1))
    return [sprites.glow(side, theme.mix(theme.BLACK, colour, each)) for each in strengths]


def _shine(surface: Surface, area: Area, lights: list[tuple[Surface, list[int]]]) -> None:
    surface.fblits(lights, pygame.BLEND_RGB_ADD)


def _draw_rank(canvas: Canvas, diagram: Diagram, rank: Rank, along: float, forward: bool) -> None:
    """The pulses on one layer's edges: each a head, and a tail if there are few."""
    starts, ends, levels, count = rank
    colour, crowded = theme.FORWARD if forward else theme.BACKWARD, count > 70
    diameter, lags = (
        diagram.largest_box * (0.16 if crowded else 0.42),
        np.arange(1 if crowded else 4),
    )
    sides = [canvas.px(diameter * (1 - 0.2 * lag)) for lag in lags.tolist()]
    # Many pulses in one rank would merge into a bar, so they set off at slightly different times.
    spread = 0.5 if len(starts) > 16 else 0
    heads = along * (1 + spread) - spread * (np.arange(len(starts)) * 0.618 % 1)
    shares = (heads + (-0.035 if forward else 0.035) * lags[:, None]).clip(0, 1)
    centres = (starts + (ends - starts) * shares[..., None]) * canvas.scale
    corners = (centres - np.array(sides)[:, None, None] / 2).astype(int)
    lit = []
    for lag, places in enumerate(corners.tolist()):
        lights = _lights(sides[lag], colour, lag)
        lit += [(lights[level], at) for level, at in zip(levels, places, strict=True) if level]
    (left, top), (right, bottom) = corners.min((0, 1)).tolist(), corners.max((0, 1)).tolist()
    canvas.mark(Mark((left, top, right - left + sides[0], bottom - top + sides[0]), _shine, (lit,)))


def _flash_changes(canvas: Canvas, diagram: Diagram, trace: Trace, swell: float) -> None:
    """Lights the edges that moved most, in the colour of the way that they moved."""
    for ends, share in _largest_changes(trace, diagram):
        strength = round(swell * 6) / 6 * abs(share)
        if strength > 0.3:
            canvas.line(ends, theme.mix(theme.sign_colour(share), theme.WHITE, strength), 0)


@lru_cache(maxsize=2)
def _largest_changes(trace: Trace, diagram: Diagram) -> list[tuple[Array, float]]:
    changes = np.hstack([change[:, :-1].ravel() for change in trace.changes])
    ends = np.vstack([np.stack(pair, 1) for pair in diagram.edge_ends])
    largest = max(float(np.abs(changes).max()), 0.002)
    return [
        (ends[i], float(changes[i]) / largest) for i in np.argsort(np.abs(changes))[-MOST_FLASHES:]
    ]
