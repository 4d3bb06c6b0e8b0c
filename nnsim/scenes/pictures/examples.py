"""The examples that it learns from: to see, to name, and to remove."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from pygame import FRect

from nnsim.core.heads import MAX_CLASSES
from nnsim.core.pictures import seen
from nnsim.game import commands
from nnsim.game.album import Album, Example
from nnsim.game.data import Data
from nnsim.game.own_words import shortened
from nnsim.game.picture_data import copies_of, copy_count
from nnsim.messages import NO_TEXT, Text, _, plural, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.sight import draw_pixels, pixel_picture
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Column,
    FirstFit,
    Middle,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Share,
    Wide,
)
from nnsim.ui.paging import PagedGrid
from nnsim.ui.panel import panel
from nnsim.ui.styles import HEADING
from nnsim.ui.widgets import Button

THUMBNAIL, LARGE_THUMBNAIL, SHOWN_COPIES = 52, 76, 6
NAME_WIDTH, DIGIT_WIDTH = 190, 20
T = TypeVar("T")


@dataclass(frozen=True)
class ExamplesProps:
    data: Data
    chosen: Example | None
    can_undo: bool
    choose: Callable[[Example], None]
    rename: Callable[[int], Effect]
    use: Callable[[Album], Effect]


@panel
def examples(props: ExamplesProps) -> Node:
    album = props.data.album
    assert album
    text = _("Draw five or more of each. Press a name to change it.")
    if album.has_digits:
        text = _(
            "No person wrote these. The game makes them up from stroke patterns, in the styles of "
            "several countries."
        )
    elif any(example.is_held_out for example in album.examples):
        text = _("Those with a blue rim are held out, to test it. It never trains on them.")
    rows = Picture(lambda canvas, rect: _rows(props, album, rect).draw(canvas, rect))
    chosen = _chosen(props, album, props.chosen) if props.chosen else None
    return Column(Label(text, colour=theme.DIM), Rest(rows), chosen, gap=6)


def _rows(props: ExamplesProps, album: Album, rect: FRect) -> Node:
    """A class takes as many rows as its examples need. Made-up digits fill what is left of one."""
    across, head = (2, DIGIT_WIDTH) if album.has_digits else (1, NAME_WIDTH)
    down = ceil(len(album.class_names) / across) * (1 + (max(album.counts) > 8))
    side = min(max((rect.h - theme.TARGET) // down - 7, THUMBNAIL), LARGE_THUMBNAIL)
    room = max(1, int((rect.w / across - head - 8) / (side + 4)))
    classes = [[e for e in album.examples if e.label == i] for i in range(len(album.class_names))]
    starts = [(i, at) for i, own in enumerate(classes) for at in range(0, len(own) or 1, room)]

    def row(index: int) -> Node:
        label, start = starts[index]
        cells = [
            _thumbnail(props, album, each, side) for each in classes[label][start : start + room]
        ]
        if album.has_digits:
            test = props.data.test
            made = test.xy[test.labels == label][: room - len(cells)]
            cells += [pixel_picture(pixels, side=side) for pixels in made]
        blank = None if cells else Pad(Label(_("No examples yet"), colour=theme.DIM), 12)
        return Row(
            Wide(Node() if start else _name(props, album, label), head), *cells, blank, gap=4
        )

    return PagedGrid("examples", len(starts), row, across, side, _tools(props, album))


def _name(props: ExamplesProps, album: Album, label: int) -> Node:
    name, colour = album.class_names[label], theme.CLASSES[label]
    if album.has_digits:
        return OneLine(verbatim(name), HEADING, colour)
    rename = Button(
        f"name-{label}",
        verbatim(shortened(name, 12)),
        Call(props.rename, label),
        icon="pencil",
        tint=colour,
        one_line=True,
    )
    remove = Button(
        f"remove-class-{label}",
        NO_TEXT,
        Call(_use_changed, props.use, album.without_class, label),
        icon="bin",
        hint=_("Remove this class"),
    )
    return Middle(Row(Share(rename), remove if len(album.class_names) > 2 else None, gap=4))


def _use_changed(use: Callable[[Album], Effect], change: Callable[[T], Album], part: T) -> Effect:
    return use(change(part))


def _thumbnail(props: ExamplesProps, album: Album, example: Example, side: float) -> Node:
    id = f"example-{album.examples.index(example) + 1}"

    def draw(canvas: Canvas, room: FRect) -> None:
        rect = square_in(room)
        canvas.add(
            Control(
                id,
                rect,
                Call(props.choose, example),
                name=verbatim(album.class_names[example.label]),
            )
        )
        draw_pixels(canvas, rect, example.sketch / 255, smooth=True)
        if example is props.chosen:
            canvas.rect(inset(rect, -2), theme.WHITE, 4, 2)
        if example.is_held_out or album.has_digits:
            canvas.rect(rect, theme.POSITIVE if example.is_held_out else theme.ACCENT, 2, 2.5)

    return Picture(draw, side, side)


def _tools(props: ExamplesProps, album: Album) -> list[Node | None]:
    count = len(album.class_names)
    add = Button("add-a-class", _("Add a class"), Call(props.rename, count), icon="plus")
    wobble = Button(
        "wobbled-copies",
        _("Wobbled copies"),
        Call(_use_changed, props.use, album.with_copies, not album.has_copies),
        icon="tick" if album.has_copies else "ring",
        chosen=album.has_copies,
    )
    undo = Button("undo", NO_TEXT, commands.Undo(), icon="undo", hint=_("Undo"))
    return [
        add if count < MAX_CLASSES else None,
        wobble if album.examples else None,
        undo if props.can_undo else None,
    ]


def _chosen(props: ExamplesProps, album: Album, example: Example) -> Node:
    """It, as the network gets it, and then its first copies."""
    count = 0 if example.is_held_out else copy_count(album)
    text: Text = plural("and {count} wobbled copy:", "and {count} wobbled copies:", count)
    if not count:
        text = _("It is only tested on this.") if example.is_held_out else _("with no copies")
    copies = [
        pixel_picture(c, side=THUMBNAIL) for c in copies_of(example, min(count, SHOWN_COPIES))
    ]
    remove = Call(_use_changed, props.use, album.without_example, example)

    def row(shown: int) -> Node:
        return Row(
            Label(_("It gets this"), colour=theme.DIM),
            pixel_picture(seen(example.sketch[None]), side=THUMBNAIL),
            Label(text, colour=theme.DIM),
            *copies[:shown],
            SPRING,
            Middle(Button("remove", _("Remove"), remove, icon="bin")),
            gap=6,
        )

    return AtLeast(FirstFit(row(SHOWN_COPIES), row(4), row(2)), 0, THUMBNAIL)
