"""Opens the window, for the commands that need one."""

from typing import TYPE_CHECKING

from nnsim.cli import BadInput
from nnsim.messages import _

if TYPE_CHECKING:
    from nnsim.desktop.platform import Desktop
    from nnsim.ui.effects import Effect


class Chosen:
    language = ""  # by --language. It outranks the one in the preferences, for this run.


def require_pygame_ce() -> None:
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise BadInput(
            _(
                "NNSim needs pygame-ce, but the package pygame has replaced it. "
                "To mend that:\n{commands}",
                commands="  pip uninstall -y pygame pygame-ce\n  pip install pygame-ce",
            )
        )


def open_desktop(size: tuple[int, int] = (1280, 720)) -> "Desktop":
    from nnsim.desktop.platform import Desktop
    from nnsim.desktop.window import NoWindow

    try:
        return Desktop(size)
    except NoWindow as problem:
        raise BadInput(problem) from None


def launch(first: "Effect" = None) -> int:
    require_pygame_ce()
    from nnsim.app import App
    from nnsim.desktop.platform import run
    from nnsim.files.home import Home
    from nnsim.storage.desktop import DesktopStorage

    storage = DesktopStorage(Home.find())
    preferences = storage.preferences
    desktop = open_desktop((preferences.window_width, preferences.window_height))
    if preferences.fullscreen:
        desktop.set_fullscreen(True)
    run(App(storage, desktop, language=Chosen.language), first)
    return 0
