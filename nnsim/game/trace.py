"""A record of one real training step, for the pulses, the explanations and the inspector."""

import numpy as np

from nnsim.core.trainer import Trainer


class Trace:
    """Takes the trainer's next step on a copy. Each list has one matrix a layer."""

    def __init__(self, trainer: Trainer) -> None:
        self.step = trainer.step
        self.method = trainer.method
        self.before = trainer.network.copy()
        rehearsal = trainer.copy()
        split = self.before.architecture.split
        with np.errstate(all="ignore"):
            batch = rehearsal.next_batch()
            batch.forward()
            self.batch_size = len(batch.points)
            self.loss = batch.loss()
            flat = batch.backward()
            self.gradients = split(flat.copy())
            self.penalised = split(rehearsal.penalise(flat))
            self.blows_up = self.batch_size > 0 and not rehearsal.update(flat)
        self.after = rehearsal.network
        self.changes = split(self.after.parameters - self.before.parameters)
        # How much signal each edge carries: its weight times the mean size of its input.
        self.signals = [
            np.abs(weights) * np.abs(layer.inputs).sum(axis=1) / max(self.batch_size, 1)
            for weights, layer in zip(self.before.layers, batch.layers, strict=True)
        ]

    def gradient_sizes(self) -> list[float]:
        """The mean size of each layer's weight gradients."""
        return [float(np.abs(layer[:, :-1]).mean()) for layer in self.gradients]
