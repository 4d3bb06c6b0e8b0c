"""Wires the window, the devices and the stage together, one frame at a time."""

import secrets
import time
from collections.abc import Callable

import pygame

from nnsim.clock import FRAME, SECOND, Clock
from nnsim.dialogs.help import Help
from nnsim.dialogs.picker import Picker
from nnsim.input import actions
from nnsim.input.actions import Action, Intent
from nnsim.input.devices import Devices
from nnsim.scenes.base import Open, Shell
from nnsim.stage import SCENES, Stage
from nnsim.storage.storage import Storage
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Message
from nnsim.ui.effects import Effect, Go, Toast, assign
from nnsim.ui.sound import Sound
from nnsim.window import open_window

SPARE = 1_200_000  # nanoseconds of each frame that turbo leaves alone
LEAST_WORK = 2_000_000  # and what training gets even when drawing is slow
SLOW_DRAWING = 13_000_000
KEEP_SECONDS = 1  # between saves of the preferences, and tries at a busy or full disk
MOST_FAILURES = 5  # in frames one after another; then a new process is the better cure
REDRAW_EVENTS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWSHOWN)


class Unsaved(Message):
    """The question before quitting. However often the window is closed, it is asked once."""


class App:
    """`now` is the clock that frames are timed by, in nanoseconds."""

    scene_classes = SCENES

    def __init__(
        self,
        storage: Storage,
        size: tuple[int, int] | None = None,
        now: Callable[[], int] = time.perf_counter_ns,
        new_seed: Callable[[], int] = lambda: secrets.randbelow(100_000),
    ) -> None:
        preferences = storage.preferences
        self.window = open_window(size or (preferences.window_width, preferences.window_height))
        if preferences.fullscreen:
            self.window.set_fullscreen(desktop=True)
        self.ui = Ui(self.window.get_surface(), Sound())
        self.shell = Shell(self.ui, storage, new_seed)
        self.stage = Stage(self.shell, self.on_intent, self.scene_classes)
        self.running = True
        self._now, self._clock, self._devices = now, Clock(), Devices()
        self._undrawn = 0.0  # seconds since the last drawing
        self._drawing_cost = 0.0
        self._keep_due = 0.0
        self._failures = 0
        self._failed_in = ""
        self.start()

    def start(self) -> None:
        self.stage.do(Go("title"))

    def run(self, first: Effect = None) -> None:
        self._guarded(lambda: self.stage.do(first))
        last = due = self._now()
        try:
            while self.running:
                now = self._now()
                self.frame(now - last)
                last, due = now, max(due + FRAME, now)
                time.sleep(max(due - self._now(), 0) / SECOND)
        finally:
            self.close()

    def close(self) -> None:
        self.stage.clear()
        self._keep()
        self.window.destroy()

    def frame(self, elapsed: int) -> None:
        self._guarded(lambda: self.advance(elapsed))

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
            self._failures = 0
        except Exception:
            self._failures += 1
            if self._failures >= MOST_FAILURES:
                raise
            self.recover()

    def recover(self) -> None:
        """After an unexpected error: saves the work, logs, says so, and goes on from the title."""
        stage, storage = self.stage, self.shell.storage
        log, name = storage.log_crash(), stage.name if stage.scenes else ""
        is_whole = True
        for scene in stage.scenes.values():
            try:
                scene.leave()
            except Exception:
                is_whole = False
                storage.log_crash()
        stage.scenes.clear()
        self.shell.memory.clear()
        if name == self._failed_in == "sandbox":  # what it reopens may be the cause
            storage.sandboxes.start_afresh()
        self._failed_in = name
        self.start()
        work = "Your work is kept." if is_whole else "Your work is kept, but for the last moments."
        text = f"That was a fault in NNSim, and nothing that you did. {work}"
        stage.do(Message("Something went wrong", f"{text}\n\nThe details are in {log}"))

    def advance(self, elapsed: int) -> None:
        """Takes input, lets `elapsed` nanoseconds pass, trains, and draws if anything changed."""
        started, stage, ui = self._now(), self.stage, self.ui
        seconds = min(elapsed / SECOND, 0.25)
        ui.time += seconds
        self._undrawn += seconds
        self._take_input()
        for effect in ui.input.glide(seconds):
            stage.changed = True
            stage.do(effect)
        for _ in range(self._clock.advance(elapsed)):
            self.tick()
        ui.between_ticks = self._clock.between_ticks
        if not stage.dialogs:
            deadline = started + max(FRAME - SPARE - self._drawing_cost, LEAST_WORK)
            stage.scene.work(lambda: self._now() < deadline)
        if self.shell.storage.is_urgent or ui.time >= self._keep_due:
            self._keep()
        if stage.needs_drawing:
            self.present()

    def tick(self) -> None:
        if not self.stage.dialogs:
            self.stage.do(self.stage.scene.tick())

    def draw(self) -> None:
        ui, preferences = self.ui, self.shell.preferences
        ui.sound.volume = 0 if preferences.muted else preferences.volume
        ui.reduced_motion = preferences.reduced_motion
        ui.start_frame(self.window.get_surface(), min(self._undrawn, 1 / 15))
        self._undrawn = 0
        self.stage.draw()
        ui.finish_frame()

    def present(self) -> None:
        started = self._now()
        self.draw()
        self.window.flip()
        self._drawing_cost += (min(self._now() - started, 2 * FRAME) - self._drawing_cost) * 0.05
        # Late frames lower the boundary's resolution, never the maths.
        if self._drawing_cost > SLOW_DRAWING:
            self.ui.detail = 0.5
        elif self._drawing_cost < SLOW_DRAWING / 2:
            self.ui.detail = 1.0

    def _take_input(self) -> None:
        for event in pygame.event.get():
            self.stage.changed |= event.type in REDRAW_EVENTS
            for action in self._devices.translate(event, self.window.size):
                is_move = isinstance(action, actions.Pointer) and action.kind == "move"
                if self.stage.changed and not is_move:
                    self.draw()  # so that the action meets the controls as they are now
                    self.ui.animating = True
                self.on_action(action)
                self.ui.animating = True

    def on_action(self, action: Action) -> None:
        stage, ui = self.stage, self.ui
        match action:
            case actions.Press(down=True) if stage.dialogs and stage.dialogs[-1].on_press(
                action, ui.input.focus is not None
            ):
                stage.changed = True
            case actions.Press():
                self._do(ui.input.press(action), clicks=action.intent is Intent.CONFIRM)
            case actions.Pointer():
                self._do(ui.input.point(action), clicks=action.kind == "up")
            case actions.Stick():
                ui.input.steer(action)
            case actions.Scroll():
                stage.do(ui.input.scroll(action))
            # A key that has been down since before the dialog opened is not typing into it.
            case actions.Typed(text, key) if stage.dialogs and key in {None, *ui.input.keys_down}:
                stage.dialogs[-1].on_text(text)
                ui.input.focus, stage.changed = None, True
            case actions.Dropped(path):
                stage.do(
                    Open(path)
                    if stage.scene.accepts_files
                    else Toast("Finish or leave this first.")
                )
            case actions.FocusLost():
                ui.input.start_afresh()
                stage.do(None if stage.dialogs else stage.scene.on_focus_lost())

    def _do(self, effect: Effect, clicks: bool) -> None:
        if effect is not None and clicks:
            self.ui.sound.play("click")
        self.stage.do(effect)

    def on_intent(self, intent: Intent) -> Effect:
        stage, preferences = self.stage, self.shell.preferences
        if intent is Intent.QUIT:
            return self._quit()
        if intent is Intent.FULLSCREEN:
            preferences.fullscreen = not preferences.fullscreen
            self.window.set_fullscreen(
                desktop=True
            ) if preferences.fullscreen else self.window.set_windowed()
        elif intent is Intent.PICTURE:
            return stage.save_picture
        elif stage.dialogs:
            return stage.dialogs[-1].on_intent(intent)
        elif intent is Intent.MUTE:
            preferences.muted = not preferences.muted
            return Toast("Sound off" if preferences.muted else "Sound on")
        elif intent is Intent.HELP:
            return Help(preferences)
        elif intent is Intent.OPEN and stage.scene.accepts_files:
            return Picker(self.shell.storage.places, Open)
        else:
            return stage.scene.on_intent(intent)
        return None

    def _quit(self) -> Effect:
        stage, storage = self.stage, self.shell.storage
        stage.scene.save()
        self._keep()
        if not storage.would_lose_work:
            self.running = False
            return None
        stage.dialogs = [each for each in stage.dialogs if not isinstance(each, Unsaved)]
        stop = assign(self, "running", False)
        return Unsaved(
            "Some work is not saved yet",
            f"{storage.failure}\n\nIf you quit now, it is lost.",
            [("Quit anyway", stop), ("Keep playing", None), ("Try again", Intent.QUIT)],
        )

    def _keep(self) -> None:
        """Has the storage write what has changed, and passes on its news."""
        preferences = self.shell.preferences
        if not preferences.fullscreen:
            preferences.window_width, preferences.window_height = self.window.size
        self._keep_due = self.ui.time + KEEP_SECONDS
        for notice in self.shell.storage.catch_up():
            self.stage.do(
                Message(notice.title, notice.text) if notice.title else Toast(notice.text)
            )
