"""A slider for each of a few weights."""

from functools import partial

from nnsim.core.network import Network, Weight
from nnsim.game.commands import SetWeights
from nnsim.game.data import Data
from nnsim.messages import Text, _
from nnsim.panels.part_names import plain_name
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


def weight_sliders(network: Network, weights: list[Weight], data: Data) -> Node:
    architecture = network.architecture
    named = tuple((each, plain_name(data, architecture, each), network[each]) for each in weights)
    return _sliders(named, 3 if data.target else 6)


def _set(weight: Weight, value: float) -> Effect:
    return SetWeights({weight: value})


@panel
def _sliders(weights: tuple[tuple[Weight, Text, float], ...], reach: float) -> Node:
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
    return Card(
        Paged(
            "weights", Label(_("Numbers that you can set"), BUTTON), *sliders, gap=2, is_main=False
        ),
        8,
        10,
    )
