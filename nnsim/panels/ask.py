"""Type an example in the data's own units, and watch the network answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from nnsim.core.points import Points
from nnsim.core.trainer import Method, Trainer
from nnsim.files.tables.numbers import read_number
from nnsim.files.tables.units import converted
from nnsim.game import asking
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.inputs import Input
from nnsim.game.own_words import shortened
from nnsim.game.playback import Phase
from nnsim.game.trace import Trace
from nnsim.messages import NO_TEXT, Text, _, local, unlocal, verbatim
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.keys import name_in_room
from nnsim.ui.figures.pulses import Moment
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label, OneLine, marker, meter, number
from nnsim.ui.layout import AtLeast, Card, Column, Node, Rest, Row, Share, Wide
from nnsim.ui.numbers import chance, measured
from nnsim.ui.paging import Paged
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import BODY, DIALOG_TITLE, HEADING, roomier
from nnsim.ui.widgets import Button, caption, stepper

JOURNEY = 1.2  # seconds that an example takes through the network
MOST_CHANCES = 4
Example = tuple[float | str, ...]
Change = Callable[[int, float | str], None]


@dataclass(frozen=True)
class Said:
    """`chances` has the likeliest classes, as labels with their shares."""

    answer: Text
    colour: theme.Colour
    chances: tuple[tuple[int, float], ...]
    remark: Text


def _said(experiment: Experiment, example: Example) -> Said:
    data = experiment.data
    (reply,) = asking.replies(experiment.network, data, asking.spots_of(data, [example]))
    remark = NO_TEXT if experiment.step else _("It has not trained yet. Press Start.")
    if isinstance(reply.answer, str):
        ranked = sorted(enumerate(reply.chances.values()), key=lambda pair: -pair[1])
        label = data.class_names.index(reply.answer)
        return Said(
            data.class_name(label, 18), theme.CLASSES[label], tuple(ranked[:MOST_CHANCES]), remark
        )
    if (error := experiment.scores()[1].error) is not None and not remark:
        remark = _("On new points it is off by {error}, on average.", error=measured(error))
    return Said(verbatim(measured(reply.answer)), theme.TEXT, (), remark)


@panel
def _answer(said: Said, data: Data, has_arrived: bool) -> Node:
    def line(label: int, share: float) -> Node:
        name = Share(name_in_room(str(data.class_name(label)), BODY), 2)
        bar = Share(meter(share * has_arrived, theme.CLASSES[label]), 3)
        shown = number(chance(share) if has_arrived else "", BODY, like="100.0%")
        return Row(marker(label), name, bar, shown, gap=6)

    what = _("Its answer")
    if data.target:
        what = _("Its answer for {name}", name=shortened(str(data.say(data.target.name)), 22))
    answer = OneLine(said.answer if has_arrived else verbatim("…"), DIALOG_TITLE, said.colour)
    lines = (line(*each) for each in (said.chances if has_arrived else sorted(said.chances)))
    remark = Label(said.remark, colour=theme.DIM) if said.remark else None
    return Column(caption(what), answer, *lines, remark, gap=2)


@panel
def _form(data: Data, example: Example, change: Change, answer_height: float) -> Node:
    beyond = asking.outside(data, asking.spots_of(data, [example]))[0]
    names = {each.name for each in beyond}
    rows = (
        _row(data, index, example[index], change, input.name in names)
        for index, input in enumerate(data.inputs)
    )
    warning = None
    if beyond:
        name, low, high = beyond[0]
        text = _(
            "It saw {name} only from {low} to {high}, so this answer is a guess in the dark.",
            name=shortened(str(data.say(name)), 24),
            low=measured(low),
            high=measured(high),
        )
        warning = Label(text, colour=theme.LOSS)
    title = Label(_("Ask about a new example"), HEADING)
    answer = AtLeast(Slot("answer"), 0, answer_height)
    return Card(Column(title, answer, Rest(Paged("ask", *rows, gap=4)), warning, gap=6), 12, 8)


def _row(data: Data, index: int, value: float | str, change: Change, is_outside: bool) -> Node:
    input, id = data.inputs[index], f"ask-{index + 1}"
    name = data.say(input.name)
    if isinstance(value, str):

        def turn(way: int) -> Effect:
            change(index, input.words[(input.words.index(value) + way) % len(input.words)])
            return None

        control = stepper(id, None, verbatim(shortened(value, 11)), turn)
    else:
        ask, tint = Call(_prompt, name, input, value, partial(change, index)), theme.LOSS
        shown = verbatim(local(f"{value:.6g}").replace("-", "−"))
        control = Button(
            id, shown, ask, icon="pencil", chosen=is_outside, tint=tint if is_outside else theme.DIM
        )
    return Row(Share(Label(verbatim(shortened(str(name), 40)))), Wide(control, roomier(140, 0.5)))


def _prompt(name: Text, input: Input, value: float, change: Callable[[float], None]) -> Effect:
    def typed(text: str) -> None:
        reading, unit = read_number(unlocal(text)), input.axes[0].measure
        if reading and reading.unsure == ",":
            raise ValueError(_("Type it with no separator between thousands."))
        if (
            reading is None
            or (found := converted(reading.value, reading.unit or unit, unit)) is None
        ):
            raise ValueError(
                _("Type a number in {unit}.", unit=unit) if unit else _("Type a number.")
            )
        change(found)

    return Prompt(
        verbatim(shortened(str(name), 70)), typed, local(f"{value:.6g}"), numeric=True, longest=16
    )


class AskPanel:
    _props: tuple[Data, Example, Change]
    _said: Said

    def __init__(self) -> None:
        self._asked: object = None
        self._answered: object = None
        self._travelled = 0.0
        self._trace: Trace | None = None

    def update(self, frame: Frame, experiment: Experiment, view: View) -> None:
        """Comes before the network's update, which shows its pulses."""
        playback, data, example = experiment.playback, experiment.data, view.asked
        self._props = data, example, view.change_asked
        if is_new := self._asked != (data, example):
            self._asked, self._travelled = (data, example), 0
        is_due = not playback.running or frame.is_turn(Turn.FORMULAS)
        if is_new or (self._answered != experiment.version and is_due):
            self._answered, self._said, self._trace = (
                experiment.version,
                _said(experiment, example),
                None,
            )
        if playback.running or playback.phase is not None:
            self._travelled = 1  # the pulses belong to the training then
            return
        self._travelled = min(self._travelled + frame.elapsed / JOURNEY, 1)
        frame.animating |= self._travelled < 1
        if self._trace is None:  # a rehearsal on a copy, of which only the way forward is shown
            alone = Points(
                asking.spots_of(data, [example]),
                data.train.alike([0] * (len(data.axes) + 1)).labels,
            )
            self._trace = Trace(Trainer(experiment.network.copy(), alone, Method()))
        has_arrived = self._travelled == 1
        view.replay.moment = Moment(self._trace, Phase.FORWARD, self._travelled % 1, has_arrived)

    def layout(self) -> Node:
        said = self._said
        lines = 1 + len(said.chances) + 2 * bool(said.remark or not said.chances)
        height = DIALOG_TITLE.pitch + lines * (BODY.pitch + 2)
        answer = _answer(said, self._props[0], self._travelled == 1)
        return Filled(_form(*self._props, height), {"answer": answer})
