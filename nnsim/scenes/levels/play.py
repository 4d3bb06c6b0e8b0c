"""Playing one level."""

from dataclasses import replace

from nnsim.dialogs.links import link_answer
from nnsim.files.lessons import Lesson
from nnsim.files.levels.packs import Entry, campaign
from nnsim.files.levels.progress import Progress
from nnsim.files.levels.results import standings
from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.goals import COUNTS, ON_TRAINING_POINTS
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import TOO_EARLY, UNTOUCHED
from nnsim.game.levels.retelling import scores_in_words
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, joined, verbatim
from nnsim.panels.example_table import MOST_COLUMNS
from nnsim.panels.explainer import ExplainerPanel, explainer
from nnsim.panels.goals import GoalProps
from nnsim.panels.loss_graph import LossPanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.network_tools import legend, network_card, part_line
from nnsim.scenes.base import Services
from nnsim.scenes.levels.arrangement import Fixtures, arrangement
from nnsim.scenes.levels.bar import BarProps, has_bar, level_bar, top_buttons
from nnsim.scenes.levels.boards import Board, CourseBoard, FieldBoard, TableBoard
from nnsim.scenes.levels.cards import Win, WinCard, against_par, task_card
from nnsim.scenes.levels.hints import Hints
from nnsim.scenes.levels.milestones import milestone
from nnsim.scenes.levels.pad_board import PadBoard
from nnsim.scenes.levels.pixel_board import PixelBoard
from nnsim.scenes.levels.proof import Proof, Sorting
from nnsim.scenes.levels.questions import Questions
from nnsim.scenes.levels.sitting import EDITS_NOTHING, Sitting, speed_for
from nnsim.scenes.training import TrainingScene
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import ToLesson, ToLevel
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect, Leave, Toast
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.layout import Node
from nnsim.ui.panel import Filled

ENCORE_SECONDS = 2


def _essence(level: Level) -> object:
    return level.id, level.fingerprint, level.words


def _following(order: ToLevel) -> Effect:
    steps = [order.entry] if not order.pack else order.pack.steps
    for step in steps[steps.index(order.entry) + 1 :]:
        if isinstance(step, Lesson) and order.links:
            return Leave(), ToLesson(step.name, is_alone=True)
        if isinstance(step, Entry) and step.level:
            return replace(order, entry=step)
    return None


def _board_for(level: Level) -> Board:
    if level.data.is_of_pictures:
        return PixelBoard(level) if "pixels" in level.unlocked else PadBoard(level)
    if (
        "ignored" in level.unlocked
        and 2 < len(level.data.axes) <= MOST_COLUMNS
        and level.data.train
    ):
        return TableBoard(level)
    return CourseBoard(level) if level.course else FieldBoard(level)


