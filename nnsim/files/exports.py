"""Things to take away: spreadsheets, and a network as a Python function."""

import csv
import io
from collections.abc import Iterable, Sequence
from pprint import pformat

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.features import FEATURES
from nnsim.core.network import Network
from nnsim.game.data import Data
from nnsim.game.settings import hand_set
from nnsim.game.timeline import Mark

FUNCTION = '''"""A network trained in NNSim. It needs nothing but Python."""

import math

AXES = {axes!r}  # what x and y stand for
CLASSES = {classes!r}

# Layers of neurons. Each neuron lists its weights, then its bias.
LAYERS = {layers}


def predict(x, y):
    """Returns the chance, from 0 to 1, that the point belongs to CLASSES[1]."""
{scaling}    values = [{features}]
    for layer in LAYERS:
        sums = [sum(w * v for w, v in zip(neuron, [*values, 1])) for neuron in layer]
        values = [{activation} for z in sums]
    return (1 + math.tanh(sums[0] / 2)) / 2
'''


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that Excel opens rightly: accents survive, and no text is taken for a formula."""

    def defused(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if risky else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(defused, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def loss_history(marks: list[Mark]) -> bytes:
    return spreadsheet([("step", "training loss", "test loss"), *marks])


def python_function(network: Network, data: Data) -> bytes:
    """The function takes a table's own units."""
    network = network.copy()
    architecture = network.architecture
    for layer, row in architecture.switched_off:
        network.layers[layer + 1][:, row] = 0
    scaling = "".join(
        f"    {name} = ({name} - {axis.centre!r}) / {axis.unit!r}\n"
        for name, axis in zip("xy", data.axes, strict=True)
        if (axis.centre, axis.unit) != (0, 1)
    )
    return FUNCTION.format(
        axes=tuple(axis.name for axis in data.axes),
        classes=data.class_names,
        layers=pformat(hand_set(network), width=100, compact=True),
        scaling=scaling,
        features=", ".join(FEATURES[name].python for name in architecture.features),
        activation=ACTIVATIONS[architecture.activation].python,
    ).encode()
