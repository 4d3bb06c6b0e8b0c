"""The numbers along the top."""

from dataclasses import dataclass

from pygame import FRect

from nnsim.game.experiment import Experiment
from nnsim.game.playback import PHASE_NAMES
from nnsim.messages import Text, _, local, plural, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Toast
from nnsim.ui.geometry import box
from nnsim.ui.labels import OneLine, readout
from nnsim.ui.layout import Column, FirstFit, Grow, Middle, Node, Row
from nnsim.ui.numbers import figure, fixed, measured, percent
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, SECTION
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import Behind

BLEW_UP, TRAINING, PAUSED, READY = _("Blew up"), _("Training"), _("Paused"), _("Ready")
STATES = (BLEW_UP, TRAINING, PAUSED, READY, *PHASE_NAMES)


@dataclass(frozen=True)
class ReadoutProps:
    step: int
    epoch: int | None  # None if each step is one
    state: Text
    loss: float | None
    figures: tuple[float | None, float | None]  # on the training points, and on the test points
    baselines: tuple[float | None, ...]
    usual_class: Text | None  # None if the answer is a number
    test_count: int
    origin: str

    @classmethod
    def of(cls, experiment: Experiment) -> "ReadoutProps":
        (train, test), data, playback = experiment.scores(), experiment.data, experiment.playback
        state = TRAINING if playback.running else PAUSED if experiment.step else READY
        state = BLEW_UP if experiment.diverged else state
        state = state if playback.phase is None else PHASE_NAMES[playback.phase]
        return cls(
            step=experiment.step,
            epoch=experiment.trainer.epoch if experiment.settings.batch_size else None,
            state=state,
            loss=train.loss,
            figures=(train.figure, test.figure),
            baselines=data.baselines,
            usual_class=None if data.target else data.class_name(int(data.usual_answer), 24),
            test_count=len(data.test),
            origin=data.origin,
        )

    @property
    def in_words(self) -> Text:
        is_error = self.usual_class is None
        trained, tested = (figure(each, is_error) for each in self.figures)
        text = _(
            "Step {step:,}. Loss {loss}. Right in training: {trained}. On new examples: {tested}."
        )
        if is_error:
            text = _(
                "Step {step:,}. Loss {loss}. Error in training: {trained}. "
                "On new examples: {tested}."
            )
        return text.of(step=self.step, loss=fixed(self.loss, 3), trained=trained, tested=tested)


@panel
def _one(name: Text, value: Text, colour: Colour, like: tuple[Text, ...]) -> Node:
    return readout(name, value, colour, (*like, value))


@panel
def readouts(props: ReadoutProps) -> Node:
    def cell(
        name: Text, value: str, like: str, colour: Colour = theme.TEXT, weight: float = 1
    ) -> Node:
        return Grow(_one(name, verbatim(value), colour, (verbatim(like),)), weight)

    is_error, count = props.usual_class is None, props.test_count
    trained, tested = (
        _("Training points"),
        plural("On {count:,} new point", "On {count:,} new points", count),
    )
    if is_error:
        trained, tested = (
            _("Error in training"),
            plural("Error on {count:,} new point", "Error on {count:,} new points", count),
        )
    elif props.origin == "pictures":
        trained = _("Training pictures")
        tested = plural("On {count:,} new picture", "On {count:,} new pictures", count)
    elif props.origin == "table":
        tested = plural("On {count:,} held-out point", "On {count:,} held-out points", count)
    names = (trained, tested if count else _("Nothing to test on"))
    scores, bare = (
        [
            Grow(
                _score(
                    i, names[i], figure(props.figures[i], is_error), baselines[i], props.usual_class
                ),
                1.2,
            )
            for i in (0, 1)
        ]
        for baselines in (props.baselines, (None, None))
    )
    loss = cell(_("Loss"), fixed(props.loss, 3), "00.000", theme.LOSS, 0.9)
    step, epoch = (
        None if n is None else cell(name, local(f"{n:,}"), "000,000")
        for name, n in ((_("Step"), props.step), (_("Epoch"), props.epoch))
    )
    phase = Grow(_one(_("Phase"), props.state, theme.TEXT, STATES))
    # With less and less room, what matters least goes first.
    whole = (
        Row(*some, loss, *scores, gap=16)
        for some in ((step, epoch, phase), (step, phase), (step,), ())
    )
    return FirstFit(
        *whole, Row(loss, *bare, gap=16), Row(loss, scores[bool(count)]), Row(scores[bool(count)])
    )


@panel
def _score(
    is_test: int, name: Text, shown: str, baseline: float | None, usual: Text | None
) -> Node:
    """Beside it stands what guessing would score."""
    value = OneLine(
        verbatim(shown),
        SECTION,
        theme.POSITIVE if is_test else theme.TEXT,
        like=(verbatim(percent(1)), verbatim(shown)),
    )
    beside = None
    if baseline is not None:
        guessed = percent(baseline, 0) if usual else measured(baseline)
        why = _("Always guessing the average would be off by {score}.", score=guessed)
        if usual:
            why = _('Always guessing "{name}" would get {score} right.', name=usual, score=guessed)
        text = _("guess {score}", score=guessed)

        def explain(canvas: Canvas, rect: FRect) -> None:
            canvas.add(
                Control(
                    f"baseline-{is_test}",
                    box(rect.center, rect.w, theme.TARGET),
                    Toast(why),
                    hint=why,
                    focusable=False,
                )
            )

        beside = Behind(OneLine(text, BODY, theme.DIM, like=(text,)), explain)
    return Middle(
        Column(OneLine(name, BODY, theme.DIM, like=(name,)), Row(value, beside, gap=6), gap=-3)
    )
