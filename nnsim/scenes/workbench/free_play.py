"""The sandbox's first view, with nothing that leads to files or lessons."""

from dataclasses import dataclass

from nnsim.game.experiment import Experiment
from nnsim.game.playback import NORMAL_SPEED
from nnsim.game.presets import DEEP_CIRCLE
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, joined
from nnsim.scenes.base import Services
from nnsim.scenes.workbench.workbench import Workbench
from nnsim.ui.effects import Call, Effect
from nnsim.ui.layout import Node, Row
from nnsim.ui.panel import panel
from nnsim.ui.widgets import Button


@dataclass
class Bench:
    """The sandbox's experiment outlives its scene, so that Undo still works on coming back."""

    experiment: Experiment


class FreePlay(Workbench):
    name, title = "sandbox", _("Sandbox")

    def __init__(self, services: Services) -> None:
        super().__init__(
            services, services.kept(Bench, lambda: Bench(self.restored(services))).experiment
        )
        preferences = services.preferences
        self.experiment.playback.running = False
        self.experiment.playback.set_speed(preferences.speed)
        self.view.show_test, self.view.hard_edge = preferences.show_test, preferences.hard_edge

    @staticmethod
    def restored(services: Services) -> Experiment:
        return Experiment()

    def tick(self) -> Effect:
        super().tick()
        preferences, view = self.services.preferences, self.view
        preferences.speed = self.experiment.playback.before_turbo
        preferences.show_test, preferences.hard_edge = view.show_test, view.hard_edge
        preferences.has_trained |= self.experiment.step > 0
        return None

    def tip(self) -> Text:
        experiment = self.experiment
        if experiment.is_rewound:
            return _(
                "This is step {step:,} again. Press Start to train on from here.",
                step=experiment.step,
            )
        if not experiment.step and not experiment.playback.running:
            if self.services.preferences.has_trained:
                return _(
                    "The weights are untrained. Press Start, or Step to go one phase at a time."
                )
            return _("This network knows nothing yet. Press Start (or Space) and watch it learn!")
        if self.view.asking:
            return _("Change a value, and watch the example go through. Asking teaches it nothing.")
        if experiment.data.origin == "table" and experiment.step >= 100:
            return _(
                "Is it better than guessing, on the held-out points? Press Ask to try your own "
                "example."
            )
        if experiment.accuracy >= 0.97:
            return _(
                "It has learned the pattern! Now try other data, remove a neuron, or draw your "
                "own points."
            )
        if not experiment.playback.running:
            return _(
                "Paused. Point at the field or the network to look inside, or drag along the "
                "graph to rewind."
            )
        slower = (
            _("Slow it down to see each step.")
            if experiment.playback.index >= NORMAL_SPEED
            else NO_TEXT
        )
        return joined(
            [
                _("It guesses, measures its error, and adjusts every weight, again and again."),
                slower,
            ]
        )

    def bar_buttons(self) -> Node:
        view = self.view
        if not self.parts.inspector:
            return _deep_circle()
        return _bar_buttons(
            Call(view.toggle_asking), view.asking, Call(view.toggle_inspector), view.inspecting
        )


@panel
def _deep_circle() -> Node:
    hint = _("Two hidden layers learn a circle")
    return Button("deep-circle", _("Deep circle"), DEEP_CIRCLE, hint=hint)


@panel
def _bar_buttons(ask: Effect, is_asking: bool, maths: Effect, is_inspecting: bool) -> Node:
    return Row(
        Button("ask", _("Ask"), ask, chosen=is_asking, hint=_("Ask about a new example")),
        Button(
            "maths",
            _("Maths"),
            maths,
            chosen=is_inspecting,
            hint=_("See this network's arithmetic"),
        ),
        Button("help", NO_TEXT, Intent.HELP, icon="help", hint=_("Help (F1)")),
    )
