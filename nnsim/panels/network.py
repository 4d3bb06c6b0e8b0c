"""The network: its diagram and pulses, its size buttons, and a selected part's numbers."""

from functools import partial

from pygame import FRect

from nnsim.core.network import Neuron, Weight
from nnsim.game.commands import SetWeights, Switch, change
from nnsim.game.experiment import Experiment
from nnsim.game.kinds import MAX_LAYERS, MAX_NEURONS, WEIGHT
from nnsim.game.names import name_of
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.working import Working
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.labels import draw_names, draw_values
from nnsim.ui.layout import box, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from nnsim.ui.numbers import chance, fixed, precise, squashed
from nnsim.ui.prompt import Prompt
from nnsim.ui.stills import Still
from nnsim.ui.widgets import button

DRAG_START = 6  # layout units that a press must move before it edits a weight
WEIGHT_PER_UNIT = 0.025


class NetworkPanel:
    def __init__(self) -> None:
        self.diagram = Diagram()
        self._header, self._legend = Still(), Still()
        self._dragged: dict[str, tuple[Weight, float]] = {}  # by pointer, with its value then

    def draw(self, ui: Ui, rect: FRect, experiment: Experiment, view: View) -> None:
        ui.panel(rect)
        inside = inset(rect, 10, 8)
        header, footer = cut_top(inside, theme.TARGET, 4), cut_bottom(inside, theme.TARGET, 0)
        working = self.draw_diagram(ui, inside, experiment, view)
        self._header.draw(
            ui, header, experiment.settings, lambda: self._draw_sizers(ui, header, experiment)
        )
        if view.part is None:
            self._legend.draw(ui, footer, None, lambda: _draw_legend(ui, footer))
        else:
            _draw_part(ui, footer, experiment, view, view.part, working)
        if working:
            draw_values(ui, self.diagram, working, experiment.data, rect)

    def draw_diagram(
        self, ui: Ui, inside: FRect, experiment: Experiment, view: View
    ) -> Working | None:
        """Returns the network's working for the spot that is being probed, if one is."""
        network, diagram, playback = experiment.network, self.diagram, experiment.playback
        pointer = ui.add(Control("network", inside, drag=partial(self._touch, experiment, view)))
        # Phase by phase, the edges take their time to change, so that it can be seen.
        slowly = playback.phase is not None
        seconds = (
            (playback.speed.phase_ticks or TICKS_PER_SECOND) / TICKS_PER_SECOND if slowly else 0.15
        )
        diagram.draw(ui, FRect(inside.x + 42, inside.y, inside.w - 56, inside.h), network, seconds)
        view.replay.draw(ui, diagram)

        dragging = ui.input.is_held("network")
        view.pointed = None if pointer is None or dragging else diagram.part_at(pointer)
        for part in (view.selected, view.pointed):
            if part is not None:
                diagram.highlight(ui, part)
        draw_names(ui, diagram, network)
        return Working(network, *view.probe) if view.probe else None

    def _touch(self, experiment: Experiment, view: View, drag: Drag) -> Effect:
        if drag.began:
            part = self.diagram.part_at(drag.spot)
            view.select(None if isinstance(part, Neuron) and part == view.selected else part)
            self._dragged.pop(drag.device, None)
            if isinstance(part, Weight) and experiment.network.architecture.has(part):
                self._dragged[drag.device] = (part, experiment.network[part])
            return None
        held = (
            self._dragged.pop(drag.device, None) if drag.ended else self._dragged.get(drag.device)
        )
        rise = drag.start.y - drag.spot.y
        is_moving = max(abs(rise), abs(drag.start.y - drag.previous.y)) > DRAG_START
        if held and is_moving and drag.spot != drag.previous:
            weight, start = held
            return SetWeights({weight: round(start + rise * WEIGHT_PER_UNIT, 2)})
        return None

    def _draw_sizers(self, ui: Ui, rect: FRect, experiment: Experiment) -> None:
        hidden, boxes = experiment.settings.hidden, self.diagram.boxes
        pitch = boxes[1][0].centerx - boxes[0][0].centerx
        width = min(2 * theme.TARGET + 2, pitch - 6)
        for layer, size in enumerate(hidden):
            place = box((boxes[layer + 1][0].centerx, rect.centery), width, rect.h)
            for cell, way, icon in zip(
                columns(place, 2, 2), (-1, 1), ("minus", "plus"), strict=True
            ):
                # Taking away a layer's last neuron takes away the layer.
                sizes = tuple(filter(None, (*hidden[:layer], size + way, *hidden[layer + 1 :])))
                effect = change(hidden=sizes) if size + way <= MAX_NEURONS else None
                hint = "Add a neuron" if way > 0 else "Remove a neuron"
                button(ui, cell, "", effect, icon=icon, name=f"{icon} {layer + 1}", hint=hint)
        room = min(92, boxes[-1][0].w / 2 + 14 + pitch - width / 2 - 6)
        fewer = change(hidden=hidden[:-1]) if hidden else None
        more = (
            change(hidden=(*hidden, hidden[-1] if hidden else 4))
            if len(hidden) < MAX_LAYERS
            else None
        )
        label = "Layer" if room > 72 else ""
        button(
            ui,
            cut_left(rect, room),
            label,
            fewer,
            icon="minus",
            name="fewer layers",
            hint="Remove a layer",
        )
        button(
            ui,
            cut_right(rect, room),
            label,
            more,
            icon="plus",
            name="more layers",
            hint="Add a layer",
        )


