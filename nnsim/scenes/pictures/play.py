"""Read my digit, and Teach it: all that a visitor to the kiosk gets, with no files."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from nnsim.game import commands
from nnsim.game.album import LEAST_TO_LEARN, LONGEST_NAME, MAX_PICTURES, Album, Example
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import Job, advanced
from nnsim.game.own_words import shortened
from nnsim.game.picture_data import bare, developing, is_bare, picture_settings, picture_setup
from nnsim.game.playback import BRISK_SPEED, TICKS_PER_SECOND
from nnsim.game.rules import Rules
from nnsim.messages import Text, _
from nnsim.panels.control_bar import control_bar
from nnsim.panels.explainer import explainer
from nnsim.panels.network_tools import part_line
from nnsim.panels.pad import NO_INK, continued, pad
from nnsim.panels.readouts import readouts
from nnsim.panels.view import Showing
from nnsim.scenes.base import Services
from nnsim.scenes.pictures.arrangement import Fixtures, arrangement, carded, mode_tabs, view_tabs
from nnsim.scenes.pictures.easel import Guess, easel, guess
from nnsim.scenes.pictures.examples import ExamplesProps, examples
from nnsim.scenes.pictures.inside import InsidePanel, captions
from nnsim.scenes.pictures.lenses import Lenses
from nnsim.scenes.training import TrainingScene
from nnsim.ui.canvas import Screen
from nnsim.ui.controls import Drag
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.layout import Node
from nnsim.ui.panel import Filled
from nnsim.ui.prompt import Prompt

PATIENCE = 2 * TICKS_PER_SECOND  # a visitor's first drawing waits so long for Start


class Mode(StrEnum):
    DIGITS = "digits"
    DRAWINGS = "drawings"

    @classmethod
    def of(cls, album: Album) -> "Mode":
        return cls.DIGITS if album.has_digits else cls.DRAWINGS


class PictureRules(Rules):
    def unlocks(self, controls: set[str]) -> bool:
        return "weights" not in controls  # there are too many to set by hand


def fresh(mode: Mode) -> Experiment:
    album = Album.of_digits() if mode is Mode.DIGITS else Album.blank()
    experiment = Experiment(picture_settings(album), bare(album), PictureRules())
    experiment.playback.set_speed(BRISK_SPEED)
    return experiment


class PicturePlay(TrainingScene):
    """What is drawn here goes when the scene does."""

    name = "pictures"
    starts_by_itself = True
    bar_settings: tuple[str, ...] = ()

    def __init__(self, services: Services) -> None:
        self.experiments = self.benches(services)
        super().__init__(services, self.experiments[Mode.DIGITS], InsidePanel())
        self.experiment.playback.running = False
        self.lenses = Lenses()
        self._chosen: Example | None = None
        self._job: tuple[Data, Job[Data]] | None = None  # bare data, and the making of its points
        self._progress, self._idle_ticks = 0, 0
        self._starts_when_ready = False

    def benches(self, services: Services) -> dict[Mode, Experiment]:
        return {mode: fresh(mode) for mode in Mode}

    @property
    def album(self) -> Album:
        assert self.experiment.data.album
        return self.experiment.data.album

    @property
    def is_moving(self) -> bool:
        return super().is_moving or is_bare(self.experiment.data)

    def switch_to(self, mode: Mode) -> None:
        self.save()
        self.experiment.playback.running = self._starts_when_ready = False
        self.experiment, self.lenses = self.experiments[mode], Lenses()
        self.view.close_side_panel()
        if not (self.album.has_digits or self.experiment.step):
            self.view.show(Showing.EXAMPLES)

    def tick(self) -> Effect:
        frame, experiment = self.services.frame, self.experiment
        if self.lenses.tick():
            frame.animating = True
            frame.sound.play("tick", 2)
        is_waiting = (
            self.album.has_digits and self.lenses.ink.has_sketch and not experiment.steps_spent
        )
        is_busy = frame.input.is_held("pad") or experiment.playback.phase is not None
        self._idle_ticks = self._idle_ticks + 1 if is_waiting and not is_busy else 0
        if self.starts_by_itself and self._idle_ticks == PATIENCE:
            self._starts_when_ready = True
        return super().tick()

    @property
    def is_awaited(self) -> bool:
        """But ink must keep up with the finger."""
        is_drawing = self.services.frame.input.is_dragging
        return self.experiment.step < self.experiment.settings.stop_at and not is_drawing

    def work(self, has_time: Callable[[], bool]) -> None:
        experiment = self.experiment
        if is_bare(experiment.data):
            self._develop(has_time)
        elif self._starts_when_ready:
            experiment.playback.running = self.album.can_be_learned
            self._starts_when_ready = False
        else:
            super().work(has_time)

    def _develop(self, has_time: Callable[[], bool]) -> None:
        if self._job is None or self._job[0] is not self.experiment.data:
            self._job = self.experiment.data, developing(self.album)
        try:
            self._progress = advanced(self._job[1], has_time)
        except StopIteration as end:
            self._job = None
            self.experiment.supply(end.value)

    def apply(self, command: commands.Command) -> Effect:
        is_start = isinstance(command, commands.StartOrPause | commands.ToggleTurbo)
        is_step = isinstance(command, commands.NextPhase)
        is_first = is_start and not self.experiment.step and self.view.showing is Showing.EXAMPLES
        if self.album.can_be_learned and (is_step or is_first):
            self.view.show(Showing.NETWORK)
        if is_bare(self.experiment.data) and (
            is_start or is_step or type(command) is commands.Rewind
        ):
            self._starts_when_ready |= is_start
            return None
        return super().apply(command)

    def use(self, album: Album) -> Effect:
        """Training starts afresh, so that it owes nothing to an example that has gone."""
        experiment, before, now = self.experiment, picture_setup(self.album), picture_setup(album)
        self._starts_when_ready |= experiment.step > 0 and experiment.playback.phase is None
        experiment.playback.running = False
        setup = {name: value for name, value in now.items() if value != before[name]}
        return commands.UseData(bare(album), setup=setup)

    def _teach(self, label: int) -> Effect:
        sketch, example = self.lenses.ink.sketch, self.network.example
        if sketch is None:
            return None
        if len(self.album.examples) >= MAX_PICTURES:
            return Toast(_("It can hold {most:,} examples. Remove some first.", most=MAX_PICTURES))
        is_correction = bool(self.experiment.step and example and example.answer != label)
        self.lenses.put(NO_INK)
        self.services.frame.sound.play("catch")
        self._chosen = None
        return self.use(self.album.with_example(sketch, label, must_train=is_correction))

    def _ask_for_name(self, label: int) -> Effect:
        names = self.album.class_names

        def named(name: str) -> Effect:
            album, data = self.album.named(label, name), self.experiment.data
            if label == len(names):
                return self.use(album)
            renamed = replace(data, class_names=album.class_names, album=album)
            return commands.UseData(renamed, restart=False)

        old = names[label] if self.album.counts[label : label + 1] not in ((), (0,)) else ""
        return Prompt(_("What is it called?"), named, old[:LONGEST_NAME], longest=LONGEST_NAME)

    def _choose(self, example: Example) -> None:
        self._chosen = example

    def _draw(self, drag: Drag) -> None:
        self.lenses.put(continued(self.lenses.ink, drag))

    def _show(self, showing: Showing) -> None:
        self.view.close_side_panel()
        self.view.show(showing)
        if showing in (Showing.EVIDENCE, Showing.TRICKS):
            self.lenses.offer_subject(self.experiment)

    def tip(self) -> Text:
        experiment, album = self.experiment, self.album
        if experiment.is_rewound:
            return _("This is step {step:,} again. Press Start to train on.", step=experiment.step)
        if experiment.playback.running:
            return _(
                "It guesses at a batch of pictures, and adjusts every weight. Watch them form!"
            )
        if not album.can_be_learned:
            return _("Draw something, and press its name. Five of each is enough.")
        if not experiment.step and album.has_digits:
            return _(
                "It knows nothing yet. Draw a digit, then press Start. It learns from digits that "
                "the game makes up."
            )
        if not experiment.step:
            return _("It knows nothing yet. Press Start, and it learns from your examples.")
        if experiment.step == experiment.settings.stop_at:
            return _(
                "It has finished learning. Draw something, then look at Why?, or try to fool it."
            )
        return _("Draw, and watch the neurons light up. Then look at Why?, or try to fool it.")

    def update_pictures(self, frame: Frame) -> None:
        experiment, view, lenses = self.experiment, self.view, self.lenses
        train = experiment.data.train
        is_inspected = view.inspecting and len(train)
        if is_inspected:
            view.probe = tuple(train.xy[view.point].tolist())
        elif not experiment.playback.running or frame.is_turn(Turn.SHADING):
            view.probe = lenses.ink.pixels
        self.network.update(frame, experiment, view)
        self.network.probe(frame)
        if view.showing is Showing.CONFUSION:
            self.confusion.update(frame, experiment)
        elif view.showing is Showing.MISTAKES:
            lenses.update_mistakes(frame, experiment)
        elif view.showing is Showing.TRICKS:
            lenses.update_trick(frame, experiment)

    def top_buttons(self) -> Node | None:
        return None

    def more(self) -> Effect:
        return None

    def layout(self, screen: Screen) -> Node:
        view, album, lenses = self.view, self.album, self.lenses
        network = self.experiment.network
        pictures: dict[Showing, Callable[[], Node]] = {
            Showing.NETWORK: lambda: carded(
                self.network.layout(),
                part_line(self.part) if self.part else captions(network.architecture),
            ),
            Showing.EXAMPLES: lambda: carded(examples(self._examples_props())),
            Showing.MISTAKES: lambda: carded(lenses.mistakes()),
            Showing.CONFUSION: self.confusion.layout,
            Showing.EVIDENCE: lambda: carded(
                lenses.evidence(self.network.example, album.class_names)
            ),
            Showing.TRICKS: lambda: carded(lenses.trickery(album.class_names)),
        }
        teach = self._teach if lenses.ink.has_sketch else None
        clear = None if lenses.ink is NO_INK else Call(lenses.put, NO_INK)
        invitation = _("Draw a digit") if album.has_digits else _("Draw here")
        card = easel(album, self._question(), teach, clear, screen.upright)
        slots = {
            "pad": pad(lenses.ink, invitation, self._draw),
            "guess": guess(self._guess()),
        }
        fixtures = Fixtures(
            modes=mode_tabs(
                album.has_digits,
                Call(self.switch_to, Mode.DIGITS),
                Call(self.switch_to, Mode.DRAWINGS),
            ),
            top_buttons=self.top_buttons(),
            tabs=view_tabs(view.showing, self._show),
            explainer_size=explainer(self.explainer.props)
            if view.showing is Showing.NETWORK
            else None,
            control_bar=control_bar(self.bar_props(self.more(), False, self.bar_settings)),
            is_inspecting=view.inspecting,
        )
        return Filled(
            arrangement(fixtures, screen.upright),
            {
                "readouts": readouts(self.readouts),
                "easel": self.inspector.layout() if view.inspecting else Filled(card, slots),
                "picture": pictures[view.showing](),
                "explainer": self.explainer.layout(),
                "progress": self.loss.layout(),
            },
        )

    def _examples_props(self) -> ExamplesProps:
        own, history = self.album.examples, self.experiment.history
        chosen = self._chosen if self._chosen in own else own[-1] if own else None
        return ExamplesProps(
            self.experiment.data,
            chosen,
            bool(history.undos),
            self._choose,
            self._ask_for_name,
            self.use,
        )

    def _guess(self) -> Guess:
        experiment, album, example = self.experiment, self.album, self.network.example
        if example and (experiment.step or album.has_digits):
            return Guess.of(example, album, experiment.step > 0)
        if is_bare(experiment.data) and (album.has_digits or len(album.examples) > 50):
            text = _("Making up digits…") if album.has_digits else _("Wobbling copies…")
            return Guess(text, progress=self._progress)
        if experiment.step or experiment.playback.running or album.has_digits:
            return Guess(_("Can it read your writing?") if album.has_digits else _("Now try it!"))
        fewest = min(album.counts)
        if fewest >= LEAST_TO_LEARN:
            return Guess(_("That is enough. Press Start!"))
        name = shortened(album.class_names[album.counts.index(fewest)], 14)
        return Guess(
            _(
                "Draw: {name} ({number} of {count})",
                name=name,
                number=fewest + 1,
                count=LEAST_TO_LEARN,
            )
        )

    def _question(self) -> Text:
        if self.experiment.step:
            return _("Wrong? Press what you drew, to teach it.")
        if self.album.has_digits:
            return _("Press Start, and watch its answer change.")
        return _("Then press what you drew, to add it as an example.")
