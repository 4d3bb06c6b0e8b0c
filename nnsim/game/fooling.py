"""What each pixel does to a network's answer, and how to turn that against it."""

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.points import Points
from nnsim.core.propagation import Pass

CONVINCED = 0.9
MOST_CHANGED = 80  # pixels


def pixel_slopes(network: Network, pixels: Array, label: int) -> Array:
    """How fast more ink at each pixel raises the log of the odds on a class."""
    probe = Pass(network.copy(np.float64), Points(pixels[None], np.array([label])))
    probe.forward()
    slopes: Array = probe.input_slopes()[:, 0]
    return slopes


def chances_of(network: Network, pixels: Array) -> list[float]:
    probe = Pass.over(network.copy(np.float64), pixels[None])
    probe.forward()
    chances: list[float] = probe.chances()[:, 0].tolist()
    return chances


def is_done(network: Network, original: Array, pixels: Array, label: int) -> bool:
    changed = np.count_nonzero(pixels != original)
    return bool(changed >= MOST_CHANGED or chances_of(network, pixels)[label] >= CONVINCED)


def one_pixel_further(network: Network, original: Array, pixels: Array, label: int) -> Array | None:
    """Inks or clears the untouched pixel that the gradient says helps most. None if none helps."""
    slopes = pixel_slopes(network, pixels, label)
    gains = slopes * ((slopes > 0) - pixels) * (pixels == original)
    best, changed = int(gains.argmax()), pixels.copy()
    changed[best] = slopes[best] > 0
    return changed if gains[best] > 0 else None
