"""Playing one level."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from nnsim.files.disk import FileProblem
from nnsim.files.levels.results import result_content
from nnsim.game.commands import Command
from nnsim.game.experiment import Experiment
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.level import Level
from nnsim.game.playback import NORMAL_SPEED, SPEEDS, TICKS_PER_SECOND, TURBO
from nnsim.panels.goals import draw_goals
from nnsim.panels.lab import TAB_SETTINGS
from nnsim.panels.view import ERASER, View
from nnsim.scenes.base import Shell
from nnsim.scenes.levels.cards import Briefing, Verdict
from nnsim.scenes.levels.players import player_of, progress_of
from nnsim.scenes.levels.ticket import Ticket, reloaded
from nnsim.scenes.workbench import Workbench
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Message
from nnsim.ui.effects import Effect, Go, Leave, Toast
from nnsim.ui.layout import cut_right, inset
from nnsim.ui.widgets import button

PAUSE_BEFORE_VERDICT = 50  # ticks in which to admire the result
LONGEST_WAIT = 20  # seconds that a whole budget of steps should take


def _essence(level: Level) -> object:
    return level.fingerprint, level.title, level.brief, level.hints, level.debrief


class LevelScene(Workbench):
    title_width = 196
    ticket: Ticket
    attempt: Attempt

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, Experiment())
        self._ticks = self._ticks_over = self._hints_seen = 0
        self._judged: object = None
        self._is_recorded = True

    @property
    def accepts_files(self) -> bool:
        return False

    def enter(self, argument: Ticket | None) -> Effect:
        if argument is None:
            return None
        level = argument.entry.level
        assert level
        self.ticket, self.title, self._hints_seen = argument, level.title, 0
        tabs = (tab for tab, names in TAB_SETTINGS.items() if level.unlocked & set(names))
        self.view = View(
            lab_tab=next(tabs, ""),
            show_lines="weights" in level.unlocked and not level.training,
            show_test=not len(level.data.train),
            brush=ERASER if "erase" in level.unlocked and "draw" not in level.unlocked else 0,
        )
        budget = level.budgets.get("max_steps", 0)
        speeds = range(NORMAL_SPEED, TURBO + 1)
        speed = next(i for i in speeds if SPEEDS[i].steps_per_second * LONGEST_WAIT >= budget)
        self._begin(Attempt(level), speed)
        return Briefing(level, [("Play", None)])

    def apply(self, command: Command) -> Effect:
        return None if self.attempt.is_over else super().apply(command)

    def leave(self) -> None:
        self._record()

    def _begin(self, attempt: Attempt, speed: int) -> None:
        self.attempt, self.experiment = attempt, attempt.experiment
        self.experiment.playback.set_speed(speed)
        self._judged, self._ticks_over, self._is_recorded = self.experiment.version, 0, False

    def _try_again(self, keep_setup: bool) -> Effect:
        warning = self._record()
        setup = self.experiment.snapshot() if keep_setup else None
        self._begin(Attempt(self.attempt.level, setup), self.experiment.playback.index)
        return warning

    def _record(self) -> Effect:
        """An attempt counts once something has been tried, however it ends."""
        if self._is_recorded:
            return None
        attempt, experiment = self.attempt, self.experiment
        self._is_recorded = True
        was_tried = (
            experiment.steps_spent
            or attempt.best
            or (experiment.undo_stack.entries and not attempt.level.training)
        )
        if was_tried and not self.ticket.on_win:
            outcome = attempt.finish()
            result = result_content(attempt.level, outcome)
            try:
                progress_of(self.shell).record(
                    player_of(self.shell), self.ticket.entry.key, outcome.stars, result
                )
            except FileProblem as problem:
                return Toast(f"This result could not be saved. {problem}")
        return None

    def tick(self) -> Effect:
        super().tick()
        self._ticks += 1
        is_dragging = any(hand.holding for hand in self.shell.ui.input.hands.values())
        if self._judged != self.experiment.version and not is_dragging:
            self._judged = self.experiment.version
            self.attempt.judge()
            self._drawn_version = None
        if self.attempt.is_over:
            self._ticks_over += 1
            return self._verdict() if self._ticks_over >= PAUSE_BEFORE_VERDICT else self._record()
        return self._reload() if self.shell.home and self._ticks % TICKS_PER_SECOND == 0 else None

    def _reload(self) -> Effect:
        ticket = self.ticket
        if not ticket.pack or (pack := reloaded(ticket.pack)) is ticket.pack:
            return None
        entry = next((entry for entry in pack.entries if entry.path == ticket.entry.path), None)
        if entry and entry.level and _essence(entry.level) != _essence(self.attempt.level):
            return Go("level", replace(ticket, entry=entry, pack=pack))
        # Play goes on with the level as it was.
        entries = [ticket.entry if each is entry else each for each in pack.entries]
        self.ticket = replace(
            ticket, pack=replace(pack, entries=entries if entry else ticket.pack.entries)
        )
        return (
            Message("The edited level has mistakes", entry.problem)
            if entry and entry.problem
            else None
        )

    def _verdict(self) -> Effect:
        attempt, ticket = self.attempt, self.ticket
        outcome, following = attempt.finish(), ticket.following()
        self.shell.ui.sound.play("win" if outcome.stars else "lose")
        is_perfect = outcome.stars == len(attempt.level.goals)
        # After a perfect win, the same setup would only win again.
        again = ("Try again", partial(self._try_again, not is_perfect))
        buttons: list[tuple[str, Effect]] = [
            ("Change the goal" if ticket.on_win else "Back", Leave()),
            again,
        ]
        if ticket.on_win:
            buttons += [("Save the level", partial(ticket.on_win, attempt))] * is_perfect
        elif outcome.stars:
            buttons = (
                [*buttons, ("Next level", Go("level", following))]
                if following
                else [again, ("Done", Leave())]
            )
        return Verdict(attempt.level, outcome, buttons, self.shell.ui.time)

    def _hint(self) -> Effect:
        hints = self.attempt.level.hints
        self._hints_seen = max(self._hints_seen, 1)
        answers: list[tuple[str, Effect]] = [("Got it", None)]
        if self._hints_seen < len(hints):
            answers.insert(0, ("Another hint", self._another_hint))
        return Message(
            f"Hint {self._hints_seen} of {len(hints)}",
            "\n\n".join(hints[: self._hints_seen]),
            answers,
        )

    def _another_hint(self) -> Effect:
        self._hints_seen += 1
        return self._hint

    def _finish(self) -> None:
        self.attempt.finish()

    def draw_bar_buttons(self, ui: Ui, bar: FRect) -> None:
        level = self.attempt.level
        if self.attempt.stars and not self.attempt.is_over:
            button(
                ui,
                cut_right(bar, 104),
                "Finish",
                self._finish,
                icon="star",
                tint=theme.ACCENT,
                hint="Stop, and keep your stars",
            )
        else:
            hint = "A new attempt, with all its steps" if level.training else "Back to the start"
            button(
                ui,
                cut_right(bar, 104),
                "Try again",
                partial(self._try_again, level.training),
                hint=hint,
            )
        button(ui, cut_right(bar, 64), "Hint", self._hint if level.hints else None)
        briefing = Briefing(
            level, [("Start over", partial(self._try_again, False)), ("Carry on", None)]
        )
        button(ui, cut_right(bar, 64), "Goal", briefing)

    def draw_explainer(self, ui: Ui, rect: FRect) -> None:
        if self.experiment.diverged:
            super().draw_explainer(ui, rect)
        else:
            draw_goals(ui, rect, self.attempt)

    def draw_progress(self, ui: Ui, rect: FRect) -> None:
        level = self.attempt.level
        if level.training and (self.experiment.steps_spent or not level.brief):
            super().draw_progress(ui, rect)
        else:
            ui.panel(rect)
            ui.paragraph(level.brief, inset(rect, 14, 8), 17, middle=True)
