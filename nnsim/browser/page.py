"""What the page's scripts do for the game. Anything that is not a plain value crosses as JSON."""

from typing import Protocol


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Page(Protocol):
    # screen.js
    def show(self, address: int, width: int, height: int, areas: str) -> None:
        """Copies areas of the pixels that lie at `address` in Python's memory."""

    def is_fullscreen(self) -> bool: ...

    def set_fullscreen(self, is_on: bool) -> None: ...

    def lock_down(self) -> None: ...

    def text_width(self, text: str, pixels: int) -> int: ...

    def draw_text(self, text: str, pixels: int, width: int, height: int, colour: str) -> Buffer:
        """As RGBA, with the baseline `pixels` below the top."""

    # reader.js
    def liking(self) -> str:
        """The browser's languages, its text size in per cent, and whether it asks for contrast."""

    def narrate(self, narration: str) -> None:
        """Takes a Narration, with the language and whether the theme is light."""

    # input.js
    def take_events(self) -> str: ...

    def set_typing(self, box: str) -> None: ...

    def copy(self, text: str) -> bool: ...

    # sound.js
    def learn_sound(self, name: str, samples: bytes, rate: int) -> None: ...

    def play(self, name: str, volume: float) -> None: ...

    # files.js
    def choose_files(self, suffixes: str) -> None: ...

    def download(self, name: str, data: bytes) -> None: ...

    async def fetch_beside(self, name: str, limit: int) -> Buffer | str:
        """A file of the site, cut off soon after `limit` bytes; or why it cannot be had."""

    async def read_given(self, index: int) -> Buffer | str:
        """One of the files that were dropped or chosen last; or why it cannot be had."""

    # shelf.js
    def kept_names(self) -> str: ...

    def read_kept(self, name: str) -> Buffer | None: ...

    def keep(self, name: str, data: bytes) -> None: ...

    def forget(self, name: str) -> None: ...

    def keeping_trouble(self) -> str:
        """Nothing, "full" or "refused". What is not written yet is tried again."""

    # main.js
    async def load_readers(self) -> bool: ...

    def set_address(self, address: str, on_reload: str) -> str:
        """Returns the whole link."""
