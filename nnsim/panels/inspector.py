"""The arithmetic of one point, one neuron and one weight of the live network."""

from collections.abc import Callable
from dataclasses import dataclass

from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import PHASE_NAMES, Phase
from nnsim.game.trace import Trace
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import _, listed, verbatim
from nnsim.panels.sheet import Sheet
from nnsim.panels.view import Part, View
from nnsim.ui.effects import Call
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label
from nnsim.ui.layout import Card, Column, Node
from nnsim.ui.numbers import fixed, measured
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.widgets import Button, caption, choices, stepper


@dataclass(frozen=True)
class InspectorProps:
    data: Data
    point: int
    selected: Part | None
    tab: Phase
    is_nudging: bool
    choose_point: Callable[[int], None]
    select: Callable[[Part], None]
    open_tab: Callable[[Phase], None]
    toggle_nudging: Callable[[], None]


@panel
def inspector(props: InspectorProps, trace: Trace) -> Node:
    train = props.data.train
    if not len(train):
        return Card(Label(_("Add an example to see its maths."), align="centre"))
    example = WorkedExample(
        trace.before, train.xy[props.point].tolist(), train.labels[props.point].item()
    )
    sheet = Sheet(trace, example, props.data, props.selected, props.select)
    last = sheet.nudge if props.is_nudging else sheet.update
    lines = (sheet.forward, sheet.loss, sheet.backward, last)[props.tab]()
    nudge = Button(
        "nudge-test", _("Nudge test"), Call(props.toggle_nudging), chosen=props.is_nudging
    )
    gap = 12 if max(trace.before.architecture.sizes) <= 4 else 2
    body = Paged(f"sheet-{props.tab}", *lines, gap=gap)
    return Card(Column(_top(props), body, nudge if props.tab is Phase.UPDATE else None), 12, 8)


@panel
def _top(props: InspectorProps) -> Node:
    data, train = props.data, props.data.train
    seen, label = train.xy[props.point].tolist(), train.labels[props.point].item()
    spot, title = verbatim(f"({listed(fixed(each, 2) for each in seen)})"), _("Point")
    if not data.can_be_drawn_on:
        spot, title = _("Example {number:,}", number=props.point + 1), _("From its training")
    elif not all(axis.is_plain for axis in data.axes):
        title = _("Point, which is scaled to {spot}", spot=spot)
        spot = verbatim(f"({listed(map(measured, map(Axis.reading, data.axes, seen)))})")
    name = (
        verbatim(measured(data.target.reading(label)))
        if data.target
        else data.class_name(label, 12)
    )
    text = _("{spot} is {name}", spot=spot, name=name)
    point = stepper(
        "point",
        caption(title),
        text,
        lambda way: props.choose_point((props.point + way) % len(train)),
    )
    tabs = (
        (each.name.lower(), PHASE_NAMES[each], Call(props.open_tab, each), each is props.tab)
        for each in Phase
    )
    return Column(point, choices(tabs))


class InspectorPanel:
    _props: InspectorProps
    _trace: Trace

    def __init__(self) -> None:
        self._tab, self._is_nudging = Phase.FORWARD, False
        self._followed: Phase | None = None
        self._shown: object = None

    def update(self, frame: Frame, experiment: Experiment, view: View) -> None:
        playback = experiment.playback
        if playback.phase is not self._followed:
            self._followed = playback.phase
            self._tab = self._tab if playback.phase is None else playback.phase
        self._props = InspectorProps(
            experiment.data, view.point, view.selected, self._tab, self._is_nudging,
            view.choose_point, view.select, self._open_tab, self._toggle_nudging,
        )  # fmt: skip
        shown = (self._props, experiment.network.architecture)
        if shown != self._shown or not playback.running or frame.is_turn(Turn.FORMULAS):
            self._shown, self._trace = shown, experiment.trace()

    def layout(self) -> Node:
        return inspector(self._props, self._trace)

    def _open_tab(self, tab: Phase) -> None:
        self._tab = tab

    def _toggle_nudging(self) -> None:
        self._is_nudging = not self._is_nudging
