"""The sandbox's first view, with nothing that leads to files or lessons."""

from dataclasses import dataclass

from pygame import FRect

from nnsim.game.experiment import Experiment
from nnsim.game.playback import NORMAL_SPEED
from nnsim.game.presets import DEEP_CIRCLE
from nnsim.scenes.base import Shell
from nnsim.scenes.workbench import Workbench
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect
from nnsim.ui.layout import cut_right
from nnsim.ui.widgets import button


@dataclass
class Bench:
    """The sandbox's experiment outlives its scene, so that Undo still works on coming back."""

    experiment: Experiment


class FreePlay(Workbench):
    title = "Sandbox"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, shell.kept(Bench, lambda: Bench(self.restored(shell))).experiment)
        preferences = shell.preferences
        self.experiment.playback.running = False
        self.experiment.playback.set_speed(preferences.speed)
        self.view.show_test, self.view.hard_edge = preferences.show_test, preferences.hard_edge

    @staticmethod
    def restored(shell: Shell) -> Experiment:
        return Experiment()

    def tick(self) -> Effect:
        super().tick()
        preferences, view = self.shell.preferences, self.view
        preferences.speed = self.experiment.playback.before_turbo
        preferences.show_test, preferences.hard_edge = view.show_test, view.hard_edge
        preferences.has_trained |= self.experiment.step > 0
        return None

    def tip(self) -> str:
        experiment = self.experiment
        if experiment.is_rewound:
            return f"This is step {experiment.step:,} again. Press Start to train on from here."
        if not experiment.step and not experiment.playback.running:
            if self.shell.preferences.has_trained:
                return "The weights are untrained. Press Start, or Step to go one phase at a time."
            return "This network knows nothing yet. Press Start (or Space) and watch it learn!"
        if experiment.accuracy >= 0.97:
            return (
                "It has learned the pattern! Now try other data, "
                "remove a neuron, or draw your own points."
            )
        if not experiment.playback.running:
            return (
                "Paused. Point at the field or the network to look inside, "
                "or drag along the graph to rewind."
            )
        slower = " Slow it down to see each step." * (experiment.playback.index >= NORMAL_SPEED)
        return "It guesses, measures its error, and adjusts every weight, again and again." + slower

    def more(self) -> Effect:
        return None

    def draw_bar_buttons(self, ui: Ui, bar: FRect) -> None:
        hint = "Two hidden layers learn a circle"
        button(ui, cut_right(bar, 108), "Deep circle", DEEP_CIRCLE, hint=hint)
