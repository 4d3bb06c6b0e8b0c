"""Groups among a level's examples, for goals that ask it to be fair to each."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.points import Points
from nnsim.game.data import Data
from nnsim.game.scores import Score
from nnsim.messages import Text, _, headed, local


@dataclass(frozen=True)
class Grouping:
    """By one input: a group for each of its words, or between cuts in its own units."""

    input: int  # its place among the data's inputs, so that renaming it changes nothing
    cuts: tuple[float, ...] = ()

    @classmethod
    def halving(cls, data: Data, index: int) -> "Grouping":
        """Numbers are cut at their middle value."""
        given = data.inputs[index].decode(judged(data).xy)
        is_cut = not given.words and len(given.values)
        return cls(index, (float(f"{np.median(given.values):.3g}"),) if is_cut else ())

    def of(self, data: Data, points: Points) -> Array:
        """Each point's group, counted from 0. A value on a cut is in the higher one."""
        given = data.inputs[self.input].decode(points.xy)
        groups: Array = given.values if given.words else np.digitize(given.values, self.cuts)
        return groups.astype(np.intp)

    def names(self, data: Data) -> list[Text]:
        input = data.inputs[self.input]
        name, cuts = data.say(input.name), [local(f"{cut:g}") for cut in self.cuts]
        if input.words:
            return [headed(name, word) for word in input.words]
        return [
            _("{name}: under {high}", name=name, high=cuts[0]),
            *(_("{name}: {low} to {high}", name=name, low=a, high=b) for a, b in pairwise(cuts)),
            _("{name}: {low} or more", name=name, low=cuts[-1]),
        ]


def judged(data: Data) -> Points:
    """Those that the worst class and the worst group are found among."""
    return data.test if len(data.test) else data.train


def accuracies(groups: Array, score: Score) -> dict[int, float]:
    """Of each group that has points."""
    if score.accuracy is None or len(groups) != len(score.wrong):
        return {}
    sizes, misses = np.bincount(groups).tolist(), np.bincount(groups, score.wrong).tolist()
    return {group: 1 - misses[group] / size for group, size in enumerate(sizes) if size}
