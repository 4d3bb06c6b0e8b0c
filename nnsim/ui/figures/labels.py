"""Words and live numbers on a diagram."""

from pygame import FRect, Vector2

from nnsim.core.network import Network, Weight
from nnsim.core.points import EXTENT
from nnsim.game.names import name_of
from nnsim.game.working import Working
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.figures.diagram import LABEL_ROOM, Diagram
from nnsim.ui.numbers import fixed, percent


def draw_names(ui: Ui, diagram: Diagram, network: Network) -> None:
    """Inputs by name, and each neuron's bias under it if there is room."""
    crowded = len(diagram.boxes) > 5
    if len(network.layers) == 1:  # a lone neuron has room for its weights too
        for column, weight in enumerate(network.layers[0][0, :-1].tolist()):
            start, end = diagram.ends_of(Weight(0, 0, column))
            ui.chip(
                f"× {fixed(weight, 2)}",
                start.lerp(end, 0.35),
                theme.BODY,
                theme.sign_colour(weight),
                ui.screen,
            )
    for neuron in diagram.neurons():
        rect = diagram.box_of(neuron)
        below = (rect.centerx, rect.bottom + LABEL_ROOM / 2 + 1)
        if neuron.layer < 0:
            name = name_of(network.architecture, neuron)
            ui.text(name, FRect(rect.x - 44, rect.y, 38, rect.h), 17, align="right", bold=True)
        elif diagram.has_label_room or neuron == network.architecture.output:
            bias = float(network.layers[neuron.layer][neuron.row, -1])
            is_clear = len(diagram.boxes) <= 3 or neuron == network.architecture.output
            text = fixed(bias, 1 if crowded and not is_clear else 2, sign=True)
            text = f"bias {text}" if is_clear and rect.w > 40 else text
            ui.label(text, below, theme.SMALL, theme.sign_colour(bias))


def draw_values(ui: Ui, diagram: Diagram, working: Working, class_name: str, within: FRect) -> None:
    """Each neuron's value for one spot, and a dot on its map where that spot is."""
    x, y = working.point.xy[0].tolist()
    has_room = diagram.boxes[1][0].x - diagram.boxes[0][0].right > 100
    for neuron in diagram.neurons():
        rect, value = diagram.box_of(neuron), working.value(neuron)
        if rect.w >= 30:
            dot = Vector2(rect.center) + Vector2(x, -y) * (rect.w / 2 / EXTENT)
            ui.circle(dot, 4, theme.GROUND)
            ui.circle(dot, 2.5, theme.WHITE)
        if neuron == working.output:
            longest = 12 if has_room else 6
            name = class_name if len(class_name) <= longest else class_name[: longest - 1] + "…"
            text = f"{percent(value, 0)} {name}"
            ui.chip(
                text, (rect.centerx, rect.y - 18), theme.LARGE, theme.CLASSES[value >= 0.5], within
            )
        else:
            _draw_value(ui, rect, value, within, beside=has_room)


def _draw_value(ui: Ui, rect: FRect, value: float, within: FRect, beside: bool) -> None:
    size = min(theme.BODY if beside else theme.SMALL, max(11, rect.h * 0.65))
    text = fixed(value, 2 if rect.w >= 30 else 1, sign=True)
    centre = (
        (rect.right + ui.text_width(text, size) / 2 + 7, rect.centery) if beside else rect.center
    )
    ui.chip(text, centre, size, theme.sign_colour(value), within)
