"""The exhibits, by the names that lesson files use."""

from nnsim.scenes.learn.bars import Bound, Cost, Gradients
from nnsim.scenes.learn.by_hand import ByHand
from nnsim.scenes.learn.contest import Contest
from nnsim.scenes.learn.curves import ActivationExplorer, LossCurve
from nnsim.scenes.learn.exhibit import Exhibit
from nnsim.scenes.learn.live import Inside, Loop
from nnsim.scenes.learn.merge import Merge
from nnsim.scenes.learn.nudge import Nudging
from nnsim.scenes.learn.one_neuron import OneNeuron, SplitByHand
from nnsim.scenes.learn.reading import DigitReader
from nnsim.scenes.learn.uses import Uses

EXHIBITS: dict[str, type[Exhibit]] = {
    "neuron": OneNeuron,
    "one line": SplitByHand,
    "contest": Contest,
    "inside": Inside,
    "nudge": Nudging,
    "loop": Loop,
    "loss": LossCurve,
    "activation": ActivationExplorer,
    "merge": Merge,
    "bound": Bound,
    "gradients": Gradients,
    "by hand": ByHand,
    "reading": DigitReader,
    "uses": Uses,
    "cost": Cost,
}
