"""Says what is happening: the phase of a step with its formula, or what to try next."""

from pygame import FRect

from nnsim.game.commands import StartOrPause
from nnsim.game.diagnosis import Diagnosis, diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.playback import Phase
from nnsim.game.trace import Trace
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect
from nnsim.ui.formula import formula
from nnsim.ui.layout import columns, cut_bottom, cut_right, cut_top, inset
from nnsim.ui.numbers import fixed, precise
from nnsim.ui.stills import Still
from nnsim.ui.widgets import button

PHASE_COLOURS = (theme.FORWARD, theme.LOSS, theme.BACKWARD, theme.POSITIVE)
SECOND_OPINION = 1.0  # seconds between diagnoses while it trains, so that the line stays calm


def explain(phase: Phase, trace: Trace) -> tuple[str, str]:
    """A sentence and a formula."""
    points = "1 point" if trace.batch_size == 1 else f"{trace.batch_size:,} points"
    if phase is Phase.FORWARD:
        architecture = trace.before.architecture
        hidden = f"<forward:h> = {architecture.activation.replace('_', ' ')}(<weight:W>x + b),   "
        output = f"<forward:p> = σ(<weight:W>{'h' if architecture.hidden else 'x'} + b)"
        sentence = (
            f"Each neuron weighs its inputs, adds its bias and passes the result on, for {points}."
        )
        return sentence, hidden * bool(architecture.hidden) + output
    if phase is Phase.LOSS:
        return (
            "The loss scores how wrong the guesses are. Confident mistakes cost most.",
            f"<loss:L> = −mean(y ln p + (1−y) ln(1−p)) = <loss:{fixed(trace.loss, 3)}>",
        )
    if phase is Phase.BACKWARD:
        return (
            "The error flows back, and tells each weight its share of the blame: its gradient.",
            "<backward:δ_{out}> = p − y,   <backward:δ> = (<weight:W>^{T}δ_{next}) ⊙ f′(z)",
        )
    largest = max(float(abs(change).max()) for change in trace.changes)
    method = trace.method
    gradient = "gradient" if method.optimizer == "sgd" else f"{method.optimizer}(gradient)"
    return (
        f"Every weight steps against its gradient. The biggest move was {precise(largest)}.",
        f"<weight:W> ← <weight:W> − {method.learning_rate:g} × <backward:{gradient}>",
    )


class ExplainerPanel:
    def __init__(self) -> None:
        self._diagnosis: Diagnosis | None = None
        self._still = Still()
        self._diagnosed: tuple[object, float] = (None, 0.0)  # at which version, and when

    def draw(self, ui: Ui, rect: FRect, experiment: Experiment, view: View, tip: str) -> None:
        """`tip` is shown when there is neither a phase to explain nor anything wrong."""
        stepped = experiment.playback.phase
        diagnosis = self._diagnose(ui, experiment) if stepped is None else None
        key = (tip, diagnosis, view.replay.phase, stepped is not None and experiment.trace())
        self._still.draw(
            ui, rect, key, lambda: self._draw(ui, rect, experiment, view, tip, diagnosis)
        )

    @staticmethod
    def _draw(
        ui: Ui,
        rect: FRect,
        experiment: Experiment,
        view: View,
        tip: str,
        diagnosis: Diagnosis | None,
    ) -> None:
        ui.panel(rect)
        inside = inset(rect, 12, 8)
        replay = view.replay
        for phase, cell in zip(
            Phase, columns(cut_top(inside, 28, 6), (8, 5.5, 9, 7), 4), strict=True
        ):
            lit = round(ui.ease(phase.name, float(replay.phase is phase)) * 5) / 5
            ui.rect(cell, theme.mix(theme.WELL, PHASE_COLOURS[phase], 0.28 * lit), 14)
            colour = theme.mix(theme.DIM, PHASE_COLOURS[phase], lit)
            ui.text(phase.name.title(), cell, theme.BODY, colour, "centre", True)

        if experiment.playback.phase is not None:
            sentence, markup = explain(experiment.playback.phase, experiment.trace())
            formula(ui, markup, cut_bottom(inside, 36, 0), 19)
            ui.paragraph(sentence, inside, middle=True)
        elif diagnosis:
            if diagnosis.remedy and experiment.allows(diagnosis.remedy):
                place = cut_right(cut_bottom(inside, theme.TARGET, 2), 170)
                remedy: list[Effect] = [
                    diagnosis.remedy,
                    StartOrPause() if experiment.diverged else None,
                ]
                button(ui, place, diagnosis.remedy_label, remedy, primary=experiment.diverged)
            ui.paragraph(diagnosis.text, inside, colour=theme.LOSS, middle=True)
        else:
            ui.paragraph(tip, inside, 18, middle=True)

    def _diagnose(self, ui: Ui, experiment: Experiment) -> Diagnosis | None:
        version, when = self._diagnosed
        is_due = not experiment.playback.running or ui.time - when > SECOND_OPINION
        if version != experiment.version and is_due:
            self._diagnosis, self._diagnosed = diagnose(experiment), (experiment.version, ui.time)
        return self._diagnosis
