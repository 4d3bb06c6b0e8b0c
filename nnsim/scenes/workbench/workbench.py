"""The panels that the sandbox and the levels share."""

from collections.abc import Callable
from dataclasses import dataclass

from nnsim.dialogs.waiting import Waiting
from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import Job
from nnsim.game.presets import try_this
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _
from nnsim.panels.ask import AskPanel
from nnsim.panels.confusion import ConfusionPanel
from nnsim.panels.control_bar import BAR_SETTINGS, BarProps, control_bar, short_bar
from nnsim.panels.explainer import ExplainerPanel, explainer
from nnsim.panels.field import FieldPanel
from nnsim.panels.field_tools import ToolsProps, field_header, field_tools
from nnsim.panels.importance import ImportancePanel
from nnsim.panels.inspector import InspectorPanel
from nnsim.panels.lab import TAB_SETTINGS, Entry, LabProps, lab
from nnsim.panels.landscape import LandscapePanel
from nnsim.panels.loss_graph import LossPanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.network_tools import PartProps, legend, part_line, size_buttons
from nnsim.panels.readouts import ReadoutProps, readouts
from nnsim.panels.setting_controls import turned
from nnsim.panels.view import Showing, View
from nnsim.panels.warp import WarpPanel
from nnsim.scenes.base import Scene, Services
from nnsim.scenes.workbench.arrangement import ASK_WIDTH, INSPECTOR_WIDTH, Fixtures, arrangement
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import ToCompare
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.figures.axes import axis_names
from nnsim.ui.figures.lines import has_lines
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.layout import AtLeast, Card, Column, Node, Rest, Stack
from nnsim.ui.panel import Filled, Slot, panel

TURNS = {
    Intent.NEXT_DATA: ("shape", 1),
    Intent.PREVIOUS_DATA: ("shape", -1),
    Intent.NEXT_ACTIVATION: ("activation", 1),
    Intent.PREVIOUS_ACTIVATION: ("activation", -1),
    Intent.RATE_UP: ("learning_rate", 1),
    Intent.RATE_DOWN: ("learning_rate", -1),
}
_ANY_SETUP = try_this("blank")  # each touches the same settings
QUICK_REWIND = 3  # stretches of training; a longer one must not hold up the frames
LAB_CONTROLS = ("rewind", "frozen", *(name for names in TAB_SETTINGS.values() for name in names))


@dataclass(frozen=True)
class Parts:
    """What a mode has besides the basics. Whatever its experiment locks is left out too."""

    lab: bool = False
    inspector: bool = False  # with Ask and Compare
    links: bool = False  # to the lessons, from the controls


@panel
def _network_card(sizers: Node | None, footer: Node) -> Node:
    return Card(Column(sizers or AtLeast(Node(), 0, 16), Rest(Slot("network")), footer, gap=2))


