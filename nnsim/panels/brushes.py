"""Painting and erasing points."""

from dataclasses import dataclass

import numpy as np
from pygame import Vector2

from nnsim.core.points import Points
from nnsim.game import commands
from nnsim.game.data import Data
from nnsim.panels.view import ERASER
from nnsim.ui.controls import Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.plane import Plane, on_plane

SPACING = 0.2  # between painted points, on the plane
ERASER_RADIUS = 0.35
HEIGHTS = (-2.0, -1.0, 0.0, 1.0, 2.0)  # what the brushes paint on a colour map


@dataclass
class Stroke:
    """Each pointer keeps its own colour, so two can paint at once."""

    brush: int
    last: Vector2


def brush_labels(data: Data) -> tuple[float, ...]:
    """What each brush paints. A curve has one, since there the height is the number."""
    if not data.target:
        return tuple(range(len(data.class_names)))
    return (0.0,) if len(data.axes) == 1 else HEIGHTS


def pluck(drag: Drag, data: Data) -> Effect:
    """An eraser that takes one example a press, for when they are things to be picked."""
    spots = on_plane(data.train, classes=len(data.class_names))
    distances = spots.distances(*Plane(drag.rect).to_plane(drag.spot))
    is_hit = drag.began and distances.min(initial=np.inf) <= ERASER_RADIUS
    return commands.RemovePoint(int(distances.argmin())) if is_hit else None


def paint(brush: int, drag: Drag, data: Data) -> Effect:
    """The second button paints with the next brush."""
    here, spots, labels = Vector2(Plane(drag.rect).to_plane(drag.spot)), [], brush_labels(data)
    if drag.began:
        drag.grip.held = Stroke(brush + (drag.secondary and brush != ERASER), here)
        spots = [here]
    if (stroke := drag.grip.of(Stroke)) is None:
        return None
    if stroke.brush == ERASER:
        return commands.Erase(here.x, here.y, ERASER_RADIUS)
    while stroke.last.distance_to(here) >= SPACING:
        stroke.last = stroke.last.move_towards(here, SPACING)
        spots.append(stroke.last)
    if not spots:
        return None
    xy, width = np.array([tuple(spot) for spot in spots]), len(data.axes)
    painted = np.full(len(xy), labels[stroke.brush % len(labels)])
    return commands.AddPoints(Points(xy[:, :width], xy[:, 1] if len(labels) == 1 else painted))
