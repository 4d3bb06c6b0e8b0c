"""What the game needs from whatever it runs on. `desktop/` and `browser/` each supply it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from pygame import Event, FRect, Rect, Surface

from nnsim.messages import NO_TEXT, Text, _
from nnsim.storage.storage import Storage
from nnsim.ui.effects import Effect


class Wish(NamedTuple):
    """What a file is being chosen for."""

    title: Text = _("Open homework, a table, pictures or a saved run")
    whole_folder: Text = NO_TEXT  # the words on a button for that, if any folder will do


class Liking(NamedTuple):
    """What the system's own settings ask for."""

    languages: tuple[str, ...] = ()
    text_size: int = 100
    wants_contrast: bool = False


class Platform(ABC):
    liking = Liking()
    can_quit = True
    can_link = False  # whether the game has an address that a link can lead to
    can_reveal = False  # whether it can hand a saved file or its folder to another program
    own_keys: frozenset[str] = frozenset()  # as the bindings name them; the game never gets these
    spare = 1_200_000  # nanoseconds of each frame that training must leave to the platform

    @property
    @abstractmethod
    def surface(self) -> Surface:
        """What the game paints on. After a change of size it is another one."""

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """In the mouse's units, which on a HiDPI screen are not pixels."""

    @property
    @abstractmethod
    def is_fullscreen(self) -> bool: ...

    @abstractmethod
    def set_fullscreen(self, is_on: bool) -> None: ...

    @abstractmethod
    def events(self) -> Iterable[Event]:
        """What has happened since the last call, on every device."""

    @abstractmethod
    def show(self, areas: list[Rect]) -> None:
        """Copies these areas of the surface to the screen."""

    @abstractmethod
    def play(self, cue: str, shift: int, volume: float) -> None: ...

    @abstractmethod
    def set_typing(self, box: FRect | None) -> None:
        """Where text is being typed, in shares of the size, for an input method's list."""

    @abstractmethod
    def copy(self, text: str) -> None: ...

    @abstractmethod
    def paste(self) -> str: ...

    @abstractmethod
    def choose_file(self, storage: Storage, wish: Wish) -> Effect: ...

    def copy_link(self, address: str) -> bool:
        """For a platform that `can_link`. Says whether the link got onto the clipboard."""
        raise NotImplementedError

    def reveal(self, where: str) -> None:
        """For a platform that `can_reveal`."""
        raise NotImplementedError

    @abstractmethod
    def lock_down(self) -> None:
        """Keeps a kiosk's visitors from the rest of the computer, as far as it can."""

    @abstractmethod
    def stay_in_front(self, is_hidden: bool) -> None:
        """A kiosk calls this every second."""

    @abstractmethod
    def give_back_memory(self) -> None:
        """A kiosk calls this after each visitor."""

    @abstractmethod
    def close(self) -> None: ...
