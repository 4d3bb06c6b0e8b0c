"""A canvas, with the page's devices."""

import json
from collections.abc import Iterator
from functools import partial

from pygame import Event, FRect, Rect, Surface

from nnsim.browser.events import translate
from nnsim.browser.lettering import PageFace
from nnsim.browser.page import Page
from nnsim.storage.storage import Storage
from nnsim.ui.effects import Effect
from nnsim.ui.glyphs import Lender
from nnsim.ui.platform import Liking, Platform, Wish
from nnsim.ui.sound import SAMPLE_RATE, synthesise


class Browser(Platform):
    can_quit, can_link = False, True
    own_keys = frozenset({"F11", "F12", "Ctrl+Q"})
    spare = 4_000_000  # the browser paints the page between two frames

    def __init__(self, page: Page, size: tuple[int, int]) -> None:
        self._page, self._surface = page, Surface(size, 0, 32)
        Lender.face = partial(PageFace, page)
        self._sounds: set[str] = set()
        self.is_typing = False
        languages, text_size, wants_contrast = json.loads(page.liking())
        self.liking = Liking(tuple(languages), text_size, wants_contrast)
        self.address = ""  # of the screen that is open

    @property
    def surface(self) -> Surface:
        return self._surface

    @property
    def size(self) -> tuple[int, int]:
        return self._surface.size

    @property
    def is_fullscreen(self) -> bool:
        return self._page.is_fullscreen()

    def set_fullscreen(self, is_on: bool) -> None:
        self._page.set_fullscreen(is_on)

    def events(self) -> Iterator[Event]:
        for kind, values in json.loads(self._page.take_events()):
            if kind == "WINDOWSIZECHANGED":
                self._surface = Surface((values["x"], values["y"]), 0, 32)
            yield from translate(kind, values)

    def show(self, areas: list[Rect]) -> None:
        rects = json.dumps([tuple(area) for area in areas])
        self._page.show(self._surface._pixels_address, *self.size, rects)

    def play(self, cue: str, shift: int, volume: float) -> None:
        if (name := f"{cue} {shift}") not in self._sounds:
            self._sounds.add(name)
            self._page.learn_sound(name, synthesise(cue, shift).tobytes(), SAMPLE_RATE)
        self._page.play(name, volume)

    def set_typing(self, box: FRect | None) -> None:
        self.is_typing = box is not None
        self._page.set_typing(json.dumps(box and tuple(box)))

    def copy(self, text: str) -> None:
        self._page.copy(text)

    def paste(self) -> str:
        """The browser pastes by itself, and the text arrives as if it were typed."""
        return ""

    def choose_file(self, storage: Storage, wish: Wish) -> Effect:
        from nnsim.files.folders import OPENABLE

        self._page.choose_files(",".join(OPENABLE))
        return None

    def copy_link(self, address: str) -> bool:
        # A reload must bring back the work as it is by then, and not as the link has it.
        return self._page.copy(self._page.set_address(address, self.address))

    def lock_down(self) -> None:
        self._page.lock_down()

    def stay_in_front(self, is_hidden: bool) -> None:
        """A page may not raise itself. It goes fullscreen again at the next touch."""

    def give_back_memory(self) -> None:
        """WebAssembly's memory cannot shrink."""

    def close(self) -> None:
        """The tab's end frees everything."""
