"""A level's examples and a network's answer as SVG, in inks that suit white paper."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from htpy import Element, Node, div, figcaption, figure, g, path, rect, span, svg, text

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.pictures import SIDE
from nnsim.core.points import EXTENT
from nnsim.core.slices import Slice
from nnsim.game.data import Data
from nnsim.game.importance import telling_slice
from nnsim.game.own_words import shortened
from nnsim.messages import _
from nnsim.ui import theme
from nnsim.ui.figures.axes import tick_marks
from nnsim.ui.figures.shading import GridPass, finite
from nnsim.ui.icons import CLASS_ICONS, ICONS
from nnsim.ui.numbers import measured

SIZE, CELLS, BANDS = 300, 150, 9
MOST_POINTS, MOST_PICTURES = 300, 12


def _ink(colour: theme.Colour, paleness: float = 0) -> str:
    red, green, blue = theme.mix(theme.mix(colour, theme.BLACK, 0.3), theme.WHITE, paleness)
    return f"#{red:02x}{green:02x}{blue:02x}"


def _colour(data: Data, answer: float) -> theme.Colour:
    return theme.number_colour(answer / EXTENT) if data.target else theme.CLASSES[int(answer)]


def _marker(data: Data, answer: float, x: float, y: float, size: float) -> Element:
    """Classes differ in shape, and the first is hollow, so that a photocopy loses nothing."""
    outlines = ICONS["circle" if data.target else CLASS_ICONS[int(answer)]].fills
    corners = (
        " ".join(f"{x + a * size:.1f},{y + b * size:.1f}" for a, b in o[:: 1 + len(o) // 16])
        for o in outlines
    )
    ink = _ink(_colour(data, answer))
    fill = "#fff" if not data.target and answer == 0 else ink
    return path(d="".join(f"M{each}z" for each in corners), fill=fill, stroke=ink)


def _runs(cells: Array, side: float) -> dict[float, str]:
    """For each value in a square grid, the outline of where it stands."""
    outlines: dict[float, str] = {}
    for y, row in enumerate(cells.tolist()):
        x = 0
        for value, run in groupby(row):
            width = len(list(run))
            piece = f"M{x * side:g},{y * side:g}h{width * side:g}v{side:g}h{-width * side:g}z"
            outlines[value], x = outlines.get(value, "") + piece, x + width
    return outlines


def _place(coordinate: float) -> float:
    return SIZE / 2 * (1 + coordinate / EXTENT)


def _answer(data: Data, network: Network, slice: Slice) -> Iterator[Element]:
    grid = GridPass()
    grid.refresh(network, CELLS, slice)
    answers = finite(grid.spots.answers(), max(EXTENT, len(data.class_names))).reshape(CELLS, CELLS)
    if grid.is_curve:
        spots = (f"{SIZE * x / (CELLS - 1):.1f},{_place(-y):.1f}" for x, y in enumerate(answers[0]))
        yield path(d="M" + " ".join(spots), fill="none", stroke="#000", stroke_width="2")
        return
    cells = np.rint(answers * BANDS / 2 / EXTENT) * 2 * EXTENT / BANDS if data.target else answers
    for answer, outline in _runs(cells, SIZE / CELLS).items():
        yield path(d=outline, fill=_ink(_colour(data, answer), 0.72))


def _axes(data: Data, slice: Slice) -> Iterator[Element]:
    across, upward = data.plane_axes(slice)
    for place, words in tick_marks(across, 6):
        yield text(x=f"{_place(place):.0f}", y=SIZE + 15)[str(words)]
    for place, words in tick_marks(upward, 6):
        yield text(x=-5, y=f"{_place(-place) + 4:.0f}", text_anchor="end")[str(words)]
    first, second = (shortened(str(data.say(axis.label)), 44) for axis in (across, upward))
    yield text(x=SIZE // 2, y=SIZE + 32)[first]
    yield text(transform=f"translate(-42,{SIZE // 2}) rotate(-90)")[second]


def _key(data: Data) -> Iterator[Element]:
    entries = {float(label): name for label, name in enumerate(data.shown_classes)}
    if data.target and len(data.axes) > 1:
        name = data.say(data.target.name)
        entries = {end: f"{name} {measured(data.target.reading(end))}" for end in (-EXTENT, EXTENT)}
    for answer, words in entries.items():
        yield span[svg(".sign", viewBox="0 0 14 14")[_marker(data, answer, 7, 7, 6)], words]


def _pictures(data: Data) -> Node:
    def picture(pixels: Array, label: int) -> Element:
        shades = _runs((pixels.reshape(SIDE, SIDE) * 4).round() / 4, 1)
        inked = (path(d=outline, opacity=f"{ink:g}") for ink, outline in shades.items() if ink)
        # A lone picture is one to fool the network with, and its label is the wrong answer.
        name = data.shown_classes[label] if len(few) > 1 else None
        return div[svg(viewBox=f"0 0 {SIDE} {SIDE}")[inked], name]

    few = (data.train or data.test).few(MOST_PICTURES)
    return figure(".pictures")[map(picture, few.xy, few.labels.tolist())]


def drawing(data: Data, network: Network | None = None) -> Node:
    if data.is_of_pictures:
        return _pictures(data)
    slice = telling_slice(data)
    points = slice.flat((data.train or data.test).few(MOST_POINTS), len(data.class_names))
    size = min(max(55 / max(len(points), 1) ** 0.5, 3.5), 8)
    markers = (_marker(data, answer, _place(x), _place(-y), size) for x, y, answer in points.rows())
    note = _("Two of its {count} inputs are shown.", count=len(data.inputs))
    return figure[
        svg(viewBox=f"-56 -10 {SIZE + 70} {SIZE + 48}")[
            svg(width=SIZE, height=SIZE)[_answer(data, network, slice) if network else None],
            rect(width=SIZE, height=SIZE, fill="none", stroke="#555"),
            markers,
            g(text_anchor="middle", font_size=12)[_axes(data, slice)],
        ],
        figcaption[_key(data), div[str(note)] if len(data.inputs) > 2 else None],
    ]
