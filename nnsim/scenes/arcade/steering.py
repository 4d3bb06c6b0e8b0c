"""Sliding and turning a line by keys and sticks, the same in each game."""

from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.ui.interaction import Interaction

SLIDING, TURNING = 4.5, 2.8  # each second, once up to speed
RUN_UP = 18  # ticks. It starts slowly, for fine aim.
TURNS = {
    Intent.RATE_DOWN: 1,
    Intent.NEXT_ACTIVATION: 1,
    Intent.RATE_UP: -1,
    Intent.NEXT_DATA: -1,
}  # [ and A one way, ] and D the other
PICKS = {Intent.NEXT_FOCUS: 1, Intent.CONFIRM: 1, Intent.PREVIOUS_FOCUS: -1, Intent.OTHER: -1}


class Steering:
    def __init__(self) -> None:
        self.pushed_for = 0

    def tick(self, input: Interaction) -> tuple[complex, float] | None:
        """How far to slide and to turn. Once a tick, so that the frame rate does not matter."""
        push = input.pushed()
        turn = sum(way for intent, way in TURNS.items() if input.is_down(intent))
        self.pushed_for = self.pushed_for + 1 if push or turn else 0
        if not self.pushed_for:
            return None
        seconds = min(0.2 + self.pushed_for / RUN_UP, 1) / TICKS_PER_SECOND
        return complex(push.x, -push.y) * SLIDING * seconds, turn * TURNING * seconds
