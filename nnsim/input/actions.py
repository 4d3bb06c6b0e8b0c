"""What a player did, whichever device they did it with."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Literal


class Intent(Enum):
    START = auto()
    STEP = auto()
    NEXT_DATA = auto()
    PREVIOUS_DATA = auto()
    NEXT_ACTIVATION = auto()
    PREVIOUS_ACTIVATION = auto()
    RESET = auto()
    NEW_WEIGHTS = auto()
    RATE_DOWN = auto()
    RATE_UP = auto()
    SLOWER = auto()
    FASTER = auto()
    TURBO = auto()
    STEP_BACK = auto()
    STEP_FORWARD = auto()
    UNDO = auto()
    REDO = auto()
    OPEN = auto()
    SAVE = auto()
    NEXT_PAGE = auto()
    PREVIOUS_PAGE = auto()
    HELP = auto()
    COMFORT = auto()
    FULLSCREEN = auto()
    PICTURE = auto()
    MUTE = auto()
    BACK = auto()
    QUIT = auto()
    LEAVE_KIOSK = auto()
    NEW_VISITOR = auto()
    NEXT_FOCUS = auto()
    PREVIOUS_FOCUS = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    CONFIRM = auto()
    OTHER = auto()  # the second mouse button, for a stick-driven cursor
    DELETE = auto()
    DELETE_AHEAD = auto()
    HOME = auto()
    END = auto()
    SELECT_ALL = auto()
    COPY = auto()
    CUT = auto()
    PASTE = auto()
    UNBOUND = auto()


DIRECTIONS = {Intent.LEFT: (-1, 0), Intent.RIGHT: (1, 0), Intent.UP: (0, -1), Intent.DOWN: (0, 1)}


@dataclass(frozen=True)
class Press:
    """A key or button went down, or came up."""

    intent: Intent
    down: bool = True
    device: str = "keyboard"
    repeat: bool = False
    key: int = 0  # which of the device's keys or buttons
    shift: bool = False


@dataclass(frozen=True)
class Pointer:
    """A mouse or a finger, at a place given as shares of the window's width and height."""

    device: str
    kind: Literal["down", "move", "up", "leave"]
    place: tuple[float, float] = (0, 0)
    secondary: bool = False


@dataclass(frozen=True)
class Stick:
    """Both from −1 to 1, and exactly 0 at rest."""

    device: str
    x: float
    y: float


@dataclass(frozen=True)
class Scroll:
    direction: int  # 1 is up


@dataclass(frozen=True)
class Typed:
    text: str
    key: int | None = None  # the key that is down and gives this text, if there is one


@dataclass(frozen=True)
class Dropped:
    path: Path


@dataclass(frozen=True)
class FocusLost:
    pass


@dataclass(frozen=True)
class Visibility:
    """The window was minimised or hidden, or is back."""

    is_shown: bool


Action = Press | Pointer | Stick | Scroll | Typed | Dropped | FocusLost | Visibility
