"""The loss over two weights, with all the others held as they are."""

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.network import Network, Weight
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.game.experiment import Experiment

WORK_A_FRAME = 6_000_000  # weights × points; a large landscape is spread over many frames


def path_of(experiment: Experiment, weights: tuple[Weight, Weight]) -> Array:
    """The two weights at each checkpoint so far, and now."""
    networks = [
        point.snapshot.network
        for point in experiment.timeline.checkpoints
        if point.snapshot.step < experiment.step
    ]
    now = experiment.network
    first, second = weights
    shape = (now.architecture.features, now.architecture.hidden)
    alike = [n for n in networks if (n.architecture.features, n.architecture.hidden) == shape]
    return np.array([(network[first], network[second]) for network in [*alike, now]])


class Landscape:
    """A square grid between two corners, in reading order. It is worked out a little at a time."""

    def __init__(
        self,
        network: Network,
        points: Points,
        weights: tuple[Weight, Weight],
        corners: tuple[Array, Array],
        side: int,
    ) -> None:
        (left, bottom), (right, top) = corners
        self.weights = weights
        self.xs, self.ys = np.linspace(left, right, side), np.linspace(top, bottom, side)
        self.losses = np.zeros((side, side))
        self.done = 0
        self._probe = Pass(network.copy(), points)

    @property
    def is_finished(self) -> bool:
        return self.done == self.losses.size

    def work(self) -> None:
        probe, (across, upward) = self._probe, self.weights
        each = len(probe.network.parameters) * len(probe.points) + 120_000
        last = min(self.done + max(1, WORK_A_FRAME // each), self.losses.size)
        for cell in range(self.done, last):
            row, column = divmod(cell, len(self.xs))
            probe.network[across], probe.network[upward] = self.xs[column], self.ys[row]
            probe.forward()
            self.losses[row, column] = probe.loss()
        self.done = last
