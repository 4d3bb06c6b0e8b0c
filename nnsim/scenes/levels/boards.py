"""What a level is played on: the field, or a golf course."""

from nnsim.game.experiment import Experiment
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.level import Level
from nnsim.game.names import all_weights
from nnsim.messages import _
from nnsim.panels.course import CoursePanel
from nnsim.panels.field import FieldPanel
from nnsim.panels.field_tools import ToolsProps, field_key, field_tools
from nnsim.panels.group_bars import group_bars
from nnsim.panels.importance import ImportancePanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.view import ERASER, View
from nnsim.panels.weight_sliders import weight_sliders
from nnsim.ui.figures.axes import Axes, WithAxes, axis_names
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label
from nnsim.ui.layout import Card, Column, Node, Rest, Stack
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.styles import BUTTON

FAIRNESS = ("min_worst_class", "min_worst_group")
MOST_SLIDERS = 5


class Board:
    """`main` is large and square, `picture` stands beside it, and `aside` is narrow."""

    trim = 50  # how much taller than wide `main` is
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
def _field_card(above: Node, axes: Axes, tools: Node | None) -> Node:
    return Card(Column(above, Rest(WithAxes(Slot("field"), axes)), tools, gap=5))


@panel
def _key(level: Level, show_test: bool) -> Node:
    return field_key(level.data, show_test) or Node()


@panel
def _heading() -> Node:
    return Label(_("What the network says with these weights"), BUTTON)


class FieldBoard(Board):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.network, self._field = NetworkPanel(), FieldPanel()
        self._bars: Node | None = None
        unlocked, view = level.unlocked, self.view
        # Where the training points mislead, it is among them that its reasons show.
        self._importance = ImportancePanel(on_test=False) if "ignored" in unlocked else None
        self.trim += 48 * (len(level.data.axes) > 2)
        view.rings_untrained = False
        view.show_lines = "weights" in unlocked and not level.training
        view.show_test = "draw" in unlocked and len(level.data.test) > 0
        view.brush = ERASER if "erase" in unlocked and "draw" not in unlocked else 0

    def update(self, frame: Frame) -> None:
        experiment, view = self.experiment, self.view
        view.follow_plane(experiment.data)
        self.network.update(frame, experiment, view)
        if self._importance:
            self._importance.update(frame, experiment)
        self._field.update(frame, experiment, view)
        is_due = not experiment.playback.running or frame.is_turn(Turn.NUMBERS)
        if is_due and any(map(self.level.uses, FAIRNESS)):
            now, (train, test) = self.attempt.now(), experiment.scores()
            overall = train.accuracy if test.accuracy is None else test.accuracy
            self._bars = group_bars(overall or 0, now.by_group)

    def main(self) -> Node:
        view = self.view
        tools = ToolsProps.of(self.experiment, view, view.inspecting, is_spare=True)
        above = Node() if view.inspecting else _key(self.level, view.show_test)
        return self.field_card(above, field_tools(tools))

    def field_card(self, above: Node, tools: Node | None) -> Node:
        data = self.experiment.data
        axes = data.plane_axes(self.view.slice)
        field = Stack(self._field.layout(), axis_names(data, axes))
        return Filled(_field_card(above, axes, tools), {"field": field})

    def picture(self, network: Node) -> Node:
        return self._importance.layout() if self._importance else network

    def aside(self, loss: Node) -> Node | None:
        usual = super().aside(loss)
        lower = self._sliders() or usual
        return Column(self._bars, Rest(lower)) if self._bars and lower else lower or self._bars

    def _sliders(self) -> Node | None:
        """For all the weights that can be set, if they are few; or else the selected neuron's."""
        level, network, selected = self.level, self.experiment.network, self.view.selected
        if "weights" not in level.unlocked or level.fits_output:
            return None
        is_as_dealt = network.architecture.sizes == level.settings.architecture.sizes
        free = level.free_weights if is_as_dealt else all_weights(network.architecture)
        if level.training or len(free) > MOST_SLIDERS:
            free = [weight for weight in free if selected and weight[:2] == selected[:2]]
        return weight_sliders(network, free, level.data.class_names) if free else None


class CourseBoard(FieldBoard):
    trim = 20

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
        return self.field_card(_heading(), None)
