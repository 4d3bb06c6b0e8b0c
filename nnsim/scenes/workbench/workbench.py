"""The panels of the sandbox, on the desktop and in the kiosk."""

from dataclasses import dataclass

from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.game.presets import suited_to
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, _
from nnsim.panels.ask import AskPanel
from nnsim.panels.control_bar import control_bar
from nnsim.panels.explainer import explainer
from nnsim.panels.field import FieldPanel
from nnsim.panels.field_tools import ToolsProps, field_header, field_tools
from nnsim.panels.importance import ImportancePanel
from nnsim.panels.lab import TAB_SETTINGS, Entry, LabProps, lab
from nnsim.panels.landscape import LandscapePanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.network_tools import legend, network_card, part_line
from nnsim.panels.readouts import readouts
from nnsim.panels.setting_controls import turned
from nnsim.panels.view import Showing
from nnsim.panels.warp import WarpPanel
from nnsim.scenes.base import Services
from nnsim.scenes.training import TrainingScene
from nnsim.scenes.workbench.arrangement import ASK_WIDTH, INSPECTOR_WIDTH, Fixtures, arrangement
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import ToCompare
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.figures.axes import axis_names
from nnsim.ui.figures.lines import has_lines
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Node
from nnsim.ui.panel import Filled

DATA_TURNS = {Intent.NEXT_DATA: 1, Intent.PREVIOUS_DATA: -1}
LAB_CONTROLS = ("rewind", "frozen", *(name for names in TAB_SETTINGS.values() for name in names))


@dataclass(frozen=True)
class Parts:
    """What a mode has besides the basics."""

    lab: bool = False
    inspector: bool = False  # with Ask and Compare
    links: bool = False  # to the lessons, from the controls


class Workbench(TrainingScene):
    title = NO_TEXT
    parts = Parts()

    def __init__(self, services: Services, experiment: Experiment) -> None:
        super().__init__(services, experiment, NetworkPanel())
        self.field, self.warp, self.landscape = FieldPanel(), WarpPanel(), LandscapePanel()
        self.ask, self.importance = AskPanel(), ImportancePanel()

    def apply(self, command: commands.Command) -> Effect:
        had_test = len(self.experiment.data.test) > 0
        effect = super().apply(command)
        is_drawing = isinstance(command, commands.AddPoints | commands.Erase)
        if is_drawing and had_test and not len(self.experiment.data.test):
            return Toast(_("The old test points do not fit your drawing, so there is no test now."))
        return effect

    def on_intent(self, intent: Intent) -> Effect:
        if intent in DATA_TURNS:
            return turned(self.experiment.settings, "shape", DATA_TURNS[intent])
        return super().on_intent(intent)

    def file_buttons(self) -> tuple[Entry, ...]:
        return ()

    def bar_buttons(self) -> Node:
        """A panel for the right of the top bar."""
        raise NotImplementedError

    def update_pictures(self, frame: Frame) -> None:
        experiment, view = self.experiment, self.view
        view.follow_plane(experiment.data)
        if view.asking:
            self.ask.update(frame, experiment, view)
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

    def layout(self, screen: Screen) -> Node:
        experiment, view = self.experiment, self.view
        bar = self.bar_props(Call(view.toggle_lab) if self.parts.lab else None, self.parts.links)
        data, shape = experiment.data, experiment.settings.shape
        axes, setup = data.plane_axes(view.slice), suited_to(data, shape)
        is_other = not setup.values.items() <= vars(experiment.settings).items()
        can_suggest = is_other and experiment.allows(setup)
        pictures = {
            Showing.NETWORK: self._network_card,
            Showing.WARP: self.warp.layout,
            Showing.LANDSCAPE: self.landscape.layout,
            Showing.CONFUSION: self.confusion.layout,
            Showing.IMPORTANCE: self.importance.layout,
        }
        fixtures = Fixtures(
            title=self.title,
            top_buttons=self.bar_buttons(),
            axes=axes,
            field_header=field_header(data, shape, can_suggest, view.asking),
            field_tools=field_tools(
                ToolsProps.of(experiment, view, view.is_lab_open or view.has_side_panel)
            ),
            explainer_size=explainer(self.explainer.props),
            lab=lab(self._lab_props()) if view.is_lab_open else None,
            side_width=ASK_WIDTH if view.asking else INSPECTOR_WIDTH * view.inspecting,
            control_bar=control_bar(bar),
        )
        slots = {
            "readouts": readouts(self.readouts),
            "field": self.field.layout(axis_names(data, axes)),
            "picture": pictures[view.showing](),
            "explainer": self.explainer.layout(),
            "progress": self.loss.layout(),
            "side": (self.ask if view.asking else self.inspector).layout()
            if view.has_side_panel
            else Node(),
        }
        return Filled(arrangement(fixtures, screen.upright), slots)

    def _network_card(self) -> Node:
        footer = part_line(self.part) if self.part else legend()
        return network_card(self.experiment, self.network.layout(), footer)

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
