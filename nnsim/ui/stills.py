"""Parts of the screen that are kept as pictures until something about them changes."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect, Surface

from nnsim.ui.canvas import Written
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control


@dataclass(frozen=True)
class Kept:
    key: object
    picture: Surface
    controls: list[Control]
    written: list[Written]
    eased: dict[str, float]


class Still:
    """Input, easing and resizing all cause a redraw. `key` must cover every other change."""

    def __init__(self) -> None:
        self._kept: Kept | None = None

    def draw(self, ui: Ui, rect: FRect, key: object, draw: Callable[[], object]) -> None:
        area = ui.pixels(rect).clip(ui.surface.get_rect())
        kept, key = self._kept, (key, area, ui.scale, ui.changes, ui.input.attention)
        if kept and kept.key == key:
            ui.surface.blit(kept.picture, area)
            ui.controls.update((control.name, control) for control in kept.controls)
            ui.written += kept.written
            ui.eased |= kept.eased
            return
        was_animating, ui.animating = ui.animating, False
        controls, written, eased = len(ui.controls), len(ui.written), len(ui.eased)
        draw()
        self._kept = None
        if not ui.animating:
            self._kept = Kept(
                key,
                ui.surface.subsurface(area).copy(),
                list(ui.controls.values())[controls:],
                ui.written[written:],
                dict(list(ui.eased.items())[eased:]),
            )
        ui.animating |= was_animating
