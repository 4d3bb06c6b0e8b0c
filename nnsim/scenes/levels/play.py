"""Playing one level."""

from dataclasses import replace

from nnsim.dialogs.links import link_answer
from nnsim.files.levels.packs import campaign
from nnsim.files.levels.results import standings
from nnsim.game.commands import Command, Erase
from nnsim.game.experiment import Experiment
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.goals import ON_TRAINING_POINTS
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import UNTOUCHED, Outcome
from nnsim.game.playback import NORMAL_SPEED, SPEEDS, TICKS_PER_SECOND, TURBO
from nnsim.messages import NO_TEXT, Text, _, joined
from nnsim.panels.goals import GoalProps, goal_meters
from nnsim.panels.lab import TAB_SETTINGS
from nnsim.panels.view import ERASER, LabTab, View
from nnsim.scenes.base import Services
from nnsim.scenes.levels.cards import Briefing, Verdict, against_par
from nnsim.scenes.workbench.workbench import Parts, Workbench
from nnsim.ui import theme
from nnsim.ui.destinations import ToLevel
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect, Leave, Toast
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Card, Node, Row
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.widgets import Button

PAUSE_BEFORE_VERDICT = 50  # ticks in which to admire the result
LONGEST_WAIT = 20  # seconds that a whole budget of steps should take


def _essence(level: Level) -> object:
    return level.id, level.fingerprint, level.title, level.brief, level.hints, level.debrief


def _following(order: ToLevel) -> ToLevel | None:
    entries = order.pack.entries if order.pack else [order.entry]
    later = (entry for entry in entries[entries.index(order.entry) + 1 :] if entry.level)
    return next((replace(order, entry=entry) for entry in later), None)


