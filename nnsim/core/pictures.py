"""From ink to a network's inputs.

A sketch is a small square of bytes: 0 is paper, and 255 is ink. The network gets a smaller grid,
in which the ink is centred, stood upright and brought to one size.
"""

import numpy as np

from nnsim.core.arrays import Array

SKETCH_SIDE = 32
DRAWN_SIZE = 22  # of the ink in a sketch
SIDE = 16
PIXELS = SIDE * SIDE
SPREAD = 3.8  # of the ink about its centre, in the grid's pixels
MOST_SLANT = 0.6  # that is taken out, so that / and \ stay apart from |
WIDENING = 0.6  # 0 keeps a narrow shape's proportions, and 1 would make every shape square
GREYS = 64
USUAL_PEN = 1.4
FINE = 2  # a pen draws on so many times finer a grid, which smooths its edges

_DOWN, _ACROSS = np.indices((SKETCH_SIDE, SKETCH_SIDE), np.float32).reshape(2, -1)
_MOMENTS = np.column_stack([_ACROSS**0, _ACROSS, _DOWN, _ACROSS**2, _DOWN**2, _ACROSS * _DOWN])
_V, _U = np.indices((SIDE, SIDE), np.float32).reshape(2, -1) - (SIDE - 1) / 2
# What a pixel's place in a sketch can depend on. The first three move it all; the others bend it.
_TERMS = np.array(
    [_U**0, _U, _V, *(np.sin(0.4 * way + turn) for way in (_U, _V) for turn in (0, np.pi / 2))]
)
_PLAIN = np.eye(len(_TERMS), dtype=np.float32)
_WOBBLE = np.array([0.35, 0.07, 0.07, 0.35, 0.35, 0.35, 0.35], np.float32)


def inked(spots: Array, pen: float) -> Array:
    """Sketches from close-set spots of shape (sketches, spots, 2). `pen` is a radius in pixels."""
    side, reach = SKETCH_SIDE * FINE, int(pen * FINE)
    down, across = np.indices((2 * reach + 1,) * 2) - reach
    nib = (down * side + across)[np.hypot(down, across) <= pen * FINE]
    x, y = (spots * FINE).astype(np.intp).clip(reach, side - 1 - reach).transpose(2, 0, 1)
    centres = (np.arange(len(spots))[:, None] * side + y) * side + x
    paper = np.zeros((len(spots), side, side), np.uint8)
    paper.ravel()[centres[..., None] + nib] = 255 // FINE**2
    corners = [paper[:, i::FINE, j::FINE] for i in range(FINE) for j in range(FINE)]
    sketches: Array = sum(corners[1:], corners[0])
    return sketches


def drawn(spots: Array) -> Array:
    """The sketch of a drawing, from close-set spots on a pad whose side is 1."""
    low, high = spots.min(axis=0), spots.max(axis=0)
    scale = DRAWN_SIZE / max(float((high - low).max()), 0.12)
    middle = SKETCH_SIDE / 2 + 0.2  # off a pixel's border, across which a straight line would jump
    sketch: Array = inked((spots[None] - (low + high) / 2) * scale + middle, USUAL_PEN)[0]
    return sketch


def seen(sketches: Array, wobble: np.random.Generator | None = None) -> Array:
    """The network's inputs, from 0 to 1: shape (sketches, PIXELS). `wobble` bends each a little."""
    count = len(sketches)
    ink = sketches.reshape(count, SKETCH_SIDE**2).astype(np.float32)
    mass, *sums = (ink @ _MOMENTS).T.astype(float)
    x, y, xx, yy, xy = sums / np.maximum(mass, 1)
    xx, yy, xy = xx - x * x + 0.2, yy - y * y + 0.2, xy - x * y
    slant = (xy / yy).clip(-MOST_SLANT, MOST_SLANT)
    spreads = np.sqrt([xx - 2 * slant * xy + slant**2 * yy, yy])
    spreads = np.maximum(spreads, spreads.max(axis=0) / 4)  # or a plain line would become a slab
    wide, tall = spreads**WIDENING * spreads.max(axis=0) ** (1 - WIDENING) / SPREAD

    # Each pixel of the grid looks up its place in the sketch.
    terms = np.zeros((count, 2, len(_TERMS)), np.float32)
    if wobble:
        terms += wobble.standard_normal(terms.shape, np.float32) * _WOBBLE
    across, down = terms[:, 0] + _PLAIN[1], terms[:, 1] + _PLAIN[2]
    down *= tall[:, None]
    across = across * wide[:, None] + down * slant[:, None]
    across[:, 0] += x
    down[:, 0] += y
    pixels = _between(sketches, across.astype(np.float32) @ _TERMS, down @ _TERMS)
    pixels *= GREYS / np.maximum(pixels.max(axis=1, keepdims=True), 1)
    inputs: Array = np.rint(pixels) / np.float32(GREYS)
    return inputs


def _between(sketches: Array, xs: Array, ys: Array) -> Array:
    """Each sketch's ink at places that lie between its pixels. Outside it there is none."""
    side = SKETCH_SIDE + 3
    padded = np.pad(sketches, ((0, 0), (1, 2), (1, 2))).ravel()
    xs, ys = (xs + 1).clip(0, side - 2), (ys + 1).clip(0, side - 2)
    left, top = np.floor(xs), np.floor(ys)
    corner = (top * side + left).astype(np.intp) + np.arange(len(sketches))[:, None] * side**2
    a, b, c, d = (padded[to:].take(corner).astype(np.float32) for to in (0, 1, side, side + 1))
    above, below = a + (b - a) * (xs - left), c + (d - c) * (xs - left)
    values: Array = above + (below - above) * (ys - top)
    return values
