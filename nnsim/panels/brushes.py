"""Painting and erasing points."""

from dataclasses import dataclass

from pygame import Vector2

from nnsim.core.points import Points
from nnsim.game import commands
from nnsim.panels.view import ERASER
from nnsim.ui.controls import Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.plane import Plane

SPACING = 0.2  # between painted points, on the plane
ERASER_RADIUS = 0.35


@dataclass
class Stroke:
    """Each pointer keeps its own colour, so two can paint at once."""

    brush: int
    last: Vector2


def paint(brush: int, drag: Drag) -> Effect:
    here, spots = Vector2(Plane(drag.rect).to_plane(drag.spot)), []
    if drag.began:
        drag.grip.held = Stroke(1 - brush if drag.secondary and brush != ERASER else brush, here)
        spots = [here]
    if (stroke := drag.grip.of(Stroke)) is None:
        return None
    if stroke.brush == ERASER:
        return commands.Erase(here.x, here.y, ERASER_RADIUS)
    while stroke.last.distance_to(here) >= SPACING:
        stroke.last = stroke.last.move_towards(here, SPACING)
        spots.append(stroke.last)
    rows = [(*spot, stroke.brush) for spot in spots]
    return commands.AddPoints(Points.from_rows(rows)) if rows else None
