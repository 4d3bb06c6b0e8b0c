"""A first-layer neuron's line on the plane, with one handle to move it and one to turn it."""

from collections.abc import Callable
from math import hypot

from pygame import Vector2

from nnsim.core.network import Network, Weight
from nnsim.core.points import EXTENT
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.plane import Plane
from nnsim.ui.layout import box

ARM = 1.1  # from one handle to the other, on the plane
LINE_COLOURS = (theme.ACCENT, (255, 170, 200), (150, 220, 255), (200, 255, 150))


def has_lines(network: Network) -> bool:
    """With other inputs than x and y, a neuron's boundary need not be straight."""
    return network.architecture.features == ("x", "y")


class LineHandles:
    def __init__(self) -> None:
        self._pivots: dict[int, Vector2] = {}
        self.handles: dict[int, tuple[Vector2, Vector2]] = {}  # on screen, by neuron

    def draw(
        self,
        ui: Ui,
        plane: Plane,
        network: Network,
        row: int,
        set_weights: Callable[[dict[Weight, float]], Effect],
    ) -> None:
        a, b, bias = network.layers[0][row].tolist()
        colour = LINE_COLOURS[row % len(LINE_COLOURS)]
        ui.line(plane.line_ends(a, b, bias), colour, 2)

        strength = hypot(a, b)
        normal = Vector2(a, b) / strength if strength > 1e-6 else Vector2(1, 0)
        strength = strength if strength > 1e-6 else 1
        pivot = self._pivots.get(row, Vector2())
        pivot = pivot - normal * (normal.dot(pivot) + bias / strength)
        pivot = Vector2(
            [min(max(part, -0.95 * EXTENT), 0.95 * EXTENT) for part in (pivot.x, pivot.y)]
        )
        side = 1 if max(map(abs, pivot + normal.rotate(90) * ARM)) < EXTENT else -1

        def place(through: Vector2, facing: Vector2) -> Effect:
            self._pivots[row] = through
            weights = facing * strength
            numbers = (weights.x, weights.y, -weights.dot(through))
            return set_weights({Weight(0, row, i): round(n, 3) for i, n in enumerate(numbers)})

        def move(drag: Drag) -> Effect:
            return (
                None
                if drag.spot == drag.previous
                else place(Vector2(plane.to_plane(drag.spot)), normal)
            )

        def turn(drag: Drag) -> Effect:
            arm = Vector2(plane.to_plane(drag.spot)) - pivot
            if drag.spot == drag.previous or arm.length() < 0.1:
                return None
            # The handle can swap ends as it turns, so keep the facing that is nearer to now.
            facing = arm.normalize().rotate(90)
            return place(pivot, facing if facing.dot(normal) >= 0 else -facing)

        centre, tip = plane.spot(*pivot), plane.spot(*(pivot + normal * 0.42))
        ui.line([centre, tip], colour, 2)
        ui.circle(tip, 8, theme.GROUND)
        ui.icon("plus", tip, 13, colour)
        handle = plane.spot(*(pivot + normal.rotate(90) * ARM * side))
        self.handles[row] = (centre, handle)
        for name, spot, drag in (("turn", handle, turn), ("move", centre, move)):
            control = Control(f"{name} line {row + 1}", box(spot, theme.TARGET), drag=drag)
            radius = 12 if ui.add(control) is None else 14
            ui.circle(spot, radius + 2, theme.GROUND)
            ui.circle(spot, radius, colour)
            ui.icon("reset" if name == "turn" else "move", spot, 17, theme.GROUND)
