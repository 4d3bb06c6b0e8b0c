"""What the player has chosen to look at. The panels share it; it never affects training."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from nnsim.core.network import Neuron, Weight
from nnsim.core.slices import PLANE, Slice
from nnsim.game.asking import spots_of, typical_example
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.importance import telling_slice
from nnsim.game.timeline import Mark
from nnsim.ui.figures.replay import Replay

ERASER = -1  # the other brushes, from 0 on, paint points

Part = Neuron | Weight


class Showing(StrEnum):
    """What fills the large panel."""

    NETWORK = "network"
    WARP = "warp"
    LANDSCAPE = "landscape"
    CONFUSION = "confusion"
    IMPORTANCE = "importance"
    EXAMPLES = "examples"  # this and the rest are for pictures
    MISTAKES = "mistakes"
    EVIDENCE = "evidence"
    TRICKS = "tricks"


class LabTab(StrEnum):
    DATA = "data"
    NET = "net"
    TRAIN = "train"
    VIEW = "view"
    FILE = "file"


@dataclass(eq=False)
class View:
    replay: Replay = field(default_factory=Replay)
    story: str = ""  # what the training points are drawn as
    brush: int = 0
    show_test: bool = False
    hard_edge: bool = False
    show_lines: bool = False
    is_brief: bool = False  # then a probed spot shows only its answer on the diagram
    rings_untrained: bool = True  # whether points are ringed as wrong before the first step
    pinned: tuple[Mark, ...] = ()
    showing: Showing = Showing.NETWORK
    lab_tab: LabTab = LabTab.DATA
    is_lab_open: bool = False
    inspecting: bool = False
    asking: bool = False
    asked: tuple[float | str, ...] = ()  # the example, in the data's own units
    point: int = 0  # the training point under inspection
    slice: Slice = PLANE
    example: tuple[float, ...] | None = None  # the asked or chosen one, as the network sees it
    selected: Part | None = None
    pointed: Part | None = None
    probe: tuple[float, ...] | None = None  # the spot whose values are on the diagram
    _axes: object = None  # that `asked` and `slice` are for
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

    @property
    def has_side_panel(self) -> bool:
        return self.inspecting or self.asking

    def toggle_lab(self) -> None:
        self._open_beside(is_lab_open=not self.is_lab_open)

    def toggle_inspector(self) -> None:
        self._open_beside(inspecting=not self.inspecting)

    def toggle_asking(self) -> None:
        self._open_beside(asking=not self.asking)

    def close_side_panel(self) -> None:
        self._open_beside()

    def _open_beside(
        self, is_lab_open: bool = False, inspecting: bool = False, asking: bool = False
    ) -> None:
        self.is_lab_open, self.inspecting, self.asking = is_lab_open, inspecting, asking
        self.showing = Showing.NETWORK

    def change_asked(self, index: int, value: float | str) -> None:
        self.asked = (*self.asked[:index], value, *self.asked[index + 1 :])

    def turn_axis(self, is_upward: bool, way: int) -> None:
        """To the next input that the other axis does not show."""
        shown, width = [self.slice.across, self.slice.upward], len(self.slice.through)
        shown[is_upward] = (shown[is_upward] + way) % width
        if shown[0] == shown[1]:
            shown[is_upward] = (shown[is_upward] + way) % width
        self.slice = Slice(self.slice.through, *shown)

    def keep_valid(self, experiment: Experiment) -> None:
        """Lets go of parts and points that are no longer there."""
        has, data = experiment.network.architecture.has, experiment.data
        if self.selected is not None and not has(self.selected):
            self.selected = None
        if not all(map(has, self.landscape_weights)):
            self.landscape_weights = View.landscape_weights
        self.point = min(self.point, max(len(data.train) - 1, 0))

    def follow_plane(self, data: Data) -> None:
        """Keeps the brush, the slice and the example in step with the points."""
        if self.brush >= (len(data.class_names) or (5 if len(data.axes) > 1 else 1)):
            self.brush = 0
        if self._axes != (names := [(axis.label, axis.words) for axis in data.axes]):
            self._axes, self.slice, self.asked = names, telling_slice(data), typical_example(data)
        self.example = None
        if self.asking:
            self.example = tuple(spots_of(data, [self.asked])[0].tolist())
        elif len(data.train) and (self.inspecting or len(data.axes) > 2):
            self.example = tuple(data.train.xy[self.point].tolist())
        if self.example and len(data.axes) > 2:
            self.slice = replace(self.slice, through=self.example)
