"""One point's arithmetic, in double precision, as a student would write it out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.network import Network, Neuron, Weight
from nnsim.core.points import Points
from nnsim.core.propagation import Pass

NUDGE = 0.0001


@dataclass(frozen=True)
class Nudge:
    """The loss with one weight a little higher and a little lower."""

    higher: float
    lower: float

    @property
    def slope(self) -> float:
        return (self.higher - self.lower) / (2 * NUDGE)


class WorkedExample:
    def __init__(self, network: Network, spot: Sequence[float], label: float = 1) -> None:
        self.network, self.spot, self.label = network.copy(np.float64), tuple(spot), label
        self.point = Points(np.array([spot], float), np.array([label]))
        self._pass = Pass(self.network, self.point)
        self._pass.forward()
        self._pass.backward()
        self.output = network.architecture.output
        self.outputs: list[float] = self._pass.outputs()[:, 0].tolist()
        self.targets: list[float] = self._pass.targets[:, 0].tolist()
        self.chances: list[float] = self._pass.chances()[:, 0].tolist()
        self.answer: float = self._pass.answers()[0].item()
        self.loss = self._pass.loss()

    @property
    def probability(self) -> float:
        """Of class B."""
        return self.chances[1]

    def sum(self, neuron: Neuron) -> float:
        return float(self._pass.layers[neuron.layer].sums[neuron.row, 0])

    def value(self, neuron: Neuron) -> float:
        """What a neuron, or an input, passes on."""
        if self.network.architecture.is_output(neuron):
            return self.outputs[neuron.row]
        return float(self._pass.layers[neuron.layer + 1].inputs[neuron.row, 0])

    def input_of(self, weight: Weight) -> float:
        """What a weight multiplies: 1 for a bias."""
        return float(self._pass.layers[weight.layer].inputs[weight.column, 0])

    def activation(self, neuron: Neuron) -> str:
        """Its name; an input, or a neuron that is switched off, has none."""
        architecture = self.network.architecture
        if neuron.layer < 0 or neuron in architecture.switched_off:
            return ""
        return (architecture.head if architecture.is_output(neuron) else architecture).activation

    def slope(self, neuron: Neuron) -> float:
        name = self.activation(neuron)
        return float(ACTIVATIONS[name].at(self.sum(neuron))[1]) if name else 0.0

    def delta(self, neuron: Neuron) -> float:
        """∂L/∂z."""
        return float(self._pass.layers[neuron.layer].deltas[neuron.row, 0])

    def blame_terms(self, neuron: Neuron) -> list[tuple[float, float]]:
        """(δ, weight) for each neuron that reads this hidden one."""
        later = neuron.layer + 1
        return [
            (self.delta(Neuron(later, row)), self.network[Weight(later, row, neuron.row)])
            for row in range(len(self.network.layers[later]))
        ]

    def blame(self, neuron: Neuron) -> float:
        """∂L by a hidden neuron's value, or by the chance of the second of two classes."""
        if neuron == self.output:
            return -1 / self.probability if self.label else 1 / (1 - self.probability)
        return sum(delta * weight for delta, weight in self.blame_terms(neuron))

    def gradient(self, weight: Weight) -> float:
        return float(self._pass.layers[weight.layer].gradient[weight.row, weight.column])

    def nudge(self, weight: Weight) -> Nudge:
        probe = Pass(self.network.copy(), self.point)
        losses = []
        for offset in (NUDGE, -NUDGE):
            probe.network[weight] = self.network[weight] + offset
            probe.forward()
            losses.append(probe.loss())
        return Nudge(*losses)
