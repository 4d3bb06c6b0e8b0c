"""How fast training runs, and where it stands within one step."""

from dataclasses import dataclass
from enum import IntEnum

from nnsim.messages import Text, _

TICKS_PER_SECOND = 60


class Phase(IntEnum):
    FORWARD = 0
    LOSS = 1
    BACKWARD = 2
    UPDATE = 3


PHASE_NAMES = (_("Forward"), _("Loss"), _("Backward"), _("Update"))


@dataclass(frozen=True)
class Speed:
    label: Text
    phase_ticks: int = 0  # slow motion goes phase by phase
    steps_per_second: int = 0


SPEEDS = (
    Speed(_("slowest"), phase_ticks=120),
    Speed(_("slower"), phase_ticks=54),
    Speed(_("slow"), phase_ticks=21),
    *(
        Speed(_("{steps:,}/s", steps=rate), steps_per_second=rate)
        for rate in (2, 5, 15, 60, 240, 1000)
    ),
    Speed(_("turbo"), steps_per_second=10**9),
)
NORMAL_SPEED = 5
TURBO = len(SPEEDS) - 1
BRISK_SPEED = TURBO - 1


@dataclass
class Playback:
    running: bool = False
    index: int = NORMAL_SPEED
    before_turbo: int = NORMAL_SPEED
    phase: Phase | None = None  # set while going phase by phase
    phase_ticks: int = 0
    owed: int = 0  # in steps × TICKS_PER_SECOND, so that no rounding builds up

    @property
    def speed(self) -> Speed:
        return SPEEDS[self.index]

    def set_speed(self, index: int) -> None:
        self.index = min(max(index, 0), TURBO)
        if self.index != TURBO:
            self.before_turbo = self.index

    def tick(self) -> bool:
        """Lets one tick pass, and says whether slow motion is due for its next phase."""
        self.phase_ticks += 1
        if not self.running:
            return False
        if self.speed.phase_ticks:
            return self.phase is None or self.phase_ticks >= self.speed.phase_ticks
        self.phase = None
        self.owed += self.speed.steps_per_second
        return False

    def take_steps(self) -> int:
        """The steps that are due. Turbo wants more on every frame, ticked or not."""
        steps, self.owed = divmod(self.owed, TICKS_PER_SECOND)
        if not self.running or self.speed.phase_ticks:
            return 0
        return self.speed.steps_per_second if self.index == TURBO else steps
