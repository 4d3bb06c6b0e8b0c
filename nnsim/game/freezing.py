"""Which weights training leaves alone.

The `frozen` setting lists places, counted from 1: (layer,), (layer, neuron), or
(layer, neuron, input), where input 0 is the bias. So a place stays right when a layer grows.
"""

from collections.abc import Iterable

from nnsim.core.network import Architecture, Neuron, Weight, all_weights
from nnsim.game.kinds import Places


def place_of(architecture: Architecture, part: Neuron | Weight) -> tuple[int, ...]:
    if isinstance(part, Neuron):
        return part.layer + 1, part.row + 1
    return part.layer + 1, part.row + 1, 0 if architecture.is_bias(part) else part.column + 1


def weights_at(architecture: Architecture, places: Iterable[tuple[int, ...]]) -> frozenset[Weight]:
    """A neuron's weights are those that lead into it, and its bias."""
    if not (wanted := set(places)):
        return frozenset()
    placed = ((weight, place_of(architecture, weight)) for weight in all_weights(architecture))
    return frozenset(
        w for w, place in placed if not wanted.isdisjoint((place[:1], place[:2], place))
    )


def exists(architecture: Architecture, place: tuple[int, ...]) -> bool:
    layer, row, column = (*place, 1, 0)[:3] if len(place) == 1 else (*place, 0)[:3]
    sizes = architecture.sizes
    return layer < len(sizes) and row <= sizes[layer] and column <= sizes[layer - 1]


def places_of(architecture: Architecture, weights: frozenset[Weight]) -> Places:
    """As few as cover just these weights."""
    free = [place_of(architecture, w) for w in all_weights(architecture) if w not in weights]
    not_whole = {place[:length] for place in free for length in (1, 2)}
    places = (place_of(architecture, weight) for weight in weights)
    widest = (next(p[:n] for n in (1, 2, 3) if p[:n] not in not_whole) for p in places)
    return tuple(sorted(set(widest)))


def toggled(architecture: Architecture, frozen: Places, place: tuple[int, ...]) -> Places:
    """Freezes a place; or thaws it, if all of it is frozen."""
    now, there = weights_at(architecture, frozen), weights_at(architecture, [place])
    return places_of(architecture, now - there if there <= now else now | there)


def carried_over(frozen: Places, old: Architecture, new: Architecture) -> Places:
    """What stays frozen when a network changes its size or its inputs."""
    if (len(old.hidden), old.head, old.width) != (len(new.hidden), new.head, new.width):
        return ()
    kept = []
    for place in frozen:
        if len(place) == 3 and place[0] == 1 and place[2] and old.width <= 2:
            if (feature := old.features[place[2] - 1]) not in new.features:
                continue
            place = (*place[:2], new.features.index(feature) + 1)
        kept += [place] * exists(new, place)
    return tuple(kept)
