"""Where a network's boxes and edges are on screen."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.arrays import Array
from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.core.pictures import SIDE
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.geometry import Spot, box, inset
from nnsim.ui.styles import BODY

USUAL_BOX = 64
MOST_EDGES = 256  # of one layer. More would be a grey fog, so only the strongest are drawn.
MOST_PICTURE_EDGES = 40


class Diagram:
    """It never changes. `diagram_in` makes each only once."""

    most_edges = MOST_EDGES

    def __init__(self, rect: FRect, architecture: Architecture, largest_box: float) -> None:
        self.rect, self.architecture, self.largest_box = rect, architecture, largest_box
        self.has_label_room = False
        self.boxes = self._boxes()  # by column: the inputs, then each layer
        # For each layer, the starts and the ends of its edges: each of shape (neurons × inputs, 2).
        self.edge_ends = [
            (
                np.tile([source.midright for source in sources], (len(targets), 1)),
                np.repeat([target.midleft for target in targets], len(sources), axis=0),
            )
            for sources, targets in pairwise(self.boxes)
        ]

    def _boxes(self) -> list[list[FRect]]:
        rect, sizes, columns = self.rect, self.architecture.sizes, []
        label_room = BODY.size + 2
        widest = max(4, min(self.largest_box, rect.w / (2.1 * len(sizes) - 1.1)))
        self.has_label_room = rect.h / max(sizes[self.architecture.width > 2 :]) >= 34 + label_room
        for index, count in enumerate(sizes):
            pitch = min(rect.h / count, widest * 2.7)
            has_room = self.has_label_room and rect.h / count >= 34 + label_room
            spare = label_room + 8 if has_room else max(3.5, pitch * 0.12)
            side = max(min(4, pitch), min(widest, pitch - spare))
            x = rect.x + widest / 2 + (rect.w - widest) * index / (len(sizes) - 1)
            top = rect.centery - pitch * (count - 1) / 2 - has_room * label_room / 2
            columns.append([box((x, top + row * pitch), side) for row in range(count)])
        return columns

    def strongest(self, weights: Array) -> Array:
        """The edges of a layer that are drawn, by their place in `edge_ends`, strongest last."""
        order: Array = np.argsort(np.abs(weights[:, :-1].ravel()))[-self.most_edges :]
        return order

    def box_of(self, neuron: Neuron) -> FRect:
        return self.boxes[neuron.layer + 1][neuron.row]

    def neurons(self) -> Iterator[Neuron]:
        for column, boxes in enumerate(self.boxes):
            yield from (Neuron(column - 1, row) for row in range(len(boxes)))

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
        return self._edge_at(spot)

    def _edge_at(self, spot: Vector2) -> Weight | None:
        for layer, (starts, ends) in enumerate(self.edge_ends):
            if starts[-1, 0] <= spot.x <= ends[0, 0]:
                along = (spot.x - starts[:, 0]) / np.maximum(ends[:, 0] - starts[:, 0], 1)
                gaps = np.abs(starts[:, 1] + (ends[:, 1] - starts[:, 1]) * along - spot.y)
                if gaps.min() < theme.TARGET / 2:
                    return Weight(layer, *divmod(int(gaps.argmin()), len(self.boxes[layer])))
        return None

    def highlight(self, canvas: Canvas, part: Neuron | Weight) -> None:
        if isinstance(part, Neuron):
            canvas.rect(inset(self.box_of(part), -3), theme.WHITE, 6, 2.5)
        elif self.architecture.is_bias(part):
            canvas.circle(self.ends_of(part)[0], 12, theme.WHITE, 2.5)
        else:
            canvas.line(self.ends_of(part), theme.WHITE, 3.5)


class PictureDiagram(Diagram):
    """The inputs are a grid of pixels. So is the first layer, to make its maps large."""

    most_edges = MOST_PICTURE_EDGES

    def _boxes(self) -> list[list[FRect]]:
        rect, (_pixels, first, *later) = self.rect, self.architecture.sizes
        cell = min(rect.h, rect.w * 0.29) / SIDE
        pixels = _in_grid(SIDE**2, SIDE, (rect.x + cell * SIDE / 2, rect.centery), cell, 0)
        across = ceil(first**0.5) if later else 1
        pitch = min(rect.h / ceil(first / across), rect.w * 0.46 / across, 120)
        x = rect.x + rect.w * (0.62 - 0.015 * len(later)) if later else rect.right - pitch / 2
        columns = [pixels, _in_grid(first, across, (x, rect.centery), pitch, max(3, pitch * 0.12))]
        left = x + across * pitch / 2
        for index, count in enumerate(later, 1):
            pitch, x = min(rect.h / count, 64), left + (rect.right - 10 - left) * index / len(later)
            side = min(20, pitch * 0.8, (rect.right - left) / len(later) / 2)
            columns.append(_in_grid(count, 1, (x, rect.centery), pitch, pitch - side))
        return columns

    def neurons(self) -> Iterator[Neuron]:
        """Pixels are not drawn one by one."""
        for layer, boxes in enumerate(self.boxes[1:]):
            yield from (Neuron(layer, row) for row in range(len(boxes)))

    def _edge_at(self, spot: Vector2) -> Weight | None:
        edge = super()._edge_at(spot)
        return edge if edge and edge.layer else None

    def part_at(self, spot: Vector2) -> Neuron | Weight | None:
        pixel = FRect(spot, (0.01, 0.01)).collidelist(self.boxes[0])
        return Neuron(-1, pixel) if pixel >= 0 else super().part_at(spot)


def _in_grid(count: int, across: int, centre: Spot, pitch: float, gap: float) -> list[FRect]:
    left = centre[0] - pitch * (across - 1) / 2
    top = centre[1] - pitch * (ceil(count / across) - 1) / 2
    places = (divmod(index, across) for index in range(count))
    return [box((left + x * pitch, top + y * pitch), max(pitch - gap, 1)) for y, x in places]


def diagram_in(rect: FRect, architecture: Architecture, largest_box: float = USUAL_BOX) -> Diagram:
    return _diagram_in((rect.x, rect.y, rect.w, rect.h), architecture, largest_box, BODY.size)


@lru_cache(maxsize=16)
def _diagram_in(
    area: tuple[float, ...], architecture: Architecture, largest_box: float, _text_size: float
) -> Diagram:
    kind = PictureDiagram if architecture.sees_pictures else Diagram
    return kind(FRect(area), architecture, largest_box)


def beside_names(room: FRect, architecture: Architecture) -> FRect:
    """What is left for a diagram whose inputs are named, and its classes if there are many."""
    if architecture.sees_pictures:
        return FRect(room.x, room.y, room.w - min(200, room.w * 0.25), room.h)
    left = min(160, room.w * 0.27) if architecture.width > 2 else BODY.size * 2.6
    right = min(130, room.w * 0.22) if architecture.head.size > 1 else 14
    return FRect(room.x + left, room.y, room.w - left - right, room.h)
