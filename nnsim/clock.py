"""A fixed 60 Hz clock, counted in whole nanoseconds so that it never drifts."""

from nnsim.game.playback import TICKS_PER_SECOND

SECOND = 1_000_000_000
FRAME = SECOND // TICKS_PER_SECOND
MOST_TICKS = 6  # after a stall, the game resumes instead of racing to catch up


class Clock:
    def __init__(self) -> None:
        self._owed = 0  # nanoseconds × TICKS_PER_SECOND

    def advance(self, elapsed: int) -> int:
        """Returns the number of ticks that are due after `elapsed` nanoseconds."""
        ticks, self._owed = divmod(self._owed + elapsed * TICKS_PER_SECOND, SECOND)
        return min(ticks, MOST_TICKS)

    @property
    def between_ticks(self) -> float:
        """How far it is to the next tick, from 0 to 1."""
        return self._owed / SECOND
