"""A network as boxes and edges. Each box is a small map of what that neuron responds to."""

from dataclasses import dataclass, field, replace

import numpy as np
import pygame
from pygame import FRect, Surface

from nnsim.core.arrays import Array
from nnsim.core.network import Architecture, Network
from nnsim.core.slices import PLANE, Slice
from nnsim.ui import marks, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import USUAL_BOX, Diagram, diagram_in
from nnsim.ui.figures.shading import CLASS_PALETTE, GridPass, WeightPictures
from nnsim.ui.frame import EASE_SECONDS, Frame, Turn, easing
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.marks import Area, Mark
from nnsim.ui.panel import panel

MAP_SIDE = 24
EDGES_A_TURN = 40  # wide smooth lines are slow, so more wait for the next turn


@dataclass(frozen=True, eq=False)
class Wires:
    """One layer as it is shown: its weights, and the maps of its neurons."""

    weights: Array
    maps: Surface  # one above another
    _edges: dict[object, Surface] = field(default_factory=dict)  # these two, as last drawn
    _sized_maps: dict[object, list[Surface]] = field(default_factory=dict)


@dataclass(frozen=True)
class Wiring:
    architecture: Architecture
    largest_box: float
    columns: tuple[Wires, ...]  # the inputs, which have no weights, then each layer
    slice: Slice = PLANE  # what the maps show

    def diagram(self, rect: FRect) -> Diagram:
        return diagram_in(rect, self.architecture, self.largest_box)


class LiveWiring:
    """`update` keeps `shown` up with a network, easing towards its weights."""

    shown: Wiring

    def __init__(
        self, largest_box: float = USUAL_BOX, output_colours: Array = CLASS_PALETTE
    ) -> None:
        self._largest_box, self._output_colours = largest_box, output_colours
        self._eased: Network | None = None
        self._grid: GridPass | WeightPictures = GridPass()
        self._stale: list[int] = []
        self._waited = 0.0

    def update(
        self,
        frame: Frame,
        network: Network,
        calm: bool = True,
        seconds: float = EASE_SECONDS,
        slice: Slice = PLANE,
    ) -> None:
        """While it is `calm`, as in training, it waits for its turn."""
        look = (network.architecture, slice)
        if self._eased is None or look != (self.shown.architecture, self.shown.slice):
            self._eased, self._stale = network.copy(), []
            self._grid = WeightPictures() if network.architecture.sees_pictures else GridPass()
            self._grid.refresh(self._eased, MAP_SIDE, slice)
            columns = map(self._column, range(-1, len(network.layers)))
            self.shown = Wiring(network.architecture, self._largest_box, tuple(columns), slice)
            return
        self._waited += frame.elapsed
        eased = self._eased.parameters
        is_behind = eased.tobytes() != network.parameters.tobytes()
        if self._stale:
            if frame.is_turn(Turn.LEFTOVERS) or not calm:
                self._renew()
        elif not is_behind:
            self._waited = 0
        elif frame.is_turn(Turn.EDGES) or not calm:
            gap = network.parameters - eased
            eased += gap * easing(self._waited, seconds)
            if np.abs(gap).max() < 0.01:
                eased[:] = network.parameters
            self._grid.refresh(self._eased, MAP_SIDE, slice)
            self._stale, self._waited = list(range(len(network.layers))), 0
            self._renew()

    def _renew(self) -> None:
        """Takes at least one of the layers that are waiting."""
        assert self._eased
        layers, renewed, edges = self._eased.layers, list(self.shown.columns), 0
        while self._stale and (not edges or edges + layers[self._stale[0]].size <= EDGES_A_TURN):
            layer = self._stale.pop(0)
            edges += layers[layer].size
            renewed[layer + 1] = self._column(layer)
        self.shown = replace(self.shown, columns=tuple(renewed))

    def _column(self, layer: int) -> Wires:
        assert self._eased
        maps = self._grid.maps(layer, self._output_colours)
        return Wires(self._eased.layers[layer].copy() if layer >= 0 else np.empty(0), maps)


