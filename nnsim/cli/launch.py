"""Opens the window, for the commands that need one."""

from typing import TYPE_CHECKING

from nnsim.cli import BadInput

if TYPE_CHECKING:
    from nnsim.ui.effects import Effect


def require_pygame_ce() -> None:
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise BadInput(
            "NNSim needs pygame-ce, but the package pygame has replaced it. To mend that:\n"
            "  pip uninstall -y pygame pygame-ce\n  pip install pygame-ce"
        )


def launch(first: "Effect" = None) -> int:
    require_pygame_ce()
    from nnsim.app import App
    from nnsim.files.home import Home
    from nnsim.storage.desktop import DesktopStorage
    from nnsim.window import NoWindow

    try:
        App(DesktopStorage(Home.find())).run(first)
    except NoWindow as problem:
        raise BadInput(problem) from None
    return 0
