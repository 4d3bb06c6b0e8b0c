"""The one table of settings. It feeds the widgets, the flags, levels and saved files."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

import numpy as np

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.datasets import SHAPES
from nnsim.core.features import FEATURES
from nnsim.core.heads import Task
from nnsim.core.network import START_SCALES, Architecture, Network, Weight
from nnsim.core.optimizers import OPTIMIZERS
from nnsim.core.trainer import Method
from nnsim.game import freezing
from nnsim.game.kinds import (
    Choice,
    Kind,
    Layers,
    Matrices,
    Number,
    Parts,
    Places,
    Positions,
    Several,
    Weights,
)
from nnsim.messages import Text, _, joined, text_of, verbatim

MAX_POINTS = 5000
MAX_STEPS = 10**9
SEED = Number(0, 2**32 - 1, whole=True)
PENALTY = Number(
    0, 100, (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10), False, _("none")
)
RATES = (0.001, 0.003, 0.01, 0.02, 0.03, 0.06, 0.1, 0.2, 0.3, 0.6, 1, 2, 3, 6, 10, 30)
T = TypeVar("T")


@dataclass(frozen=True)
class Spec:
    label: Text
    kind: Kind
    help: Text
    lesson: str  # the lesson behind it, or "lesson/page"


def setting(default: T, label: Text, kind: Kind, help: Text, lesson: str) -> T:
    return field(default=default, metadata={"spec": Spec(label, kind, help, lesson)})


@dataclass(frozen=True)
class Settings:
    shape: str = setting(
        "xor", _("Data"), Choice(tuple(SHAPES)), _("The pattern that the points follow."), "layer"
    )
    points: int = setting(
        120,
        _("Points"),
        Number(1, MAX_POINTS, (6, 10, 20, 30, 50, 80, 120, 250, 500, 1000, 2000, 5000), True),
        _("How many points the network trains on."),
        "testing/examples",
    )
    noise: float = setting(
        0.05,
        _("Noise"),
        Number(0, 1, (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1)),
        _("How far each point is shaken from its true place."),
        "testing/fresh",
    )
    wrong_labels: float = setting(
        0.0,
        _("Wrong labels"),
        Number(0, 0.5, (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5), zero_means=_("none")),
        _("The share of training points that are given a wrong answer."),
        "testing/labels",
    )
    data_seed: int = setting(
        1, _("Data seed"), SEED, _("Picks the points, and which are held out."), "testing/fresh"
    )
    features: tuple[str, ...] = setting(
        ("x", "y"),
        _("Inputs"),
        Several(tuple(FEATURES)),
        _("What the network is told about each point."),
        "layer/inputs",
    )
    ignored: tuple[int, ...] = setting(
        (),
        _("Columns"),
        Positions(),
        _("The inputs that it is not told: their weights stay at zero."),
        "fairness/shortcut",
    )
    hidden: tuple[int, ...] = setting(
        (4,),
        _("Hidden"),
        Layers(),
        _("The number of neurons in each hidden layer."),
        "layer/hidden",
    )
    activation: str = setting(
        "tanh",
        _("Activation"),
        Choice(tuple(ACTIVATIONS), {"leaky_relu": _("leaky relu"), "linear": _("linear")}),
        _("The bend that each hidden neuron puts in its sum."),
        "activations/slope",
    )
    start_weights: str = setting(
        "normal",
        _("Starting weights"),
        Choice(
            tuple(START_SCALES),
            {"normal": _("normal"), "small": _("small"), "large": _("large"), "zero": _("zero")},
        ),
        _("How large the weights are before training."),
        "vanishing/start",
    )
    seed: int = setting(
        1,
        _("Weights seed"),
        SEED,
        _("Picks the starting weights and batch order."),
        "vanishing/start",
    )
    weights: Matrices = setting(
        (),
        _("Weights"),
        Weights(),
        _("Starting weights set by hand, in place of random ones."),
        "neuron/line",
    )
    frozen: Places = setting(
        (),
        _("Freezing"),
        Parts(),
        _("The layers, neurons and weights that training leaves alone."),
        "backprop/nudge",
    )
    learning_rate: float = setting(
        1.0,
        _("Rate"),
        Number(0.000001, 1_000_000, RATES),
        _("The learning rate: how far each step moves the weights."),
        "backprop/rate",
    )
    batch_size: int = setting(
        0,
        _("Batch size"),
        Number(0, MAX_POINTS, (0, 1, 2, 5, 10, 20, 30, 60, 120, 500), True, _("all")),
        _("How many points each step learns from."),
        "backprop/loop",
    )
    optimizer: str = setting(
        "sgd",
        _("Optimizer"),
        Choice(tuple(OPTIMIZERS), {"momentum": _("momentum")}),
        _("How a gradient becomes a step. Adam likes rates near 0.03."),
        "backprop/momentum",
    )
    l1: float = setting(
        0.0,
        verbatim("L1"),
        PENALTY,
        _("A penalty that pushes needless weights to zero."),
        "testing/penalty",
    )
    l2: float = setting(
        0.0,
        verbatim("L2"),
        PENALTY,
        _("A penalty on large weights: it smooths the boundary."),
        "testing/penalty",
    )
    stop_at: int = setting(
        0,
        _("Stop at step"),
        Number(
            0, MAX_STEPS, (0, 10, 50, 100, 300, 600, 1000, 3000, 10_000, 100_000), True, _("never")
        ),
        _("Training pauses at this step."),
        "testing/fresh",
    )
    own_task: Task | None = (
        None  # no setting: it follows the points, where the shape's is not theirs
    )

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            try:
                object.__setattr__(self, name, spec.kind.check(getattr(self, name)))
            except ValueError as problem:
                raise ValueError(joined([verbatim(name), text_of(problem)], ": ")) from None
        wanted = [[columns] * rows for rows, columns in self.architecture.shapes]
        if self.weights and [list(map(len, layer)) for layer in self.weights] != wanted:
            text = _("weights: This network needs these layers, as neurons × numbers: {layers}.")
            raise ValueError(
                text.of(layers=", ".join(f"{len(rows)} × {rows[0]}" for rows in wanted))
            )
        for place in self.frozen:
            if not freezing.exists(self.architecture, place):
                raise ValueError(_("frozen: This network has no {place}.", place=list(place)))
        if max(self.ignored, default=0) > (count := self.architecture.sizes[0]):
            raise ValueError(_("ignored: The inputs are numbered 1 to {count}.", count=count))

    @property
    def task(self) -> Task:
        return self.own_task or SHAPES[self.shape].task

    @property
    def architecture(self) -> Architecture:
        task, features = self.task, self.features
        if task.width == 1:
            features = tuple(name for name in features if not FEATURES[name].needs_y) or ("x",)
        return Architecture(
            task.names or features, self.hidden, self.activation, head=task.head, width=task.width
        )

    @property
    def method(self) -> Method:
        frozen = freezing.weights_at(self.architecture, self.frozen)
        rows = range(self.architecture.sizes[1])
        frozen |= {Weight(0, row, number - 1) for number in self.ignored for row in rows}
        return Method(
            self.learning_rate, self.batch_size, self.optimizer, self.l1, self.l2, self.seed, frozen
        )

    def for_task(self, task: Task) -> "Settings":
        """Hand-set and frozen weights belong to the old one."""
        if task == self.task:
            return self
        own = None if task == SHAPES[self.shape].task else task
        return replace(self, own_task=own, weights=(), frozen=(), ignored=())

    def starting_network(self) -> Network:
        if self.weights:
            parameters = np.hstack([np.ravel(layer) for layer in self.weights])
            return self.without_ignored(Network(self.architecture, parameters))
        return self.without_ignored(
            Network.random(self.architecture, self.seed, self.start_weights)
        )

    def without_ignored(self, network: Network) -> Network:
        """Cuts those inputs off from it, in place."""
        network.layers[0][:, [number - 1 for number in self.ignored]] = 0
        return network

    def differences(self, other: "Settings") -> dict[str, Any]:
        """The values here that differ from those in `other`."""
        return {name: value for name, value in vars(self).items() if value != getattr(other, name)}


def hand_set(network: Network) -> Matrices:
    """A network's numbers as the `weights` setting, in the fewest digits that keep them exact."""
    return tuple(
        tuple(tuple(float(str(number)) for number in neuron) for neuron in layer)
        for layer in network.layers
    )


SPECS: dict[str, Spec] = {
    entry.name: entry.metadata["spec"] for entry in fields(Settings) if entry.metadata
}
DATA_SETTINGS = frozenset({"shape", "points", "noise", "wrong_labels", "data_seed"})


def shown(name: str, value: object) -> Text:
    return SPECS[name].kind.show(value)
