"""Holds out some of a table's rows, to test on."""

from collections.abc import Iterable

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.streams import Stream, random_stream
from nnsim.game.settings import MAX_POINTS

TEST_SHARE = 0.2


def split(groups: Array, seed: int, words: Iterable[Array] = ()) -> tuple[Array, Array]:
    """The training rows and the test rows: each group in proportion, and MAX_POINTS at most.

    Each of `words` is a column. A word that only test rows have takes one of them into training.
    """
    random, counts = random_stream(Stream.SPLIT, seed), np.bincount(groups)
    if len(groups) > MAX_POINTS:
        # However rare a class is, two of its rows stay.
        counts = np.maximum(np.rint(counts / len(groups) * MAX_POINTS), counts.clip(0, 2)).astype(
            int
        )
        counts[counts.argmax()] += MAX_POINTS - counts.sum()
    trained, tested = [], []
    for group, count in enumerate(counts.tolist()):
        chosen = random.permutation(np.flatnonzero(groups == group))[:count]
        held_out = round(count * TEST_SHARE)
        tested.append(chosen[:held_out])
        trained.append(chosen[held_out:])
    train, test = np.hstack(trained), np.hstack(tested)
    for column in words:
        unseen = test[~np.isin(column[test], column[train])]
        firsts = unseen[np.unique(column[unseen], return_index=True)[1]]
        train, test = np.hstack([train, firsts]), test[~np.isin(test, firsts)]
    return np.sort(train), np.sort(test)
