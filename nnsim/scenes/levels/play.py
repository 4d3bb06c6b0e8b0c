"""Playing one level."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from nnsim.game.commands import Command, Erase
from nnsim.game.experiment import Experiment
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.goals import ON_TRAINING_POINTS
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import UNTOUCHED, Outcome
from nnsim.game.playback import NORMAL_SPEED, SPEEDS, TICKS_PER_SECOND, TURBO
from nnsim.panels.goals import draw_goals
from nnsim.panels.lab import TAB_SETTINGS
from nnsim.panels.view import ERASER, View
from nnsim.scenes.base import Shell
from nnsim.scenes.levels.cards import Briefing, Verdict
from nnsim.scenes.levels.ticket import Ticket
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
    return level.id, level.fingerprint, level.title, level.brief, level.hints, level.debrief


class LevelScene(Workbench):
    title_width = 196
    ticket: Ticket
    attempt: Attempt

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, Experiment())
        self._ticks = self._ticks_over = self._hints_seen = 0
        self._judged: object = None
        self._recorded: Outcome | None = None
        self._told = ""
        self._has_begun = False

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
        if self.attempt.is_over:
            return None
        effect = super().apply(command)
        level = self.attempt.level
        is_counted = any(ON_TRAINING_POINTS & set(goal) for goal in level.goals)
        is_planted = level.settings.wrong_labels or not len(level.data.train)
        if isinstance(command, Erase) and is_counted and not is_planted:
            return effect or self._tell("The goal still counts the points that you erase.")
        return effect

    def save(self) -> None:
        """An attempt counts once something has been tried, however it ends."""
        if not self._has_begun or self.ticket.on_win:
            return
        attempt, experiment = self.attempt, self.experiment
        attempt.judge()
        by_hand = experiment.history.undos and not attempt.level.training
        outcome = attempt.best or attempt.now()
        if (experiment.steps_spent or attempt.stars or by_hand) and outcome is not self._recorded:
            self.shell.storage.roster.record(attempt.level, outcome, self._recorded is None)
            self._recorded = outcome

    def _tell(self, text: str) -> Effect:
        """Once is enough."""
        before, self._told = self._told, text
        return Toast(text) if text != before else None

    def _begin(self, attempt: Attempt, speed: int) -> None:
        self.attempt, self.experiment, self._has_begun = attempt, attempt.experiment, True
        self.experiment.playback.set_speed(speed)
        self._judged, self._ticks_over, self._recorded = self.experiment.version, 0, None

    def _try_again(self, keep_setup: bool) -> None:
        self.save()
        setup = self.experiment.snapshot() if keep_setup else None
        self._begin(Attempt(self.attempt.level, setup), self.experiment.playback.index)

    def tick(self) -> Effect:
        super().tick()
        self._ticks += 1
        attempt, effect = self.attempt, None
        is_dragging = any(hand.holding for hand in self.shell.ui.input.hands.values())
        if self._judged != self.experiment.version and not is_dragging:
            self._judged = self.experiment.version
            attempt.judge()
            self._drawn_version = None
            if attempt.now().objection not in ("", UNTOUCHED):
                effect = self._tell(attempt.now().objection)
        if attempt.is_over or attempt.stars > (self._recorded.stars if self._recorded else 0):
            self.save()
        if attempt.is_over:
            self._ticks_over += 1
            return self._verdict() if self._ticks_over >= PAUSE_BEFORE_VERDICT else None
        return effect or (self._reload() if self._ticks % TICKS_PER_SECOND == 0 else None)

    def _reload(self) -> Effect:
        ticket = self.ticket
        if not ticket.pack or (pack := self.shell.storage.reloaded(ticket.pack)) is ticket.pack:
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
        return Verdict(
            attempt.level, outcome.stars, attempt.shortfall(), buttons, self.shell.ui.time
        )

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
