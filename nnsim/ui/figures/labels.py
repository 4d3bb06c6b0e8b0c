"""Words and live numbers on a diagram."""

from pygame import FRect

from nnsim.core.network import Neuron, Weight
from nnsim.core.points import EXTENT
from nnsim.core.slices import Slice
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.game.names import name_of
from nnsim.game.own_words import shortened
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _, joined, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import Diagram, beside_names
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.wiring import Wiring
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture
from nnsim.ui.numbers import chance, fixed, measured, rough_chance, squashed
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON, STORY, Display, Style
from nnsim.ui.theme import Colour


def fitting(canvas: Canvas, name: str, style: Style, room: float) -> str:
    """As much of someone's own words as there is room for."""
    longest = min(len(name), 80)
    while longest > 2 and canvas.text_width(shortened(name, longest), style) > room:
        longest -= 1 + longest // 16
    return shortened(name, longest)


@panel
def names(shown: Wiring, data: Data) -> Node:
    """Inputs by name, and each neuron's bias under it if there is room. It gets all the room."""
    architecture = shown.architecture
    is_lone = architecture.head.size == 1

    def draw(canvas: Canvas, room: FRect) -> None:
        diagram = shown.diagram(beside_names(room, architecture))
        if is_lone and not architecture.hidden and len(architecture.features) <= 7:
            for column, weight in enumerate(shown.columns[1].weights[0, :-1].tolist()):
                start, end = diagram.ends_of(Weight(0, 0, column))
                text, colour = verbatim(f"× {fixed(weight, 2)}"), theme.sign_colour(weight)
                canvas.chip(text, start.lerp(end, 0.42), BODY, colour, canvas.screen.rect)
        _name_inputs(canvas, diagram, data, shown.slice, room.x)
        if architecture.width > 2 and not architecture.sees_pictures:
            _cross_out_unheard(canvas, diagram, shown)
        for neuron in diagram.neurons():
            place, is_alone = diagram.box_of(neuron), is_lone and neuron == architecture.output
            if neuron.layer >= 0 and (diagram.has_label_room or is_alone):
                bias = float(shown.columns[neuron.layer + 1].weights[neuron.row, -1])
                is_clear = len(diagram.boxes) <= 3 or is_alone
                value = fixed(bias, 2 if is_clear or len(diagram.boxes) <= 5 else 1, sign=True)
                text = (
                    _("bias {value}", value=value)
                    if is_clear and place.w > 40 and Display.text_size == 100
                    else verbatim(value)
                )
                below = (place.centerx, place.bottom + BODY.size / 2 + 3)
                if below[1] + BODY.size / 2 <= room.bottom + 4:
                    canvas.label(text, below, BODY, theme.sign_colour(bias))

    return Picture(draw)


def _cross_out_unheard(canvas: Canvas, diagram: Diagram, shown: Wiring) -> None:
    """An input that the field does not show has a blank map too, so a blank is no sign of it."""
    is_heard = [column.any() for column in shown.columns[1].weights.T[:-1]]
    for place, has_say in zip(diagram.boxes[0], is_heard, strict=True):
        if not has_say and any(is_heard):
            canvas.icon("close", place.center, place.w * 0.8, theme.WRONG)


@panel
def feature_names(shown: Wiring) -> Node:
    """For a bare diagram of a network on the plane. They stand to the left of its room."""
    return Picture(lambda canvas, rect: _name_features(canvas, shown.diagram(rect)))


def _name_features(canvas: Canvas, diagram: Diagram) -> None:
    """Where they are too close together, only every second one is named."""
    boxes = diagram.boxes[0]
    is_close = len(boxes) > 1 and boxes[1].y - boxes[0].y < BUTTON.size
    for row, place in list(enumerate(boxes))[:: 1 + is_close]:
        beside = FRect(place.x - 82, place.y, 76, place.h)
        canvas.text(name_of(diagram.architecture, Neuron(-1, row)), beside, BUTTON, align="right")


def _name_inputs(canvas: Canvas, diagram: Diagram, data: Data, slice: Slice, left: float) -> None:
    """Where they are too close together to name them all, those that the field shows."""
    architecture, boxes = diagram.architecture, diagram.boxes[0]
    if architecture.width <= 2:
        _name_features(canvas, diagram)
        return
    pitch, shown, last = boxes[1].y - boxes[0].y, (slice.across, slice.upward), -99.0
    style = BODY
    for row in range(len(boxes)) if pitch >= BODY.size else sorted(shown):
        last = max(boxes[row].centery, last + style.size)
        beside = FRect(left, last, boxes[row].x - left - 6, 0)
        text = verbatim(fitting(canvas, str(data.say(architecture.features[row])), style, beside.w))
        canvas.text(text, beside, style, theme.TEXT if row in shown else theme.DIM, "right")


