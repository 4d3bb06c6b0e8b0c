"""Says what is happening: the phase of a step with its formula, or what to try next."""

from dataclasses import dataclass

from pygame import FRect

from nnsim.game.commands import StartOrPause
from nnsim.game.diagnosis import Diagnosis, diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.playback import PHASE_NAMES, Phase
from nnsim.game.settings import shown
from nnsim.game.trace import Trace
from nnsim.messages import NO_TEXT, Text, _, joined, plural, verbatim
from nnsim.panels.head_maths import maths_of
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call, Effect
from nnsim.ui.formula import Formula
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Pad,
    Picture,
    Row,
    Stack,
    Unseen,
    flow,
)
from nnsim.ui.numbers import fixed, precise
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.styles import BODY, BUTTON, LEAD
from nnsim.ui.widgets import Button

PHASE_COLOURS = (theme.FORWARD, theme.LOSS, theme.BACKWARD, theme.POSITIVE)
# Translators: short for input, in a formula.
INPUT = _("in")
SECOND_OPINION = 1.0  # seconds between diagnoses while it trains, so that the line stays calm


def explain(phase: Phase, trace: Trace) -> tuple[Text, Text]:
    """A sentence and a formula."""
    maths = maths_of(trace.before.architecture.head)
    if phase is Phase.FORWARD:
        architecture = trace.before.architecture
        activation = shown("activation", architecture.activation)
        hidden = joined(
            [verbatim("<forward:h> = "), activation, verbatim(f"(<weight:W>·{INPUT} + b),   ")], ""
        )
        total = f"<weight:W>·{'h' if architecture.hidden else INPUT} + b"
        output = verbatim(f"<forward:{maths.letter}> = {maths.output_rule.format(sum=total)}")
        sentence = plural(
            "Each neuron weighs its inputs, adds its bias and passes the result on, for {count:,} "
            "example.",
            "Each neuron weighs its inputs, adds its bias and passes the result on, for {count:,} "
            "examples.",
            trace.batch_size,
        )
        return sentence, joined([hidden if architecture.hidden else NO_TEXT, output], "")
    if phase is Phase.LOSS:
        return maths.loss_sentence, maths.loss_rule.of(loss=fixed(trace.loss, 3))
    if phase is Phase.BACKWARD:
        return (
            _("The error flows back, and tells each weight its share of the blame: its gradient."),
            _(
                "<backward:δ_{{out}}> = {letter} − t,   <backward:δ> = "
                "(<weight:W>^{{T}}δ_{{next}}) ⊙ f′(z)",
                letter=maths.letter,
            ),
        )
    largest, method = max(float(abs(change).max()) for change in trace.changes), trace.method
    markup = _("<weight:W> ← <weight:W> − {rate:g} × <backward:gradient>")
    if method.optimizer != "sgd":
        markup = _("<weight:W> ← <weight:W> − {rate:g} × <backward:{optimizer}(gradient)>")
    return (
        _(
            "Every weight steps against its gradient. The biggest move was {size}.",
            size=precise(largest),
        ),
        markup.of(rate=method.learning_rate, optimizer=shown("optimizer", method.optimizer)),
    )


@dataclass(frozen=True)
class ExplainerProps:
    text: Text
    markup: Text = NO_TEXT
    is_warning: bool = False
    remedy: tuple[Text, Effect] | None = None
    is_urgent: bool = False


@panel
def explainer(props: ExplainerProps) -> Node:
    style = BODY if props.markup or props.is_warning else LEAD
    words = Label(props.text, style, theme.LOSS if props.is_warning else theme.TEXT)
    below: Node | None = AtLeast(Formula(props.markup, BODY), 0, 32) if props.markup else None
    if props.remedy:
        below = Row(SPRING, AtLeast(Button("remedy", *props.remedy, primary=props.is_urgent), 170))
    phases = Stack(Unseen(_phases(None)), Slot("phases"))
    return Card(Column(phases, Grow(words), below, gap=4), 12, 8)


@panel
def _phases(lit: Phase | None) -> Node:
    return flow((_phase(phase, phase is lit) for phase in Phase), 4)


@panel
def _phase(phase: Phase, is_lit: bool) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        lit, colour = round(canvas.eased(phase.name, is_lit) * 5) / 5, PHASE_COLOURS[phase]
        canvas.rect(rect, theme.mix(theme.WELL, colour, 0.28 * lit), 14)
        canvas.text(PHASE_NAMES[phase], rect, BUTTON, theme.mix(theme.DIM, colour, lit), "centre")

    return Stack(Picture(draw, 0, 28), Pad(Unseen(Label(PHASE_NAMES[phase], BUTTON)), 6))


class ExplainerPanel:
    props: ExplainerProps

    def __init__(self, offers_cures: bool = True) -> None:
        self._offers_cures = offers_cures
        self._diagnosis: Diagnosis | None = None
        self._diagnosed: tuple[object, float] = (None, 0.0)  # at which version, and when
        self._lit: Phase | None = None

    def update(self, frame: Frame, experiment: Experiment, lit: Phase | None, tip: Text) -> None:
        """`tip` is shown when there is neither a phase to explain nor anything wrong."""
        self._lit, (version, when) = lit, self._diagnosed
        if experiment.playback.phase is not None:
            self.props = ExplainerProps(*explain(experiment.playback.phase, experiment.trace()))
            return
        is_due = not experiment.playback.running or frame.time - when > SECOND_OPINION
        if version != experiment.version and is_due:
            self._diagnosis, self._diagnosed = (
                diagnose(experiment),
                (experiment.version, frame.time),
            )
        self.props = ExplainerProps(tip)
        if found := self._diagnosis:
            can_cure = self._offers_cures and found.remedy and experiment.allows(found.remedy)
            remedy = (
                (found.remedy_label, Call(self._cure, experiment.diverged)) if can_cure else None
            )
            self.props = ExplainerProps(found.text, NO_TEXT, True, remedy, experiment.diverged)

    def layout(self) -> Node:
        return Filled(explainer(self.props), {"phases": _phases(self._lit)})

    def _cure(self, then_start: bool) -> Effect:
        remedy = self._diagnosis.remedy if self._diagnosis else None
        return remedy, StartOrPause() if then_start else None
