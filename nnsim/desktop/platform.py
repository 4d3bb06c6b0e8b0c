"""A window, with SDL's devices."""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Event, FRect, Rect, Surface

from nnsim.app import App
from nnsim.clock import FRAME, SECOND
from nnsim.desktop.gamepads import Sockets
from nnsim.desktop.macos import switch_off_shortcuts
from nnsim.desktop.speaker import Speaker
from nnsim.desktop.window import open_window, show
from nnsim.files.languages import system_languages
from nnsim.storage.storage import Storage
from nnsim.ui.effects import Effect
from nnsim.ui.platform import Liking, Platform, Wish


def _hand_to_the_system(path: Path) -> None:
    """Python's `webbrowser` would give folders and workbooks to the web browser too."""
    import subprocess

    with suppress(OSError):  # the dialog still says where the file is
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.run([opener, path.absolute()], capture_output=True, check=False)


class Desktop(Platform):
    can_reveal = True

    def __init__(self, size: tuple[int, int]) -> None:
        self.window = open_window(size)
        self._speaker, self._sockets = Speaker(), Sockets()
        self._is_fullscreen = self._is_typing = False
        self.set_typing(None)
        preferred = (each["language"] for each in pygame.system.get_pref_locales())
        self.liking = Liking((*system_languages(), *preferred))

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        return self.window.size

    @property
    def is_fullscreen(self) -> bool:
        return self._is_fullscreen

    def set_fullscreen(self, is_on: bool) -> None:
        self._is_fullscreen = is_on
        self.window.set_fullscreen(desktop=True) if is_on else self.window.set_windowed()

    def events(self) -> Iterator[Event]:
        for event in pygame.event.get():
            self._sockets.notice(event)
            if event.type == pygame.TEXTEDITING and event.text and not self._is_typing:
                pygame.key.stop_text_input()  # X11's input methods stop only with the text itself
            if not self._sockets.is_echo(event):
                yield event

    def show(self, areas: list[Rect]) -> None:
        show(self.window, areas)

    def play(self, cue: str, shift: int, volume: float) -> None:
        self._speaker.play(cue, shift, volume)

    def set_typing(self, box: FRect | None) -> None:
        self._is_typing = box is not None
        if box is None:
            # An input method would swallow the shortcuts. What a key types must still be
            # reported, though, to find [ and ] on every layout.
            pygame.key.stop_text_input()
            pygame.event.set_allowed([pygame.TEXTINPUT, pygame.TEXTEDITING])
        else:
            width, height = self.size
            pygame.key.start_text_input()
            pygame.key.set_text_input_rect(
                (box.x * width, box.y * height, box.w * width, box.h * height)
            )

    def copy(self, text: str) -> None:
        with suppress(pygame.error, ValueError):  # there may be no clipboard
            pygame.scrap.put_text(text)

    def paste(self) -> str:
        with suppress(pygame.error, ValueError):
            return pygame.scrap.get_text()
        return ""

    def choose_file(self, storage: Storage, wish: Wish) -> Effect:
        from nnsim.dialogs.picker import Picker  # it loads the readers

        return Picker(storage.places, wish)

    def reveal(self, where: str) -> None:
        self.set_fullscreen(False)  # or the other program's window would open behind this one
        threading.Thread(target=_hand_to_the_system, args=[Path(where)], daemon=True).start()

    def lock_down(self) -> None:
        self.set_fullscreen(True)
        self.window.always_on_top = True
        self.window.grab_keyboard = True
        pygame.display.set_allow_screensaver(False)
        if sys.platform == "darwin":
            switch_off_shortcuts()

    def stay_in_front(self, is_hidden: bool) -> None:
        if is_hidden or not self.window.focused:
            with suppress(pygame.error):
                self.window.show()
                self.window.restore()
                self.window.focus()

    def give_back_memory(self) -> None:
        """Linux's usual C library keeps what was freed until it is asked."""
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(ctypes.c_size_t(0))

    def close(self) -> None:
        self.window.destroy()


def run(app: App, first: Effect = None) -> None:
    """Gives the app sixty frames a second until it stops."""
    app.do(first)
    last = due = time.perf_counter_ns()
    try:
        while app.running:
            now = time.perf_counter_ns()
            app.frame(now - last)
            last, due = now, max(due + FRAME, now)
            time.sleep(max(due - time.perf_counter_ns(), 0) / SECOND)
    finally:
        app.close()
