"""Decides when a screen reader is told what, so that it is not drowned in changing numbers."""

from nnsim.app import App
from nnsim.ui.narration import Narration, fresh_words, name_of

LOOK_SECONDS, READOUT_SECONDS = 0.5, 10


class Narrator:
    def __init__(self) -> None:
        self._told = Narration()
        self._heard: tuple[str, ...] = ()
        self._place: object = None
        self._focus: str | None = None
        self._looked = self._read_out = -READOUT_SECONDS * 1.0

    def listen(self, app: App) -> Narration | None:
        """None if there is nothing new."""
        stack, frame = app.stack, app.services.frame
        place, focus = (stack.scene, stack.dialogs[-1:]), frame.input.focus
        is_due = frame.time >= self._looked + LOOK_SECONDS
        if stack.changed or not (is_due or place != self._place or focus != self._focus):
            return None
        is_new, is_still = place != self._place, bool(stack.dialogs) or not stack.scene.is_moving
        self._place, self._focus, self._looked = place, focus, frame.time
        lines, control = app.drawing.visible_lines(), frame.input.controls.get(focus or "")
        screen, news, readouts = tuple(line.text for line in lines), "", self._told.readouts
        if is_new or is_still:
            news = fresh_words(lines, () if is_new else self._heard, app.drawing.controls)
            self._heard = screen
        if is_still or frame.time >= self._read_out + READOUT_SECONDS:
            readouts, self._read_out = str(stack.scene.spoken_readouts), frame.time
        named = str(name_of(control, lines)) if control else ""
        told = Narration(named, news or self._told.news, readouts, screen)
        before, self._told = self._told, told
        return told if told != before else None
