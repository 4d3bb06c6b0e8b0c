"""What `update` is given: the time, the pointers, and the speaker."""

from dataclasses import dataclass, field
from enum import Enum
from math import exp

from nnsim.ui.interaction import Interaction
from nnsim.ui.sound import Sound

EASE_SECONDS = 0.15
JERKY = 1 / 20  # seconds; frames so far apart gain nothing from a light one between them


class Turn(Enum):
    """Costly pictures are renewed by turns, so that no frame has them all: in which of six."""

    SHADING = (0, 3)
    LARGE_SHADING = (0,)
    BETWEEN_SHADING = (2, 5)
    EDGES = (1,)
    LEFTOVERS = (1, 2, 4)  # the edges that did not fit in their own turn
    GRAPH = (2,)
    NUMBERS = (4,)
    FORMULAS = (5,)


@dataclass
class Frame:
    input: Interaction = field(default_factory=Interaction)
    sound: Sound = field(default_factory=Sound)
    time: float = 0  # seconds
    elapsed: float = 0  # seconds since the last update
    between_ticks: float = 0  # 0 to 1, for showing movement smoothly
    count: int = 0
    turns: int = 0  # the frames that renewed pictures
    is_late: bool = False  # drawing takes most of a frame's time
    skips_turn: bool = False
    reduced_motion: bool = False
    animating: bool = True  # whether the next frame will differ even without input

    def begin(self, elapsed: float) -> None:
        """A slow computer renews pictures half as often, so that what moves stays smooth."""
        self.skips_turn = self.is_late and not self.skips_turn and elapsed < JERKY
        self.count += 1
        self.turns += not self.skips_turn
        self.elapsed, self.animating = min(elapsed, 1 / 15), False

    def is_turn(self, turn: Turn) -> bool:
        self.animating = True
        return not self.skips_turn and self.turns % 6 in turn.value


def easing(elapsed: float, seconds: float = EASE_SECONDS) -> float:
    """The share of the way to its target that an eased value covers in the time elapsed."""
    return 1 - exp(-3 * elapsed / seconds)