def wiring(shown: Wiring) -> Node:
    return Stack(edges(shown), neuron_maps(shown))


@panel
def edges(shown: Wiring) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        diagram = shown.diagram(rect)
        key = (diagram, canvas.scale)
        for layer, wires in enumerate(shown.columns[1:]):
            area = _strip(canvas, diagram, layer)
            if key not in wires._edges:
                wires._edges.clear()
                wires._edges[key] = _edges(canvas, diagram, wires, layer, area)
            canvas.mark(Mark(area, marks.blit, (wires._edges[key], pygame.BLEND_RGB_ADD)))

    return Picture(draw)


@panel
def neuron_maps(shown: Wiring) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        diagram = shown.diagram(rect)
        for neuron in diagram.neurons():
            place = diagram.box_of(neuron)
            x, y, w, h = area = canvas.pixels(place)
            canvas.mark(Mark((x - 1, y - 1, w + 2, h + 2), marks.fill, (theme.FAINT,)))
            canvas.picture(_maps(canvas, diagram, shown, neuron.layer)[neuron.row], area)
            if neuron in shown.architecture.switched_off:
                canvas.icon("close", place.center, place.w * 0.8, theme.WRONG)
            if neuron.layer >= 0:
                bias = float(shown.columns[neuron.layer + 1].weights[neuron.row, -1])
                radius = min(place.w / 4, 9) * (0.45 + 0.55 * min(abs(bias) / 2, 1))
                canvas.circle(place.midleft, radius + 1.5, theme.GROUND)
                canvas.circle(place.midleft, radius, theme.sign_colour(bias))

    return Picture(draw)


def _strip(canvas: Canvas, diagram: Diagram, layer: int) -> Area:
    """Where a layer's edges lie."""
    starts, ends = diagram.edge_ends[layer]
    top, bottom = min(starts[0, 1], ends[0, 1]) - 8, max(starts[-1, 1], ends[-1, 1]) + 8
    right = max(place.x for place in diagram.boxes[layer + 1])
    return canvas.pixels(FRect(starts[0, 0], top, right - starts[0, 0], bottom - top))


def _maps(canvas: Canvas, diagram: Diagram, shown: Wiring, layer: int) -> list[Surface]:
    """A layer's maps, at their sizes on screen."""
    key, wires = (diagram, canvas.scale), shown.columns[layer + 1]
    if key not in wires._sized_maps:
        side = wires.maps.width
        wires._sized_maps.clear()
        wires._sized_maps[key] = [
            pygame.transform.smoothscale(
                wires.maps.subsurface(0, row * side, side, side), canvas.pixels(place)[2:]
            )
            for row, place in enumerate(diagram.boxes[layer + 1])
        ]
    return wires._sized_maps[key]


def _edges(canvas: Canvas, diagram: Diagram, wires: Wires, layer: int, area: Area) -> Surface:
    """Light on black, to be added to the picture."""
    order, count = diagram.strongest(wires.weights), wires.weights[:, :-1].size
    weights = wires.weights[:, :-1].ravel()[order]
    strip, sizes = Surface(area[2:], 0, 32), np.tanh(np.abs(weights) / 2.5)
    thickest = min(diagram.largest_box / 10, max(2.2, 24 / count**0.5))
    widths = (0.8 + sizes * thickest) * canvas.scale
    floor = 0.32 if count < 70 else 0.1
    colours = np.where(weights[:, None] >= 0, theme.POSITIVE, theme.NEGATIVE)
    colours[weights == 0] = theme.DIM
    colours = colours * (floor + (0.9 - floor) * sizes**0.8)[:, None]
    starts, ends = (spots[order] * canvas.scale - area[:2] for spots in diagram.edge_ends[layer])
    columns = (colours.astype(int), starts, ends, np.rint(widths).clip(1).astype(int))
    for colour, start, end, width in zip(*(c.tolist() for c in columns), strict=True):
        pygame.draw.aaline(strip, colour, start, end, width)
    return strip
