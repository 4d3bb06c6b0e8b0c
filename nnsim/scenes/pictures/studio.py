"""Pictures with its files and its maths. Drawings come back as they were left."""

from dataclasses import dataclass

from nnsim.dialogs.earlier import EarlierSandboxes
from nnsim.files.runs import SavedRun, encode_run
from nnsim.game.album import Album, Example
from nnsim.game.commands import Command, UseData
from nnsim.game.experiment import Experiment
from nnsim.game.picture_data import bare, picture_setup
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, _
from nnsim.panels.pad import Ink
from nnsim.panels.view import Showing
from nnsim.scenes.base import Services
from nnsim.scenes.pictures.play import Mode, PicturePlay, fresh
from nnsim.storage.outbox import Folder
from nnsim.storage.sandboxes import Sandboxes
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.layout import Node, Row
from nnsim.ui.panel import panel
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import Button

AUTOSAVE_TICKS = 3 * TICKS_PER_SECOND


@dataclass
class Benches:
    """They outlive the scene, so that Undo still works on coming back."""

    experiments: dict[Mode, Experiment]
    mode: Mode = Mode.DIGITS


class Studio(PicturePlay):
    starts_by_itself = False
    bar_settings = ("hidden", "activation", "learning_rate")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._saved = {mode: each.version for mode, each in self.experiments.items()}
        self._ticks = 0
        self.switch_to(self._benches.mode)

    def benches(self, services: Services) -> dict[Mode, Experiment]:
        def restored(mode: Mode) -> Experiment:
            experiment, run = fresh(mode), services.storage.pictures(mode).latest()
            album = run and run.snapshot.data.album
            # With nobody's own digits in it, that one starts untrained each time.
            if (
                run
                and album
                and Mode.of(album) is mode
                and (album.examples or not album.has_digits)
            ):
                experiment.open(run.snapshot, run.marks)
                experiment.history.undos.clear()
            return experiment

        self._benches = services.kept(Benches, lambda: Benches({m: restored(m) for m in Mode}))
        return self._benches.experiments

    @property
    def address(self) -> str:
        return "pictures"

    @property
    def _keeper(self) -> Sandboxes:
        return self.services.storage.pictures(Mode.of(self.album))

    def switch_to(self, mode: Mode) -> None:
        super().switch_to(mode)
        self._benches.mode = mode

    def start_with(self, start: SavedRun | Album | Example | None) -> Effect:
        if isinstance(start, Example):
            self.view.close_side_panel()
            self.lenses.put(Ink.of_sketch(start.sketch))
        elif start:
            album = start if isinstance(start, Album) else start.snapshot.data.album
            assert album
            self.switch_to(Mode.of(album))
            return self._replace_with(start)
        return None

    def _replace_with(self, start: SavedRun | Album) -> Effect:
        had_work = bool(self.album.examples)
        self.save()
        self._keeper.set_aside()
        self.experiment.playback.running = False
        if isinstance(start, Album):
            self.experiment.apply(UseData(bare(start), setup=picture_setup(start)))
        else:
            self.experiment.open(start.snapshot, start.marks)
        is_new = isinstance(start, Album) and not start.has_digits
        self.view.show(Showing.EXAMPLES if is_new else Showing.NETWORK)
        self.save()
        return Toast(_("Undo brings back what was here before.")) if had_work else None

    def apply(self, command: Command) -> Effect:
        before, run = self.album, SavedRun.of(self.experiment)
        effect = super().apply(command)
        if len(self.album.examples) < len(before.examples) - 1:  # a whole class has gone
            self._keeper.save(run)
            self._keeper.set_aside()
        if self.album is not before:
            self.save()
        return effect

    def save(self) -> None:
        mode, version = Mode.of(self.album), self.experiment.version
        if self._saved[mode] != version:
            self._saved[mode] = version
            if (
                self.album.examples
                or self.experiment.history.undos
                or self.experiment.history.redos
            ):
                self._keeper.save(SavedRun.of(self.experiment))

    def tick(self) -> Effect:
        self._ticks += 1
        if self._ticks % AUTOSAVE_TICKS == 0 and not self.experiment.playback.running:
            self.save()
        return super().tick()

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.SAVE:
            return Prompt(
                _("Name this run"), lambda name: Call(self._export, name), self.album.title
            )
        return super().on_intent(intent)

    def top_buttons(self) -> Node:
        return _top_buttons(Call(self.view.toggle_inspector), self.view.inspecting)

    def more(self) -> Effect:
        return Call(self._offer_files)

    def _offer_files(self) -> Effect:
        text = _(
            "To learn from your own pictures, drop a folder or a zip on the window. It needs one "
            "folder of PNG or JPEG files for each class.\n\nDrop a single picture to ask about it."
        )
        anew = Album.of_digits() if self.album.has_digits else Album.blank()
        answers = (
            Answer("start-again", _("Start again"), Call(self._replace_with, anew)),
            Answer("earlier-work", _("Earlier work…"), Call(self._show_earlier)),
            Answer("save-run", _("Save run"), Intent.SAVE),
            Answer("open", _("Open…"), Intent.OPEN),
        )
        return MessageBox(_("Files"), text, answers)

    def _show_earlier(self) -> Effect:
        return EarlierSandboxes(self._keeper.earlier())

    def _export(self, name: str) -> Effect:
        outbox = self.services.storage.outbox
        return Toast(
            outbox.send(Folder.SAVED, name, ".json", encode_run(SavedRun.of(self.experiment))).news
        )


@panel
def _top_buttons(maths: Effect, is_inspecting: bool) -> Node:
    hint = _("See this network's arithmetic")
    return Row(
        Button("maths", _("Maths"), maths, chosen=is_inspecting, hint=hint),
        Button("help", NO_TEXT, Intent.HELP, icon="help", hint=_("Help (F1)")),
    )
