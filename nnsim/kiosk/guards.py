"""Noticing that the operator wants out, and asking whether a visitor is still there."""

from dataclasses import dataclass
from math import ceil

from nnsim.input.actions import Action, FocusLost, Intent, Pointer, Press
from nnsim.messages import _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Dialog, dialog_box
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label
from nnsim.ui.layout import Node, Pad
from nnsim.ui.styles import LOGO, SPACIOUS

KEY_HOLD, CORNER_HOLD = 3, 5  # seconds
CORNER = 0.07


class WaysOut:
    """Times the holding of the keys that leave, and of the top right corner."""

    def __init__(self) -> None:
        self._keys: float | None = None
        self._corner: tuple[str, float] | None = None

    def watch(self, action: Action, time: float) -> None:
        if isinstance(action, FocusLost):
            self._keys = self._corner = None
        elif isinstance(action, Press) and action.intent is Intent.LEAVE_KIOSK:
            self._keys = time if action.down else None
        elif isinstance(action, Pointer):
            is_in_corner = action.place[0] > 1 - CORNER and action.place[1] < CORNER
            if action.kind == "down" and is_in_corner:
                self._corner = (action.device, time)
            elif (
                self._corner
                and self._corner[0] == action.device
                and (action.kind != "move" or not is_in_corner)
            ):
                self._corner = None

    @property
    def is_holding_corner(self) -> bool:
        return self._corner is not None

    def keys_held(self, time: float) -> bool:
        return self._keys is not None and time - self._keys >= KEY_HOLD

    def corner_held(self, time: float) -> bool:
        """True once for each long hold."""
        if self._corner and time - self._corner[1] >= CORNER_HOLD:
            self._corner = None
            return True
        return False


@dataclass
class StillThere(Dialog):
    until: float
    seconds: int = 0

    def update(self, frame: Frame) -> None:
        self.seconds, frame.animating = max(ceil(self.until - frame.time), 0), True

    def layout(self, screen: Screen) -> Node:
        count = Label(verbatim(self.seconds), LOGO, theme.ACCENT, "centre")
        advice = Label(_("Touch anything to carry on"), SPACIOUS, align="centre")
        return dialog_box(_("Still there?"), Pad(count, 0, 20), advice, width=560, closable=False)
