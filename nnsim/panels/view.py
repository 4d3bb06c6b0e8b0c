"""What the player has chosen to look at. The panels share it; it never affects training."""

from dataclasses import dataclass, field
from enum import StrEnum

from nnsim.core.network import Neuron, Weight
from nnsim.game.experiment import Experiment
from nnsim.game.timeline import Mark
from nnsim.ui.figures.replay import Replay

ERASER = 2  # brushes 0 and 1 paint the classes

Part = Neuron | Weight


class Showing(StrEnum):
    """What fills the large panel."""

    NETWORK = "network"
    WARP = "warp"
    LANDSCAPE = "landscape"
    CONFUSION = "confusion"


class LabTab(StrEnum):
    DATA = "data"
    NET = "net"
    TRAIN = "train"
    VIEW = "view"
    FILE = "file"


@dataclass(eq=False)
class View:
    replay: Replay = field(default_factory=Replay)
    brush: int = 0
    show_test: bool = False
    hard_edge: bool = False
    show_lines: bool = False
    pinned: tuple[Mark, ...] = ()
    showing: Showing = Showing.NETWORK
    lab_tab: LabTab = LabTab.DATA
    is_lab_open: bool = False
    inspecting: bool = False
    point: int = 0  # the training point under inspection
    selected: Part | None = None
    pointed: Part | None = None
    probe: tuple[float, float] | None = None
    landscape_weights: tuple[Weight, Weight] = (Weight(0, 0, 0), Weight(0, 0, 1))

    @property
    def part(self) -> Part | None:
        return self.selected if self.pointed is None else self.pointed

    def select(self, part: Part | None) -> None:
        self.selected = part
        if isinstance(part, Weight) and part not in self.landscape_weights:
            self.landscape_weights = (self.landscape_weights[1], part)

    def choose_brush(self, brush: int) -> None:
        self.brush = brush

    def choose_point(self, point: int) -> None:
        self.point = point

    def show(self, showing: Showing) -> None:
        self.showing = showing

    def open_tab(self, tab: LabTab) -> None:
        self.lab_tab = tab

    def pin(self, marks: tuple[Mark, ...]) -> None:
        self.pinned = marks

    def toggle_test(self) -> None:
        self.show_test = not self.show_test

    def toggle_hard_edge(self) -> None:
        self.hard_edge = not self.hard_edge

    def toggle_lines(self) -> None:
        self.show_lines = not self.show_lines

    def toggle_lab(self) -> None:
        self.is_lab_open, self.inspecting, self.showing = (
            not self.is_lab_open,
            False,
            Showing.NETWORK,
        )

    def toggle_inspector(self) -> None:
        self.inspecting, self.is_lab_open, self.showing = (
            not self.inspecting,
            False,
            Showing.NETWORK,
        )

    def keep_valid(self, experiment: Experiment) -> None:
        """Lets go of parts and points that are no longer there."""
        has = experiment.network.architecture.has
        if self.selected is not None and not has(self.selected):
            self.selected = None
        if not all(map(has, self.landscape_weights)):
            self.landscape_weights = View.landscape_weights
        self.point = min(self.point, max(len(experiment.data.train) - 1, 0))
