"""One try at a level: it enforces the locks and budgets, and keeps the best moment."""

from dataclasses import replace

from nnsim.game.commands import Command
from nnsim.game.experiment import Experiment
from nnsim.game.fitting import with_fitted_output
from nnsim.game.levels import goals
from nnsim.game.levels.changes import changes_in
from nnsim.game.levels.goals import CONDITIONS
from nnsim.game.levels.level import ALWAYS_UNLOCKED, Level
from nnsim.game.levels.referee import Outcome, Referee
from nnsim.game.levels.trail import Deed, Trail
from nnsim.game.rules import Rules
from nnsim.game.settings import MAX_STEPS, hand_set
from nnsim.game.snapshot import Snapshot
from nnsim.messages import NO_TEXT, Text, _


class Attempt(Rules):
    """With `setup`, it starts from those settings and points, but with untrained weights."""

    keeps_test = True

    def __init__(self, level: Level, setup: Snapshot | None = None) -> None:
        super().__init__(
            level.unlocked | (ALWAYS_UNLOCKED | {"train"} if level.training else set())
        )
        self.level, self.referee = level, Referee(level)
        self.best: Outcome | None = None
        self.is_over = False
        self._is_in_encore = False
        self._judged: tuple[object, Outcome] | None = None
        start = setup or level
        is_redrawn = start.data.train is not level.data.train and start.data.origin != "shape"
        trail = Trail(start.settings, start.data.train if is_redrawn else None)
        self._trail = trail if level.training else None  # with no steps, the weights say it all
        self.experiment = Experiment(
            start.settings, start.data, self, setup.dealt if setup else None
        )

    @property
    def stars(self) -> int:
        return self.best.stars if self.best else 0

    @property
    def steps_used(self) -> int:
        """Judged at the end, only the network's own steps count, so going back gives them back."""
        return self.experiment.step if self.level.judges_at_end else self.experiment.steps_spent

    def changes_up_to(self, moment: Snapshot) -> int:
        """A change that was trained with still counts after it is taken back."""
        if not self.level.uses("max_changes"):
            return 0
        edits = (each.snapshot for each in self.experiment.timeline.checkpoints if each.is_edit)
        moments = [moment, *(edit for edit in edits if edit.step < moment.step)]
        return len(set().union(*(changes_in(self.level, each) for each in moments)))

    def _sets_weights_late(self, proposed: Snapshot) -> bool:
        """Then there would be no telling them from what training did."""
        network = self.experiment.network
        is_same_shape = proposed.settings.architecture == self.experiment.settings.architecture
        is_moved = is_same_shape and (proposed.network.parameters != network.parameters).any()
        return bool(proposed.step and is_moved)

    def objection(self, proposed: Snapshot) -> Text:
        if self.referee.moves_frozen(proposed):
            return _("That weight is frozen in this level.")
        output, before = proposed.network.layers[-1], self.experiment.network.layers[-1]
        if self.level.fits_output and output.shape == before.shape and (output != before).any():
            return _("Here, the output's weights are trained for you. Move the lines.")
        if self.level.uses("max_changes") and self._sets_weights_late(proposed):
            return _("Here, weights can be set by hand only before training. Try again first.")
        past = self.referee.over_budget(proposed, changes=self.changes_up_to(proposed))
        over = {key: self.level.budgets[key] for key in past[:1]}
        return _("This level has a limit. {limit}", limit=goals.in_words(over)) if over else NO_TEXT

    def completed(self, edited: Snapshot) -> Snapshot:
        if not self.level.fits_output:
            return edited
        network = with_fitted_output(edited.network, edited.data.train)
        settings = replace(edited.settings, weights=hand_set(network))
        return replace(edited, network=network, settings=settings)

    def applied(self, command: Command, gesture: int | None) -> None:
        deed = Deed(self.experiment.steps_spent, command, gesture)
        self._trail = self._trail and self._trail.after(deed)

    def encore(self) -> None:
        """Lets a network that has won train on to the end of the budget. Nothing more is judged."""
        level = self.level
        self._is_in_encore = level.training and not level.course and self._has_steps_left()
        self.experiment.playback.running = self._is_in_encore

    def steps_allowed(self, wanted: int) -> int:
        """One at a time, so that no speed can skip past a star or a budget."""
        is_open = self._is_in_encore or not self.is_over
        is_allowed = self.level.training and is_open and self._has_steps_left()
        if is_allowed and (self.level.judges_at_end or self._is_in_encore):
            return min(
                wanted, int(self.level.budgets.get("max_steps", MAX_STEPS)) - self.steps_used
            )
        return int(is_allowed)

    def trained(self) -> None:
        self.judge()

    def now(self) -> Outcome:
        """How things stand."""
        experiment = self.experiment
        if self._judged is None or self._judged[0] is not experiment.version:
            moment, scores = experiment.snapshot(), experiment.scores()
            outcome = self.referee.judge(
                moment, self.steps_used, scores, self.changes_up_to(moment)
            )
            outcome.trail, outcome.spent = self._trail, experiment.steps_spent
            self._judged = experiment.version, outcome
        return self._judged[1]

    def judge(self) -> None:
        """Ends the attempt once training on could earn no further star."""
        if self.is_over:
            return
        now, all_goals = self.now(), self.level.goals
        # Of equal moments the latest is kept, so that its figures are the ones on screen.
        if now.stars >= max(self.stars, 1):
            self.best = now
        missing = (
            goals.unmet(all_goals[self.stars], now.measures) if self.stars < len(all_goals) else []
        )
        is_blocked = (
            self.stars and self.level.training and any(CONDITIONS[key].is_count for key in missing)
        )
        is_too_late = not self.stars and "max_steps" in missing
        is_spent = self.experiment.diverged or not self._has_steps_left()
        if self.stars == len(all_goals) or is_blocked or is_too_late or is_spent:
            self.finish()

    def finish(self) -> Outcome:
        if self.is_over and self.best:
            return self.best
        self.is_over = True
        self.experiment.playback.running = False
        if self.best is None or self.now().stars >= self.stars:
            self.best = self.now()
        return self.best

    def shortfall(self) -> Text:
        """What stands between the network, as it is now, and the next star."""
        now, wanted = self.now(), self.level.goals[: self.stars + 1]
        if self.stars == len(self.level.goals):
            return NO_TEXT
        missed = (goals.shortfall(goal, now.measures, now.weakest) for goal in reversed(wanted))
        return now.objection or next(filter(None, missed), NO_TEXT)

    def _has_steps_left(self) -> bool:
        budget = self.level.budgets.get("max_steps")
        return not self.level.training or budget is None or self.steps_used < budget
