"""What the game remembers about how it is used."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from nnsim.files.documents import Content, Format
from nnsim.files.problems import FileProblem
from nnsim.game.playback import NORMAL_SPEED
from nnsim.messages import _
from nnsim.storage.keeper import stamp_after
from nnsim.storage.ledger import Ledger
from nnsim.storage.shelves import Shelf


@dataclass
class Preferences:
    volume: float = 0.5
    muted: bool = False
    reduced_motion: bool = False
    language: str = ""  # these three follow the system until they are chosen
    text_size: int = 0
    theme: str = ""
    fullscreen: bool = False
    window_width: int = 1280
    window_height: int = 720
    speed: int = NORMAL_SPEED
    show_test: bool = False
    hard_edge: bool = False
    show_maths: bool = False  # in the lessons
    has_trained: bool = False
    has_seen_finale: bool = False  # of Beat Backprop
    race_difficulty: int = 0
    arcade_bests: dict[str, int] = field(default_factory=dict)  # by high-score table
    level_draft: dict[str, str] = field(default_factory=dict)  # the level maker's texts
    pack_title: str = ""  # of the pack that is being made,
    pack_items: list[str] = field(default_factory=list)  # and the keys of its levels and lessons
    pack_shared: str = ""  # a digest of it, as it was last saved or linked
    site_address: str = ""  # where pupils play, for links that are made on the desktop
    pupil_groups: dict[str, str] = field(default_factory=dict)  # a teacher's merges and splits
    damage_told: list[str] = field(default_factory=list)  # files that need no second mention


Stamped = dict[str, tuple[int, Any]]  # by name: when it was set, and to what


def _stamp_each(old: Content) -> Content:
    """The player and their lessons go to the roster, which reads them from the same file."""
    return {name: [0, value] for name, value in old.items() if name in vars(Preferences())}


PREFERENCES = Format("preferences", [_stamp_each])


class PreferenceLedger(Ledger[Stamped]):
    """Each preference stands as it was last set, in whichever copy of the game."""

    older_files = r"preferences(-\d+)?\.json"

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf, "preferences")
        self.current = Preferences(**{name: value for name, (_, value) in self._all.items()})
        self._noted = deepcopy(self.current)

    @property
    def _all(self) -> Stamped:
        return self.values.get("all", {})

    @property
    def has_unwritten(self) -> bool:
        return super().has_unwritten or self.current != self._noted

    def catch_up(self) -> None:
        before, self._noted = vars(self._noted), deepcopy(self.current)
        now = stamp_after(*(when for when, _ in self._all.values()))
        if changed := {k: (now, v) for k, v in vars(self._noted).items() if v != before[k]}:
            self.put("all", changed)
        super().catch_up()

    def parse(self, name: str, data: bytes) -> Stamped:
        # Checked by hand: pydantic takes too long to import before the first frame.
        stamped, defaults = {}, vars(Preferences())
        for key, entry in PREFERENCES.decode(name, data).items():
            match entry:
                case [int(when), value] if key in defaults and _is_like(value, defaults[key], key):
                    stamped[key] = (when, value)
                case _:
                    raise FileProblem(_("{name}: it is damaged at {key}.", name=name, key=key))
        return stamped

    def parse_older(self, name: str, data: bytes) -> dict[str, Stamped]:
        return {"all": self.parse(name, data)}

    def encode(self, value: Stamped) -> bytes:
        return PREFERENCES.encode(value)

    def merge(self, first: Stamped, second: Stamped) -> Stamped:
        return first | {k: new for k, new in second.items() if new[0] >= first.get(k, new)[0]}


def _is_like(value: object, default: object, key: str) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    if not all(type(each) is (int if key == "arcade_bests" else str) for each in parts):
        return False
    is_in_range = not isinstance(value, int | float) or 0 <= value <= 100_000
    return type(value) is type(default) and is_in_range