def _draw_legend(ui: Ui, rect: FRect) -> None:
    keys = [
        ("+ weight", theme.POSITIVE, "line"),
        ("− weight", theme.NEGATIVE, "line"),
        ("bias", theme.POSITIVE, "dot"),
        ("signal →", theme.FORWARD, "glow"),
        ("← gradient", theme.BACKWARD, "glow"),
    ]
    size = theme.BODY if rect.w > 520 else theme.SMALL
    widths = [ui.text_width(text, size) + 20 for text, _, _ in keys]
    rect = box(rect.center, min(rect.w, sum(widths) + 100), rect.h)
    for cell, (text, colour, look) in zip(columns(rect, widths, 2), keys, strict=True):
        spot = cut_left(cell, 14, 4).center
        if look == "line":
            ui.rect(box(spot, 14, 4), colour, 2)
        else:
            ui.circle(spot, 5 if look == "dot" else 3, colour)
            ui.glow(spot, 12, colour, look == "glow")
        ui.text(text, cell, size, theme.DIM)


def _draw_part(
    ui: Ui,
    rect: FRect,
    experiment: Experiment,
    view: View,
    part: Neuron | Weight,
    working: Working | None,
) -> None:
    network = experiment.network
    name = name_of(network.architecture, part)
    is_selected = part == view.selected
    if isinstance(part, Weight):
        value = network[part]

        def typed(text: str) -> Effect:
            return SetWeights({part: WEIGHT.parse(text)})

        if is_selected:
            ask = Prompt(name, typed, f"{value:.4g}", numeric=True, longest=12)
            edit = SetWeights({})
            button(
                ui,
                cut_right(rect, 84),
                "Type",
                ask if experiment.allows(edit) else edit,
                icon="pencil",
            )
        gradient = float(experiment.trace().gradients[part.layer][part.row, part.column])
        text = f"{name}: {fixed(value, sign=True)}, gradient {precise(gradient)}."
        if experiment.allows(SetWeights({})):
            text += " Drag it up or down."
    elif part.layer < 0:
        text = f"Input {name}: blue where it is positive, orange where it is negative."
    else:
        is_hidden = part.layer < network.architecture.output.layer
        if is_selected and is_hidden:
            is_off = part in network.architecture.switched_off
            button(ui, cut_right(rect, 104), "Switch on" if is_off else "Switch off", Switch(part))
        *weights, bias = network.layers[part.layer][part.row].tolist()
        listed = "  ".join(fixed(weight, 2, sign=True) for weight in weights[:4])
        text = (
            f"{name}: weights {listed}{' …' * (len(weights) > 4)}, "
            f"bias {fixed(bias, 2, sign=True)}."
        )
        if working:
            value = working.value(part)
            here = squashed(working.activation(part), value, 2)
            second = experiment.data.class_names[1][:12]
            text += f" Here: {here}." if is_hidden else f" Here: {chance(value)} {second}."
    ui.paragraph(text, inset(rect, 4, 0), middle=True)
