"""The scenes and dialogs that are open, and the carrying out of effects."""

import gc
from collections.abc import Callable
from typing import TypeVar

from nnsim.files.problems import FileProblem
from nnsim.game.commands import Command
from nnsim.input.actions import Intent
from nnsim.scenes.base import Scene, Services
from nnsim.ui import fonts, sprites
from nnsim.ui.canvas import Canvas
from nnsim.ui.destinations import Destination, Open
from nnsim.ui.dialogs import Dialog, Over, failure
from nnsim.ui.effects import Call, Close, Effect, Leave, Toast, TurnPage
from nnsim.ui.frame import Frame
from nnsim.ui.overlays import Overlays

S = TypeVar("S", bound=Scene)
Route = Callable[["SceneStack", Destination], Effect]


class SceneStack:
    def __init__(
        self,
        services: Services,
        overlays: Overlays,
        on_intent: Callable[[Intent], Effect],
        route: Route,
    ) -> None:
        self.services, self._overlays = services, overlays
        self._on_intent, self._route = on_intent, route
        self.scenes: list[Scene] = []  # the last is in front
        self.dialogs: list[Dialog] = []
        self.changed = True  # since the last layout

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def do(self, effect: Effect) -> None:
        """Carries out an effect, then whatever that leads to."""
        while effect is not None:
            self.changed = True
            try:
                effect = self._carry_out(effect)
            except FileProblem as problem:
                effect = failure(problem)

    def open(self, kind: type[S], instead_of: type[Scene] | None = None) -> S:
        """A scene that is open already is returned to, so that there is never a second one."""
        if self.scenes:
            self.scene.leave()
            if type(self.scene) is instead_of:
                self.scenes.pop()
        self.dialogs = []
        self.services.frame.input.start_afresh()
        self._overlays.new_screen()
        scene = next((each for each in self.scenes if type(each) is kind), None)
        if isinstance(scene, kind):
            del self.scenes[self.scenes.index(scene) + 1 :]
        else:
            self.scenes.append(scene := kind(self.services))
        # A closed scene and its controls refer to each other, and hold large pictures.
        gc.collect()
        for pictures in (fonts.render, sprites.glow):  # the next scene has others
            pictures.cache_clear()
        return scene

    def clear(self) -> None:
        if self.scenes:
            self.scene.leave()
        self.scenes, self.dialogs = [], []

    def _carry_out(self, effect: Effect) -> Effect:
        frame = self.services.frame
        match effect:
            case tuple():
                for each in effect:
                    self.do(each)
            case Call():
                return effect.run()
            case Command():
                return self.scene.apply(effect)
            case Intent():
                return self._on_intent(effect)
            case Destination():
                return self._route(self, effect)
            case Leave() if len(self.scenes) > 1:
                return self.open(type(self.scenes[-2])).enter()
            case Open(path):
                from nnsim.opening import opening

                return self.scene.take(path) or opening(path)
            case Dialog():
                self.dialogs.append(effect)
                self._overlays.turn_page("message", 0)
                frame.input.start_afresh()
            case Close(then):
                self.dialogs = self.dialogs[:-1]
                frame.input.start_afresh()
                return then
            case Toast(text):
                self._overlays.toast(text, frame.time)
            case TurnPage(id, number):
                self._overlays.turn_page(id, number)
        return None

    def update(self, frame: Frame) -> None:
        self.scene.update(frame)
        if self.dialogs:
            self.dialogs[-1].update(frame)

    def draw(self, canvas: Canvas) -> None:
        screen = canvas.screen
        layout = self.scene.layout(screen)
        (Over(self.dialogs[-1].layout(screen), layout) if self.dialogs else layout).draw(
            canvas, screen.rect
        )
