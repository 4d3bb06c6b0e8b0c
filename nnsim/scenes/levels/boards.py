"""What a level is played on: the field, a golf course or a table."""

from nnsim.core.network import all_weights
from nnsim.core.slices import Slice
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.game.diagnosis import blame_by_layer
from nnsim.game.experiment import Experiment
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.level import Level
from nnsim.game.own_words import shortened
from nnsim.messages import _, joined, verbatim
from nnsim.panels.blame_bars import blame_bars
from nnsim.panels.course import CoursePanel
from nnsim.panels.example_table import example_table
from nnsim.panels.field import FieldPanel
from nnsim.panels.field_tools import ToolsProps, field_key, field_tools
from nnsim.panels.group_bars import group_bars
from nnsim.panels.importance import ImportancePanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.view import ERASER, View
from nnsim.panels.weight_sliders import weight_sliders
from nnsim.ui import theme
from nnsim.ui.figures.axes import SLICE_NOTE, Axes, WithAxes
from nnsim.ui.figures.keys import class_key
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Card,
    Column,
    FirstFit,
    Grow,
    Node,
    Rest,
    Row,
    Square,
    TallestFit,
)
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.styles import BUTTON, roomier

FAIRNESS = ("min_worst_class", "min_worst_group")
MOST_SLIDERS = 5
DEEP = 4  # hidden layers, from which the blame that reaches each is shown


class Board:
    """`main` is large and square, `picture` stands beside it, and `aside` is narrow."""

    trim = 66  # how much taller than wide `main` is
    lingers = 2  # seconds for which a win stays on show before the proof
    network: NetworkPanel
    attempt: Attempt

    def __init__(self, level: Level) -> None:
        self.level, self.view = level, View(story=level.story)

    @property
    def experiment(self) -> Experiment:
        return self.attempt.experiment

    def update(self, frame: Frame) -> None:
        """It updates the network's panel too, and sets `view.probe`."""
        raise NotImplementedError

    def main(self) -> Node:
        raise NotImplementedError

    def picture(self, network: Node) -> Node:
        return network

    def aside(self, loss: Node) -> Node | None:
        return loss if self.level.training else None


@panel
def _field_card(above: Node, axes: Axes, below: Node | None, tools: Node | None) -> Node:
    plane = Column(Rest(WithAxes(Slot("field"), axes)), below, gap=-4)
    return Card(Column(above, Rest(plane), tools, gap=4))


@panel
def _axis_name(data: Data, axis: Axis, is_upward: bool, key: Node | None) -> Node:
    """Outside the field, where it hides no example."""
    name = shortened(str(data.say(axis.label)), 24)
    words = _("{name}, log scale", name=name) if axis.scale == "log" else verbatim(name)
    if not is_upward:
        return Row(SPRING, OneLine(joined([words, verbatim("→")]), BUTTON))
    label = OneLine(joined([verbatim("↑"), words]), BUTTON) if axis.name else None
    return FirstFit(Row(label, SPRING, key), Row(label))


@panel
def _with_slice_note(below: Node) -> Node:
    return Column(Label(SLICE_NOTE, colour=theme.DIM), below, gap=2)


@panel
def _key(data: Data, show_test: bool, has_pieces: bool) -> Node:
    return field_key(data, show_test, has_pieces) or Node()


@panel
def _heading(data: Data, axes: Axes, has_pieces: bool) -> Node:
    key = class_key(data) if data.class_names else field_key(data, has_pieces=has_pieces)
    title = Label(_("What the network says, with the ball there"), BUTTON)
    upward = _axis_name(data, axes[1], True, None)
    beside = Row(upward, Grow(key) if key else None, gap=40)
    short = class_key(data) if data.class_names else field_key(data, has_pieces=False)
    return Column(title, FirstFit(beside, Column(short, upward, gap=0)), gap=0)


def _has_pieces(experiment: Experiment) -> bool:
    """A lone piece would be the curve itself, and is not drawn."""
    return max(experiment.settings.hidden[-1:], default=0) > 1