@panel
def class_labels(shown: Wiring, data: Data, example: WorkedExample | None) -> Node:
    """Beside each of many outputs: its class, and its chance for the example."""

    def draw(canvas: Canvas, room: FRect) -> None:
        boxes = shown.diagram(beside_names(room, shown.architecture)).boxes[-1]
        pitch = boxes[1].y - boxes[0].y
        style, is_crowded = BUTTON, pitch < BUTTON.size
        for label, place in enumerate(boxes):
            has_two_lines = example and pitch >= 2 * style.pitch
            line = FRect(
                place.right + 22,
                place.centery - style.pitch / 2 * bool(has_two_lines),
                room.right - place.right - 20,
                0,
            )
            canvas.marker(label, (place.right + 12, line.y), min(16, pitch))
            if is_crowded and not (example and label == example.answer):
                continue
            if example:
                colour = theme.CLASSES[label] if label == example.answer else theme.DIM
                share = verbatim(rough_chance(example.chances[label]))
                canvas.text(share, line.move(0, style.pitch * bool(has_two_lines)), style, colour)
                line = (
                    line
                    if has_two_lines
                    else FRect(line.x + 2.5 * style.size, line.y, line.w - 2.5 * style.size, 0)
                )
            if line.w >= 1.5 * style.size:
                name = fitting(canvas, str(data.class_name(label)), style, line.w)
                canvas.text(verbatim(name), line, style)

    return Picture(draw) if shown.architecture.head.size > 1 else Node()


def draw_values(
    canvas: Canvas,
    diagram: Diagram,
    example: WorkedExample,
    data: Data,
    slice: Slice,
    within: FRect,
    is_brief: bool,
) -> None:
    """A dot on each neuron's map where one spot is, and its value: if brief, only the answer."""
    architecture, (inputs, after, *_others) = diagram.architecture, diagram.boxes
    x, y = example.spot[slice.across], 0 if slice.is_line else example.spot[slice.upward]
    gap = after[0].x - inputs[0].right
    for neuron in diagram.neurons():
        rect, value = diagram.box_of(neuron), example.value(neuron)
        if rect.w >= 30:
            dot = Plane(rect).spot(*(min(max(each, -EXTENT), EXTENT) for each in (x, y)))
            canvas.circle(dot, 4, theme.GROUND)
            canvas.circle(dot, 2.5, theme.WHITE)
        if architecture.is_output(neuron):
            if architecture.head.size == 1:
                text, colour = answer_of(example, data, 12 if gap > 100 else 6)
                canvas.chip(text, (rect.centerx, rect.y - 18), STORY, colour, within)
            continue
        column = diagram.boxes[neuron.layer + 1]
        is_crowded = column[1:] and column[1].y - column[0].y < BODY.size + 3
        if is_brief or is_crowded or (architecture.width > 2 and gap <= 100 and neuron.layer >= 0):
            continue
        text = verbatim(squashed(example.activation(neuron), value, 1 + (rect.w >= 30), sign=True))
        feature = architecture.features[neuron.row] if neuron.layer < 0 else ""
        if feature and architecture.width > 2:
            # As the table has it, and then as the network gets it.
            own = _own_value(data.axes[neuron.row], value)
            text = joined([own, text], " → ") if gap > 140 else text
        elif feature in ("x", "y") and not (axis := data.axes[feature == "y"]).is_plain:
            own = joined(
                [verbatim(shortened(str(data.say(axis.label)), 16)), _own_value(axis, value)], ": "
            )
            canvas.chip(own, (rect.centerx, rect.y - 12), BODY, theme.TEXT, inset(within, 4))
            text = _("scaled {value}", value=text) if gap > 100 else text
        style = BODY
        is_beside = gap > 100 or (architecture.width > 2 and neuron.layer < 0)
        beside = (rect.right + canvas.text_width(text, style) / 2 + 7, rect.centery)
        canvas.chip(
            text, beside if is_beside else rect.center, style, theme.sign_colour(value), within
        )


def _own_value(axis: Axis, coordinate: float) -> Text:
    if axis.words:
        return _("yes") if coordinate > 0 else _("no")
    return verbatim(measured(axis.reading(coordinate)))


def answer_of(example: WorkedExample, data: Data, longest: int) -> tuple[Text, Colour]:
    """The number in its own units, or the likeliest class with its chance."""
    if data.target:
        return verbatim(measured(data.target.reading(example.answer))), theme.TEXT
    label = int(example.answer)
    share = verbatim(chance(example.chances[label], 0))
    return joined([share, data.class_name(label, longest)]), theme.CLASSES[label]
