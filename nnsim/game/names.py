"""What the parts of a network are called on screen, and when two people's names are one."""

import re
import unicodedata

from nnsim.core.features import FEATURES
from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.core.pictures import SIDE
from nnsim.messages import Text, _, joined, verbatim

SINES = {"sin_x": _("sin x"), "sin_y": _("sin y")}
QUESTION = re.compile(
    r"(what|which)( of these)? (is|are) (your|the) |how (many|much) ", re.IGNORECASE
)


def feature_name(key: str) -> Text:
    return SINES.get(key, verbatim(FEATURES[key].label))


def name_of(
    architecture: Architecture, part: Neuron | Weight, classes: tuple[str, ...] = ()
) -> Text:
    """h3 is the third hidden neuron; with several layers, h2.3 is the third of the second."""
    if isinstance(part, Weight):
        target = name_of(architecture, Neuron(part.layer, part.row), classes)
        if architecture.is_bias(part):
            return _("bias of {neuron}", neuron=target)
        return joined([name_of(architecture, Neuron(part.layer - 1, part.column)), target], " → ")
    if part.layer < 0 and architecture.sees_pictures:
        row, column = divmod(part.row, SIDE)
        return _("pixel {across}, {down}", across=column + 1, down=row + 1)
    if part.layer < 0:
        feature = architecture.features[part.row]
        return verbatim(shortened(feature, 20)) if architecture.width > 2 else feature_name(feature)
    if architecture.is_output(part):
        if architecture.head.size == 1:
            return _("output")
        return _(
            "output {name}", name=shortened(classes[part.row], 10) if classes else part.row + 1
        )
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


def shortened(name: str, longest: int) -> str:
    """It keeps what tells a name from its fellows: "arm span", or the end of "island: Dream"."""
    if len(name) > longest and (opening := QUESTION.match(name)):
        name = name[opening.end() :]
    if len(name) <= longest:
        return name
    column, colon, word = name.rpartition(": ")
    if colon and (room := longest - len(word) - 3) >= 3:
        return f"{column[:room]}…: {word}"
    return name[: longest - 1] + "…"


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
