"""Two ways to fool it: a scribble, and a few pixels that its own gradient picks."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.game import fooling
from nnsim.game.own_words import shortened
from nnsim.messages import Text, _, plural, verbatim
from nnsim.panels.pad import Ink, along
from nnsim.scenes.pictures.evidence import FOR_AND_AGAINST, captioned
from nnsim.ui import theme
from nnsim.ui.effects import Effect
from nnsim.ui.figures.sight import pixel_picture, reading_of
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Column, Grow, Node, Rest, Row, Wide
from nnsim.ui.panel import panel
from nnsim.ui.styles import LEAD
from nnsim.ui.widgets import Button, stepper

TICKS_A_PIXEL = 8


def scribble(random: np.random.Generator) -> Ink:
    """Three wheels, each turning on the rim of the one before, stretched to fill the pad."""
    turns = np.linspace(0, 2 * np.pi, 200)[:, None] * random.uniform((-1, 1, -4), (1, 2, -2.5))
    path = np.exp(1j * (turns + random.uniform(0, 7, 3))).sum(axis=1)
    spots = np.column_stack([path.real, path.imag])
    return Ink(along((spots - spots.min(axis=0)) / np.ptp(spots, axis=0) * 0.76 + 0.12))


@dataclass(frozen=True, eq=False)
class Trick:
    """One moment of changing a picture. `network` is a copy, from when it began."""

    network: Network
    original: Array
    pixels: Array
    target: int
    is_running: bool = False

    @property
    def changed(self) -> int:
        return int(np.count_nonzero(self.pixels != self.original))

    def further(self) -> "Trick":
        state = (self.network, self.original, self.pixels, self.target)
        pixels = None if fooling.is_done(*state) else fooling.one_pixel_further(*state)
        return replace(self, is_running=False) if pixels is None else replace(self, pixels=pixels)


@dataclass(frozen=True)
class Tricks:
    aim_at: Callable[[int], None]
    run: Effect
    scribble: Effect


@panel
def trickery(trick: Trick, names: tuple[str, ...], is_scribble: bool, tricks: Tricks) -> Node:
    def reading(pixels: Array) -> Text:
        return reading_of(names, fooling.chances_of(trick.network, pixels))

    def turn(way: int) -> None:
        tricks.aim_at((trick.target + way) % len(names))

    target = shortened(names[trick.target], 12)
    text = _("Press Make it read. It changes just the pixels that fool the network most.")
    if trick.changed and not trick.is_running:
        text = _("Would that have fooled you? It has learned pixels, and not what they mean.")
    elif is_scribble:
        text = _('That is only a scribble. But it has no answer for "none of these", so it picks.')
    count = plural("{count} of its 256 pixels", "{count} of its 256 pixels", trick.changed)
    pictures = Row(
        captioned(_("Before"), pixel_picture(trick.original), reading(trick.original), theme.TEXT),
        captioned(
            _("The change"), pixel_picture(trick.pixels - trick.original, FOR_AND_AGAINST), count
        ),
        captioned(_("After"), pixel_picture(trick.pixels), reading(trick.pixels), theme.LOSS),
        gap=16,
    )
    buttons = Row(
        Grow(Button("scribble", _("Scribble"), tricks.scribble, icon="pencil")),
        Grow(Node(), 0.3),
        Grow(Button("fool", _("Make it read"), tricks.run, icon="bolt", chosen=True)),
        Wide(stepper("target", None, verbatim(target), turn), 170),
    )
    return Column(AtLeast(Label(text, LEAD), 0, 48), Rest(pictures), buttons)
