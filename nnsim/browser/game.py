"""The game as the page drives it."""

import json
from collections import Counter
from collections.abc import Coroutine
from typing import Any

from nnsim.app import App
from nnsim.browser import addresses
from nnsim.browser.events import is_for_the_game
from nnsim.browser.inbox import Inbox
from nnsim.browser.narrator import Narrator
from nnsim.browser.page import Page
from nnsim.browser.platform import Browser
from nnsim.browser.storage import BrowserShelf, BrowserStorage
from nnsim.files.languages import speak
from nnsim.files.problems import FileProblem
from nnsim.kiosk.counts import summary
from nnsim.messages import Language
from nnsim.ui.dialogs import failure
from nnsim.ui.effects import Effect
from nnsim.ui.styles import Display


class Game:
    app: App

    def __init__(self, page: Page, width: int, height: int) -> None:
        self._page, self._inbox = page, Inbox(page)
        self._platform = Browser(page, (width, height))
        self._followed: str | None = ""  # the scene's address, when it was last looked at
        self._is_kiosk = False
        self._narrator = Narrator()
        self._counts = Counter[str]()

    async def start(self, address: str) -> str:
        """Returns what is wrong, if a kiosk cannot start."""
        speak(*self._platform.liking.languages)
        self._is_kiosk = addresses.is_kiosk(address)
        if not self._is_kiosk:
            self.app = App(BrowserStorage(self._page), self._platform)
            await self.follow(address)
            return ""
        from nnsim.kiosk.app import KioskApp

        try:
            config = await addresses.kiosk_config(address, self._inbox)
        except FileProblem as problem:
            return str(problem)
        shelf = BrowserShelf(self._page, "kiosk/")
        self.app = KioskApp(config, shelf, self._platform, self._count)
        self._platform.lock_down()
        return ""

    async def follow(self, address: str) -> None:
        self._platform.address = address
        if await self._open(addresses.destination_of(address, self._inbox)):
            self._followed = None

    async def receive(self, files: str) -> None:
        """For files that were dropped or chosen: a list of their names and sizes."""

        async def opening() -> Effect:
            wants_all = bool(self.app.stack.scene.wish.whole_folder)
            return self.app.dropped(await self._inbox.take(json.loads(files), wants_all))

        await self._open(opening())

    async def _open(self, finding: Coroutine[Any, Any, Effect]) -> bool:
        try:
            self.app.do(await finding)
        except FileProblem as problem:
            self.app.do(failure(problem))
            return False
        finally:
            self._inbox.empty()
        return True

    def frame(self, milliseconds: float) -> bool:
        """Says whether the game goes on."""
        self.app.frame(round(milliseconds * 1e6))
        if narration := self._narrator.listen(self.app):
            self._page.narrate(json.dumps([*narration, Language.code, Display.is_light]))
        address = self.app.stack.scene.address
        if address != self._followed and not self._is_kiosk:
            self._followed = address
            if address is not None:
                self._platform.address = address
                self._page.set_address(address, address)
        return self.app.running

    def take_input(self) -> None:
        self.app.take_input()

    def wants_key(self, key: str) -> bool:
        return is_for_the_game(json.loads(key), self._platform.is_typing)

    def save(self) -> bool:
        """Says whether closing the page now would lose work."""
        self.app.save()
        return self.app.services.storage.would_lose_work

    def counts(self) -> str:
        return summary(self._counts)

    def _count(self, report: str) -> None:
        if report.startswith("count "):
            self._counts[report.removeprefix("count ")] += 1
