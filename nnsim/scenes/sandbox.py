"""Free play. It comes back as it was left."""

from collections.abc import Callable, Mapping
from pathlib import Path

from pygame import FRect

from nnsim.files import exports
from nnsim.files.disk import FileProblem, load_stored, write_new
from nnsim.files.runs import SavedRun, encode_run, read_run, write_run
from nnsim.game.commands import Command, UseData
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import NORMAL_SPEED, TICKS_PER_SECOND
from nnsim.game.presets import DEEP_CIRCLE
from nnsim.input.actions import Intent
from nnsim.scenes.base import Shell
from nnsim.scenes.workbench import Workbench
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Message, Prompt
from nnsim.ui.effects import Effect, Go, Toast
from nnsim.ui.layout import cut_right
from nnsim.ui.widgets import button

AUTOSAVE_TICKS = 3 * TICKS_PER_SECOND


class Sandbox(Workbench):
    """With no user folder, as in the kiosk, it keeps to the first view and saves nothing."""

    title = "Sandbox"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, Experiment())
        self.links = shell.home is not None
        preferences = shell.preferences
        self.experiment.playback.set_speed(preferences.speed)
        self.view.show_test, self.view.hard_edge = preferences.show_test, preferences.hard_edge
        self._autosave: Path | None = None
        self._warning = ""
        self._has_warned = False
        if shell.home:
            stored = load_stored(shell.home.sandbox, read_run)
            self._autosave, self._warning = stored.path, stored.warning
            if stored.value:
                self.experiment.open(stored.value.snapshot, stored.value.marks)
                self.experiment.undo_stack.entries.clear()
        self._saved_version, self._ticks = self.experiment.version, 0

    def enter(self, argument: SavedRun | Data | Command | None) -> Effect:
        had_work = self.experiment.step > 0 or self.experiment.data.origin != "shape"
        if argument is not None:
            self.experiment.playback.running = False
        if isinstance(argument, SavedRun):
            self.experiment.open(argument.snapshot, argument.marks)
        elif isinstance(argument, Data):
            self.experiment.apply(UseData(argument))
        elif argument is not None:
            self.experiment.apply(argument)
        warning, self._warning = self._warning, ""
        if warning:
            return Message("Your last sandbox did not open", warning)
        return Toast("Undo brings back what was here before.") if argument and had_work else None

    def leave(self) -> None:
        self._save_quietly()

    def tick(self) -> Effect:
        super().tick()
        preferences, view = self.shell.preferences, self.view
        preferences.speed = self.experiment.playback.before_turbo
        preferences.show_test, preferences.hard_edge = view.show_test, view.hard_edge
        preferences.has_trained |= self.experiment.step > 0
        self._ticks += 1
        return self._save_quietly() if self._ticks % AUTOSAVE_TICKS == 0 else None

    def on_intent(self, intent: Intent) -> Effect:
        return (
            self.file_buttons().get("Save run")
            if intent is Intent.SAVE
            else super().on_intent(intent)
        )

    def tip(self) -> str:
        experiment = self.experiment
        if experiment.step < experiment.timeline.end:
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
        return super().more() if self.shell.home else None

    def draw_bar_buttons(self, ui: Ui, bar: FRect) -> None:
        if self.shell.home:
            super().draw_bar_buttons(ui, bar)
        button(
            ui,
            cut_right(bar, 108),
            "Deep circle",
            DEEP_CIRCLE,
            hint="Two hidden layers learn a circle",
        )

    def file_buttons(self) -> Mapping[str, Effect]:
        if not self.shell.home:
            return {}
        experiment, title = self.experiment, self.experiment.data.title

        def ask_name() -> Effect:
            return Prompt(
                "Name this run", lambda name: self._export(name, ".json", self._encoded), title
            )

        def history() -> bytes:
            return exports.loss_history(experiment.timeline.marks)

        def function() -> bytes:
            return exports.python_function(experiment.network, experiment.data)

        return {
            "Open…": Intent.OPEN,
            "Save run": ask_name,
            "Save picture": Intent.PICTURE,
            "Loss as CSV": self._export(f"{title} loss", ".csv", history),
            "As Python": self._export(f"{title} network", ".py", function),
            "Save as level": lambda: Go("level maker", experiment.snapshot()),
        }

    def _export(self, name: str, suffix: str, content: Callable[[], bytes]) -> Effect:
        def write() -> Effect:
            assert self.shell.home
            return Toast(f"Saved {write_new(self.shell.home.saved, name, suffix, content())}")

        return write

    def _run(self) -> SavedRun:
        return SavedRun(self.experiment.snapshot(), self.experiment.timeline.marks)

    def _encoded(self) -> bytes:
        return encode_run(self._run())

    def _save_quietly(self) -> Effect:
        """A disk that will not take it is mentioned once, and tried again each time."""
        if not self._autosave or self._saved_version == self.experiment.version:
            return None
        try:
            write_run(self._autosave, self._run())
            self._saved_version = self.experiment.version
        except FileProblem as problem:
            if not self._has_warned:
                self._has_warned = True
                return Toast(f"The sandbox is not being saved. {problem}")
        return None
