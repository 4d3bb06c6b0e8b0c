"""A slider for each of a few weights."""

from functools import partial

from nnsim.core.network import Network, Neuron, Weight
from nnsim.game.commands import SetWeights
from nnsim.game.names import name_of
from nnsim.messages import Text, _
from nnsim.ui import theme
from nnsim.ui.effects import Effect
from nnsim.ui.labels import Label, number
from nnsim.ui.layout import Card, Node
from nnsim.ui.numbers import fixed
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON
from nnsim.ui.widgets import caption, slider

STOPS = 30  # on each side of zero


def weight_sliders(network: Network, weights: list[Weight], classes: tuple[str, ...]) -> Node:
    architecture, neurons = network.architecture, {Neuron(w.layer, w.row) for w in weights}

    def name(weight: Weight) -> Text:
        if len(neurons) > 1:
            return name_of(architecture, weight, classes)
        if architecture.is_bias(weight):
            return _("Bias")
        source = name_of(architecture, Neuron(weight.layer - 1, weight.column))
        return _("Weight of {input}", input=source)

    title = _("The numbers that you can set")
    if len(neurons) == 1:
        title = _("Weights and bias: {neuron}", neuron=name_of(architecture, min(neurons), classes))
    reach = 3 if architecture.head.activation == "linear" else 6
    return _sliders(title, tuple((each, name(each), network[each]) for each in weights), reach)


def _set(weight: Weight, value: float) -> Effect:
    return SetWeights({weight: value})


@panel
def _sliders(title: Text, weights: tuple[tuple[Weight, Text, float], ...], reach: float) -> Node:
    stops = [round(reach * index / STOPS, 2) for index in range(-STOPS, STOPS + 1)]
    sliders = (
        slider(
            f"weight-{place}",
            caption(name),
            number(fixed(value, 1, sign=True), BUTTON, theme.sign_colour(value), "+00.0"),
            stops,
            value,
            partial(_set, weight),
            colour=theme.sign_colour(value),
        )
        for place, (weight, name, value) in enumerate(weights, 1)
    )
    return Card(Paged("weights", Label(title, BUTTON), *sliders, gap=2), 8, 10)
