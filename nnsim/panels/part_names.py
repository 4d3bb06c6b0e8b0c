"""What a weight is called for a beginner."""

from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.game.data import Data
from nnsim.game.names import name_of
from nnsim.game.own_words import shortened
from nnsim.messages import Text, _


def plain_name(data: Data, architecture: Architecture, weight: Weight) -> Text:
    """It names its neuron only if the layer has several."""
    if architecture.sizes[weight.layer + 1] > 1:
        return name_of(architecture, weight, data.shown_classes)
    if architecture.is_bias(weight):
        return _("bias")
    source = name_of(architecture, Neuron(weight.layer - 1, weight.column))
    if weight.layer == 0 and architecture.width <= 2 and str(source) in ("x", "y"):
        name = str(data.say(data.axes[str(source) == "y"].label))
        return _("weight for {input}", input=shortened(name, 14))
    return _("weight for {input}", input=source)
