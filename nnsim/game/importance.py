"""How much each input matters to a network, and whether one of them gives the answer away."""

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.core.slices import Slice
from nnsim.core.streams import Stream, random_stream
from nnsim.game.data import Data
from nnsim.game.scores import Score
from nnsim.messages import NO_TEXT, Text, _

ROWS = 1000  # fewer test points than this are shuffled several times over
LEAST_ROWS = 12  # among fewer, a column can match the answer by chance
ALMOST_ALL = 0.99


class Shuffling:
    """Shuffles one input among the points, and sees how much worse the score gets."""

    def __init__(self, data: Data, on_test: bool = True) -> None:
        self.data, points = data, (data.test if on_test and len(data.test) else data.train)[:ROWS]
        count, random = len(points), random_stream(Stream.SHUFFLING)
        times = ROWS // max(count, 1) if count else 1
        self._points = points[np.tile(np.arange(count), times)]
        self._others = np.hstack([random.permutation(count) for _ in range(times)])

    def harm(self, network: Network, index: int) -> float:
        """The fall in accuracy, or the rise in error, for one of the data's inputs."""
        points, span = self._points, self.data.inputs[index].span
        shuffled = points.xy.copy()
        shuffled[:, span] = points.xy[self._others, span]
        before, after = (
            Score.of(Pass(network, Points(xy, points.labels)), self.data.unit).figure or 0
            for xy in (points.xy, shuffled)
        )
        return after - before if self.data.target else before - after


def telling_slice(data: Data) -> Slice:
    """Through the first point, along the two measurements that each say most about the answer."""
    train, width = data.train, len(data.axes)
    if width <= 2 or not len(train):
        return Slice.central(width)
    answers = data.task.head.targets(train.labels).astype(float)
    inputs, answers = (each - each.mean(axis=1, keepdims=True) for each in (train.xy.T, answers))
    shared = np.square(inputs @ answers.T).sum(axis=1) / (np.square(inputs).sum(axis=1) + 1e-9)
    is_coarse = [len(np.unique(column[:200])) <= 4 for column in train.xy.T]
    best = sorted(range(width), key=lambda index: (is_coarse[index], -shared[index]))[:2]
    return Slice(tuple(train.xy[0].tolist()), *sorted(best))


def giveaway(data: Data) -> Text:
    """A warning, if one of a table's several inputs tells the answer all by itself."""
    train = data.train
    if data.origin != "table" or len(data.inputs) < 2 or len(train) < LEAST_ROWS:
        return NO_TEXT
    for input in data.inputs:
        own = train.xy[:, input.span]
        values = own[:, 0] if own.shape[1] == 1 else own.argmax(axis=1)
        tells = _tells_number if data.target else _tells_class
        if np.ptp(values) and np.ptp(train.labels) and tells(values, train.labels):
            return _(
                '"{name}" alone gives the answer away. If it is only the answer in another '
                "form, leave it out.",
                name=input.name[:40],
            )
    return NO_TEXT


def _tells_class(values: Array, labels: Array) -> bool:
    """Whether each value has one class, or each class one range of values."""
    distinct, groups = np.unique(values, return_inverse=True)
    counts = np.zeros((len(distinct), labels.max() + 1))
    np.add.at(counts, (groups, labels), 1)
    # Where one class is nearly all, it is the others that must be told.
    slips = (1 - ALMOST_ALL) * 2 * (len(labels) - counts.sum(axis=0).max())
    mixed = len(labels) - counts.max(axis=1).sum()
    if 4 * len(distinct) <= len(labels):
        return bool(mixed <= slips)
    changes = np.count_nonzero(np.diff(counts.argmax(axis=1)))
    return bool(mixed + (changes - len(np.unique(labels)) + 1) / 2 <= slips)


def _tells_number(values: Array, numbers: Array) -> bool:
    """Whether the two rise or fall together, in whatever unit."""
    ranks = [np.searchsorted(np.sort(each), each) for each in (values, numbers)]
    return bool(abs(np.corrcoef(ranks[0], ranks[1])[0, 1]) ** 2 >= ALMOST_ALL)
