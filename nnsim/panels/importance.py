"""How much each input matters: what the score loses when that input is shuffled."""

from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.importance import Shuffling, giveaway
from nnsim.messages import Text, _, local
from nnsim.ui import theme
from nnsim.ui.figures.keys import name_in_room
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label, meter, number
from nnsim.ui.layout import Card, Column, Node, Rest, Row, Share
from nnsim.ui.numbers import fixed, measured
from nnsim.ui.paging import PagedGrid
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, HEADING

PAUSE = 0.5  # seconds between rounds in training, so that the bars can be read


@panel
def importance(data: Data, harms: tuple[float, ...], warning: Text) -> Node:
    ranked = sorted(enumerate(harms), key=lambda pair: -pair[1])
    largest = max(*harms, 1e-9) if harms else 1

    def line(place: int) -> Node:
        index, harm = ranked[place]
        name = name_in_room(str(data.say(data.inputs[index].name)), BODY)
        bar = meter(max(harm, 0) / largest, theme.POSITIVE, 10)
        shown = measured(harm) if data.target else fixed(100 * harm, 1) + local("%")
        return Row(Share(name), Share(bar), number(shown, BODY, like="−000.0%"))

    text = _(
        "A long bar: it leans on that input. It is the accuracy lost when that input is shuffled."
    )
    if data.target:
        text = _(
            "A long bar: it leans on that input. It is the error added when that input is shuffled."
        )
    text = text if harms else _("Once it has trained, this shows which inputs it leans on.")
    note = Label(warning, colour=theme.LOSS) if warning else Label(text, colour=theme.DIM)
    bars = PagedGrid("importance", len(ranked), line, 1, 20, buttons_name="bars")
    return Card(Column(Label(_("What matters"), HEADING), note, Rest(bars), gap=4), 14, 10)


class ImportancePanel:
    """It measures one input at a time, so that many of them hold up no frame."""

    def __init__(self, is_for_choosing: bool = False) -> None:
        """For choosing inputs, it asks the training points, and its bars outlast a restart."""
        self._is_for_choosing = is_for_choosing
        self._shuffling: Shuffling | None = None
        self._shown: tuple[float, ...] = ()
        self._coming: list[float] = []
        self._round: tuple[object, float] = (None, 0.0)  # the version it began at, and when

    def update(self, frame: Frame, experiment: Experiment) -> None:
        data, is_running = experiment.data, experiment.playback.running
        if self._shuffling is None or self._shuffling.data is not data:
            self._shuffling, self._warning = (
                Shuffling(data, not self._is_for_choosing),
                giveaway(data),
            )
            self._shown, self._coming, self._round = (), [], (None, -PAUSE)
        if not (experiment.step or experiment.settings.weights):  # random weights lean on nothing
            self._shown *= self._is_for_choosing
            self._coming, self._round = [], (None, -PAUSE)
            return
        version, began = self._round
        if not self._coming:
            frame.animating |= version != experiment.version
            if version == experiment.version or (is_running and frame.time < began + PAUSE):
                return
        if is_running and not frame.is_turn(Turn.LEFTOVERS):
            return
        if not self._coming:
            self._round, self._network = (experiment.version, frame.time), experiment.network.copy()
        self._coming.append(self._shuffling.harm(self._network, len(self._coming)))
        if len(self._coming) == len(data.inputs):
            self._shown, self._coming = tuple(self._coming), []
        frame.animating = True

    def layout(self) -> Node:
        assert self._shuffling
        return importance(self._shuffling.data, self._shown, self._warning)
