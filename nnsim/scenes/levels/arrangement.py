"""Where a level's panels go."""

from dataclasses import dataclass

from pygame import FRect

from nnsim.messages import Text
from nnsim.scenes.base import page
from nnsim.ui.canvas import Canvas
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Column,
    Node,
    Picture,
    Rest,
    Row,
    Share,
    Stack,
    Unseen,
    Wide,
)
from nnsim.ui.panel import Slot, panel
from nnsim.ui.styles import Display, roomier

ASIDE_WIDTH, INSPECTOR_WIDTH, STRIP = 236, 410, 150
LEAST_PICTURE = 230


@dataclass(frozen=True)
class Fixtures:
    """What seldom changes. The rest goes in slots."""

    title: Text
    top_buttons: Node
    card_size: Node  # as large as the task, the win or the explainer
    trim: float  # how much taller than wide the main picture is
    has_aside: bool
    is_inspecting: bool
    bar: Node | None


@panel
def arrangement(fixtures: Fixtures, upright: bool) -> Node:
    def draw(canvas: Canvas, room: FRect) -> None:
        place = _with_maths if fixtures.is_inspecting else _plain
        place(fixtures, canvas, room, upright).draw(canvas, room)

    body = Column(Rest(Picture(draw)), fixtures.bar)
    buttons = Row(SPRING, fixtures.top_buttons)
    if upright and Display.text_size > 100:  # the title needs the whole row
        return page(fixtures.title, Node(), Column(buttons, Rest(body)))
    return page(fixtures.title, buttons, body)


def _plain(fixtures: Fixtures, canvas: Canvas, room: FRect, upright: bool) -> Node:
    aside = Wide(Slot("aside"), roomier(ASIDE_WIDTH, 0.6)) if fixtures.has_aside else None
    pictures = Rest(Row(Share(Slot("picture")), aside))
    side = min(room.h - fixtures.trim, room.w * 0.48)
    width = room.w if upright else room.w - side - 8
    most = room.h * 0.3 if upright else room.h - LEAST_PICTURE
    card = AtLeast(Slot("card"), 0, min(fixtures.card_size.height(canvas, width), most))
    if upright:
        return Column(card, AtLeast(Slot("main"), 0, room.h * 0.48), pictures)
    return Row(Wide(Slot("main"), side), Share(Column(card, pictures)))


def _with_maths(fixtures: Fixtures, canvas: Canvas, room: FRect, upright: bool) -> Node:
    inspector = Wide(Slot("inspector"), INSPECTOR_WIDTH)
    explainer = AtLeast(Stack(Unseen(fixtures.card_size), Slot("card")), 0, STRIP)
    network = Column(Rest(Slot("picture")), explainer)
    if upright:
        return Column(AtLeast(Row(Share(Slot("main")), inspector), 0, 560), Rest(network))
    return Row(Wide(Slot("main"), room.w * 0.3), Share(network), inspector)
