"""Painting and erasing points."""

from pygame import Vector2

from nnsim.core.points import Points
from nnsim.game import commands
from nnsim.panels.view import ERASER
from nnsim.ui.controls import Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.plane import Plane

SPACING = 0.2  # between painted points, on the plane
ERASER_RADIUS = 0.35


class Brushes:
    """Turns drags into points. Each pointer keeps its own colour, so two can paint at once."""

    def __init__(self) -> None:
        self._strokes: dict[str, tuple[int, Vector2]] = {}

    def paint(self, plane: Plane, brush: int, drag: Drag) -> Effect:
        here = Vector2(plane.to_plane(drag.spot))
        spots = []
        if drag.began:
            brush = 1 - brush if drag.secondary and brush != ERASER else brush
            last, spots = here, [here]
        elif drag.device in self._strokes:
            brush, last = self._strokes.pop(drag.device)
        else:
            return None
        while last.distance_to(here) >= SPACING:
            last = last.move_towards(here, SPACING)
            spots.append(last)
        if not drag.ended:
            self._strokes[drag.device] = (brush, last)
        if brush == ERASER:
            return commands.Erase(here.x, here.y, ERASER_RADIUS)
        return (
            commands.AddPoints(Points.from_rows([(*spot, brush) for spot in spots]))
            if spots
            else None
        )
