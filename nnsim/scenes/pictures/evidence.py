"""Which pixels count for an answer, and which against it."""

from collections.abc import Callable

import numpy as np

from nnsim.core.arrays import Array
from nnsim.game.fooling import pixel_slopes
from nnsim.game.own_words import shortened
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _, headed
from nnsim.ui import theme
from nnsim.ui.figures.shading import palette
from nnsim.ui.figures.sight import pixel_picture
from nnsim.ui.labels import Label, swatch
from nnsim.ui.layout import SPRING, AtLeast, Column, Middle, Node, Rest, Row, Share, Wide
from nnsim.ui.numbers import rough_chance
from nnsim.ui.panel import panel
from nnsim.ui.styles import HEADING
from nnsim.ui.widgets import stepper

FOR_AND_AGAINST = palette(theme.NEGATIVE, theme.GROUND, theme.POSITIVE)


def captioned(title: Text, picture: Node, text: Text, colour: theme.Colour = theme.DIM) -> Node:
    below = AtLeast(Label(text, colour=colour, align="centre"), 0, 44)
    return Share(Column(Label(title, HEADING, align="centre"), Rest(picture), below, gap=4))


def _signed(values: Array) -> Node:
    values = np.nan_to_num(values)
    largest = max(float(np.abs(values).max()), 1e-9)
    # The root lets small ones be seen beside large ones.
    return pixel_picture(np.sign(values) * np.sqrt(np.abs(values) / largest), FOR_AND_AGAINST)


@panel
def evidence(
    example: WorkedExample, names: tuple[str, ...], label: int, choose: Callable[[int], None]
) -> Node:
    pixels, name = np.array(example.spot), shortened(names[label], 14)
    slopes = pixel_slopes(example.network, pixels, label)
    shown = headed(name, rough_chance(example.chances[label]))
    about = stepper("about", None, shown, lambda way: choose((label + way) % len(names)))
    key = (
        Row(swatch(colour, 14, 14), Label(text.of(name=name)), gap=6)
        for colour, text in ((theme.POSITIVE, _("for {name}")), (theme.NEGATIVE, _("against")))
    )
    ink = _("Each pixel's ink, times its gradient.")
    anywhere = _("The gradient itself: where more ink would help.")
    pictures = Row(
        captioned(_("The ink that is there"), _signed(slopes * pixels), ink),
        captioned(_("If there were more ink"), _signed(slopes), anywhere),
        gap=20,
    )
    return Column(Row(Middle(Wide(about, 240)), SPRING, *key, gap=16), Rest(pictures))
