"""A network as boxes and edges. Each box is a small map of what that neuron responds to."""

from collections.abc import Iterator

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from nnsim.core.arrays import Array
from nnsim.core.network import Architecture, Network, Neuron, Weight
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.figures.shading import CLASS_PALETTE, SIGN_PALETTE, Survey, is_large, painted
from nnsim.ui.layout import box, inset
from nnsim.ui.stills import Still

MAP_SIDE = 24
EDGES_A_TURN = 30  # wide smooth lines are slow, so more wait for the next turn
LABEL_ROOM = 17


class Diagram:
    def __init__(self, largest_box: float = 64) -> None:
        self.output_colours = CLASS_PALETTE
        self.largest_box = largest_box
        self.architecture = Architecture()
        self.boxes: list[list[FRect]] = []  # by column: the inputs, then each layer
        self.has_label_room = False
        self._look: object = None
        self._painted: object = None
        self._still = Still()
        self._survey = Survey()
        self._maps: list[list[Surface]] = []
        self._weights = np.zeros(0)  # as drawn, which eases towards the real ones
        self._strips: list[Surface] = []
        self._stale: list[int] = []
        self._ends: list[tuple[Array, Array]] = []

    def box_of(self, neuron: Neuron) -> FRect:
        return self.boxes[neuron.layer + 1][neuron.row]

    def neurons(self) -> Iterator[Neuron]:
        for column, boxes in enumerate(self.boxes):
            yield from (Neuron(column - 1, row) for row in range(len(boxes)))

    def edge_ends(self, layer: int) -> tuple[Array, Array]:
        """Starts and ends of a layer's edges, each of shape (neurons × inputs, 2)."""
        return self._ends[layer]

    def ends_of(self, weight: Weight) -> tuple[Vector2, Vector2]:
        end = Vector2(self.box_of(Neuron(weight.layer, weight.row)).midleft)
        if self.architecture.is_bias(weight):
            return end, end
        return Vector2(self.boxes[weight.layer][weight.column].midright), end

    def part_at(self, spot: Vector2) -> Neuron | Weight | None:
        for neuron in self.neurons():
            rect = self.box_of(neuron)
            if neuron.layer >= 0 and spot.distance_to(rect.midleft) <= min(13, rect.w / 3):
                return Weight(*neuron, self.architecture.sizes[neuron.layer])
            if rect.collidepoint(spot):
                return neuron
        for layer, (starts, ends) in enumerate(self._ends):
            if starts[0, 0] <= spot.x <= ends[0, 0]:
                along = (spot.x - starts[0, 0]) / max(ends[0, 0] - starts[0, 0], 1)
                gaps = np.abs(starts[:, 1] + (ends[:, 1] - starts[:, 1]) * along - spot.y)
                if gaps.min() < theme.TARGET / 2:
                    return Weight(layer, *divmod(int(gaps.argmin()), len(self.boxes[layer])))
        return None

    def draw(self, ui: Ui, rect: FRect, network: Network, ease_seconds: float = 0.15) -> None:
        look = (tuple(rect), ui.scale, network.architecture)
        is_new = look != self._look
        if is_new:
            self._look = look
            self._arrange(rect, network.architecture)
            self._weights = network.parameters.copy()
        gap = network.parameters - self._weights
        if is_new or gap.any():
            self._weights += gap * ui.easing(ease_seconds)
            if np.abs(gap).max() < 0.01:
                self._weights[:] = network.parameters
            self._stale += [i for i in range(len(network.layers)) if i not in self._stale]
        areas = [
            ui.pixels(FRect(starts[0, 0], rect.y, ends[0, 0] - starts[0, 0], rect.h))
            for starts, ends in self._ends
        ]
        if is_new or (self._stale and ui.is_turn(1)):
            budget = EDGES_A_TURN
            while self._stale and (is_new or budget > 0):
                layer = self._stale.pop(0)
                budget -= len(self._ends[layer][0])
                self._paint_strip(ui, layer, areas[layer])
            if self._survey.refresh(Network(self.architecture, self._weights), MAP_SIDE) or is_new:
                self._paint_maps(ui)
            self._painted = object()
            ui.animating = True

        def assemble() -> None:
            for strip, area in zip(self._strips, areas, strict=True):
                ui.surface.blit(strip, area, None, pygame.BLEND_RGB_ADD)
            self._draw_boxes(ui)

        if is_large(network):
            self._still.draw(ui, inset(rect, -1), self._painted, assemble)
        else:
            assemble()

    def highlight(self, ui: Ui, part: Neuron | Weight, colour: theme.Colour = theme.WHITE) -> None:
        if isinstance(part, Neuron):
            ui.rect(inset(self.box_of(part), -3), colour, 6, 2.5)
        elif self.architecture.is_bias(part):
            ui.circle(self.ends_of(part)[0], 12, colour, 2.5)
        else:
            ui.line(self.ends_of(part), colour, 3.5)

    def _arrange(self, rect: FRect, architecture: Architecture) -> None:
        self.architecture, sizes = architecture, architecture.sizes
        widest = min(self.largest_box, rect.w / (2.1 * len(sizes) - 1.1))
        self.has_label_room = rect.h / max(sizes) >= 34 + LABEL_ROOM
        self.boxes = []
        for index, count in enumerate(sizes):
            pitch = min(rect.h / count, widest * 2.7)
            spare = LABEL_ROOM + 3 if self.has_label_room else max(3.5, pitch * 0.12)
            side = max(4, min(widest, pitch - spare))
            x = rect.x + widest / 2 + (rect.w - widest) * index / (len(sizes) - 1)
            top = rect.centery - pitch * (count - 1) / 2 - self.has_label_room * LABEL_ROOM / 2
            self.boxes.append([box((x, top + row * pitch), side) for row in range(count)])
        self._ends = [
            (
                np.array([source.midright for _ in targets for source in sources]),
                np.array([target.midleft for target in targets for _ in sources]),
            )
            for sources, targets in zip(self.boxes, self.boxes[1:], strict=False)
        ]
        self._strips, self._stale = [Surface((0, 0)) for _ in self._ends], []

    def _paint_maps(self, ui: Ui) -> None:
        self._maps = []
        for column, boxes in enumerate(self.boxes):
            responses = self._survey.responses(column - 1)
            colours = self.output_colours if self._survey.is_output(column - 1) else SIGN_PALETTE
            sheet = painted(responses.reshape(-1, MAP_SIDE), colours)
            self._maps.append(
                [
                    pygame.transform.smoothscale(
                        sheet.subsurface(0, row * MAP_SIDE, MAP_SIDE, MAP_SIDE),
                        ui.pixels(rect).size,
                    )
                    for row, rect in enumerate(boxes)
                ]
            )

    def _paint_strip(self, ui: Ui, layer: int, area: pygame.Rect) -> None:
        if self._strips[layer].size != area.size:
            self._strips[layer] = Surface(area.size, 0, ui.surface)
        strip = self._strips[layer]
        strip.fill(theme.BLACK)
        weights = self.architecture.split(self._weights)[layer][:, :-1].ravel()
        sizes = np.tanh(np.abs(weights) / 2.5)
        thickest = min(self.largest_box / 10, max(2.2, 24 / len(weights) ** 0.5))
        widths = (0.8 + sizes * thickest) * ui.scale
        floor = 0.32 if len(weights) < 70 else 0.1
        colours = np.where(weights[:, None] >= 0, theme.POSITIVE, theme.NEGATIVE)
        colours = colours * (floor + (0.9 - floor) * sizes**0.8)[:, None]
        starts, ends = (spots * ui.scale - area.topleft for spots in self._ends[layer])
        order = np.argsort(sizes)  # the strongest go on top
        columns = (colours.astype(int), starts, ends, np.rint(widths).clip(1).astype(int))
        for colour, start, end, width in zip(*(c[order].tolist() for c in columns), strict=True):
            pygame.draw.aaline(strip, colour, start, end, width)

    def _draw_boxes(self, ui: Ui) -> None:
        biases = [layer[:, -1].tolist() for layer in self.architecture.split(self._weights)]
        for neuron in self.neurons():
            rect = self.box_of(neuron)
            area = ui.pixels(rect)
            ui.surface.fill(theme.FAINT, area.inflate(2, 2))
            ui.surface.blit(self._maps[neuron.layer + 1][neuron.row], area)
            if neuron in self.architecture.switched_off:
                ui.icon("close", rect.center, rect.w * 0.8, theme.WRONG)
            if neuron.layer >= 0:
                bias = biases[neuron.layer][neuron.row]
                radius = min(rect.w / 4, 9) * (0.45 + 0.55 * min(abs(bias) / 2, 1))
                ui.circle(rect.midleft, radius + 1.5, theme.GROUND)
                ui.circle(rect.midleft, radius, theme.sign_colour(bias))
