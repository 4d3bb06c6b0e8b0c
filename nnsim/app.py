"""Wires the platform, the devices and the scenes together, one frame at a time."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path

import pygame

from nnsim.clock import FRAME, SECOND, Clock
from nnsim.dialogs.help import Help
from nnsim.files.languages import speak
from nnsim.input import actions
from nnsim.input.actions import Action, Intent
from nnsim.input.devices import Devices
from nnsim.messages import NO_TEXT, _, joined
from nnsim.routes import route
from nnsim.scene_stack import SceneStack
from nnsim.scenes.base import Services
from nnsim.storage.outbox import Folder
from nnsim.storage.storage import Storage
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Drawing, Screen
from nnsim.ui.destinations import Open, ToTitle
from nnsim.ui.dialogs import Answer, Dialog, MessageBox
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.frame import Frame
from nnsim.ui.marks import Group
from nnsim.ui.overlays import Overlays
from nnsim.ui.painter import Painter
from nnsim.ui.panel import MEMO
from nnsim.ui.platform import Platform
from nnsim.ui.screenshot import png
from nnsim.ui.sound import Sound
from nnsim.ui.styles import TEXT_SIZES, Display
from nnsim.ui.text_box import TEXT_BOX

UNNOTICED = 100_000_000  # what a dialog gets to finish its work in, before it shows
LEAST_WORK = 2_000_000  # nanoseconds of each frame, even when drawing is slow
SLOW_DRAWING, QUICK_DRAWING = 10_000_000, 4_000_000
KEEP_SECONDS = 1  # between saves of the preferences, and tries at a busy or full disk
MOST_FAILURES = 5  # in frames one after another; then a new process is the better cure
CLIPBOARD = (Intent.COPY, Intent.CUT, Intent.PASTE)
REDRAW_EVENTS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWSHOWN)


class Unsaved(MessageBox):
    """The question before quitting. However often the window is closed, it is asked once."""


class App:
    """`now` is the clock that frames are timed by, in nanoseconds.

    A `language` holds until the player picks another.
    """

    offers_globe = False

    def __init__(
        self,
        storage: Storage,
        platform: Platform,
        now: Callable[[], int] = time.perf_counter_ns,
        new_seed: Callable[[], int] = lambda: secrets.randbelow(100_000),
        language: str = "",
    ) -> None:
        pygame.font.init()
        Display.offers_globe = self.offers_globe
        self._given_language = language, storage.preferences.language
        self.platform = platform
        self.services = Services(Frame(sound=Sound(platform.play)), storage, platform, new_seed)
        self.overlays, self.painter, self.drawing = Overlays(), Painter(), Drawing()
        self.stack = SceneStack(self.services, self.overlays, self.on_intent, route)
        self.running = True
        self._now, self._clock, self._devices = now, Clock(), Devices()
        self._undrawn = 0.0  # seconds since the last drawing
        self._drawing_cost = 0.0
        self._keep_due = 0.0
        self._typing_in: pygame.FRect | None = None
        self._shown_dialog: Dialog | None = None
        self._failures = 0
        self._failed_in = ""
        self._follow_preferences()
        self.start()

    def _follow_preferences(self) -> None:
        preferences, liking = self.services.preferences, self.platform.liking
        given, chosen_then = self._given_language
        if preferences.language != chosen_then:
            self._given_language = given, chosen_then = "", ""
        speak(given, preferences.language, *liking.languages)
        wanted = preferences.text_size or liking.text_size
        Display.text_size = min(TEXT_SIZES, key=lambda size: abs(size - wanted))
        Display.is_light = (
            preferences.theme == "light" if preferences.theme else liking.wants_contrast
        )

    def start(self) -> None:
        self.stack.do(ToTitle())

    def stop(self) -> None:
        self.running = False

    def do(self, effect: Effect) -> None:
        self._guarded(lambda: self.stack.do(effect))

    def save(self) -> None:
        """For when the game may be ended with no warning."""
        self.stack.scene.save()
        self._keep()

    def close(self) -> None:
        self.stack.clear()
        self._keep()
        self.platform.close()

    def take_input(self) -> None:
        """Between frames. A browser opens a chooser or goes fullscreen only during a press."""
        self._guarded(self._take_input)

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
        stack, storage = self.stack, self.services.storage
        log, name = storage.log_crash(), stack.scene.name if stack.scenes else ""
        is_whole = True
        for scene in stack.scenes:
            try:
                scene.leave()
            except Exception:
                is_whole = False
                storage.log_crash()
        stack.scenes.clear()
        self.services.memory.clear()
        if name == self._failed_in == "sandbox":  # what it reopens may be the cause
            storage.sandboxes.start_afresh()
        self._failed_in = name
        self.start()
        text = joined(
            [
                _("That was a fault in NNSim, and nothing that you did."),
                _("Your work is kept.")
                if is_whole
                else _("Your work is kept, but for the last moments."),
            ]
        )
        where = _("The details are in {log}", log=log)
        stack.do(MessageBox(_("Something went wrong"), joined([text, where], "\n\n")))

    def advance(self, elapsed: int) -> None:
        """Takes input, lets `elapsed` nanoseconds pass, trains, and draws if anything changed."""
        started, stack, frame = self._now(), self.stack, self.services.frame
        seconds = min(elapsed / SECOND, 0.25)
        frame.time += seconds
        self._undrawn += seconds
        self._take_input()
        for effect in frame.input.glide(seconds):
            stack.changed = True
            stack.do(effect)
        for _tick in range(self._clock.advance(elapsed)):
            self.tick()
        frame.between_ticks = self._clock.between_ticks
        left = FRAME - self.platform.spare - self._drawing_cost
        # On a slow computer, work that people wait for gets as long as drawing does.
        deadline = started + max(left, LEAST_WORK, self._drawing_cost * stack.scene.is_awaited)
        if not stack.dialogs:
            stack.scene.work(lambda: self._now() < deadline)
        else:
            deadline += UNNOTICED * (stack.dialogs[-1] is not self._shown_dialog)
            stack.do(stack.dialogs[-1].work(lambda: self._now() < deadline))
            self._shown_dialog = stack.dialogs[-1] if stack.dialogs else None
        if self.services.storage.is_urgent or frame.time >= self._keep_due:
            self._keep()
        is_moving = stack.scene.is_moving and not stack.dialogs
        if stack.changed or frame.animating or is_moving or self.overlays.is_due(frame.time):
            self.present()

    def tick(self) -> None:
        if not self.stack.dialogs:
            self.stack.do(self.stack.scene.tick())

    def update(self) -> None:
        """Moves all that moves by the time that has passed, and takes the frame down afresh."""
        frame, preferences = self.services.frame, self.services.preferences
        screen = Screen.of(self.platform.surface.size)
        self._follow_preferences()
        preferences.fullscreen = self.platform.is_fullscreen
        frame.sound.volume = 0 if preferences.muted else preferences.volume
        frame.reduced_motion = preferences.reduced_motion
        frame.begin(self._undrawn)
        self._undrawn, self.stack.changed = 0, False
        self.overlays.warning = self.services.storage.warning
        frame.input.is_steering = self.stack.scene.is_steered and not self.stack.dialogs
        frame.input.look()
        self.stack.update(frame)
        self.overlays.update(frame)

        MEMO.next_frame(screen)
        canvas = self.draw_scene(screen)
        frame.input.screen, pointed = screen.rect, frame.input.pointed
        frame.input.controls = {control.id: control for control in canvas.drawing.controls}
        frame.input.look()
        frame.animating |= pointed.keys() != frame.input.pointed.keys()
        self.overlays.take_in(frame, canvas.drawing, screen)
        self.overlays.draw(canvas, frame.input)
        self.drawing = canvas.drawing
        self._follow_text_box(screen)

    def _follow_text_box(self, screen: Screen) -> None:
        control, (width, height) = (
            self.services.frame.input.controls.get(TEXT_BOX),
            screen.rect.size,
        )
        rect = control.rect if control else None
        if rect != self._typing_in:
            self._typing_in = rect
            self.platform.set_typing(
                rect
                and pygame.FRect(rect.x / width, rect.y / height, rect.w / width, rect.h / height)
            )

    def draw_scene(self, screen: Screen) -> Canvas:
        canvas = Canvas(screen, self.overlays.looks)
        canvas.rect(screen.rect, theme.GROUND)
        canvas.include(canvas.record(lambda: self.stack.draw(canvas)))
        return canvas

    def present(self) -> None:
        started, frame = self._now(), self.services.frame
        self.update()
        if areas := self.painter.paint(
            self.platform.surface, Group(self.drawing.items), Display.is_light
        ):
            self.platform.show(areas)
        self._drawing_cost += (min(self._now() - started, 2 * FRAME) - self._drawing_cost) * 0.05
        # Late frames get coarser pictures, never other maths. Two limits stop a see-saw.
        frame.is_late = self._drawing_cost > (QUICK_DRAWING if frame.is_late else SLOW_DRAWING)

    def _take_input(self) -> None:
        for event in self.platform.events():
            if event.type in REDRAW_EVENTS:
                self.stack.changed = True
                self.painter.forget()
            for action in self._devices.translate(event, self.platform.size):
                is_move = isinstance(action, actions.Pointer) and action.kind == "move"
                if self.stack.changed and not is_move:
                    self.update()  # so that the action meets the controls as they are now
                self.on_action(action)
                self.services.frame.animating = True

    def on_action(self, action: Action) -> None:
        stack, input = self.stack, self.services.frame.input
        match action:
            case actions.Press(down=True) if stack.dialogs and stack.dialogs[-1].on_press(
                action, input.focus is not None
            ):
                stack.changed = True
            case actions.Press():
                self._do(input.press(action), clicks=action.intent is Intent.CONFIRM)
            case actions.Pointer():
                self._do(input.point(action), clicks=action.kind == "up")
            case actions.Stick():
                stack.do(input.steer(action))
            case actions.Scroll():
                stack.do(input.scroll(action))
            # A key that has been down since before the dialog opened is not typing into it.
            case actions.Typed(text, key) if stack.dialogs and key in {None, *input.keys_down}:
                stack.dialogs[-1].on_text(text)
                input.focus, stack.changed = None, True
            case actions.Dropped(path):
                stack.do(self.dropped(path))
            case actions.FocusLost():
                input.start_afresh()
                stack.do(None if stack.dialogs else stack.scene.on_focus_lost())

    def dropped(self, path: Path) -> Effect:
        accepts = self.stack.scene.accepts_files
        return Open(path) if accepts else Toast(_("Finish or leave this first."))

    def _do(self, effect: Effect, clicks: bool) -> None:
        if effect is not None and clicks:
            self.services.frame.sound.play("click")
        self.stack.do(effect)

    def on_intent(self, intent: Intent) -> Effect:
        stack, preferences = self.stack, self.services.preferences
        if intent is Intent.QUIT:
            return self._quit()
        if intent is Intent.FULLSCREEN:
            self.platform.set_fullscreen(not self.platform.is_fullscreen)
            self.painter.forget()  # the surface may be a new one of the same size
        elif intent is Intent.PICTURE:
            picture, outbox = png(self.platform.surface), self.services.storage.outbox
            return Toast(outbox.send(Folder.SAVED, stack.scene.name, ".png", picture).news)
        elif stack.dialogs and intent in CLIPBOARD:
            self._use_clipboard(stack.dialogs[-1], intent)
        elif stack.dialogs:
            return stack.dialogs[-1].on_intent(intent)
        elif intent is Intent.MUTE:
            preferences.muted = not preferences.muted
            return Toast(_("Sound off") if preferences.muted else _("Sound on"))
        elif intent is Intent.HELP:
            return Help(preferences, self.platform.own_keys)
        elif intent is Intent.COMFORT:
            from nnsim.dialogs.comfort import Comfort

            return Comfort(preferences)
        elif intent is Intent.OPEN and stack.scene.accepts_files:
            return self.platform.choose_file(self.services.storage, stack.scene.wish)
        else:
            return stack.scene.on_intent(intent)
        return None

    def _use_clipboard(self, dialog: Dialog, intent: Intent) -> None:
        if intent is Intent.PASTE:
            if text := self.platform.paste().strip():
                dialog.on_text(text)
        elif dialog.selected_text:
            self.platform.copy(dialog.selected_text)
            if intent is Intent.CUT:
                dialog.on_text("")

    def _quit(self) -> Effect:
        stack, storage = self.stack, self.services.storage
        self.save()
        if not storage.would_lose_work:
            self.running = False
            return None
        stack.dialogs = [each for each in stack.dialogs if not isinstance(each, Unsaved)]
        return Unsaved(
            _("Some work is not saved yet"),
            joined(
                [
                    storage.failure.text if storage.failure else NO_TEXT,
                    _("If you quit now, it is lost."),
                ],
                "\n\n",
            ),
            [
                Answer("quit-anyway", _("Quit anyway"), Call(self.stop)),
                Answer("keep-playing", _("Keep playing")),
                Answer("try-again", _("Try again"), Intent.QUIT),
            ],
        )

    def _keep(self) -> None:
        """Has the storage write what has changed, and passes on its news."""
        preferences = self.services.preferences
        preferences.fullscreen = self.platform.is_fullscreen
        if not preferences.fullscreen:
            preferences.window_width, preferences.window_height = self.platform.size
        self._keep_due = self.services.frame.time + KEEP_SECONDS
        for notice in self.services.storage.catch_up():
            self.stack.do(
                MessageBox(notice.title, notice.text) if notice.title else Toast(notice.text)
            )
