"""What the game remembers about how it is used."""

from dataclasses import dataclass, field
from pathlib import Path

from nnsim.files.disk import FileProblem
from nnsim.files.documents import read_document, write_document
from nnsim.game.playback import NORMAL_SPEED


@dataclass
class Preferences:
    volume: float = 0.5
    muted: bool = False
    reduced_motion: bool = False
    fullscreen: bool = False
    window_width: int = 1280
    window_height: int = 720
    speed: int = NORMAL_SPEED
    show_test: bool = False
    hard_edge: bool = False
    has_trained: bool = False
    player: str = ""
    lessons_done: list[str] = field(default_factory=list)


def read_preferences(path: Path) -> Preferences:
    # Checked by hand: pydantic takes too long to import before the first frame.
    content, defaults = read_document(path, "preferences"), vars(Preferences())
    for name, value in content.items():
        if name not in defaults or type(value) is not type(defaults[name]):
            raise FileProblem(f"{path}: it is damaged at {name}.")
    return Preferences(**content)


def write_preferences(path: Path, preferences: Preferences) -> None:
    write_document(path, "preferences", vars(preferences))
