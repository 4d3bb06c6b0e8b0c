"""What is behind the More button."""

from collections.abc import Callable
from dataclasses import dataclass

from nnsim.core.pictures import PIXELS
from nnsim.game import commands
from nnsim.game.presets import DEEP_CIRCLE
from nnsim.game.settings import Settings
from nnsim.input.actions import Intent
from nnsim.messages import Text, _
from nnsim.panels.setting_controls import input_toggles, linked_caption, setting_control
from nnsim.panels.view import LabTab, Showing
from nnsim.ui import theme
from nnsim.ui.effects import Call, Effect
from nnsim.ui.labels import Label
from nnsim.ui.layout import Card, Column, Grow, Node, Pad, Rest, Row, grid
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.widgets import Button, choices

TAB_SETTINGS = {
    LabTab.DATA: ("points", "noise", "wrong_labels", "data_seed"),
    LabTab.NET: ("features", "ignored", "start_weights", "seed"),
    LabTab.TRAIN: ("optimizer", "batch_size", "l1", "l2", "stop_at"),
}
TAB_NAMES = {
    LabTab.DATA: _("Data"),
    LabTab.NET: _("Net"),
    LabTab.TRAIN: _("Train"),
    LabTab.VIEW: _("View"),
    LabTab.FILE: _("File"),
}
PICTURE_NAMES = {
    Showing.NETWORK: _("Network"),
    Showing.WARP: _("Warp"),
    Showing.LANDSCAPE: _("Landscape"),
    Showing.CONFUSION: _("Confusion"),
    Showing.IMPORTANCE: _("What matters"),
}

Entry = tuple[str, Text, Effect, bool]  # a button's id, label and effect, and whether it is chosen


@dataclass(frozen=True)
class LabProps:
    tab: LabTab
    settings: Settings
    origin: str  # of the data
    unlocked: frozenset[str]  # of TAB_SETTINGS, and "rewind"
    links: bool
    showing: Showing
    view_buttons: tuple[Entry, ...]
    can_step: tuple[bool, bool]  # back, and on
    file_buttons: tuple[Entry, ...]
    open_tab: Callable[[LabTab], None]
    show: Callable[[Showing], None]


@panel
def lab(props: LabProps) -> Node:
    tabs = [tab for tab, names in TAB_SETTINGS.items() if props.unlocked & set(names)]
    tabs += [LabTab.VIEW, *[LabTab.FILE] * bool(props.file_buttons)]
    chosen = props.tab if props.tab in tabs else tabs[0]
    row = choices((tab, TAB_NAMES[tab], Call(props.open_tab, tab), tab is chosen) for tab in tabs)
    build = {
        LabTab.DATA: _data,
        LabTab.NET: _net,
        LabTab.TRAIN: _train,
        LabTab.VIEW: _view,
        LabTab.FILE: _file,
    }
    return Card(Column(row, Rest(Pad(Paged(f"lab-{chosen}", *build[chosen](props)), 4))), 8, 8)


def _settings(props: LabProps, *names: str) -> Node | None:
    cells = [
        Grow(setting_control(props.settings, name, props.links))
        for name in names
        if name in props.unlocked
    ]
    return Row(*cells, gap=12) if cells else None


def _buttons(*entries: Entry) -> list[Node]:
    """Rows of two."""
    buttons = [Button(id, label, effect, chosen=chosen) for id, label, effect, chosen in entries]
    return grid(buttons, 2, 6).children


def _data(props: LabProps) -> list[Node | None]:
    parts = [_settings(props, name) for name in ("points", "noise", "wrong_labels")]
    if props.origin != "shape":
        text = _("These are your own points. Choose a shape under Data to set its size and noise.")
        parts = [Label(text, colour=theme.DIM)]
    if "data_seed" in props.unlocked:
        fresh = None if props.origin == "drawn" else commands.fresh_data(props.settings)
        label = _("New split") if props.origin == "table" else _("Fresh data")
        parts += _buttons(
            ("fresh-data", label, fresh, False),
            ("deep-circle", _("Deep circle"), DEEP_CIRCLE, False),
        )
    return parts


def _net(props: LabProps) -> list[Node | None]:
    width = props.settings.task.width
    told = "features" if width <= 2 else "ignored"
    toggles = (
        input_toggles(props.settings, told) if told in props.unlocked and width < PIXELS else []
    )
    title = Pad(linked_caption(_("What the network is told"), told * props.links), 4)
    rows = grid(toggles, 4 if width <= 2 else 2, 6).children
    parts = [
        *([title, *rows] if rows and width <= 2 else []),
        _settings(props, "start_weights"),
    ]
    buttons: list[Entry] = []
    if "seed" in props.unlocked:
        buttons.append(
            ("new-weights", _("New weights"), commands.new_weights(props.settings), False)
        )
    if "frozen" in props.unlocked and props.settings.frozen:
        buttons.append(("thaw-all", _("Thaw all"), commands.change(frozen=()), False))
    elif "frozen" in props.unlocked:
        parts.append(Label(_("Select a weight or a neuron to freeze it."), colour=theme.DIM))
    parts += _buttons(*buttons)
    return parts + ([title, *rows] if rows and width > 2 else [])


def _train(props: LabProps) -> list[Node | None]:
    return [
        _settings(props, *names)
        for names in (["optimizer"], ["batch_size"], ["l1", "l2"], ["stop_at"])
    ]


def _view(props: LabProps) -> list[Node | None]:
    names = PICTURE_NAMES | (
        {} if props.settings.task.classes else {Showing.CONFUSION: _("Misses")}
    )
    pictures = (
        (f"show-{each}", name, Call(props.show, each), each is props.showing)
        for each, name in names.items()
    )
    parts: list[Node | None] = [*_buttons(*pictures, *props.view_buttons)]
    if "rewind" in props.unlocked:
        back, on = props.can_step
        parts += _buttons(
            ("a-step-back", _("A step back"), Intent.STEP_BACK if back else None, False),
            ("a-step-on", _("A step on"), Intent.STEP_FORWARD if on else None, False),
        )
    return parts


def _file(props: LabProps) -> list[Node | None]:
    text = _("You can also drop a table, a saved run or a level on the window.")
    return [*_buttons(*props.file_buttons), Label(text, colour=theme.DIM)]
