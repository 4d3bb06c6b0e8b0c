"""Free play with the lab and its files. It comes back as it was left."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from nnsim.dialogs.earlier import EarlierSandboxes
from nnsim.files import exports
from nnsim.files.runs import SavedRun, encode_run
from nnsim.game.commands import Command, UseData
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.scenes.base import Shell
from nnsim.scenes.free_play import FreePlay
from nnsim.scenes.workbench import Workbench
from nnsim.storage.outbox import Folder
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Go, Toast
from nnsim.ui.prompt import Prompt

if TYPE_CHECKING:  # the table readers load on use
    from nnsim.files.tables.importing import TableImport

AUTOSAVE_TICKS = 3 * TICKS_PER_SECOND


class Sandbox(FreePlay):
    links = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._saved_version, self._ticks = self.experiment.version, 0
        self._table: TableImport | None = None

    @staticmethod
    def restored(shell: Shell) -> Experiment:
        experiment = Experiment()
        if run := shell.storage.sandboxes.latest():
            experiment.open(run.snapshot, run.marks)
            experiment.history.undos.clear()
        return experiment

    def enter(self, argument: "SavedRun | TableImport | Command | None") -> Effect:
        if argument is None:
            return None
        experiment = self.experiment
        had_work = experiment.step > 0 or experiment.data.origin != "shape"
        self.save()
        self.shell.storage.sandboxes.set_aside()
        experiment.playback.running = False
        if isinstance(argument, SavedRun):
            experiment.open(argument.snapshot, argument.marks)
        elif isinstance(argument, Command):
            experiment.apply(argument)
        elif argument.data:
            self._table = argument
            experiment.apply(UseData(argument.data))
        self.save()
        return Toast("Undo brings back what was here before.") if had_work else None

    def apply(self, command: Command) -> Effect:
        before, version = self._run(), self.experiment.version
        effect = super().apply(command)
        if _drops_points(before.snapshot.data, self.experiment.data):
            if version != self._saved_version:
                self.shell.storage.sandboxes.save(before)
            self.shell.storage.sandboxes.set_aside()
        return effect

    def save(self) -> None:
        if self._saved_version != self.experiment.version:
            self._saved_version = self.experiment.version
            self.shell.storage.sandboxes.save(self._run())

    def tick(self) -> Effect:
        self._ticks += 1
        if self._ticks % AUTOSAVE_TICKS == 0:
            self.save()
        return super().tick()

    def on_intent(self, intent: Intent) -> Effect:
        return self._ask_name if intent is Intent.SAVE else super().on_intent(intent)

    def more(self) -> Effect:
        return Workbench.more(self)

    def draw_bar_buttons(self, ui: Ui, bar: FRect) -> None:
        Workbench.draw_bar_buttons(self, ui, bar)
        super().draw_bar_buttons(ui, bar)

    def file_buttons(self) -> Mapping[str, Effect]:
        experiment, title = self.experiment, self.experiment.data.title

        def history() -> bytes:
            return exports.loss_history(experiment.timeline.marks)

        def function() -> bytes:
            return exports.python_function(experiment.network, experiment.data)

        buttons: dict[str, Effect] = {
            "Open…": Intent.OPEN,
            "Earlier work…": self._show_earlier,
            "Save run": self._ask_name,
            "Save picture": Intent.PICTURE,
            "Loss as CSV": partial(self._export, f"{title} loss", ".csv", history),
            "As Python": partial(self._export, f"{title} network", ".py", function),
            "Save as level": lambda: Go("level maker", experiment.snapshot()),
        }
        if self._table:
            buttons["Table options…"] = partial(_preview, self._table)
        return buttons

    def _ask_name(self) -> Effect:
        def save(name: str) -> Effect:
            return partial(self._export, name, ".json", lambda: encode_run(self._run()))

        return Prompt("Name this run", save, self.experiment.data.title)

    def _export(self, name: str, suffix: str, content: Callable[[], bytes]) -> Effect:
        return Toast(self.shell.storage.outbox.send(Folder.SAVED, name, suffix, content()).news)

    def _show_earlier(self) -> Effect:
        return EarlierSandboxes(self.shell.storage.sandboxes.earlier(), partial(Go, "sandbox"))

    def _run(self) -> SavedRun:
        return SavedRun(self.experiment.snapshot(), list(self.experiment.timeline.marks))


def _drops_points(before: Data, after: Data) -> bool:
    """Whether someone's own points have given way to others, rather than been touched up."""
    if before.origin == "shape" or after is before or not len(before.train):
        return False
    is_other = after.origin != before.origin or after.axes != before.axes
    return is_other or 2 * len(after.train) < len(before.train)


def _preview(table: "TableImport") -> Effect:
    from nnsim.dialogs.table_preview import TablePreview

    return TablePreview(table, Go("sandbox", table))
