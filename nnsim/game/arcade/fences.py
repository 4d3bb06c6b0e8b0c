"""A fence is a hidden neuron. Its inputs are x, y and x² + y², so it is a line or a ring."""

from cmath import exp
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import copysign

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.slices import Slice

SHARPNESS = 4.0
REACH = 2.8  # a fence's middle and its handles stay within this of the meadow's, each way
CORNER = 4.7  # the most that its distances across and upward may add up to, by hand
ARM, SHORTEST_ARM = 1.3, 0.45
RADII = (0.45, 3.0)
CLEARANCE = 0.5  # between two handles: more than a finger's width
SHIFTS = [(count + 1) // 2 * (-1) ** count * 0.25 for count in range(60)]  # 0, −¼, ¼, −½, …


class Bowl(Slice):
    """The plane, with each spot's squared distance from the middle as a third input."""

    def lift(self, spots: Array) -> Array:
        return np.column_stack([spots, np.square(spots).sum(axis=1)])


BOWL = Bowl((0.0, 0.0, 0.0))


def inside(spot: complex, reach: float = REACH) -> complex:
    return complex(min(max(spot.real, -reach), reach), min(max(spot.imag, -reach), reach))


@dataclass(frozen=True)
class Fence:
    """Spots are complex numbers. `arm` leads from its middle to a handle: a ring's radius."""

    middle: complex
    arm: complex
    is_ring: bool = False
    sharpness: float = SHARPNESS

    @property
    def along(self) -> complex:
        return self.arm / abs(self.arm)

    @property
    def weights(self) -> tuple[float, float, float, float]:
        """For its three inputs, and then its bias."""
        middle, radius = self.middle, abs(self.arm)
        if self.is_ring:
            scale = self.sharpness / (2 * radius)
            bias = scale * (radius**2 - abs(middle) ** 2)
            return 2 * scale * middle.real, 2 * scale * middle.imag, -scale, bias
        facing = self.along * 1j * self.sharpness
        return facing.real, facing.imag, 0, -(facing.conjugate() * middle).real

    def following(self, weights: Sequence[float]) -> "Fence":
        """The fence that these weights stand for, as near to this one as can be."""
        across, upward, square, bias = weights
        facing = complex(across, upward)
        if self.is_ring:
            middle = facing / (-2 * square)
            radius = min(max(abs(middle) ** 2 - bias / square, RADII[0] ** 2), RADII[1] ** 2) ** 0.5
            return Fence(inside(middle), self.along * radius, True, -2 * square * radius)
        if (sharpness := abs(facing)) < 0.01:
            return self
        way = facing / sharpness
        off = (way.conjugate() * self.middle).real + bias / sharpness
        return Fence(inside(self.middle - way * off), way / 1j * abs(self.arm), False, sharpness)

    def distance_to(self, spot: complex) -> float:
        offset = spot - self.middle
        if self.is_ring:
            return abs(abs(offset) - abs(self.arm))
        return abs((offset / self.along).imag)

    def moved(self, by: complex) -> "Fence":
        return replace(self, middle=inside(self.middle + by))

    def out_of_the_corner(self) -> "Fence":
        """Deep in one, too little of a straight fence would show for both of its posts."""
        x, y = self.middle.real, self.middle.imag
        back = 0 if self.is_ring else max(abs(x) + abs(y) - CORNER, 0) / 2
        return self.moved(-complex(copysign(back, x), copysign(back, y)))

    def turned(self, radians: float) -> "Fence":
        """A ring grows or shrinks instead."""
        if self.is_ring:
            return self.pulled(0, self.middle + self.arm * (1 + 0.6 * radians))
        return replace(self, arm=self.arm * exp(1j * radians))

    def between(self, first: complex, second: complex) -> "Fence":
        if abs(first - second) < 2 * SHORTEST_ARM:
            return self
        return replace(self, middle=inside((first + second) / 2), arm=(first - second) / 2)

    def pulled(self, handle: int, spot: complex) -> "Fence":
        """A line swings about its other handle, and a ring stretches about its middle."""
        if not self.is_ring:
            return self.between(
                *((self.middle + self.arm, spot) if handle else (spot, self.middle - self.arm))
            )
        offset = spot - self.middle or self.arm
        return replace(self, arm=offset / abs(offset) * min(max(abs(offset), RADII[0]), RADII[1]))

    def handle_choices(self, handle: int) -> Iterator[complex]:
        """Spots along it, from where that handle would rather be."""
        middle, arm, length = self.middle, self.arm, abs(self.arm)
        if self.is_ring:
            return (middle + arm * exp(1j * shift / max(length, 1)) for shift in SHIFTS)
        way = self.along * (-1) ** handle
        return (middle + way * (length + shift) for shift in SHIFTS)


def parked(fences: Sequence[Fence], is_ring: bool) -> Fence:
    """A new one, along an edge or in a corner, where it lies on no other."""
    ways = (1j, -1, -1j, 1)
    if is_ring:
        places = [Fence((2.1 + 2.1j) * way, -0.7 * way, True) for way in ways]
    else:
        places = [Fence(2.75 * way, ARM * way * 1j) for way in ways]
        places += [Fence((2.3 + 2.3j) * way, (0.45 - 0.45j) * way) for way in ways]

    def is_taken(place: Fence) -> bool:
        ends = (place.middle + place.arm, place.middle - place.arm)
        return any(max(map(other.distance_to, ends)) < CLEARANCE for other in fences)

    return min(places, key=is_taken)


def handles_of(fences: Sequence[Fence]) -> list[tuple[complex, ...]]:
    """Each slides along its fence until it is on the meadow, and clear of those before it."""
    taken: list[complex] = []

    def room_at(spot: complex) -> float:
        room = min([CLEARANCE, *[abs(spot - other) for other in taken]])
        return room - abs(spot - inside(spot)) * 10

    def is_clear(spot: complex) -> bool:
        is_inside = abs(spot.real) <= REACH and abs(spot.imag) <= REACH
        return is_inside and not [other for other in taken if abs(spot - other) < CLEARANCE]

    found = []
    for fence in fences:
        count = 1 if fence.is_ring else 2
        for handle in range(count):
            spot = next(filter(is_clear, fence.handle_choices(handle)), None)
            taken.append(max(fence.handle_choices(handle), key=room_at) if spot is None else spot)
        found.append(tuple(taken[-count:]))
    return found
