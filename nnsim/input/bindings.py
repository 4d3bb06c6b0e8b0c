"""The one table of keys and gamepad buttons. The help overlay is drawn from it."""

from dataclasses import dataclass

from nnsim.input.actions import Intent


@dataclass(frozen=True)
class Binding:
    """One line of help. Its keys and buttons pair up with its intents, in order."""

    help: str
    intents: tuple[Intent, ...]
    keys: tuple[str, ...]
    buttons: tuple[str, ...] = ()


BINDINGS = (
    Binding("Start or pause", (Intent.START,), ("Space",), ("Start",)),
    Binding("Next phase of one step", (Intent.STEP,), ("S",), ("Y",)),
    Binding("Next, previous data", (Intent.NEXT_DATA, Intent.PREVIOUS_DATA), ("D", "Shift+D")),
    Binding(
        "Next, previous activation",
        (Intent.NEXT_ACTIVATION, Intent.PREVIOUS_ACTIVATION),
        ("A", "Shift+A"),
    ),
    Binding("Back to the starting weights", (Intent.RESET,), ("R",)),
    Binding("New random weights", (Intent.NEW_WEIGHTS,), ("N",)),
    Binding("Learning rate", (Intent.RATE_DOWN, Intent.RATE_UP), ("[", "]"), ("LB", "RB")),
    Binding("Speed", (Intent.SLOWER, Intent.FASTER), ("-", "=")),
    Binding("Turbo", (Intent.TURBO,), ("T",)),
    Binding("Rewind, go forward a step", (Intent.STEP_BACK, Intent.STEP_FORWARD), (",", ".")),
    Binding("Undo, redo", (Intent.UNDO, Intent.REDO), ("Ctrl+Z", "Ctrl+Y")),
    Binding("Open a file, save the run", (Intent.OPEN, Intent.SAVE), ("Ctrl+O", "Ctrl+S")),
    Binding("Lesson pages", (Intent.NEXT_PAGE, Intent.PREVIOUS_PAGE), ("PageDown", "PageUp")),
    Binding(
        "Next, previous control", (Intent.NEXT_FOCUS, Intent.PREVIOUS_FOCUS), ("Tab", "Shift+Tab")
    ),
    Binding(
        "Move the focus or cursor",
        (Intent.LEFT, Intent.RIGHT, Intent.UP, Intent.DOWN),
        ("←", "→", "↑", "↓"),
        ("←", "→", "↑", "↓"),
    ),
    Binding("Press, or enter a picture", (Intent.CONFIRM,), ("Enter",), ("A",)),
    Binding("Paint the other colour", (Intent.OTHER,), ("Shift+Enter",), ("X",)),
    Binding("Help", (Intent.HELP,), ("F1",), ("Back",)),
    Binding("Fullscreen, save a picture", (Intent.FULLSCREEN, Intent.PICTURE), ("F11", "F12")),
    Binding("Mute", (Intent.MUTE,), ("M",)),
    Binding("Back", (Intent.BACK,), ("Esc",), ("B",)),
    Binding("Quit", (Intent.QUIT,), ("Ctrl+Q",)),
    Binding("", (Intent.LEAVE_KIOSK, Intent.DELETE), ("Ctrl+Shift+Q", "Backspace")),
    Binding("", (Intent.FASTER, Intent.REDO), ("+", "Ctrl+Shift+Z")),
    Binding("", (Intent.HOME, Intent.END, Intent.DELETE_AHEAD), ("Home", "End", "Delete")),
    Binding("", (Intent.COPY, Intent.CUT, Intent.PASTE), ("Ctrl+C", "Ctrl+X", "Ctrl+V")),
    Binding("", (Intent.SELECT_ALL,), ("Ctrl+A",)),
)

KEYS = {key: intent for b in BINDINGS for key, intent in zip(b.keys, b.intents, strict=True)}
BUTTONS = {
    button: intent for b in BINDINGS for button, intent in zip(b.buttons, b.intents, strict=False)
}
