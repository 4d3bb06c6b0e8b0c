"""The platform in a web page, under Pyodide. The page's side is in `packaging/web/page/`."""

import gc
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nnsim.browser.game import Game
    from nnsim.browser.page import Page


def start(page: "Page", width: int, height: int) -> "Game":
    gc.disable()  # loading makes many objects, and no garbage
    from nnsim.browser.game import Game

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    return Game(page, width, height)
