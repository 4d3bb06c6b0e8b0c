"""What stands beside an arcade game's field."""

from typing import NamedTuple

from nnsim.messages import Text, _, local, verbatim
from nnsim.ui import theme
from nnsim.ui.effects import Effect
from nnsim.ui.labels import Label, OneLine, icon, meter, readout
from nnsim.ui.layout import AtLeast, Column, Grow, Middle, Node, Pad, Rest, Row, Share
from nnsim.ui.panel import panel
from nnsim.ui.styles import BANNER, DIALOG_TITLE, LEAD, PROSE, SIGN, TITLE
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import tile


class Offer(NamedTuple):
    id: str
    title: Text
    text: Text
    icon: str
    effect: Effect


@panel
def wave_bar(name: Text, progress: float) -> Node:
    bar = Grow(meter(progress, theme.POSITIVE))
    return Pad(Row(OneLine(name, PROSE, theme.DIM), bar, gap=16), 8)


@panel
def score_row(score: int, streak: int, multiplier: int, best: int) -> Node:
    beaten = theme.GOOD if score > best > 0 else theme.DIM
    cells = (
        (_("Score"), local(f"{score:,}"), theme.ACCENT),
        (_("{count} in a row", count=streak), f"× {multiplier}", theme.TEXT),
        (_("Your best"), local(f"{max(best, score):,}") if best else "–", beaten),
    )
    return Row(
        *(
            Share(readout(name, verbatim(value), colour, (), BANNER))
            for name, value, colour in cells
        )
    )


@panel
def gauge(picture: str, label: Text, share: float, colour: Colour) -> Node:
    bar = Grow(meter(share, colour, 20, eased_as=picture))
    return AtLeast(Row(icon(picture, 24, colour), AtLeast(Label(label, LEAD), 84), bar), 0, 30)


@panel
def coaching(text: Text) -> Node:
    return AtLeast(Label(text, TITLE, theme.LOSS, "centre"), 0, 2 * TITLE.pitch + 4)


@panel
def shop(title: Text, news: Text, offers: tuple[Offer, ...], is_open: bool) -> Node:
    """It opens after a moment, so that a button that is being mashed buys nothing."""
    first = next(each for each in offers if each.effect)

    def shown(offer: Offer) -> Node:
        if offer.effect:
            live = offer if is_open else offer._replace(effect=None)
            return tile(*live, theme.ACCENT, is_open and offer is first, DIALOG_TITLE)
        names = Column(
            Label(offer.title, PROSE, theme.DIM), Label(offer.text, colour=theme.DIM), gap=0
        )
        return Pad(Row(icon(offer.icon, 40, theme.FAINT), Grow(Middle(names)), gap=22), 24)

    tiles = (Rest(shown(each)) for each in offers)
    heading = Label(title, SIGN, theme.GOOD, "centre")
    return Column(heading, Label(news, LEAD, theme.LOSS, "centre"), *tiles, gap=6)