class Workbench(Scene):
    title = NO_TEXT
    parts = Parts()
    _readouts: ReadoutProps

    def __init__(self, services: Services, experiment: Experiment) -> None:
        super().__init__(services)
        self.experiment, self.view = experiment, View()
        self.field, self.network, self.loss = FieldPanel(), NetworkPanel(), LossPanel()
        self.explainer, self.inspector = ExplainerPanel(), InspectorPanel()
        self.warp, self.landscape, self.confusion = WarpPanel(), LandscapePanel(), ConfusionPanel()
        self.ask, self.importance = AskPanel(), ImportancePanel()
        self._part: PartProps | None = None
        self._shown_version: object = None
        self._was_running = False

    @property
    def is_moving(self) -> bool:
        return self.experiment.playback.running or self.experiment.version != self._shown_version

    @property
    def is_worth_watching(self) -> bool:
        return self.experiment.playback.running

    def tick(self) -> Effect:
        self.experiment.tick()
        return None

    def work(self, has_time: Callable[[], bool]) -> None:
        self.experiment.work(has_time)

    def apply(self, command: commands.Command) -> Effect:
        if isinstance(command, commands.Rewind) and self.experiment.allows(command):
            stops = self.experiment.way_to(command)
            if len(stops) > QUICK_REWIND:
                return Waiting(_("Rewinding"), self._rewinding([*stops, command.step]))
        had_test = len(self.experiment.data.test) > 0
        refusal = self.experiment.apply(command, self.services.frame.input.gesture)
        self._was_running = False
        is_drawing = isinstance(command, commands.AddPoints | commands.Erase)
        if is_drawing and had_test and not len(self.experiment.data.test):
            return Toast(_("The old test points do not fit your drawing, so there is no test now."))
        return Toast(refusal) if refusal else None

    def _rewinding(self, stops: list[int]) -> Job[Effect]:
        for step in stops:
            self.experiment.apply(commands.Rewind(step))
            yield step
        return None

    def on_intent(self, intent: Intent) -> Effect:
        experiment = self.experiment
        if intent in TURNS:
            return turned(experiment.settings, *TURNS[intent])
        if intent is Intent.BACK and self.view.selected is not None:
            return Call(self.view.select, None)
        if intent is Intent.BACK and self.view.has_side_panel:
            return Call(self.view.close_side_panel)
        keys: dict[Intent, Effect] = {
            Intent.START: commands.StartOrPause(),
            Intent.STEP: commands.NextPhase(),
            Intent.RESET: commands.RESET,
            Intent.NEW_WEIGHTS: commands.new_weights(experiment.settings),
            Intent.SLOWER: commands.SetSpeed(experiment.playback.index - 1),
            Intent.FASTER: commands.SetSpeed(experiment.playback.index + 1),
            Intent.TURBO: commands.ToggleTurbo(),
            Intent.STEP_BACK: commands.Rewind(experiment.step - 1),
            Intent.STEP_FORWARD: commands.Rewind(experiment.step + 1),
            Intent.UNDO: commands.Undo(),
            Intent.REDO: commands.Redo(),
        }
        return keys.get(intent) or super().on_intent(intent)

    def tip(self) -> Text:
        """What to try next."""
        return NO_TEXT

    def file_buttons(self) -> tuple[Entry, ...]:
        return ()

    def bar_buttons(self) -> Node:
        """A panel for the right of the top bar."""
        raise NotImplementedError

    def explainer_size(self) -> Node:
        """A panel as large as `explainer_panel`, but one that seldom changes."""
        return explainer(self.explainer.props)

    def explainer_panel(self) -> Node:
        return self.explainer.layout()

    def progress_panel(self) -> Node:
        return self.loss.layout()

    def update(self, frame: Frame) -> None:
        experiment, view, playback = self.experiment, self.view, self.experiment.playback
        self._shown_version = experiment.version
        view.keep_valid(experiment)
        view.replay.follow(frame, experiment)
        view.replay.play_sounds(frame)
        if view.asking:
            self.ask.update(frame, experiment, view)
        view.pointed = None
        if view.showing is Showing.NETWORK:
            self.network.update(frame, experiment, view)
        elif view.showing is Showing.WARP:
            self.warp.update(frame, experiment, view.slice)
        elif view.showing is Showing.LANDSCAPE:
            self.landscape.update(frame, experiment, view)
        elif view.showing is Showing.IMPORTANCE:
            self.importance.update(frame, experiment)
        else:
            self.confusion.update(frame, experiment)
        self.field.update(frame, experiment, view)
        if view.showing is Showing.NETWORK:
            self.network.probe(frame)
        if view.inspecting:
            self.inspector.update(frame, experiment, view)
        self.loss.update(frame, experiment, view.pinned)
        self.explainer.update(frame, experiment, view.replay.phase, self.tip())

        # In a run of training, numbers change no faster than they can be read.
        is_hurried = self._was_running and playback.running and playback.phase is None
        self._was_running = playback.running
        if not is_hurried or frame.is_turn(Turn.NUMBERS):
            self._readouts = ReadoutProps.of(experiment)
            part, example = view.part, self.network.example
            self._part = (
                None
                if part is None
                else PartProps.of(experiment, part, part == view.selected, example)
            )

    def layout(self, screen: Screen) -> Node:
        experiment, view, bar = self.experiment, self.view, self._bar_props()
        data, shape = experiment.data, experiment.settings.shape
        axes, can_suggest = data.plane_axes(view.slice), experiment.allows(_ANY_SETUP)
        is_short = not (bar.can_train or bar.unlocked)  # then it needs no row of its own
        pictures = {
            Showing.NETWORK: self._network_card,
            Showing.WARP: self.warp.layout,
            Showing.LANDSCAPE: self.landscape.layout,
            Showing.CONFUSION: self.confusion.layout,
            Showing.IMPORTANCE: self.importance.layout,
        }
        fixtures = Fixtures(
            title=self.title,
            top_buttons=(*[short_bar(bar)] * is_short, self.bar_buttons()),
            axes=axes,
            field_header=field_header(data, shape, can_suggest, view.asking),
            field_tools=field_tools(
                ToolsProps.of(experiment, view, view.is_lab_open or view.has_side_panel)
            ),
            explainer_size=self.explainer_size(),
            lab=lab(self._lab_props()) if view.is_lab_open else None,
            side_width=ASK_WIDTH if view.asking else INSPECTOR_WIDTH * view.inspecting,
            control_bar=None if is_short else control_bar(bar),
        )
        slots = {
            "readouts": readouts(self._readouts),
            "field": Stack(self.field.layout(), axis_names(data, axes)),
            "picture": pictures[view.showing](),
            "explainer": self.explainer_panel(),
            "progress": self.progress_panel(),
            "side": (self.ask if view.asking else self.inspector).layout()
            if view.has_side_panel
            else Node(),
        }
        return Filled(arrangement(fixtures, screen.upright), slots)

    def _network_card(self) -> Node:
        experiment = self.experiment
        sizers = (
            size_buttons(experiment.network.architecture) if experiment.unlocks("hidden") else None
        )
        card = _network_card(sizers, part_line(self._part) if self._part else legend())
        return Filled(card, {"network": self.network.layout()})

    def _bar_props(self) -> BarProps:
        experiment, view = self.experiment, self.view
        return BarProps(
            settings=experiment.settings,
            data_title=experiment.data.shown_title,
            unlocked=tuple(filter(experiment.unlocks, BAR_SETTINGS)),
            can_train=experiment.unlocks("train"),
            running=experiment.playback.running,
            diverged=experiment.diverged,
            speed=experiment.playback.index,
            more=Call(view.toggle_lab) if self.parts.lab else None,
            is_lab_open=view.is_lab_open,
            links=self.parts.links,
        )

    def _lab_props(self) -> LabProps:
        experiment, view = self.experiment, self.view
        return LabProps(
            tab=view.lab_tab,
            settings=experiment.settings,
            origin=experiment.data.origin,
            unlocked=frozenset(filter(experiment.unlocks, LAB_CONTROLS)),
            links=self.parts.links,
            showing=view.showing,
            view_buttons=(
                *[("compare", _("Compare"), Call(self._compare), False)] * self.parts.inspector,
                ("hard-edge", _("Hard edge"), Call(view.toggle_hard_edge), view.hard_edge),
                (
                    "neuron-lines",
                    _("Neuron lines"),
                    Call(view.toggle_lines) if has_lines(experiment.network) else None,
                    view.show_lines,
                ),
                ("pin-this-curve", _("Pin this curve"), Call(self._pin), False),
                ("unpin", _("Unpin"), Call(view.pin, ()) if view.pinned else None, False),
            ),
            can_step=(experiment.step > 0, experiment.is_rewound),
            file_buttons=self.file_buttons(),
            open_tab=view.open_tab,
            show=view.show,
        )

    def _compare(self) -> Effect:
        return ToCompare(self.experiment.snapshot(), self.view.slice)

    def _pin(self) -> None:
        self.view.pin(tuple(self.experiment.timeline.marks))
