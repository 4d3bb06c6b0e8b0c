"""Words and live numbers on a diagram."""

from pygame import FRect, Vector2

from nnsim.core.network import Network, Weight
from nnsim.core.points import EXTENT
from nnsim.game.data import Data
from nnsim.game.names import name_of
from nnsim.game.worked_example import WorkedExample
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import LABEL_ROOM, Diagram
from nnsim.ui.geometry import inset
from nnsim.ui.numbers import chance, fixed, measured, squashed


def draw_names(canvas: Canvas, diagram: Diagram, network: Network) -> None:
    """Inputs by name, and each neuron's bias under it if there is room."""
    crowded = len(diagram.boxes) > 5
    if len(network.layers) == 1:  # a lone neuron has room for its weights too
        for column, weight in enumerate(network.layers[0][0, :-1].tolist()):
            start, end = diagram.ends_of(Weight(0, 0, column))
            canvas.chip(
                f"× {fixed(weight, 2)}",
                start.lerp(end, 0.35),
                theme.BODY,
                theme.sign_colour(weight),
                canvas.screen,
            )
    for neuron in diagram.neurons():
        rect = diagram.box_of(neuron)
        below = (rect.centerx, rect.bottom + LABEL_ROOM / 2 + 1)
        if neuron.layer < 0:
            name = name_of(network.architecture, neuron)
            canvas.text(name, FRect(rect.x - 44, rect.y, 38, rect.h), 17, align="right", bold=True)
        elif diagram.has_label_room or neuron == network.architecture.output:
            bias = float(network.layers[neuron.layer][neuron.row, -1])
            is_clear = len(diagram.boxes) <= 3 or neuron == network.architecture.output
            text = fixed(bias, 1 if crowded and not is_clear else 2, sign=True)
            text = f"bias {text}" if is_clear and rect.w > 40 else text
            canvas.label(text, below, theme.SMALL, theme.sign_colour(bias))


def draw_values(
    canvas: Canvas, diagram: Diagram, working: WorkedExample, data: Data, within: FRect
) -> None:
    """Each neuron's value for one spot, and a dot on its map where that spot is."""
    x, y = working.point.xy[0].tolist()
    has_room = diagram.boxes[1][0].x - diagram.boxes[0][0].right > 100
    for neuron in diagram.neurons():
        rect, value = diagram.box_of(neuron), working.value(neuron)
        if rect.w >= 30:
            dot = Vector2(rect.center) + Vector2(x, -y) * (rect.w / 2 / EXTENT)
            canvas.circle(dot, 4, theme.GROUND)
            canvas.circle(dot, 2.5, theme.WHITE)
        if neuron == working.output:
            longest = 12 if has_room else 6
            likelier = int(value >= 0.5)
            name = data.class_names[likelier]
            name = name if len(name) <= longest else name[: longest - 1] + "…"
            text = f"{chance(value if likelier else 1 - value, 0)} {name}"
            canvas.chip(
                text, (rect.centerx, rect.y - 18), theme.LARGE, theme.CLASSES[likelier], within
            )
        else:
            text = squashed(working.activation(neuron), value, 2 if rect.w >= 30 else 1, sign=True)
            feature = working.network.architecture.features[neuron.row] if neuron.layer < 0 else ""
            if feature in ("x", "y") and not (axis := data.axes[feature == "y"]).is_plain:
                _draw_own_value(canvas, rect, axis.name, axis.value(value), within)
                text = f"scaled {text}" if has_room else text
            _draw_value(canvas, rect, text, value, within, beside=has_room)


def _draw_own_value(canvas: Canvas, rect: FRect, name: str, value: float, within: FRect) -> None:
    """As the axis has it, above the scaled value that the network gets."""
    name = name if len(name) <= 16 else name[:15] + "…"
    canvas.chip(
        f"{name}: {measured(value)}",
        (rect.centerx, rect.y - 12),
        theme.BODY,
        theme.TEXT,
        inset(within, 4),
    )


def _draw_value(
    canvas: Canvas, rect: FRect, text: str, value: float, within: FRect, beside: bool
) -> None:
    size = min(theme.BODY if beside else theme.SMALL, max(11, rect.h * 0.65))
    centre = (
        (rect.right + canvas.text_width(text, size) / 2 + 7, rect.centery)
        if beside
        else rect.center
    )
    canvas.chip(text, centre, size, theme.sign_colour(value), within)
