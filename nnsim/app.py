"""Wires the window, the devices and the stage together, one frame at a time."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy

import pygame

from nnsim.clock import FRAME, SECOND, Clock
from nnsim.files.disk import FileProblem, load_stored
from nnsim.files.home import Home
from nnsim.files.preferences import Preferences, read_preferences, write_preferences
from nnsim.input import actions
from nnsim.input.actions import Action, Intent
from nnsim.input.devices import Devices
from nnsim.scenes.base import Open, Shell
from nnsim.stage import Stage
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Message
from nnsim.ui.effects import Effect, Go, Toast
from nnsim.ui.help import Help
from nnsim.ui.picker import Picker
from nnsim.ui.sound import Sound
from nnsim.window import open_window

SPARE = 1_200_000  # nanoseconds of each frame that turbo leaves alone
LEAST_WORK = 2_000_000  # and what training gets even when drawing is slow
SLOW_DRAWING = 13_000_000
REDRAW_EVENTS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWSHOWN)


class App:
    """`now` is the clock that frames are timed by, in nanoseconds."""

    def __init__(
        self,
        home: Home | None,
        size: tuple[int, int] | None = None,
        now: Callable[[], int] = time.perf_counter_ns,
        new_seed: Callable[[], int] = lambda: secrets.randbelow(100_000),
    ) -> None:
        self._stored = (
            load_stored(home.state / "preferences.json", read_preferences) if home else None
        )
        preferences = (self._stored and self._stored.value) or Preferences()
        self._saved_preferences = deepcopy(preferences)
        self.window = open_window(size or (preferences.window_width, preferences.window_height))
        if preferences.fullscreen:
            self.window.set_fullscreen(desktop=True)
        self.ui = Ui(self.window.get_surface(), Sound())
        self.shell = Shell(
            self.ui, preferences, home, new_seed, home.state / "scores.json" if home else None
        )
        self.stage = Stage(self.shell, self.on_intent)
        self.running = True
        self._now, self._clock, self._devices = now, Clock(), Devices()
        self._undrawn = 0.0  # seconds since the last drawing
        self._drawing_cost = 0.0
        self._preferences_due = 0.0
        self.start()

    def start(self) -> None:
        self.stage.do(Go("title"))

    def run(self, first: Effect = None) -> None:
        self.stage.do(first)
        if self._stored and self._stored.warning:
            self.stage.do(Message("Your settings did not open", self._stored.warning))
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
        self._save_preferences()
        self.window.destroy()

    def frame(self, elapsed: int) -> None:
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
        if stage.needs_drawing:
            self.present()
        if ui.time > self._preferences_due:
            self._preferences_due = ui.time + 1
            self._save_preferences()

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
            case actions.Press():
                self._do(ui.input.press(action), clicks=action.intent is Intent.CONFIRM)
            case actions.Pointer():
                self._do(ui.input.point(action), clicks=action.kind == "up")
            case actions.Stick():
                ui.input.steer(action)
            case actions.Scroll():
                stage.do(ui.input.scroll(action))
            case actions.Typed(text) if stage.dialogs:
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
        stage, preferences, home = self.stage, self.shell.preferences, self.shell.home
        if intent is Intent.QUIT:
            self.running = False
        elif intent is Intent.FULLSCREEN:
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
        elif intent is Intent.OPEN and home and stage.scene.accepts_files:
            return Picker(home, Open)
        else:
            return stage.scene.on_intent(intent)
        return None

    def _save_preferences(self) -> None:
        preferences = self.shell.preferences
        if not preferences.fullscreen:
            preferences.window_width, preferences.window_height = self.window.size
        if self._stored and preferences != self._saved_preferences:
            self._saved_preferences = deepcopy(preferences)
            with suppress(FileProblem):  # a read-only disk is no reason to stop playing
                write_preferences(self._stored.path, preferences)
