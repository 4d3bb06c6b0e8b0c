"""Where a network's boxes and edges are on screen."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.geometry import box, inset

LABEL_ROOM = 17
USUAL_BOX = 64


class Diagram:
    """It never changes. `diagram_in` makes each only once."""

    def __init__(self, rect: FRect, architecture: Architecture, largest_box: float) -> None:
        self.rect, self.architecture, self.largest_box = rect, architecture, largest_box
        sizes = architecture.sizes
        widest = max(4, min(largest_box, rect.w / (2.1 * len(sizes) - 1.1)))
        self.has_label_room = rect.h / max(sizes[architecture.width > 2 :]) >= 34 + LABEL_ROOM
        self.boxes: list[list[FRect]] = []  # by column: the inputs, then each layer
        for index, count in enumerate(sizes):
            pitch = min(rect.h / count, widest * 2.7)
            has_room = self.has_label_room and rect.h / count >= 34 + LABEL_ROOM
            spare = LABEL_ROOM + 3 if has_room else max(3.5, pitch * 0.12)
            side = max(min(4, pitch), min(widest, pitch - spare))
            x = rect.x + widest / 2 + (rect.w - widest) * index / (len(sizes) - 1)
            top = rect.centery - pitch * (count - 1) / 2 - has_room * LABEL_ROOM / 2
            self.boxes.append([box((x, top + row * pitch), side) for row in range(count)])
        # For each layer, the starts and the ends of its edges: each of shape (neurons × inputs, 2).
        self.edge_ends = [
            (
                np.array([source.midright for _target in targets for source in sources]),
                np.array([target.midleft for target in targets for _source in sources]),
            )
            for sources, targets in pairwise(self.boxes)
        ]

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
        for layer, (starts, ends) in enumerate(self.edge_ends):
            if starts[0, 0] <= spot.x <= ends[0, 0]:
                along = (spot.x - starts[0, 0]) / max(ends[0, 0] - starts[0, 0], 1)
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


def diagram_in(rect: FRect, architecture: Architecture, largest_box: float = USUAL_BOX) -> Diagram:
    return _diagram_in((rect.x, rect.y, rect.w, rect.h), architecture, largest_box)


@lru_cache(maxsize=16)
def _diagram_in(area: tuple[float, ...], architecture: Architecture, largest_box: float) -> Diagram:
    return Diagram(FRect(area), architecture, largest_box)


def beside_names(room: FRect, architecture: Architecture) -> FRect:
    """What is left for a diagram whose inputs are named, and its classes if there are many."""
    left = min(160, room.w * 0.27) if architecture.width > 2 else 42
    right = min(130, room.w * 0.22) if architecture.head.size > 1 else 14
    return FRect(room.x + left, room.y, room.w - left - right, room.h)
