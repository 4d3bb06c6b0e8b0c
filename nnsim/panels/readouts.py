"""The numbers along the top."""

from dataclasses import dataclass

from nnsim.game.experiment import Experiment
from nnsim.game.playback import PHASE_NAMES
from nnsim.messages import Text, _, plural, verbatim
from nnsim.ui import theme
from nnsim.ui.labels import readout
from nnsim.ui.layout import Grow, Node, Row
from nnsim.ui.numbers import fixed, percent
from nnsim.ui.panel import panel
from nnsim.ui.theme import Colour

BLEW_UP, TRAINING, PAUSED, READY = _("Blew up"), _("Training"), _("Paused"), _("Ready")
STATES = (BLEW_UP, TRAINING, PAUSED, READY, *PHASE_NAMES)


@dataclass(frozen=True)
class ReadoutProps:
    step: int
    epoch: int
    state: Text | None  # None where there is no training
    loss: float | None
    accuracy: float | None
    test_accuracy: float | None
    test_count: int
    is_table: bool

    @classmethod
    def of(cls, experiment: Experiment) -> "ReadoutProps":
        (train, test), data, playback = experiment.scores(), experiment.data, experiment.playback
        state = TRAINING if playback.running else PAUSED if experiment.step else READY
        state = BLEW_UP if experiment.diverged else state
        state = state if playback.phase is None else PHASE_NAMES[playback.phase]
        return cls(
            step=experiment.step,
            epoch=experiment.trainer.epoch,
            state=state if experiment.unlocks("train") else None,
            loss=train.loss,
            accuracy=train.accuracy,
            test_accuracy=test.accuracy,
            test_count=len(data.test),
            is_table=data.origin == "table",
        )


@panel
def _one(name: Text, value: Text, colour: Colour, like: tuple[Text, ...]) -> Node:
    return readout(name, value, colour, (*like, value))


@panel
def readouts(props: ReadoutProps) -> Node:
    def cell(
        name: Text, value: str, like: str, colour: Colour = theme.TEXT, weight: float = 1
    ) -> Node:
        return Grow(_one(name, verbatim(value), colour, (verbatim(like),)), weight)

    tested = _("No test points")
    if props.test_count and props.is_table:
        tested = plural(
            "On {count:,} held-out point", "On {count:,} held-out points", props.test_count
        )
    elif props.test_count:
        tested = plural("On {count:,} new point", "On {count:,} new points", props.test_count)
    cells = [
        cell(_("Loss"), fixed(props.loss, 3), "00.000", theme.LOSS, 0.9),
        cell(_("Training points"), percent(props.accuracy), "100.0%", weight=1.1),
        cell(tested, percent(props.test_accuracy), "100.0%", theme.POSITIVE, 1.4),
    ]
    if props.state:
        cells[:0] = [
            cell(_("Step"), f"{props.step:,}", "000,000"),
            cell(_("Epoch"), f"{props.epoch:,}", "000,000"),
            Grow(_one(_("Phase"), props.state, theme.TEXT, STATES)),
        ]
    return Row(*cells)
