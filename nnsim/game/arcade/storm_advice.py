"""Watches what a Point Storm player does, and puts each miss down to one of those things."""

from collections import Counter, deque

from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND as SECOND
from nnsim.messages import Text, _, joined

LATELY = 3 * SECOND
CAUSES = {
    "poisoned": _("You had caught a decoy, and the network learned its false colour."),
    "wasted": _("Your battery was flat. You had trained while all was right already."),
    "unready": _("Your battery was low when the wind turned. Keep some energy for the gusts."),
    "costly": _("Your battery ran flat. Without wind, {weights} weights drain it very fast."),
    "idle": _("You were not training, though a red × was falling."),
    "bouncing": _("You trained at rate {rate:g}, and the border jumped about. Lower the rate."),
    "slow": _("You trained at rate {rate:g}, which was too slow. Raise it after a gust."),
    "uncaught": _("It had no example near there, and you had a catch left."),
    "short": _("You let go of Train while a red × was still falling."),
}


class Habits:
    def __init__(self) -> None:
        self.misses: Counter[str] = Counter()
        self._advice: dict[str, Text] = {}
        self.new_wave()

    def new_wave(self) -> None:
        self._steps: deque[tuple[int, float, bool]] = deque(maxlen=100)
        self._gust = (-100 * SECOND, 1.0)

    def trained(self, tick: int, rise: float, is_wise: bool) -> None:
        """`rise` is that of the loss."""
        self._steps.append((tick, rise, is_wise))

    def gust(self, tick: int, charge: float) -> None:
        self._gust = tick, charge

    def missed(
        self, tick: int, experiment: Experiment, is_flat: bool, is_poisoned: bool, could_catch: bool
    ) -> None:
        rises = [rise for when, rise, _is_wise in self._steps if tick - when < LATELY]
        needless = sum(not is_wise for _when, _rise, is_wise in self._steps)
        rate, (blew, charge) = experiment.settings.learning_rate, self._gust
        is_behind = rate < 1 and experiment.accuracy < 0.9
        evidence = {
            "poisoned": is_poisoned,
            "slow": is_behind and len(rises if rate >= 0.3 else self._steps) > 30,
            "wasted": is_flat and needless > 0.4 * len(self._steps),
            "unready": is_flat and tick - blew < 2 * LATELY and charge < 0.5,
            "bouncing": rate > 1 and sum(rise > 0.05 for rise in rises) >= 6,
            "costly": is_flat,
            "idle": not rises,
            "uncaught": could_catch and experiment.accuracy > 0.95,
        }
        cause = next((name for name, is_so in evidence.items() if is_so), "short")
        self.misses[cause] += 1
        self._advice[cause] = CAUSES[cause].of(
            rate=rate, weights=len(experiment.network.parameters)
        )

    def verdict(self) -> Text:
        if not self.misses:
            return _("Not one miss!")
        (cause, count), total = self.misses.most_common(1)[0], self.misses.total()
        lead = _("Why you missed:") if count == total else _("Why you missed most often:")
        return joined([lead, self._advice[cause]], "\n")
