"""What stands above and below the network: its size buttons, and a key or a part's numbers."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.game.commands import SetWeights, Switch, change, freeze
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.freezing import place_of, weights_at
from nnsim.game.kinds import MAX_LAYERS, MAX_NEURONS, WEIGHT
from nnsim.game.names import name_of
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import NO_TEXT, Text, _, joined, local, verbatim
from nnsim.panels.view import Part
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.diagram import beside_names, diagram_in
from nnsim.ui.geometry import box
from nnsim.ui.labels import Label, swatch
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Card,
    Column,
    FirstFit,
    Grow,
    Middle,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Share,
    Wide,
)
from nnsim.ui.numbers import chance, fixed, measured, precise, squashed
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import BUTTON, roomier
from nnsim.ui.theme import TARGET, Colour
from nnsim.ui.widgets import Button

PART_ICONS = {"type": "pencil", "switch": "close", "freeze": "frost"}


@panel
def _card(sizers: Node | None, footer: Node) -> Node:
    return Card(Column(sizers or AtLeast(Node(), 0, 16), Rest(Slot("network")), footer, gap=2))


def network_card(experiment: Experiment, network: Node, footer: Node) -> Node:
    can_grow = experiment.unlocks("hidden")
    sizers = size_buttons(experiment.network.architecture) if can_grow else None
    return Filled(_card(sizers, footer), {"network": network})


@panel
def size_buttons(architecture: Architecture) -> Node:
    hidden = architecture.hidden

    def neurons(layer: int, way: int, icon: str, hint: Text) -> Node:
        # Taking away a layer's last neuron takes away the layer.
        sizes = tuple(filter(None, (*hidden[:layer], hidden[layer] + way, *hidden[layer + 1 :])))
        effect = change(hidden=sizes) if hidden[layer] + way <= MAX_NEURONS else None
        return Share(Button(f"{icon}-{layer + 1}", NO_TEXT, effect, icon=icon, hint=hint))

    def layers(id: str, effect: Effect, icon: str, hint: Text) -> FirstFit:
        sign = "+" if icon == "plus" else "−"
        stacked = Button(id, joined([verbatim(sign), _("Layer")], "\n"), effect, hint=hint)
        return FirstFit(
            Button(id, _("Layer"), effect, icon=icon, hint=hint),
            stacked if 2 * BUTTON.pitch <= TARGET else None,
            Button(id, NO_TEXT, effect, icon=icon, hint=hint),
        )

    deeper = (
        change(hidden=(*hidden, hidden[-1] if hidden else 4)) if len(hidden) < MAX_LAYERS else None
    )
    fewer = layers(
        "fewer-layers", change(hidden=hidden[:-1]) if hidden else None, "minus", _("Remove a layer")
    )
    more = layers("more-layers", deeper, "plus", _("Add a layer"))

    def draw(canvas: Canvas, rect: FRect) -> None:
        centres = [
            boxes[0].centerx
            for boxes in diagram_in(beside_names(rect, architecture), architecture).boxes
        ]
        width = min(2 * TARGET + 2, centres[1] - centres[0] - 6)
        for layer, centre in enumerate(centres[1:-1]):
            pair = Row(
                neurons(layer, -1, "minus", _("Remove a neuron")),
                neurons(layer, 1, "plus", _("Add a neuron")),
                gap=2,
            )
            pair.draw(canvas, box((centre, rect.centery), width, rect.h))
        free = min(rect.right - centres[-2], centres[1] - rect.x) - width / 2 - 6
        room = min(max(92, more.widths(canvas)[1]), free)
        fewer.draw(canvas, FRect(rect.x, rect.y, room, rect.h))
        more.draw(canvas, FRect(rect.right - room, rect.y, room, rect.h))

    return Picture(draw, 0, TARGET)


@panel
def legend(has_pulses: bool = True) -> Node:
    def dot(colour: Colour, radius: float, glows: bool) -> Node:
        def draw(canvas: Canvas, rect: FRect) -> None:
            canvas.circle(rect.center, radius, colour)
            canvas.glow(rect.center, 12, colour, glows)

        return Picture(draw, 14)

    signs = (
        (swatch(theme.POSITIVE, 14, 4), _("+ weight")),
        (swatch(theme.NEGATIVE, 14, 4), _("− weight")),
        (dot(theme.POSITIVE, 5, False), _("bias")),
        (dot(theme.FORWARD, 3, True), _("signal →")),
        (dot(theme.BACKWARD, 3, True), _("← blame")),
    )
    keys = [Row(sign, Label(text, colour=theme.DIM), gap=4) for sign, text in signs]
    keys = keys if has_pulses else keys[:3]

    def line(some: list[Row], gap: float) -> Node:
        return Row(SPRING, Row(*some, gap=gap), SPRING, gap=0)

    two_lines = Middle(Column(line(keys[:3], 10), line(keys[3:], 10), gap=0))
    return AtLeast(FirstFit(line(keys, 20), line(keys, 6), two_lines), 0, TARGET)


@dataclass(frozen=True)
class PartProps:
    text: Text
    buttons: tuple[tuple[str, Text, Effect], ...] = ()

    @classmethod
    def of(
        cls, experiment: Experiment, part: Part, is_selected: bool, example: WorkedExample | None
    ) -> "PartProps":
        network, architecture = experiment.network, experiment.network.architecture
        name = name_of(architecture, part, experiment.data.shown_classes)
        freezing = _freezing(experiment, part) * is_selected
        if isinstance(part, Weight):
            gradient = float(experiment.trace().gradients[part.layer][part.row, part.column])
            text = _(
                "{name}: {value}, gradient {gradient}.",
                name=name,
                value=fixed(network[part], sign=True),
                gradient=precise(gradient),
            )
            if not experiment.unlocks("weights"):
                return cls(text, freezing)
            button = ("type", _("Type"), Call(_ask_for, part, name, network[part]))
            return cls(joined([text, _("Drag it up or down.")]), (button,) * is_selected + freezing)
        if part.layer < 0 and architecture.sees_pictures:
            text = _("{name}: {value}. Paper is 0, and full ink is 1.")
            return cls(text.of(name=name, value=fixed(example.value(part) if example else 0, 2)))
        if part.layer < 0:
            return cls(
                _(
                    "Input {name}: blue where it is positive, orange where it is negative.",
                    name=name,
                )
            )
        *weights, bias = network.layers[part.layer][part.row].tolist()
        listed = "  ".join(fixed(each, 2, sign=True) for each in weights[:4]) + " …" * (
            len(weights) > 4
        )
        text = _(
            "{name}: weights {weights}, bias {bias}.",
            name=name,
            weights=listed,
            bias=fixed(bias, 2, sign=True),
        )
        if example and architecture.is_output(part):
            text = joined(
                [text, _("Here: {value}.", value=_output_here(example, part, experiment.data))]
            )
        elif example:
            text = joined(
                [
                    text,
                    _(
                        "Here: {value}.",
                        value=squashed(example.activation(part), example.value(part), 2),
                    ),
                ]
            )
        can_switch = (
            is_selected and architecture.has_hidden(part) and experiment.unlocks("switch_off")
        )
        switch = _switch(part, part in architecture.switched_off)
        return cls(text, (switch,) * can_switch + freezing)


def _output_here(example: WorkedExample, neuron: Neuron, data: Data) -> Text:
    if data.target:
        return verbatim(measured(data.target.reading(example.answer)))
    label = neuron.row if len(example.outputs) > 1 else 1
    return joined([verbatim(chance(example.chances[label])), data.class_name(label, 12)])


def _freezing(experiment: Experiment, part: Part) -> tuple[tuple[str, Text, Effect], ...]:
    """A button for a weight; for a neuron, one that asks about its layer too."""
    settings, architecture = experiment.settings, experiment.network.architecture
    if part.layer < 0 or not experiment.unlocks("frozen"):
        return ()
    place, frozen = place_of(architecture, part), experiment.trainer.method.frozen
    is_frozen, is_layer_frozen = (
        weights_at(architecture, [p]) <= frozen for p in (place, place[:1])
    )
    label = _("Thaw") if is_frozen else _("Freeze")
    name = name_of(architecture, part, experiment.data.shown_classes)
    if isinstance(part, Weight):
        return (("freeze", label, freeze(settings, place)),)
    whole = _("Thaw its layer") if is_layer_frozen else _("Freeze its layer")
    own = (_("Thaw {name}") if is_frozen else _("Freeze {name}")).of(name=name)
    answers = (
        Answer("its-layer", whole, freeze(settings, place[:1])),
        Answer("this-neuron", own, freeze(settings, place)),
    )
    text = _("Training leaves a frozen neuron's weights and bias as they are.")
    return (("freeze", label, Call(MessageBox, _("Freezing"), text, answers)),)


def _switch(neuron: Neuron, is_off: bool) -> tuple[str, Text, Effect]:
    return "switch", _("Switch on") if is_off else _("Switch off"), Switch(neuron)


def _typed(weight: Weight, text: str) -> Effect:
    return SetWeights({weight: WEIGHT.parse(text)})


def _ask_for(weight: Weight, name: Text, value: float) -> Effect:
    return Prompt(name, partial(_typed, weight), local(f"{value:.4g}"), numeric=True, longest=12)


@panel
def part_line(props: PartProps) -> Node:
    """Where the buttons' words would leave the text no room, they are icons."""
    text = Grow(Wide(Pad(Label(props.text), 4), roomier(190)))
    worded = (Middle(AtLeast(Button(*each), 70)) for each in props.buttons)
    icons = (
        Middle(Button(id, NO_TEXT, effect, icon=PART_ICONS[id], hint=label))
        for id, label, effect in props.buttons
    )
    narrow = Row(Grow(Pad(Label(props.text), 4)), *icons, gap=4)
    return AtLeast(FirstFit(Row(text, *worded, gap=4), narrow), 0, TARGET)
