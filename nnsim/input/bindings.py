"""The one table of keys and gamepad buttons. The help overlay is drawn from it."""

from dataclasses import dataclass

from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _


@dataclass(frozen=True)
class Binding:
    """One line of help. Its keys and buttons pair up with its intents, in order."""

    help: Text
    intents: tuple[Intent, ...]
    keys: tuple[str, ...]
    buttons: tuple[str, ...] = ()


BINDINGS = (
    Binding(_("Start or pause"), (Intent.START,), ("Space",), ("Start",)),
    Binding(_("Next phase of one step"), (Intent.STEP,), ("S",), ("Y",)),
    Binding(_("Next, previous data"), (Intent.NEXT_DATA, Intent.PREVIOUS_DATA), ("D", "Shift+D")),
    Binding(
        _("Next, previous activation"),
        (Intent.NEXT_ACTIVATION, Intent.PREVIOUS_ACTIVATION),
        ("A", "Shift+A"),
    ),
    Binding(_("Back to the starting weights"), (Intent.RESET,), ("R",)),
    Binding(_("New random weights"), (Intent.NEW_WEIGHTS,), ("N",)),
    Binding(_("Learning rate"), (Intent.RATE_DOWN, Intent.RATE_UP), ("[", "]"), ("LB", "RB")),
    Binding(_("Speed"), (Intent.SLOWER, Intent.FASTER), ("-", "=")),
    Binding(_("Turbo"), (Intent.TURBO,), ("T",)),
    Binding(_("Rewind, go forward a step"), (Intent.STEP_BACK, Intent.STEP_FORWARD), (",", ".")),
    Binding(_("Undo, redo"), (Intent.UNDO, Intent.REDO), ("Ctrl+Z", "Ctrl+Y")),
    Binding(_("Open a file, save the run"), (Intent.OPEN, Intent.SAVE), ("Ctrl+O", "Ctrl+S")),
    Binding(_("Lesson pages"), (Intent.NEXT_PAGE, Intent.PREVIOUS_PAGE), ("PageDown", "PageUp")),
    Binding(
        _("Next, previous control"),
        (Intent.NEXT_FOCUS, Intent.PREVIOUS_FOCUS),
        ("Tab", "Shift+Tab"),
    ),
    Binding(
        _("Move the focus or cursor"),
        (Intent.LEFT, Intent.RIGHT, Intent.UP, Intent.DOWN),
        ("←", "→", "↑", "↓"),
        ("←", "→", "↑", "↓"),
    ),
    Binding(_("Press, or enter a picture"), (Intent.CONFIRM,), ("Enter",), ("A",)),
    Binding(_("Paint the other colour"), (Intent.OTHER,), ("Shift+Enter",), ("X",)),
    Binding(_("Help"), (Intent.HELP,), ("F1",), ("Back",)),
    Binding(_("Language and display"), (Intent.COMFORT,), ("F2",)),
    Binding(_("Fullscreen, save a picture"), (Intent.FULLSCREEN, Intent.PICTURE), ("F11", "F12")),
    Binding(_("Mute"), (Intent.MUTE,), ("M",)),
    Binding(_("Back"), (Intent.BACK,), ("Esc",), ("B",)),
    Binding(_("Quit"), (Intent.QUIT,), ("Ctrl+Q",)),
    Binding(NO_TEXT, (Intent.LEAVE_KIOSK, Intent.DELETE), ("Ctrl+Shift+Q", "Backspace")),
    # With Q, a Chromebook signs out, and so does a Mac if Cmd is taken for Ctrl.
    Binding(NO_TEXT, (Intent.LEAVE_KIOSK,), ("Ctrl+Shift+X",)),
    Binding(NO_TEXT, (Intent.FASTER, Intent.REDO), ("+", "Ctrl+Shift+Z")),
    Binding(NO_TEXT, (Intent.HOME, Intent.END, Intent.DELETE_AHEAD), ("Home", "End", "Delete")),
    Binding(NO_TEXT, (Intent.COPY, Intent.CUT, Intent.PASTE), ("Ctrl+C", "Ctrl+X", "Ctrl+V")),
    Binding(NO_TEXT, (Intent.SELECT_ALL,), ("Ctrl+A",)),
)

KEYS = {key: intent for b in BINDINGS for key, intent in zip(b.keys, b.intents, strict=True)}
BUTTONS = {
    button: intent for b in BINDINGS for button, intent in zip(b.buttons, b.intents, strict=False)
}
