"""Free play with the lab and its files. It comes back as it was left."""

from typing import TYPE_CHECKING

from nnsim.core.heads import Task
from nnsim.dialogs.earlier import EarlierSandboxes
from nnsim.dialogs.links import copy_setup_link
from nnsim.files import exports
from nnsim.files.python_export import python_function
from nnsim.files.runs import SavedRun, encode_run
from nnsim.game.commands import Command, UseData
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.presets import table_setup, try_this
from nnsim.input.actions import Intent
from nnsim.messages import Text, _
from nnsim.panels.lab import Entry
from nnsim.scenes.base import Services
from nnsim.scenes.workbench.free_play import FreePlay
from nnsim.scenes.workbench.workbench import Parts
from nnsim.storage.outbox import Folder
from nnsim.ui.destinations import ToLevelMaker, ToSandbox
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.prompt import Prompt

if TYPE_CHECKING:  # the table readers load on use
    from nnsim.files.tables.importing import TableImport

AUTOSAVE_TICKS = 3 * TICKS_PER_SECOND
LARGE = 60_000  # numbers


class Sandbox(FreePlay):
    parts = Parts(lab=True, inspector=True, links=True)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._saved_version, self._ticks = self.experiment.version, 0
        self._table: TableImport | None = None

    @property
    def address(self) -> str:
        return "play"

    @staticmethod
    def restored(services: Services) -> Experiment:
        experiment = Experiment()
        if run := services.storage.sandboxes.latest():
            experiment.open(run.snapshot, run.marks)
            experiment.history.undos.clear()
        return experiment

    def start_with(self, start: "SavedRun | TableImport | Command | None") -> Effect:
        if start is None:
            return None
        experiment = self.experiment
        had_work = experiment.step > 0 or experiment.data.origin != "shape"
        self.save()
        self.services.storage.sandboxes.set_aside()
        experiment.playback.running = False
        if isinstance(start, SavedRun):
            experiment.open(start.snapshot, start.marks)
        elif isinstance(start, Command):
            experiment.apply(start)
        elif start.data:
            self._table = start
            start.put_away()
            experiment.apply(
                UseData(start.data, setup=table_setup(start.data) or self._plain_again())
            )
        self.save()
        return Toast(_("Undo brings back what was here before.")) if had_work else None

    def _plain_again(self) -> dict[str, object]:
        """For a table like the first shapes, after a setup that was made for other points."""
        return dict(try_this("xor").values) if self.experiment.data.task != Task() else {}

    def apply(self, command: Command) -> Effect:
        before, version = SavedRun.of(self.experiment), self.experiment.version
        effect = super().apply(command)
        if _drops_points(before.snapshot.data, self.experiment.data):
            if version != self._saved_version:
                self.services.storage.sandboxes.save(before)
            self.services.storage.sandboxes.set_aside()
        return effect

    def save(self) -> None:
        if self._saved_version != self.experiment.version:
            self._saved_version = self.experiment.version
            self.services.storage.sandboxes.save(SavedRun.of(self.experiment))

    def tick(self) -> Effect:
        self._ticks += 1
        # Writing a large table takes a frame or two, so that is done less often.
        pauses = 1 + self.experiment.data.train.xy.size // LARGE
        if self._ticks % (AUTOSAVE_TICKS * pauses) == 0:
            self.save()
        return super().tick()

    def on_intent(self, intent: Intent) -> Effect:
        return self._ask_name() if intent is Intent.SAVE else super().on_intent(intent)

    def file_buttons(self) -> tuple[Entry, ...]:
        buttons: list[tuple[str, Text, Effect]] = [
            ("open", _("Open…"), Intent.OPEN),
            ("earlier-work", _("Earlier work…"), Call(self._show_earlier)),
            ("save-run", _("Save run"), Intent.SAVE),
            ("save-picture", _("Save picture"), Intent.PICTURE),
            ("loss-as-csv", _("Loss as CSV"), Call(self._export_losses)),
            ("as-python", _("As Python"), Call(self._export_function)),
            ("save-as-level", _("Save as level"), Call(self._make_level)),
        ]
        if self.services.platform.can_link:
            buttons.append(("copy-link", _("Copy link"), Call(self._copy_link)))
        if self._table:
            buttons.append(("table-options", _("Table options…"), Call(_preview, self._table)))
        return tuple((*button, False) for button in buttons)

    def _ask_name(self) -> Effect:
        return Prompt(
            _("Name this run"),
            lambda name: Call(self._export_run, name),
            str(self.experiment.data.shown_title),
        )

    def _export_run(self, name: str) -> Effect:
        return self._export(name, ".json", encode_run(SavedRun.of(self.experiment)))

    def _export_losses(self) -> Effect:
        content = exports.loss_history(self.experiment.timeline.marks)
        return self._export(f"{self.experiment.data.shown_title} loss", ".csv", content)

    def _export_function(self) -> Effect:
        content = python_function(self.experiment.network, self.experiment.data)
        return self._export(f"{self.experiment.data.shown_title} network", ".py", content)

    def _export(self, name: str, suffix: str, content: bytes) -> Effect:
        return Toast(self.services.storage.outbox.send(Folder.SAVED, name, suffix, content).news)

    def _copy_link(self) -> Effect:
        return copy_setup_link(self.services.platform, self.experiment.snapshot())

    def _make_level(self) -> Effect:
        return ToLevelMaker(self.experiment.snapshot())

    def _show_earlier(self) -> Effect:
        return EarlierSandboxes(self.services.storage.sandboxes.earlier())


def _drops_points(before: Data, after: Data) -> bool:
    """Whether someone's own points have given way to others, rather than been touched up."""
    if before.origin == "shape" or after is before or not len(before.train):
        return False
    is_other = after.origin != before.origin or after.axes != before.axes
    return is_other or 2 * len(after.train) < len(before.train)


def _preview(table: "TableImport") -> Effect:
    from nnsim.dialogs.table_preview import TablePreview

    table.lay_out(table.layout)
    return TablePreview(table, ToSandbox(table))
