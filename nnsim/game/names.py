"""What the parts of a network are called on screen, and when two people's names are one."""

import unicodedata

from nnsim.core.features import FEATURES
from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.messages import Text, _, joined, verbatim


def name_of(architecture: Architecture, part: Neuron | Weight) -> Text:
    """h3 is the third hidden neuron; with several layers, h2.3 is the third of the second."""
    if isinstance(part, Weight):
        target = name_of(architecture, Neuron(part.layer, part.row))
        if architecture.is_bias(part):
            return _("bias of {neuron}", neuron=target)
        return joined([name_of(architecture, Neuron(part.layer - 1, part.column)), target], " → ")
    if part.layer < 0:
        return verbatim(FEATURES[architecture.features[part.row]].label)
    if part.layer == len(architecture.hidden):
        return _("output")
    return verbatim(
        f"h{part.row + 1}" if len(architecture.hidden) == 1 else f"h{part.layer + 1}.{part.row + 1}"
    )


def all_weights(architecture: Architecture) -> list[Weight]:
    """In the order of the flat array of parameters."""
    return [
        Weight(layer, row, column)
        for layer, (rows, columns) in enumerate(architecture.shapes)
        for row in range(rows)
        for column in range(columns)
    ]


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