class LevelScene(TrainingScene):
    name = "level"
    order: ToLevel
    sitting: Sitting

    def __init__(self, services: Services) -> None:
        super().__init__(services, Experiment(), NetworkPanel())
        self.loss, self.explainer = LossPanel(_("last try")), ExplainerPanel(offers_cures=False)
        self._ticks = 0
        self._told = NO_TEXT
        self._has_begun = False

    @property
    def attempt(self) -> Attempt:
        return self.sitting.attempt

    @property
    def level(self) -> Level:
        return self.sitting.level

    @property
    def accepts_files(self) -> bool:
        return False

    @property
    def address(self) -> str | None:
        return f"challenges/{self.level.id}" if self.order.pack is campaign() else None

    def play(self, order: ToLevel) -> Effect:
        level = order.entry.level
        assert level
        self.order, self.title, self._has_begun = order, level.data.say(level.title), True
        self.sitting = Sitting(level, None if order.on_win else self.services.storage.roster)
        self.questions = Questions(level, self.services.storage.roster if order.links else None)
        self.board, self._hints, self._before = _board_for(level), Hints(level), self._progress()
        self.view, self.network = self.board.view, self.board.network
        self._news, self._has_secrets = NO_TEXT, level.secret_limits
        self._was_won = bool(self._before and self._before.has_solved([level]))
        if order.on_win:
            self._news = _("Win it once, as a pupil would. If you are stuck, press Hint.")
        levels = order.pack.levels if order.pack else [level]
        self._new = level.unlocked.difference(*(e.unlocked for e in levels[: levels.index(level)]))
        if order.pack and order.pack.entries[1:]:
            self.title = joined(
                [verbatim(f"{order.pack.entries.index(order.entry) + 1}."), self.title]
            )
        self._begin()
        return None

    def _begin(self) -> None:
        """Turns to the sitting's newest attempt."""
        self.board.attempt, self.experiment = self.attempt, self.attempt.experiment
        self.view.pin(self.sitting.ghost)
        self._judged, self._ticks_over = self.experiment.version, 0
        self._goals: GoalProps | None = None
        self.win: WinCard | None = None
        self.proof: Proof | None = None

    def _progress(self) -> Progress | None:
        pack = self.order.pack
        return Progress.of(pack, self.services.storage.roster.current.results) if pack else None

    def _try_again(self, keep_setup: bool) -> None:
        self.sitting.try_again(keep_setup)
        self._begin()

    def apply(self, command: commands.Command) -> Effect:
        level, attempt = self.level, self.attempt
        if self.questions.before and not isinstance(command, commands.SetSpeed):
            return self.questions.ask_for_prediction()
        if level.course and isinstance(command, commands.StartOrPause | commands.ToggleTurbo):
            command = commands.OneStep()
        is_edit = not isinstance(command, EDITS_NOTHING)
        if self.win and is_edit and attempt.stars == len(level.goals) and not level.training:
            return None  # a stray touch must not take the win off the screen
        notice = self.sitting.make_way_for(command)
        if self.attempt is not attempt:
            self._begin()
        if self.attempt.is_over and isinstance(command, commands.Undo | commands.Redo):
            return None
        effect = super().apply(command)
        if not self.attempt.is_over:
            self.sitting.speed = self.experiment.playback.index
        is_counted = any(ON_TRAINING_POINTS & set(goal) for goal in level.goals)
        is_planted = level.settings.wrong_labels or not len(level.data.train)
        if (
            isinstance(command, commands.Erase | commands.RemovePoint)
            and is_counted
            and not is_planted
        ):
            return effect or self._tell(_("The goal still counts the points that you erase."))
        return effect or (Toast(notice) if notice else None)

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.RESET:
            return Call(self._try_again, self.level.training)
        if intent is Intent.START and self.win and self.attempt.stars == len(self.level.goals):
            return self.win.win.answers[-1].then
        effect = super().on_intent(intent)
        return self._after_any_milestone(effect) if isinstance(effect, Leave) else effect

    def save(self) -> None:
        if self._has_begun:
            self.sitting.record(self.questions.has_predicted)

    def _tell(self, text: Text) -> Effect:
        """Once is enough."""
        before, self._told = self._told, text
        return Toast(text) if text != before else None

    def tick(self) -> Effect:
        super().tick()
        self._ticks += 1
        attempt, effect = self.attempt, None
        is_dragging = self.services.frame.input.is_dragging
        if self._judged != self.experiment.version and not is_dragging:
            self._judged, self._shown_version = self.experiment.version, None
            attempt.judge()
            if attempt.now().objection not in (NO_TEXT, UNTOUCHED, TOO_EARLY):
                effect = None if attempt.is_over else self._tell(attempt.now().objection)
        if self.sitting.has_news:
            self.save()
        if attempt.is_over:
            self._play_out()
        return effect or (self._reload() if self._ticks % TICKS_PER_SECOND == 0 else None)

    def _play_out(self) -> None:
        """After the end come the verdict, and for a win the rest of training and the proof."""
        experiment, frame = self.experiment, self.services.frame
        self._ticks_over += 1
        if self._ticks_over == 1:
            self.save()
            self._conclude()
            frame.animating = True
        elif self.win and not self.proof:
            experiment.playback.running &= self._ticks_over < ENCORE_SECONDS * TICKS_PER_SECOND
            if (
                not experiment.playback.running
                and self._ticks_over > self.board.lingers * TICKS_PER_SECOND
            ):
                own, slice = experiment.data.train, self.view.slice
                self.proof = Proof(Sorting.of(self.level, own, experiment.network, slice))
                frame.animating = True

    def _conclude(self) -> None:
        attempt, level, frame = self.attempt, self.level, self.services.frame
        if not attempt.stars:
            frame.sound.play("count" if self.sitting.is_free_look else "lose")
            why = _("Training blew up.") if self.experiment.diverged else attempt.shortfall()
            text = _("Last try: {why} Change something, and go again.")
            if self.sitting.is_free_look:
                text = _("That look was free. {why} What would you change?")
            elif self.sitting.is_still_learning:
                text = _("Last try: {why} It was still learning when time ran out. Speed it up!")
            self._news = text.of(why=why)
            return
        frame.sound.play("win")
        self._was_won = True
        self.view.close_side_panel()
        self.view.select(None)
        self._news, self._has_secrets, measures = NO_TEXT, False, attempt.finish().measures
        note = _("For the next star, change something. {why}", why=attempt.shortfall())
        if attempt.stars == len(level.goals):
            par = against_par(level, measures, self._bests())
            note = joined([scores_in_words(level, measures), par])
        self.win = WinCard(
            Win(level, attempt.stars, note, self._answers(), self.questions.after), frame.time
        )
        left = level.budgets.get("max_steps", 0) - attempt.steps_used
        self.experiment.playback.set_speed(speed_for(left, ENCORE_SECONDS))
        attempt.encore()

    def _answers(self) -> tuple[Answer, ...]:
        order, attempt = self.order, self.attempt
        if order.on_win:
            back = Answer("change-the-goal", _("Change the goal"), Leave())
            save = Answer("save-the-level", _("Save the level"), Call(order.on_win, attempt))
            return (back, save) if attempt.stars == len(self.level.goals) else (back,)
        onward = Answer("done", _("Done"), Call(self._go_on))
        if following := _following(order):
            label = _("Next level") if isinstance(following, ToLevel) else _("Next")
            onward = Answer("next-level", label, Call(self._go_on))
        explain = Call(self.questions.ask_for_explanation, Call(self._explained))
        if self.questions.after:
            return onward._replace(label=_("Later")), Answer("explain", _("Answer it"), explain)
        again = Answer("explain", _("My answer"), explain)
        return (again, onward) if self.questions.has_explained else (onward,)

    def _explained(self) -> None:
        if self.win:
            self.win.win = replace(self.win.win, answers=self._answers(), question=NO_TEXT)

    def _go_on(self) -> Effect:
        return self._after_any_milestone(_following(self.order) or Leave())

    def _after_any_milestone(self, effect: Effect) -> Effect:
        self.save()
        before, self._before = self._before, self._progress()
        now, read = self._before, self.services.storage.roster.current.lessons
        reached = milestone(before, now, self.level, read) if before and now else None
        return replace(reached, then=effect) if reached else effect

    def _bests(self) -> dict[str, int]:
        results = [] if self.order.on_win else self.services.storage.roster.current.results
        return standings(results, [self.level])[0].bests

    def _reload(self) -> Effect:
        order = self.order
        if not order.pack or (pack := self.services.storage.reloaded(order.pack)) is order.pack:
            return None
        entry = next((entry for entry in pack.entries if entry.path == order.entry.path), None)
        if entry and entry.level and _essence(entry.level) != _essence(self.level):
            return replace(order, entry=entry, pack=pack)
        # Play goes on with the level as it was.
        entries = [order.entry if each is entry else each for each in pack.entries]
        self.order = replace(
            order, pack=replace(pack, entries=entries if entry else order.pack.entries)
        )
        self._before = self._progress()
        if entry and entry.problem:
            return MessageBox(_("The edited level has mistakes"), entry.problem)
        return None

    def _hint(self) -> Effect:
        return self._hints.show(self.sitting.diagnosis)

    def _finish(self) -> None:
        self.attempt.finish()

    def tip(self) -> Text:
        if not self.level.training:
            return _("Press a neuron or a weight, to see its arithmetic.")
        return _("Press Step, to go through training one phase at a time.")

    def update_pictures(self, frame: Frame) -> None:
        attempt, view = self.attempt, self.view
        self.board.update(frame)
        if self.win:
            self.win.update(frame)
        view.is_brief = bool(self.proof and self.proof.is_open and not view.inspecting)
        if self.proof and view.is_brief:
            self.proof.update(frame)
            view.probe = self.proof.spot or view.probe
        self.network.probe(frame)
        if not (self.experiment.playback.running and self._goals) or frame.is_turn(Turn.NUMBERS):
            # Random weights score by luck, which would only mislead.
            is_dealt = self.level.training and not (self.experiment.step or self.level.course)
            measures = attempt.now().measures.items()
            shown = tuple(each for each in measures if not is_dealt or each[0] in COUNTS)
            self._goals = GoalProps(self.level, shown, attempt.stars, self._has_secrets)

    def layout(self, screen: Screen) -> Node:
        board, level, is_inspecting = self.board, self.level, self.view.inspecting
        footer = part_line(self.part) if self.part else legend(level.training)
        picture = network_card(self.experiment, self.network.layout(), footer)
        aside = None
        if is_inspecting:
            card, size = self.explainer.layout(), explainer(self.explainer.props)
        else:
            picture, aside = board.picture(picture), board.aside(self.loss.layout())
            blank = GoalProps(level, (), 0, self._has_secrets)
            news = self.questions.reminder or self._news
            card, size = task_card(self._goals or blank, news), task_card(blank, news)
            if self.win:
                card, size = self.win.layout(), self.win.size()
            if self.proof and self.proof.is_open:
                picture, aside = self.proof.layout(self.network.layout()), None
        fixtures = Fixtures(
            title=self.title,
            top_buttons=self._top_buttons(),
            card_size=size,
            trim=board.trim,
            has_aside=aside is not None,
            is_inspecting=is_inspecting,
            bar=level_bar(self._bar_props()) if has_bar(level) else None,
        )
        slots = {"main": board.main(), "card": card, "picture": picture, "aside": aside or Node()}
        slots["inspector"] = self.inspector.layout() if is_inspecting else Node()
        return Filled(arrangement(fixtures, screen.upright), slots)

    def _bar_props(self) -> BarProps:
        level, experiment, playback = self.level, self.experiment, self.experiment.playback
        has_pace = self.view.inspecting or "max_steps" not in level.budgets
        has_run = experiment.steps_spent or experiment.diverged
        return BarProps(
            level=level,
            settings=experiment.settings,
            new=self._new,
            running=playback.running and not self.win,
            is_start_next=not self.win and not self.questions.before,
            try_again=Call(self._try_again, True) if has_run else None,
            speed=playback.index if has_pace and level.training and not level.course else None,
        )

    def _top_buttons(self) -> Node:
        attempt, level, order = self.attempt, self.level, self.order
        lesson = ToLesson(level.lesson) if level.lesson and order.links else None
        # A level that is only being tried out has no id yet.
        link = [] if order.on_win else link_answer(self.services.platform, level)
        questions = self.questions
        owes_answer = self._was_won and questions.after and not self.win
        return top_buttons(
            Call(questions.ask_for_prediction) if questions.before else None,
            Call(questions.ask_for_explanation, None) if owes_answer else None,
            Call(self._finish) if attempt.stars and not attempt.is_over else None,
            Call(self._hint) if level.hints or level.training else None,
            lesson,
            (Call(self.view.toggle_inspector), self.view.inspecting),
            Call(self._try_again, False),
            link[0].then if link else None,
        )