class LevelScene(Workbench):
    name, parts = "level", Parts(lab=True)
    order: ToLevel
    attempt: Attempt

    def __init__(self, services: Services) -> None:
        super().__init__(services, Experiment())
        self._ticks = self._ticks_over = self._hints_seen = 0
        self._judged: object = None
        self._recorded: Outcome | None = None
        self._told = NO_TEXT
        self._has_begun = False
        self._goals: GoalProps | None = None

    @property
    def accepts_files(self) -> bool:
        return False

    @property
    def address(self) -> str | None:
        return f"challenges/{self.attempt.level.id}" if self.order.pack is campaign() else None

    def play(self, order: ToLevel) -> Effect:
        level = order.entry.level
        assert level
        self.order, self.title, self._hints_seen = order, level.data.say(level.title), 0
        tabs = [tab for tab, names in TAB_SETTINGS.items() if level.unlocked & set(names)]
        self.view = View(
            story=level.story,
            lab_tab=tabs[0] if tabs else LabTab.VIEW,
            is_lab_open=bool(tabs),
            show_lines="weights" in level.unlocked and not level.training,
            show_test=not len(level.data.train),
            brush=ERASER if "erase" in level.unlocked and "draw" not in level.unlocked else 0,
        )
        budget = level.budgets.get("max_steps", 0)
        speeds = range(NORMAL_SPEED, TURBO + 1)
        speed = next(i for i in speeds if SPEEDS[i].steps_per_second * LONGEST_WAIT >= budget)
        self._begin(Attempt(level), speed)
        return Briefing(level, [Answer("play", _("Play"))])

    def apply(self, command: Command) -> Effect:
        if self.attempt.is_over:
            return None
        effect = super().apply(command)
        level = self.attempt.level
        is_counted = any(ON_TRAINING_POINTS & set(goal) for goal in level.goals)
        is_planted = level.settings.wrong_labels or not len(level.data.train)
        if isinstance(command, Erase) and is_counted and not is_planted:
            return effect or self._tell(_("The goal still counts the points that you erase."))
        return effect

    def save(self) -> None:
        """An attempt counts once something has been tried, however it ends."""
        if not self._has_begun or self.order.on_win:
            return
        attempt, experiment = self.attempt, self.experiment
        attempt.judge()
        by_hand = experiment.history.undos and not attempt.level.training
        outcome = attempt.best or attempt.now()
        if (experiment.steps_spent or attempt.stars or by_hand) and outcome is not self._recorded:
            self.services.storage.roster.record(attempt.level, outcome, self._recorded is None)
            self._recorded = outcome

    def _tell(self, text: Text) -> Effect:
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
        is_dragging = any(each.holding for each in self.services.frame.input.pointers.values())
        if self._judged != self.experiment.version and not is_dragging:
            self._judged = self.experiment.version
            attempt.judge()
            self._shown_version = None
            if attempt.now().objection not in (NO_TEXT, UNTOUCHED):
                effect = self._tell(attempt.now().objection)
        if attempt.is_over or attempt.stars > (self._recorded.stars if self._recorded else 0):
            self.save()
        if attempt.is_over:
            self._ticks_over += 1
            return self._verdict() if self._ticks_over >= PAUSE_BEFORE_VERDICT else None
        return effect or (self._reload() if self._ticks % TICKS_PER_SECOND == 0 else None)

    def _reload(self) -> Effect:
        order = self.order
        if not order.pack or (pack := self.services.storage.reloaded(order.pack)) is order.pack:
            return None
        entry = next((entry for entry in pack.entries if entry.path == order.entry.path), None)
        if entry and entry.level and _essence(entry.level) != _essence(self.attempt.level):
            return replace(order, entry=entry, pack=pack)
        # Play goes on with the level as it was.
        entries = [order.entry if each is entry else each for each in pack.entries]
        self.order = replace(
            order, pack=replace(pack, entries=entries if entry else order.pack.entries)
        )
        return (
            MessageBox(_("The edited level has mistakes"), entry.problem)
            if entry and entry.problem
            else None
        )

    def _verdict(self) -> Effect:
        attempt, order = self.attempt, self.order
        outcome, following = attempt.finish(), _following(order)
        self.services.frame.sound.play("win" if outcome.stars else "lose")
        is_perfect = outcome.stars == len(attempt.level.goals)
        # After a perfect win, the same setup would only win again.
        again = Answer("try-again", _("Try again"), Call(self._try_again, not is_perfect))
        answers = [
            Answer("back", _("Change the goal") if order.on_win else _("Back"), Leave()),
            again,
        ]
        if order.on_win:
            answers += [
                Answer("save-the-level", _("Save the level"), Call(order.on_win, attempt))
            ] * is_perfect
        elif outcome.stars and following:
            answers.append(Answer("next-level", _("Next level"), following))
        elif outcome.stars:
            answers = [again, Answer("done", _("Done"), Leave())]
        par = against_par(attempt.level, outcome.measures, self._bests()) if is_perfect else NO_TEXT
        opened = self.services.frame.time
        return Verdict(attempt.level, outcome.stars, attempt.shortfall(), par, answers, opened)

    def _bests(self) -> dict[str, int]:
        if self.order.on_win:
            return {}
        results = self.services.storage.roster.current.results
        return standings(results, [self.attempt.level])[0].bests

    def _hint(self, count: int = 1) -> Effect:
        level = self.attempt.level
        seen = self._hints_seen = max(self._hints_seen, count)
        answers = [Answer("got-it", _("Got it"))]
        if seen < len(level.hints):
            answers.insert(0, Answer("another-hint", _("Another hint"), Call(self._hint, seen + 1)))
        title = _("Hint {number} of {count}", number=seen, count=len(level.hints))
        return MessageBox(title, joined(map(level.data.say, level.hints[:seen]), "\n\n"), answers)

    def _finish(self) -> None:
        self.attempt.finish()

    def _show_goal(self) -> Effect:
        over = Answer("start-over", _("Start over"), Call(self._try_again, False))
        answers = [over, Answer("carry-on", _("Carry on"))]
        return Briefing(self.attempt.level, [*self._link_answer(), *answers])

    def _link_answer(self) -> list[Answer]:
        """A level that is only being tried out has no id yet."""
        platform, level = self.services.platform, self.attempt.level
        return [] if self.order.on_win else link_answer(platform, level)

    def update(self, frame: Frame) -> None:
        attempt, is_running = self.attempt, self.experiment.playback.running
        super().update(frame)
        if not (is_running and self._goals) or frame.is_turn(Turn.NUMBERS):
            self._goals = GoalProps(
                attempt.level, tuple(attempt.now().measures.items()), attempt.stars
            )

    def bar_buttons(self) -> Node:
        attempt, level = self.attempt, self.attempt.level
        finish = Call(self._finish) if attempt.stars and not attempt.is_over else None
        hint, again = (
            Call(self._hint) if level.hints else None,
            Call(self._try_again, level.training),
        )
        return _bar_buttons(Call(self._show_goal), hint, finish, again, level.training)

    def explainer_panel(self) -> Node:
        if self._goals and not self.experiment.diverged:
            return goal_meters(self._goals)
        return super().explainer_panel()

    def explainer_size(self) -> Node:
        if self._goals and not self.experiment.diverged:
            blank = tuple((key, None) for key, _value in self._goals.measures)
            return goal_meters(GoalProps(self.attempt.level, blank, 0))
        return super().explainer_size()

    def progress_panel(self) -> Node:
        level = self.attempt.level
        if level.training and (self.experiment.steps_spent or not level.brief):
            return super().progress_panel()
        return _story(level.data.say(level.brief))


@panel
def _story(brief: Text) -> Node:
    return Card(Paged("story", Label(brief)), 14, 8)


@panel
def _bar_buttons(goal: Effect, hint: Effect, finish: Effect, again: Effect, trains: bool) -> Node:
    labels = _("Finish"), _("Try again")
    advice = _("A new attempt, with all its steps") if trains else _("Back to the start")
    last = Button("try-again", labels[1], again, hint=advice, like=labels)
    if finish:
        last = Button(
            "finish",
            labels[0],
            finish,
            icon="star",
            tint=theme.ACCENT,
            hint=_("Stop, and keep your stars"),
        )
    return Row(
        Button("goal", _("Goal"), goal),
        Button("hint", _("Hint"), hint) if hint else None,
        AtLeast(last, 104),
    )