class FieldBoard(Board):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.network, self._field = NetworkPanel(), FieldPanel()
        self._bars: Node | None = None
        unlocked, view = level.unlocked, self.view
        self.trim += 92 * (len(level.data.axes) > 2)
        self.lingers += 2 * any(map(level.uses, FAIRNESS))
        view.rings_untrained = False
        view.show_lines = "weights" in unlocked and not level.training
        view.show_test = "draw" in unlocked and len(level.data.test) > 0
        view.brush = ERASER if "erase" in unlocked and "draw" not in unlocked else 0

    def update(self, frame: Frame) -> None:
        experiment, view = self.experiment, self.view
        view.follow_plane(experiment.data)
        self.network.update(frame, experiment, view)
        self._field.update(frame, experiment, view)
        is_due = not experiment.playback.running or frame.is_turn(Turn.NUMBERS)
        if is_due and any(map(self.level.uses, FAIRNESS)):
            now, (train, test) = self.attempt.now(), experiment.scores()
            overall = train.accuracy if test.accuracy is None else test.accuracy
            self._bars = group_bars(overall or 0, now.by_group)
        elif is_due and self.level.training and len(self.level.settings.hidden) >= DEEP:
            self._bars = blame_bars(blame_by_layer(experiment))

    def main(self) -> Node:
        view = self.view
        tools = ToolsProps.of(self.experiment, view, view.inspecting, is_spare=True)
        data, has_pieces = self.level.data, _has_pieces(self.experiment)
        axes, key = data.plane_axes(view.slice), _key(data, view.show_test, has_pieces)
        above, below = _axis_name(data, axes[1], True, key), _axis_name(data, axes[0], False, None)
        above = _with_slice_note(above) if len(data.axes) > 2 else above
        card = _field_card(above, axes, below, field_tools(tools))
        return Filled(card, {"field": self._field.layout()})

    def aside(self, loss: Node) -> Node | None:
        usual = super().aside(loss)
        lower = self._sliders() or usual
        if not (self._bars and lower):
            return lower or self._bars
        both = Column(self._bars, Grow(AtLeast(lower, 0, roomier(90))))
        return TallestFit(both, self._bars)

    def _sliders(self) -> Node | None:
        """For all the weights that can be set, if they are few; or else the selected neuron's."""
        level, network, selected = self.level, self.experiment.network, self.view.selected
        if "weights" not in level.unlocked or level.fits_output:
            return None
        is_as_dealt = network.architecture.sizes == level.settings.architecture.sizes
        free = level.free_weights if is_as_dealt else all_weights(network.architecture)
        if level.training or len(free) > MOST_SLIDERS:
            free = [weight for weight in free if selected and weight[:2] == selected[:2]]
        return weight_sliders(network, free, level.data) if free else None


class CourseBoard(FieldBoard):
    trim, lingers = 20, 6

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._course = CoursePanel(level)
        self.view.rings_untrained = True

    def update(self, frame: Frame) -> None:
        super().update(frame)
        self._course.update(frame, self.experiment, not self.attempt.is_over)

    def main(self) -> Node:
        return self._course.layout()

    def picture(self, network: Node) -> Node:
        data = self.level.data
        axes = data.plane_axes(self.view.slice)
        above = _heading(data, axes, _has_pieces(self.experiment))
        card = _field_card(above, axes, _axis_name(data, axes[0], False, None), None)
        whole = Filled(card, {"field": self._field.layout()})
        return TallestFit(AtLeast(whole, 0, roomier(200)), Card(Square(self._field.layout())))


class TableBoard(Board):
    """For choosing among columns, which a slice through them would only obscure."""

    trim, lingers = -30, 3

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.network, self._importance = NetworkPanel(), ImportancePanel(is_for_choosing=True)
        self.view.slice = Slice.central(len(level.data.axes))

    def update(self, frame: Frame) -> None:
        experiment, view = self.experiment, self.view
        view.probe = (
            tuple(experiment.data.train.xy[view.point].tolist()) if view.inspecting else None
        )
        self.network.update(frame, experiment, view)
        self._importance.update(frame, experiment)

    def main(self) -> Node:
        return example_table(self.level.data, self.level.story, self.experiment.settings.ignored)

    def picture(self, network: Node) -> Node:
        return self._importance.layout()
