"""Finds the ink in a photograph, a scan or a drawing program's picture, and makes it a sketch."""

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.pictures import DRAWN_SIZE, FINE, SKETCH_SIDE

FAINTEST = 0.03  # of black on white; less is the paper's own grain
GRAIN = 0.22  # of the ink's strength
THINNEST = 3.6  # a stroke's width in fine pixels; a thinner one would fall between the network's


def sketch_of(picture: Array) -> Array | None:
    """None if it is blank. A pixel is red, green and blue times opacity, then opacity: 0 to 1."""
    ink = _ink(picture)
    strength = float(ink.max())
    if strength < FAINTEST:
        return None
    ink = (ink / strength - GRAIN).clip(0)
    rows, columns = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    scale = DRAWN_SIZE * FINE / max(ink.shape)
    fine = _resizing(ink.shape[0], scale) @ ink @ _resizing(ink.shape[1], scale).T
    fine = _thickened((fine / np.quantile(fine[fine > 0], 0.7)).clip(0, 1))
    coarse = fine.reshape(SKETCH_SIDE, FINE, SKETCH_SIDE, FINE).mean(axis=(1, 3))
    sketch: Array = np.rint(coarse * 255).astype(np.uint8)
    return sketch


def _ink(picture: Array) -> Array:
    """How far each pixel is from the paper's colour. The paper may be dark, or not be there."""
    colours, opacity = picture[..., :3], picture[..., 3]
    is_solid = opacity > 0.9 * opacity.max()
    if is_solid.all() or not is_solid.any():
        return _on_paper(colours)
    rows, columns = (np.flatnonzero(is_solid.any(axis=axis)) for axis in (1, 0))
    sheet = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    if is_solid[sheet].mean() < 0.7 or np.ptp(colours[is_solid], axis=0).max() < 0.25:
        return opacity
    # A sheet with a clear margin, or round corners.
    paper = np.median(colours[is_solid], axis=0)
    return _on_paper((colours + (1 - opacity[..., None]) * paper)[sheet])


def _on_paper(colours: Array) -> Array:
    edges = (colours[0], colours[-1], colours[:, 0], colours[:, -1])
    paper = np.median(np.vstack(edges), axis=0)
    # Light falls unevenly on a photograph. A large difference is ink along one edge instead.
    top, bottom, left, right = (np.median(edge, axis=0) for edge in edges)
    down, across = (
        change * (np.abs(change).max() < 0.45) for change in (bottom - top, right - left)
    )
    ys, xs = (np.linspace(-0.5, 0.5, length)[:, None] for length in colours.shape[:2])
    ink: Array = np.abs(colours - paper - (ys * down)[:, None] - xs * across).max(axis=2)
    return ink


def _resizing(length: int, scale: float) -> Array:
    """How much of each fine pixel each of `length` pixels covers, once scaled and centred."""
    side = SKETCH_SIDE * FINE
    borders = (np.arange(length + 1) - length / 2) * scale + side / 2
    shares: Array = np.diff((borders - np.arange(side)[:, None]).clip(0, 1), axis=1)
    return shares


def _thickened(ink: Array) -> Array:
    for _ in range(3):
        outline = np.hypot(*np.gradient(ink)).sum()
        if 2 * ink.sum() / outline >= THINNEST:  # a stroke's area is its width × half its outline
            break
        ink = np.max([ink, *(np.roll(ink, way, axis) for way in (-1, 1) for axis in (0, 1))], 0)
    return ink
