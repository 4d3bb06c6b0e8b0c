"""One try at a level: it enforces the locks and budgets, and awards the stars."""

from dataclasses import dataclass

from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.levels import goals
from nnsim.game.levels.goals import CONDITIONS, Measures
from nnsim.game.levels.level import ALWAYS_UNLOCKED, Level
from nnsim.game.rules import Rules
from nnsim.game.snapshot import Snapshot


@dataclass(frozen=True)
class Outcome:
    stars: int
    measures: Measures
    snapshot: Snapshot


class Attempt(Rules):
    """With `setup`, it starts from those settings and points, but with untrained weights."""

    keeps_test = True

    def __init__(self, level: Level, setup: Snapshot | None = None) -> None:
        super().__init__(
            level.unlocked | (ALWAYS_UNLOCKED | {"train"} if level.training else set())
        )
        self.level = level
        self.best: Outcome | None = None
        self.is_over = False
        self._counted: tuple[Data, int] = (level.data, 0)
        start = setup or level
        self.experiment = Experiment(start.settings, start.data, self)

    @property
    def stars(self) -> int:
        return self.best.stars if self.best else 0

    def objection(self, proposed: Snapshot) -> str:
        added = self.level.added_points(proposed.settings, proposed.data)
        budgets = {key: limit for key, limit in self.level.budgets.items() if key != "max_steps"}
        over = goals.unmet(budgets, goals.sizes(proposed.settings, added))
        return (
            f"This level has a limit. {goals.in_words({over[0]: budgets[over[0]]})}" if over else ""
        )

    def steps_allowed(self, experiment: Experiment, wanted: int) -> int:
        """One at a time, so that no speed can skip past a star or a budget."""
        return int(self.level.training and not self.is_over and self._has_steps_left())

    def trained(self, experiment: Experiment) -> None:
        self.judge()

    def measures(self) -> Measures:
        experiment = self.experiment
        if self._counted[0] is not experiment.data:
            self._counted = (
                experiment.data,
                self.level.added_points(experiment.settings, experiment.data),
            )
        return goals.measure(
            experiment.settings, experiment.scores(), experiment.steps_spent, self._counted[1]
        )

    def judge(self) -> None:
        """Ends the attempt once training on could earn no further star."""
        if self.is_over:
            return
        measures, all_goals = self.measures(), self.level.goals
        stars = self.level.stars(measures, self.experiment.settings, self.experiment.data)
        if stars > self.stars:
            self.best = Outcome(stars, measures, self.experiment.snapshot())
        missing = (
            goals.unmet(all_goals[self.stars], measures) if self.stars < len(all_goals) else []
        )
        is_blocked = (
            self.stars and self.level.training and any(CONDITIONS[key].is_count for key in missing)
        )
        is_too_late = not self.stars and "max_steps" in missing
        if self.stars == len(all_goals) or is_blocked or is_too_late or not self._has_steps_left():
            self.finish()

    def finish(self) -> Outcome:
        self.is_over = True
        self.experiment.playback.running = False
        self.best = self.best or Outcome(0, self.measures(), self.experiment.snapshot())
        return self.best

    def _has_steps_left(self) -> bool:
        budget = self.level.budgets.get("max_steps")
        return not self.level.training or budget is None or self.experiment.steps_spent < budget
