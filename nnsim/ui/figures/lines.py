"""A first-layer neuron's line on the plane, with handles to move it, turn it and flip it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import hypot, inf

from pygame import FRect, Vector2

from nnsim.core.heads import TWO_CLASSES
from nnsim.core.network import Network, Weight
from nnsim.core.points import EXTENT
from nnsim.game.commands import SetWeights
from nnsim.messages import NO_TEXT, Text, _
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.plane import Plane
from nnsim.ui.geometry import box
from nnsim.ui.styles import BODY

ARM = 1.1  # from one handle to the other, on the plane
GRIP = 14  # how near to a line a press takes hold of it
LINE_COLOURS = (theme.ACCENT, (255, 170, 200), (150, 220, 255), (200, 255, 150), (255, 160, 90))


def has_lines(network: Network) -> bool:
    """With other inputs than x and y, a neuron's boundary need not be straight."""
    architecture = network.architecture
    is_a_border = bool(architecture.hidden) or architecture.head == TWO_CLASSES
    return architecture.features == ("x", "y") and architecture.width == 2 and is_a_border


@dataclass(frozen=True)
class Line:
    """a·x + b·y + bias = 0. Its handle is the spot on it that is nearest to `anchor`."""

    row: int
    a: float
    b: float
    bias: float
    anchor: tuple[float, float]
    fixed_name: Text = NO_TEXT  # it has this in place of handles, if it cannot be moved

    def distance_to(self, spot: Vector2) -> float:
        return abs(self.normal.dot(spot) + self.bias / self.strength)

    @property
    def flipped(self) -> SetWeights:
        return _set_row(self.row, -self.a, -self.b, -self.bias)

    @property
    def plus(self) -> Vector2:
        """Where its + stands."""
        return self.handles[0] + self.normal * 0.5

    @property
    def strength(self) -> float:
        return length if (length := hypot(self.a, self.b)) > 1e-6 else 1

    @property
    def normal(self) -> Vector2:
        return (
            Vector2(self.a, self.b).normalize() if hypot(self.a, self.b) > 1e-6 else Vector2(1, 0)
        )

    @property
    def handles(self) -> tuple[Vector2, Vector2]:
        """The one that moves it, and the one that turns it, on the plane."""
        normal, limit = self.normal, 0.95 * EXTENT
        x, y = self.anchor - normal * (normal.dot(self.anchor) + self.bias / self.strength)
        pivot, arm = (
            Vector2(min(max(x, -limit), limit), min(max(y, -limit), limit)),
            normal.rotate(90) * ARM,
        )
        return pivot, pivot + arm if max(map(abs, pivot + arm)) < EXTENT else pivot - arm


def _set_row(row: int, *numbers: float) -> SetWeights:
    return SetWeights({Weight(0, row, i): round(n, 3) for i, n in enumerate(numbers)})


class LineHandles:
    """Remembers where each line was last held, and keeps that within `reach` of the middle."""

    def __init__(self, reach: float = inf) -> None:
        self._reach = reach
        self._anchors: dict[int, tuple[float, float]] = {}

    def line(self, network: Network, row: int) -> Line:
        a, b, bias = network.layers[0][row].tolist()
        return Line(row, a, b, bias, self._anchors.get(row, (0, 0)))

    def drag(self, line: Line, is_turning: bool, plane: Plane, drag: Drag) -> Effect:
        through, facing = Vector2(plane.to_plane(drag.spot)), line.normal
        arm = through - line.handles[0]
        if drag.spot == drag.previous or (is_turning and arm.length() < 0.1):
            return None
        if is_turning:
            # The handle can swap ends as it turns, so keep the facing that is nearer to now.
            through, facing = line.handles[0], arm.normalize().rotate(90)
            facing *= 1 if facing.dot(line.normal) >= 0 else -1
        return self._placed(line, through, facing)

    def slide(self, lines: Sequence[Line], drag: Drag) -> Effect:
        """For a press on the plane. If that was on a line, the pointer's grip has it."""
        plane = Plane(drag.rect)
        start, here = (Vector2(plane.to_plane(spot)) for spot in (drag.start, drag.spot))
        if drag.began:
            reach = GRIP * 2 * EXTENT / drag.rect.w
            near = (each for each in lines if each.distance_to(start) < reach)
            movable = (each for each in near if not each.fixed_name)
            drag.grip.held = min(movable, key=lambda each: each.distance_to(start), default=None)
        if (line := drag.grip.of(Line)) is None or drag.spot == drag.previous:
            return None
        shift = line.normal * line.normal.dot(here - start)
        return self._placed(line, line.handles[0] + shift, line.normal)

    def steered(self, line: Line, by: Vector2, radians: float) -> SetWeights:
        return self._placed(line, line.handles[0] + by, line.normal.rotate_rad(radians))

    def _placed(self, line: Line, through: Vector2, facing: Vector2) -> SetWeights:
        through = through.clamp_magnitude(self._reach) if through else through
        self._anchors[line.row] = (through.x, through.y)
        weights = facing * line.strength
        return _set_row(line.row, weights.x, weights.y, -weights.dot(through))


DragLine = Callable[[Line, bool, Plane, Drag], Effect]


def handle_ids(row: int) -> tuple[str, str]:
    return f"move-line-{row + 1}", f"turn-line-{row + 1}"


def draw_line(canvas: Canvas, rect: FRect, line: Line, drag: DragLine) -> None:
    plane, colour = Plane(rect), LINE_COLOURS[line.row % len(LINE_COLOURS)]
    canvas.line(plane.line_ends(line.a, line.b, line.bias), colour, 2)
    pivot, arm = line.handles
    tip = plane.spot(*line.plus)
    canvas.line([plane.spot(*pivot), tip], colour, 2)
    hint, place = _("Flip the line"), box(tip, theme.TARGET)
    flip = Control(f"flip-line-{line.row + 1}", place, line.flipped, hint=hint, is_knob=True)
    is_lit = not line.fixed_name and canvas.add(flip) > 0.5
    canvas.circle(tip, 12 if is_lit else 10, colour)
    canvas.circle(tip, 8.5, theme.GROUND)
    canvas.icon("plus", tip, 13, colour)
    if line.fixed_name:
        canvas.chip(line.fixed_name, plane.spot(*pivot), BODY, colour, rect)
        return
    for is_turning, handle in ((True, arm), (False, pivot)):
        spot, held = plane.spot(*handle), partial(drag, line, is_turning, plane)
        lift = canvas.add(
            Control(
                handle_ids(line.row)[is_turning], box(spot, theme.TARGET), drag=held, is_knob=True
            )
        )
        radius = 14 if lift > 0.5 else 12
        canvas.circle(spot, radius + 2, theme.GROUND)
        canvas.circle(spot, radius, colour)
        canvas.icon("reset" if is_turning else "move", spot, 17, theme.GROUND)
