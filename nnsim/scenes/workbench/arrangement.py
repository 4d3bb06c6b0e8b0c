"""Where the workbench's panels go."""

from dataclasses import dataclass

from pygame import FRect

from nnsim.messages import Text
from nnsim.scenes.base import page
from nnsim.ui.effects import Leave
from nnsim.ui.figures.axes import Axes, WithAxes
from nnsim.ui.labels import readout_height
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Picture,
    Rest,
    Row,
    Share,
    Stack,
    Unmeasured,
    Unseen,
    Wide,
)
from nnsim.ui.panel import Slot, panel
from nnsim.ui.styles import roomier

STRIP = 168  # the height of the explainer and the loss graph
FIELD_TRIM = 86  # how much taller than wide the field's panel is
LAB_WIDTH, ASK_WIDTH, INSPECTOR_WIDTH = 310, 340, 410


@dataclass(frozen=True)
class Fixtures:
    """What seldom changes. The rest goes in slots, so that this is not laid out on every frame."""

    title: Text
    top_buttons: Node
    axes: Axes
    field_header: Node
    field_tools: Node
    explainer_size: Node
    lab: Node | None
    side_width: float  # of the inspector, or of Ask; 0 with neither
    control_bar: Node


@panel
def arrangement(fixtures: Fixtures, upright: bool) -> Node:
    readouts = AtLeast(Slot("readouts"), 0, readout_height())
    place = _upright if upright else _level
    panels = Picture(lambda canvas, room: place(fixtures, room).draw(canvas, room))
    above = readouts if upright else None
    bar = Row(
        SPRING if upright else Grow(Row(Node(), Grow(readouts), gap=14)),
        fixtures.top_buttons,
    )
    return page(fixtures.title, bar, Column(above, Rest(panels), fixtures.control_bar), Leave())


def _field(fixtures: Fixtures) -> Node:
    plane = Rest(WithAxes(Slot("field"), fixtures.axes))
    return Unmeasured(Card(Column(fixtures.field_header, plane, fixtures.field_tools, gap=5)))


def _explainer(fixtures: Fixtures) -> Node:
    return Stack(Unseen(fixtures.explainer_size), Slot("explainer"))


def _with_side(fixtures: Fixtures, main: Node) -> Node:
    if fixtures.side_width:
        return Row(Share(main), Wide(Slot("side"), roomier(fixtures.side_width, 0.2)))
    return Row(Share(main), Wide(fixtures.lab, roomier(LAB_WIDTH, 0.5)) if fixtures.lab else None)


def _upright(fixtures: Fixtures, room: FRect) -> Node:
    top = AtLeast(
        Unmeasured(_with_side(fixtures, _field(fixtures))),
        0,
        max(room.h * 0.5, 560 * bool(fixtures.side_width)),
    )
    strip = AtLeast(Row(Share(_explainer(fixtures)), Share(Slot("progress"))), 0, STRIP)
    return Column(top, Rest(Slot("picture")), strip)


def _level(fixtures: Fixtures, room: FRect) -> Node:
    widest = room.w * (0.31 if fixtures.side_width else 0.34 if fixtures.lab else 0.46)
    # Larger text leaves less height, but needs more width above and below the field.
    width = min(roomier(room.h - FIELD_TRIM, 0.6), widest)
    left, below = _field(fixtures), _explainer(fixtures)
    if room.h - width - FIELD_TRIM > STRIP + 20:
        left = Column(AtLeast(left, 0, width + FIELD_TRIM), Rest(Slot("progress")))
    elif not fixtures.side_width:
        below = Row(Share(below, 11), Share(Slot("progress"), 10))
    picture, strip = Slot("picture"), AtLeast(below, 0, STRIP)
    if fixtures.side_width:
        right = _with_side(fixtures, Column(Rest(picture), strip))
    else:
        right = Column(Rest(_with_side(fixtures, picture)), strip)
    return Row(Wide(left, width), Share(right))
