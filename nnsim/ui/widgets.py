"""Buttons, sliders and the like. Each draws itself and makes its control live."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from pygame import FRect

from nnsim.input.actions import Intent
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect, assign
from nnsim.ui.layout import box, columns, cut_left, cut_right, cut_top, inset
from nnsim.ui.theme import Colour, mix

T = TypeVar("T")


def button(
    ui: Ui,
    rect: FRect,
    label: str,
    effect: Effect,
    *,
    icon: str = "",
    name: str = "",
    primary: bool = False,
    chosen: bool = False,
    hint: str = "",
    size: float = theme.BODY,
    tint: Colour | None = None,
    focusable: bool = True,
) -> None:
    """With no effect it is greyed out, and with a locked one it wears a padlock."""
    name = ui.unique(name or label or icon)
    locked = ui.is_locked(effect)
    if effect is None or locked:
        fill, ink = theme.WELL, theme.FAINT
        if locked:
            icon = "lock"
            ui.add(Control(name, rect, effect, focusable=False))
    else:
        pointed = ui.add(
            Control(name, rect, effect, hint=hint, primary=primary, focusable=focusable)
        )
        lift = ui.ease(name, 0 if pointed is None else 0.25 if ui.input.is_held(name) else 0.12)
        rest = theme.ACCENT if primary else mix(theme.RAISED, theme.POSITIVE, 0.3 * chosen)
        fill = mix(rest, theme.WHITE, round(lift * 50) / 50)
        ink = theme.GROUND if primary else theme.TEXT
    ui.rect(rect, fill, 10)
    if chosen:
        ui.rect(rect, theme.FAINT if locked else tint or theme.POSITIVE, 10, 2)
    icon_size = size * 1.15 if icon else 0
    spacing = icon_size + size * 0.4 if icon and label else icon_size
    room = rect.w - 10 - spacing
    if locked and ui.text_width(label, size, True) * 0.85 > room:
        icon, spacing, room = "", 0, rect.w - 10
    width = min(ui.text_width(label, size, True), room) if label else 0
    left = rect.centerx - (width + spacing) / 2
    if icon:
        colour = tint if tint and ink == theme.TEXT else ink
        ui.icon(icon, (left + icon_size / 2, rect.centery), icon_size, colour)
    if label:
        ui.text(label, FRect(left + spacing, rect.y, width, rect.h), size, ink, "centre", True)


def choices(
    ui: Ui,
    rect: FRect,
    labels: dict[T, str],
    chosen: T | None,
    choose: Callable[[T], Effect],
    size: float = theme.BODY,
) -> None:
    """A row of buttons, one of which is chosen."""
    shares = [ui.text_width(label, size, True) + 30 for label in labels.values()]
    for cell, (value, label) in zip(columns(rect, shares, 4), labels.items(), strict=True):
        button(ui, cell, label, choose(value), chosen=value == chosen, size=size)


def _caption(ui: Ui, rect: FRect, label: str, value: str, locked: bool, size: float) -> None:
    rect = inset(rect, 4, 0)
    if locked:
        ui.icon("lock", cut_left(rect, 12, 4).center, 12, theme.FAINT)
    if value:
        room = cut_right(rect, ui.text_width(value, size, True), 4)
        ui.text(value, room, size, theme.DIM if locked else theme.TEXT, "right", True)
    ui.text(label, rect, size, theme.DIM)


def stepper(
    ui: Ui,
    rect: FRect,
    label: str,
    value: str,
    turn: Callable[[int], Effect],
    hint: str = "",
    name: str = "",
) -> None:
    """A caption above ‹ value ›. Each half of it is a button."""
    rect, name = rect.copy(), name or label
    locked = ui.is_locked(turn(1))
    _caption(ui, cut_top(rect, rect.h - theme.TARGET, 0), label, "", locked, theme.BODY)
    ui.rect(rect, theme.WELL if locked else theme.RAISED, 10)
    ui.add(Control(ui.unique(name), rect, turn(1), adjust=turn, hint=hint, focusable=not locked))
    for half, way, icon in zip(columns(rect, 2, 0), (-1, 1), ("left", "right"), strict=True):
        pointed = ui.add(
            Control(f"{name} {icon}", half, turn(way), None, turn, hint, focusable=False)
        )
        if not locked:
            colour = theme.DIM if pointed is None else theme.ACCENT
            ui.icon(icon, (rect.centerx + way * (rect.w / 2 - 14), rect.centery), 16, colour)
    ui.text(value, inset(rect, 22, 0), 17, theme.DIM if locked else theme.TEXT, "centre", True)


def slider(
    ui: Ui,
    rect: FRect,
    label: str,
    shown: str,
    stops: Sequence[float],
    value: float,
    choose: Callable[[float], Effect],
    *,
    hint: str = "",
    colour: Colour = theme.POSITIVE,
    size: float = theme.BODY,
) -> None:
    """A caption and its value above a track, whose knob rests on one of `stops`."""
    locked, last = ui.is_locked(choose(value)), len(stops) - 1
    index = min(range(len(stops)), key=lambda i: abs(stops[i] - value))
    body = rect.copy()
    _caption(ui, cut_top(body, max(rect.h - theme.TARGET, size + 6), 0), label, shown, locked, size)
    track = box(body.center, body.w - 24, 6)

    def at(position: int) -> Effect:
        return choose(stops[min(max(position, 0), last)])

    def drag(held: Drag) -> Effect:
        return at(round((held.spot.x - track.x) / track.w * last))

    area = body if body.h >= theme.TARGET else rect
    control = Control(
        label, area, None, drag, lambda way: at(index + way), hint, focusable=not locked
    )
    active = ui.add(control) is not None and not locked
    knob = (track.x + track.w * ui.ease(label, index / last), track.centery)
    ui.rect(track, theme.RAISED, 3)
    ui.rect(FRect(track.x, track.y, knob[0] - track.x, 6), theme.BORDER if locked else colour, 3)
    ui.circle(knob, 11 if active else 9, theme.FAINT if locked else theme.TEXT)


def meter(ui: Ui, rect: FRect, share: float, colour: Colour) -> None:
    ui.rect(rect, theme.RAISED, rect.h / 2)
    if share > 0:
        width = max(rect.w * min(share, 1), rect.h)
        ui.rect(FRect(rect.x, rect.y, width, rect.h), colour, rect.h / 2)


def stars(
    ui: Ui, centre: Sequence[float], size: float, earned: int, total: int = 3, earlier: int = 0
) -> None:
    """Stars from an earlier version of the level are hollow."""
    for index in range(total):
        spot = (centre[0] + (index - (total - 1) / 2) * size * 1.1, centre[1])
        ui.icon("star", spot, size, theme.ACCENT if index < max(earned, earlier) else theme.BORDER)
        if earned <= index < earlier:
            ui.icon("star", (spot[0], spot[1] + size * 0.015), size * 0.62, theme.PANEL)


def readout(
    ui: Ui, rect: FRect, label: str, value: str, colour: Colour = theme.TEXT, size: float = 22
) -> None:
    """A small label above a large number."""
    rect = box(rect.center, rect.w, size * 2)
    ui.text(label, cut_top(rect, size * 0.8, 0), max(theme.SMALL, size * 0.6), theme.DIM)
    ui.text(value, rect, size, colour, bold=True)


def tile(
    ui: Ui,
    rect: FRect,
    title: str,
    text: str,
    icon: str,
    effect: Effect,
    *,
    colour: Colour = theme.POSITIVE,
    primary: bool = False,
    size: float = 24,
) -> None:
    """A large button with a line of explanation."""
    pointed = ui.add(Control(title, rect, effect, primary=primary))
    lift = round(ui.ease(title, float(pointed is not None)) * 5) / 5
    ui.panel(rect, mix(theme.BORDER, colour, lift), mix(theme.PANEL, theme.RAISED, lift))
    if primary:
        ui.rect(rect, theme.ACCENT, theme.RADIUS, 2)
    inside = inset(rect, size * 0.6, 4)
    badge = cut_left(inside, size * 1.9, size * 0.55).center
    ui.glow(badge, size * 1.6, colour, 0.3 + 0.2 * lift)
    ui.icon(icon, badge, size * 1.4, colour)
    small = max(theme.BODY, size * 0.66)
    height = min(size * 1.3 + ui.paragraph_height(text, inside.w, small), inside.h)
    inside = box(inside.center, inside.w, height)
    ui.text(title, cut_top(inside, size * 1.3, 0), size, bold=True)
    ui.paragraph(text, inside, small, theme.DIM)


class Pages:
    """Shows a long list a page at a time."""

    def __init__(self) -> None:
        self.page = 0

    def on_intent(self, intent: Intent) -> Effect:
        turn = {Intent.NEXT_PAGE: 1, Intent.PREVIOUS_PAGE: -1}.get(intent)
        return assign(self, "page", self.page + turn) if turn else None

    def draw(self, ui: Ui, rect: FRect, items: Sequence[T], per_page: int) -> Sequence[T]:
        """Draws the page buttons at the right of `rect`, and returns this page's items."""
        count = max(1, ceil(len(items) / per_page))
        self.page = min(max(self.page, 0), count - 1)
        if count > 1:
            before, middle, after = columns(cut_right(rect.copy(), 220), (2, 3, 2))
            for cell, turn, icon in ((before, -1, "left"), (after, 1, "right")):
                possible = 0 <= self.page + turn < count
                effect = assign(self, "page", self.page + turn) if possible else None
                button(ui, cell, "", effect, icon=icon, name=f"page {icon}")
            ui.text(f"{self.page + 1} of {count}", middle, colour=theme.DIM, align="centre")
        return items[self.page * per_page :][:per_page]
