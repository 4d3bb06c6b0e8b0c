"""Where the panels of Pictures go."""

from collections.abc import Callable
from dataclasses import dataclass

from nnsim.messages import _
from nnsim.panels.view import Showing
from nnsim.scenes.base import page
from nnsim.ui.effects import Call, Effect, Leave
from nnsim.ui.labels import readout_height
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Rest,
    Row,
    Share,
    Stack,
    Unseen,
    Wide,
)
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.widgets import Button, choices

STRIP = 140  # the height of the explainer and the loss graph
EASEL_WIDTH, INSPECTOR_WIDTH = 380, 410
VIEWS = {
    Showing.NETWORK: _("Inside"),
    Showing.EXAMPLES: _("Examples"),
    Showing.MISTAKES: _("Mistakes"),
    Showing.CONFUSION: _("Confusion"),
    Showing.EVIDENCE: _("Why?"),
    Showing.TRICKS: _("Fool it"),
}


@dataclass(frozen=True)
class Fixtures:
    modes: Node
    top_buttons: Node | None
    tabs: Node
    explainer_size: Node | None  # with None, the picture takes its room and the graph's
    control_bar: Node
    is_inspecting: bool


@panel
def mode_tabs(has_digits: bool, to_digits: Effect, to_drawings: Effect) -> Node:
    return Row(
        Button("read-my-digit", _("Read my digit"), to_digits, chosen=has_digits),
        Button("teach-it", _("Teach it"), to_drawings, chosen=not has_digits),
        gap=4,
    )


@panel
def view_tabs(showing: Showing, show: Callable[[Showing], None]) -> Node:
    return choices(
        (f"show-{each}", name, Call(show, each), each is showing) for each, name in VIEWS.items()
    )


@panel
def _card(footer: Node | None) -> Node:
    return Card(Column(Rest(Slot("inside")), footer, gap=4), 14, 10)


def carded(inside: Node, footer: Node | None = None) -> Node:
    return Filled(_card(footer), {"inside": inside})


@panel
def arrangement(fixtures: Fixtures, upright: bool) -> Node:
    readouts = AtLeast(Slot("readouts"), 0, readout_height())
    strip = None
    if fixtures.explainer_size:
        explainer = Stack(Unseen(fixtures.explainer_size), Slot("explainer"))
        strip = AtLeast(Row(Share(explainer, 13), Share(Slot("progress"), 10)), 0, STRIP)
    lenses = Column(fixtures.tabs, Rest(Slot("picture")), strip, gap=6)
    if upright:
        easel: Node = AtLeast(Slot("easel"), 0, 500 if fixtures.is_inspecting else 440)
        body = Column(readouts, easel, Rest(lenses), fixtures.control_bar)
    else:
        easel = Wide(Slot("easel"), INSPECTOR_WIDTH if fixtures.is_inspecting else EASEL_WIDTH)
        body = Column(Rest(Row(easel, Share(lenses))), fixtures.control_bar)
    middle = SPRING if upright else Grow(Row(Node(), Grow(readouts)))
    return page(_("Pictures"), Row(fixtures.modes, middle, fixtures.top_buttons), body, Leave())
