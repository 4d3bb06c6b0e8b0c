"""Gradient descent: batch, forward, backward, update, and again."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy import subtract

from nnsim.core.arrays import Array
from nnsim.core.network import Network, Weight
from nnsim.core.optimizers import OPTIMIZERS
from nnsim.core.points import Points
from nnsim.core.propagation import Pass, laid_out
from nnsim.core.streams import Stream, random_stream

# A longer leap than this is a blow-up. Refusing it keeps every number far from overflow.
LONGEST_CHANGE_SQUARED = np.float32(1000**2)
SHUFFLED_AT_ONCE = 4096  # points; seeding a stream for every short epoch would be slow
FETCHED_AT_ONCE = 32_768  # numbers, of the coming batches
_all_laid_out = lru_cache(maxsize=1)(laid_out)  # a trainer and its copies share them


@dataclass(frozen=True)
class Method:
    """How to train. The penalty is l1 × Σ|w| + l2 × ½Σw², over weights but not biases."""

    learning_rate: float = 1.0
    batch_size: int = 0  # 0 is all the points
    optimizer: str = "sgd"
    l1: float = 0.0
    l2: float = 0.0
    seed: int = 1  # of the batches' order
    frozen: frozenset[Weight] = frozenset()  # these are left as they are


@dataclass(frozen=True, eq=False)
class Progress:
    """With the weights, all that is needed to train on as if there had been no stop."""

    step: int = 0
    epoch: int = 0
    batch: int = 0  # within the epoch
    age: int = 0  # of the optimizer's memory, in steps
    memory: tuple[Array, ...] = ()


class Trainer:
    """Changes `network` in place."""

    def __init__(
        self, network: Network, points: Points, method: Method, progress: Progress | None = None
    ) -> None:
        self.network, self.points, self.method = network, points, method
        self.diverged = False
        parameters = self._parameters = network.parameters
        self._optimizer = OPTIMIZERS[method.optimizer]
        self._rate = np.array(method.learning_rate, parameters.dtype)
        self.change = np.zeros_like(parameters)

        count = len(points)
        size = method.batch_size if 0 < method.batch_size < count else count
        self._starts = range(0, count, size or 1)
        self._has_batches = size < count
        self._full = Pass(network, points[:size])
        self._rest = Pass(network, points[: count % size]) if size and count % size else self._full
        self._epochs_at_once = max(1, SHUFFLED_AT_ONCE // max(count, 1))
        self._shuffled_block = -1
        self._fetched = range(0)  # places in the shuffled order
        self._fetch_size = max(size, FETCHED_AT_ONCE // points.xy.shape[1])

        progress = progress or Progress()
        self.step, self.epoch, self._age = progress.step, progress.epoch, progress.age
        self._batch = progress.batch if progress.batch < len(self._starts) or not count else 0
        self._memory = [row.astype(parameters.dtype) for row in progress.memory]
        if len(self._memory) != self._optimizer.memory_rows:
            self._forget_momentum()

        is_weight = np.ones_like(parameters)
        for layer in network.architecture.split(is_weight):
            layer[:, -1] = 0
        self._l1 = is_weight * method.l1 if method.l1 else None
        self._l2 = is_weight * method.l2 if method.l2 else None
        self._is_free: Array | None = None
        if method.frozen:
            free = Network(network.architecture, np.ones_like(parameters), parameters.dtype)
            for weight in method.frozen:
                free[weight] = 0
            self._is_free = free.parameters

    @cached_property
    def whole(self) -> Pass:
        """Over all the points."""
        return Pass(self.network, self.points) if self._has_batches else self._full

    @property
    def progress(self) -> Progress:
        memory = tuple(row.copy() for row in self._memory)
        return Progress(self.step, self.epoch, self._batch, self._age, memory)

    def copy(self) -> "Trainer":
        return Trainer(self.network.copy(), self.points, self.method, self.progress)

    def next_batch(self) -> Pass:
        """The points that the coming step learns from."""
        if not self._has_batches:
            return self._full
        count = len(self.points)
        block, turn = divmod(self.epoch, self._epochs_at_once)
        if block != self._shuffled_block:
            orders = np.tile(np.arange(count), (self._epochs_at_once, 1))
            random_stream(Stream.BATCHES, self.method.seed, block).permuted(
                orders, axis=1, out=orders
            )
            self._shuffled_block, self._order, self._fetched = block, orders.ravel(), range(0)
        batch = self._rest if self._batch + 1 == len(self._starts) else self._full
        start, size = turn * count + self._starts[self._batch], batch.targets.shape[1]
        if not self._fetched.start <= start <= self._fetched.stop - size:
            self._fetched = range(start, start + self._fetch_size)
            coming, network = self._order[start : self._fetched.stop], self.network
            inputs, targets = _all_laid_out(network.architecture, self.change.dtype, self.points)
            self._inputs, self._targets = inputs[:, coming], targets[:, coming]
        start -= self._fetched.start
        batch.inputs[...] = self._inputs[:, start : start + size]
        batch.targets[...] = self._targets[:, start : start + size]
        return batch

    def penalise(self, gradient: Array) -> Array:
        """Adds the penalty's gradient to the loss's, in place."""
        if self._l1 is not None:
            gradient += self._l1 * np.sign(self._parameters)
        if self._l2 is not None:
            gradient += self._l2 * self._parameters
        return gradient

    def update(self, gradient: Array) -> bool:
        """Moves the weights downhill. If that would blow them up, leaves them and says False."""
        change = self.change
        self._age += 1
        self._optimizer.change(gradient, self._rate, self._memory, self._age, change)
        if self._is_free is not None:
            change *= self._is_free
        if not change.dot(change) < LONGEST_CHANGE_SQUARED:  # also true of NaN
            self.diverged = True
            change.fill(0)
            self._forget_momentum()
            return False
        subtract(self._parameters, change, self._parameters)
        self.step += 1
        self._batch += 1
        if self._batch == len(self._starts):
            self._batch = 0
            self.epoch += 1
        return True

    def run(self, steps: int) -> int:
        """Trains, and returns the steps done: fewer if it blows up or has no points."""
        if self.diverged or not len(self.points):
            return 0
        batch, has_batches = self._full, self._has_batches
        has_penalty = self._l1 is not None or self._l2 is not None
        with np.errstate(all="ignore"):
            for done in range(steps):
                if has_batches:
                    batch = self.next_batch()
                batch.forward()
                gradient = batch.backward()
                if not self.update(self.penalise(gradient) if has_penalty else gradient):
                    return done
        return steps

    def _forget_momentum(self) -> None:
        self._age = 0
        self._memory = [np.zeros_like(self.change) for _ in range(self._optimizer.memory_rows)]
