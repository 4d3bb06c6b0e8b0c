"""A teacher plays a new level once. The win becomes its solution, and is checked."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from nnsim.dialogs.waiting import Waiting
from nnsim.files.levels.packs import Entry
from nnsim.files.levels.writing import as_saved
from nnsim.files.problems import FileProblem
from nnsim.game.jobs import Job
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.difficulty import PLAYS, measuring
from nnsim.game.levels.level import Level
from nnsim.game.levels.solutions import fault_in_solution, played, record
from nnsim.messages import _, joined, text_of
from nnsim.scenes.levels.draft import Draft
from nnsim.ui.destinations import ToLevel
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect, Leave


@dataclass(eq=False)
class Recording:
    draft: Draft
    keep: Callable[[Level], Effect]

    def trial(self) -> Effect:
        """It is played as its file will have it, with the points rounded."""
        return ToLevel(Entry("", as_saved(self.draft.level)), on_win=self._record)

    def _record(self, attempt: Attempt) -> Effect:
        return Waiting(_("Playing your win back, to check it"), self._recording(attempt))

    def _recording(self, attempt: Attempt) -> Job[Effect]:
        try:
            level = as_saved(replace(attempt.level, solution=(yield from record(attempt))))
            level = replace(level, par=(yield from self._par(level)))
            _stars, fault = yield from fault_in_solution(level)
        except (ValueError, FileProblem) as problem:
            fault = text_of(problem)
        if not fault:
            save = Answer("skip", _("Skip this, and save"), Call(self.keep, level))
            progress = _("Random play {done} of {count}", count=PLAYS)
            return Waiting(_("Seeing how far luck gets"), self._trying(level), progress, save)
        text = joined([_("Your win did not come out the same when it was played back."), fault])
        answers = [
            Answer("change-the-goal", _("Change the goal"), Leave()),
            Answer("play-again", _("Play again"), Call(self.trial)),
            Answer(
                "save-with-no-solution", _("Save with no solution"), Call(self.keep, attempt.level)
            ),
        ]
        return MessageBox(_("Not saved yet"), text, answers)

    def _par(self, level: Level) -> Job[dict[str, float]]:
        """The counts of its solution, of those that a player can do anything about."""
        if not self.draft.has_par:
            return {}
        measures = (yield from played(level, level.solution or ())).finish().measures
        offered = {
            "max_weights": level.unlocked & {"hidden", "features"},
            "max_steps": level.training and not level.judges_at_end,
            "max_added_points": "draw" in level.unlocked,
        }
        return {key: measures[key] or 0 for key, is_offered in offered.items() if is_offered}

    def _trying(self, level: Level) -> Job[Effect]:
        warnings = (yield from measuring(level)).warnings
        if not warnings:
            return self.keep(level)
        advice = _(
            "A stricter goal, fewer steps or fewer unlocked controls would make players think."
        )
        answers = [
            Answer("save-anyway", _("Save anyway"), Call(self.keep, level)),
            Answer("make-it-harder", _("Make it harder"), Leave()),
        ]
        return MessageBox(_("It may be too easy"), joined([*warnings, advice], "\n\n"), answers)
