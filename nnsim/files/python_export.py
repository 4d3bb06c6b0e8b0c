"""A network as a Python file that needs nothing but Python."""

from pprint import pformat

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.features import FEATURES
from nnsim.core.heads import ManyClasses, OneNumber, TwoClasses
from nnsim.core.network import Network
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.game.inputs import Input
from nnsim.game.settings import hand_set

PROGRAM = '''"""A network trained in NNSim. It needs nothing but Python."""

import math

AXES = {names}  # what predict takes, in this order and in the data's own units
{about}

# Layers of neurons. Each neuron lists its weights, then its bias.
LAYERS = {layers}
{helper}

def predict({parameters}):
    """{returns}"""
{scaling}    values = [{features}]
    for layer in LAYERS:
        sums = [sum(w * v for w, v in zip(neuron, [*values, 1])) for neuron in layer]
        values = [{activation} for z in sums]
    {ending}
'''
FOR_WORDS = '''

def lit(word, known):
    """An input for each word that training saw: 1.5 for this one, and -1.5 for the others."""
    plain = [" ".join(str(each).split()).casefold() for each in (word, *known)]
    if plain[0] not in plain[1:]:
        raise ValueError(f"{word!r} is not one of {known}.")
    inputs = [1.5 if each == plain[0] else -1.5 for each in plain[1:]]
    return inputs[1:] if len(known) == 2 else inputs
'''
# By head: what is returned, and how.
ENDINGS = {
    TwoClasses: (
        "Returns the chance, from 0 to 1, that the point belongs to CLASSES[1].",
        "return (1 + math.tanh(sums[0] / 2)) / 2",
    ),
    ManyClasses: (
        "Returns each class's chance, from 0 to 1, by its name.",
        "powers = [math.exp(z - max(sums)) for z in sums]\n"
        "    return {name: power / sum(powers) for name, power in zip(CLASSES, powers)}",
    ),
    OneNumber: ("Returns TARGET, in its own units.", "return CENTRE + UNIT * sums[0]"),
}


def _scaled(name: str, axis: Axis) -> str:
    """The Python that does what `axis.seen` does."""
    low, high = (min(max(end, -1e308), 1e308) for end in axis.limits)
    bent = f"min(max({name}, {low!r}), {high!r})"
    if axis.scale == "log":
        bent = f"math.asinh({bent} / {axis.knee!r})" if axis.knee else f"math.log10({bent})"
    return bent if axis.is_plain else f"({bent} - {axis.centre!r}) / {axis.unit!r}"


def _line(name: str, input: Input, is_single: bool) -> str:
    if input.words:
        return f"    {name}{',' * is_single} = lit({name}, {input.words!r})\n"
    return f"    {name} = {_scaled(name, input.axes[0])}\n"


def python_function(network: Network, data: Data) -> bytes:
    network, architecture, inputs = network.copy(), network.architecture, data.inputs
    for layer, row in architecture.switched_off:
        network.layers[layer + 1][:, row] = 0
    is_plane = architecture.width <= 2
    if is_plane:
        names = list("xy"[: len(inputs)])
        features = [FEATURES[name].python for name in architecture.features]
    else:
        names = [f"x{number + 1}" for number in range(len(inputs))]
        features = ["*" * bool(i.words) + name for name, i in zip(names, inputs, strict=True)]
    about = f"CLASSES = {data.class_names!r}"
    if target := data.target:
        about = f"TARGET, CENTRE, UNIT = {target.name!r}, {target.centre!r}, {target.unit!r}"
    returns, ending = ENDINGS[type(architecture.head)]
    return PROGRAM.format(
        names=pformat(tuple(input.name for input in inputs), width=100, compact=True),
        about=about,
        layers=pformat(hand_set(network), width=100, compact=True),
        helper=FOR_WORDS * any(input.words for input in inputs),
        parameters=", ".join(names),
        returns=returns,
        scaling="".join(_line(*pair, is_plane) for pair in zip(names, inputs, strict=True)),
        features=", ".join(features),
        activation=ACTIVATIONS[architecture.activation].python,
        ending=ending,
    ).encode()
