"""Words and live numbers on a diagram."""

from pygame import FRect

from nnsim.core.network import Weight
from nnsim.game.data import Data, shortened
from nnsim.game.names import name_of
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import _, joined, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import LABEL_ROOM, Diagram
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.wiring import Wiring
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture
from nnsim.ui.numbers import chance, fixed, measured, squashed
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON, CAPTION, STORY, Style

SMALLEST_VALUE = 11  # the size of the numbers in a crowded column


@panel
def names(shown: Wiring) -> Node:
    """Inputs by name, and each neuron's bias under it if there is room."""
    architecture = shown.architecture

    def draw(canvas: Canvas, rect: FRect) -> None:
        diagram = shown.diagram(rect)
        if not architecture.hidden:  # a lone neuron has room for its weights too
            for column, weight in enumerate(shown.columns[1].weights[0, :-1].tolist()):
                start, end = diagram.ends_of(Weight(0, 0, column))
                text, colour = verbatim(f"× {fixed(weight, 2)}"), theme.sign_colour(weight)
                canvas.chip(text, start.lerp(end, 0.42), BODY, colour, canvas.screen.rect)
        for neuron in diagram.neurons():
            place = diagram.box_of(neuron)
            if neuron.layer < 0:
                beside = FRect(place.x - 44, place.y, 38, place.h)
                canvas.text(name_of(architecture, neuron), beside, BUTTON, align="right")
            elif diagram.has_label_room or neuron == architecture.output:
                bias = float(shown.columns[neuron.layer + 1].weights[neuron.row, -1])
                is_clear = len(diagram.boxes) <= 3 or neuron == architecture.output
                value = fixed(bias, 2 if is_clear or len(diagram.boxes) <= 5 else 1, sign=True)
                text = (
                    _("bias {value}", value=value) if is_clear and place.w > 40 else verbatim(value)
                )
                below = (place.centerx, place.bottom + LABEL_ROOM / 2 + 1)
                canvas.label(text, below, CAPTION, theme.sign_colour(bias))

    return Picture(draw)


def draw_values(
    canvas: Canvas, diagram: Diagram, example: WorkedExample, data: Data, within: FRect
) -> None:
    """Each neuron's value for one spot, and a dot on its map where that spot is."""
    x, y = example.point.xy[0].tolist()
    has_room = diagram.boxes[1][0].x - diagram.boxes[0][0].right > 100
    for neuron in diagram.neurons():
        rect, value = diagram.box_of(neuron), example.value(neuron)
        if rect.w >= 30:
            dot = Plane(rect).spot(x, y)
            canvas.circle(dot, 4, theme.GROUND)
            canvas.circle(dot, 2.5, theme.WHITE)
        if neuron == example.output:
            likelier = int(value >= 0.5)
            name = data.class_name(likelier, 12 if has_room else 6)
            text = joined([verbatim(chance(value if likelier else 1 - value, 0)), name])
            canvas.chip(text, (rect.centerx, rect.y - 18), STORY, theme.CLASSES[likelier], within)
            continue
        text = verbatim(squashed(example.activation(neuron), value, 1 + (rect.w >= 30), sign=True))
        feature = example.network.architecture.features[neuron.row] if neuron.layer < 0 else ""
        if feature in ("x", "y") and not (axis := data.axes[feature == "y"]).is_plain:
            # As the axis has it, above the scaled value that the network gets.
            own = verbatim(
                f"{shortened(str(data.say(axis.name)), 16)}: {measured(axis.reading(value))}"
            )
            canvas.chip(own, (rect.centerx, rect.y - 12), BODY, theme.TEXT, inset(within, 4))
            text = _("scaled {value}", value=text) if has_room else text
        style = Style(
            round(min((BODY if has_room else CAPTION).size, max(SMALLEST_VALUE, rect.h * 0.65)))
        )
        beside = (rect.right + canvas.text_width(text, style) / 2 + 7, rect.centery)
        canvas.chip(
            text, beside if has_room else rect.center, style, theme.sign_colour(value), within
        )
