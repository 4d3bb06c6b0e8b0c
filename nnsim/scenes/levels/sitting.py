"""One sitting at a level: when an attempt ends and the next begins, and what is recorded."""

import numpy as np

from nnsim.game import commands
from nnsim.game.commands import Command
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import Outcome
from nnsim.game.playback import NORMAL_SPEED, SPEEDS, TURBO
from nnsim.game.timeline import Mark
from nnsim.messages import NO_TEXT, Text, _
from nnsim.scenes.levels.hints import diagnosis_of
from nnsim.storage.roster import Roster

LONGEST_WAIT = 10  # seconds that a whole budget of steps should take
TRAINS = (commands.StartOrPause, commands.NextPhase, commands.OneStep, commands.ToggleTurbo)
EDITS_NOTHING = (*TRAINS, commands.SetSpeed, commands.Rewind, commands.Undo, commands.Redo)


def speed_for(steps: float, seconds: float) -> int:
    speeds = range(NORMAL_SPEED, TURBO + 1)
    return next(index for index in speeds if SPEEDS[index].steps_per_second * seconds >= steps)


class Sitting:
    """With no `roster`, it is a trial run of a level that is being made."""

    def __init__(self, level: Level, roster: Roster | None) -> None:
        self.level, self._roster = level, roster
        self.attempt = Attempt(level)
        self.ghost: tuple[Mark, ...] = ()  # the last attempt's curve
        self.speed = speed_for(level.budgets.get("max_steps", 0), LONGEST_WAIT)
        self.attempt.experiment.playback.set_speed(self.speed)
        self._recorded: Outcome | None = None
        self._last_diagnosis = NO_TEXT
        # Where the solution itself trains before it edits, an edit must not start training again.
        self._has_free_look = bool(roster) and not level.course and len(level.solution or ()) < 2

    @property
    def is_free_look(self) -> bool:
        """The first run, with nothing changed. It costs no steps and no attempt."""
        experiment = self.attempt.experiment
        is_untouched = not experiment.history.undos and not self.attempt.stars
        return self._has_free_look and is_untouched and experiment.steps_spent > 0

    @property
    def diagnosis(self) -> Text:
        experiment = self.attempt.experiment
        has_run = experiment.steps_spent or experiment.diverged
        if self.attempt.is_over and not self.attempt.stars and self.is_still_learning:
            return _("It was still learning when time ran out. Speed it up!")
        return diagnosis_of(experiment) if has_run else self._last_diagnosis

    @property
    def is_still_learning(self) -> bool:
        """Whether its loss was falling steadily, and a quicker pace is on offer."""
        losses = np.array([mark.loss or 0 for mark in self.attempt.experiment.timeline.marks])
        late = losses[2 * len(losses) // 3 :]
        is_falling = (
            len(late) > (2 if self.level.course else 10)
            and late[-1] < 0.97 * late[0]
            and (np.diff(late) <= 0).all()
        )
        return bool(is_falling and self.level.unlocked & {"learning_rate", "optimizer"})

    @property
    def has_news(self) -> bool:
        """Whether there are stars that are not recorded yet."""
        return self.attempt.stars > (self._recorded.stars if self._recorded else 0)

    def record(self, has_begun: bool = False) -> None:
        """An attempt counts once something has been tried. A mere look is noted, as no attempt."""
        attempt, experiment = self.attempt, self.attempt.experiment
        if not self._roster:
            return
        attempt.judge()
        by_hand = experiment.history.undos and not self.level.training
        is_tried = (experiment.steps_spent and not self.is_free_look) or attempt.stars or by_hand
        outcome = attempt.best or attempt.now()
        if is_tried and outcome is not self._recorded:
            self._roster.record(self.level, outcome, self._recorded is None)
            self._recorded = outcome
        elif (has_begun or experiment.steps_spent) and not self._roster.has_tried(self.level):
            self._roster.record(self.level, outcome, is_new_attempt=False)

    def try_again(self, keep_setup: bool) -> None:
        setup = self.attempt.experiment.snapshot() if keep_setup else None
        self._go_on_to(Attempt(self.level, setup))

    def _go_on_to(self, attempt: Attempt) -> None:
        self.record()
        last = self.attempt.experiment
        if last.steps_spent:
            self._last_diagnosis, self._has_free_look = self.diagnosis, False
            self.ghost = tuple(last.timeline.marks)
        self.attempt, self._recorded = attempt, None
        attempt.experiment.playback.set_speed(self.speed)

    def make_way_for(self, command: Command) -> Text:
        """Begins a new attempt, if the command belongs to one. Returns what to say about that."""
        attempt, experiment = self.attempt, self.attempt.experiment
        if not experiment.allows(command):
            return NO_TEXT
        if isinstance(command, EDITS_NOTHING):
            if attempt.is_over and isinstance(command, TRAINS):
                self.try_again(keep_setup=True)
            return NO_TEXT
        now = experiment.snapshot()
        if now.after(command, keep_test=True) is now:
            return NO_TEXT
        if attempt.is_over or self.is_free_look:
            self.try_again(keep_setup=True)
        return (
            self._swap_the_fix(command) if self.level.budgets.get("max_changes") == 1 else NO_TEXT
        )

    def _swap_the_fix(self, command: Command) -> Text:
        """Where one change is allowed, a second takes the place of the first."""

        def refuses(attempt: Attempt) -> bool:
            moment = attempt.experiment.snapshot()
            return bool(attempt.objection(moment.after(command, keep_test=True)))

        if not refuses(self.attempt) or refuses(fresh := Attempt(self.level)):
            return NO_TEXT
        self._go_on_to(fresh)
        return _("Only one fix is allowed, so your last one is undone.")
