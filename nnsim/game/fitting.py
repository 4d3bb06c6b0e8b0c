"""Trains a network's output layer alone, for play in which the hidden layers are set by hand."""

from nnsim.core.network import Network
from nnsim.core.points import Points
from nnsim.core.trainer import Method, Trainer
from nnsim.game.freezing import weights_at

STEPS, RATE = 80, 0.5


def output_trainer(network: Network, points: Points, rate: float = RATE) -> Trainer:
    hidden = [(layer,) for layer in range(1, len(network.layers))]
    frozen = weights_at(network.architecture, hidden)
    return Trainer(network, points, Method(rate, optimizer="adam", frozen=frozen))


def with_fitted_output(network: Network, points: Points) -> Network:
    """It starts from zero, so the result depends on the hidden layers and not on their past."""
    fitted = network.copy()
    fitted.layers[-1][:] = 0
    output_trainer(fitted, points).run(STEPS)
    return fitted
