"""What the parts of a network are called on screen."""

from nnsim.core.features import FEATURES
from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.core.pictures import SIDE
from nnsim.game.own_words import shortened
from nnsim.messages import Text, _, joined, verbatim

SINES = {"sin_x": _("sin x"), "sin_y": _("sin y")}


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
