"""The scenes and dialogs that are open, and the carrying out of effects."""

import gc
from collections.abc import Callable, Mapping
from importlib import import_module

from nnsim.files.problems import FileProblem
from nnsim.game.commands import Command
from nnsim.input.actions import Intent
from nnsim.scenes.base import Open, Scene, Shell
from nnsim.storage.outbox import Folder
from nnsim.ui import theme
from nnsim.ui.canvas import png
from nnsim.ui.dialogs import Dialog, Message
from nnsim.ui.effects import Close, Effect, Go, Leave, Toast
from nnsim.ui.toast import ToastBox

# Imported on first use, to keep them off the first frame.
SCENES = {
    "title": "title.Title",
    "sandbox": "sandbox.Sandbox",
    "learn": "learn.menu.LessonMenu",
    "lesson": "learn.lesson.LessonScene",
    "levels": "levels.challenges.Challenges",
    "level": "levels.play.LevelScene",
    "level maker": "levels.maker.LevelMaker",
    "storm": "arcade.storm.StormScene",
    "race": "arcade.race.RaceScene",
    "attract": "kiosk.attract.Attract",
    "tiles": "kiosk.tiles.Tiles",
    "draw": "kiosk.draw.Drawing",
    "tour": "kiosk.tour.Tour",
}
TOAST_SECONDS = 4


class Stage:
    def __init__(
        self, shell: Shell, on_intent: Callable[[Intent], Effect], classes: Mapping[str, str]
    ) -> None:
        self.shell, self._on_intent, self._classes = shell, on_intent, classes
        self.scenes: dict[str, Scene] = {}  # the last is in front
        self.dialogs: list[Dialog] = []
        self.toast, self._toast_until = "", 0.0
        self.toast_box = ToastBox()
        self.changed = True  # since the last drawing

    @property
    def name(self) -> str:
        return next(reversed(self.scenes))

    @property
    def scene(self) -> Scene:
        return self.scenes[self.name]

    def do(self, effect: Effect) -> None:
        """Carries out an effect, then whatever that leads to."""
        while effect is not None:
            self.changed = True
            self.shell.ui.changes += 1
            try:
                effect = self._carry_out(effect)
            except FileProblem as problem:
                effect = Message("That did not work", str(problem))

    def clear(self) -> None:
        if self.scenes:
            self.scene.leave()
        self.scenes, self.dialogs, self.toast = {}, [], ""

    def save_picture(self) -> Effect:
        picture = png(self.shell.ui.surface)
        return Toast(self.shell.storage.outbox.send(Folder.SAVED, self.name, ".png", picture).news)

    def _carry_out(self, effect: Effect) -> Effect:
        ui = self.shell.ui
        match effect:
            case list():
                for each in effect:
                    self.do(each)
            case Command():
                return self.scene.apply(effect)
            case Intent():
                return self._on_intent(effect)
            case Go():
                return self._go(effect)
            case Leave() if len(self.scenes) > 1:
                return Go(list(self.scenes)[-2])
            case Open(path):
                from nnsim.opening import opening

                return opening(path)
            case Dialog():
                self.dialogs.append(effect)
                ui.input.start_afresh()
            case Close(then):
                self.dialogs = self.dialogs[:-1]
                ui.input.start_afresh()
                return then
            case Toast(text):
                self.toast, self._toast_until = text, ui.time + TOAST_SECONDS + len(text) / 40
            case _ if callable(effect):
                return effect()
        return None

    def _go(self, go: Go) -> Effect:
        """A scene that is open already is returned to, so that there is never a second one."""
        if self.scenes:
            self.scene.leave()
            if go.replace:
                self.scenes.popitem()
        self.dialogs, self.toast = [], ""
        self.shell.ui.input.start_afresh()
        self.shell.ui.fade_in()
        if go.scene in self.scenes:
            while self.name != go.scene:
                self.scenes.popitem()
        else:
            module, name = f"nnsim.scenes.{self._classes[go.scene]}".rsplit(".", 1)
            self.scenes[go.scene] = getattr(import_module(module), name)(self.shell)
        # A closed scene and its controls refer to each other, and hold large pictures.
        gc.collect()
        return self.scene.enter(go.argument)

    @property
    def needs_drawing(self) -> bool:
        ui = self.shell.ui
        toast_is_over = bool(self.toast) and ui.time > self._toast_until
        return (
            self.changed
            or ui.animating
            or toast_is_over
            or (self.scene.is_moving and not self.dialogs)
        )

    def draw(self) -> None:
        ui = self.shell.ui
        self.changed = False
        ui.allows = self.scene.allows
        self.scene.draw(ui)
        if self.dialogs:
            ui.block_controls()
            self.dialogs[-1].draw(ui)
        if ui.time > self._toast_until:
            self.toast = ""
        if self.toast:
            self.toast_box.draw(ui, self.toast, theme.ACCENT)
        elif self.shell.storage.failure:
            self.toast_box.draw(ui, "Not saved yet", theme.WRONG)
