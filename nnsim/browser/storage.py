"""Storage in the browser's database. What people make is downloaded."""

import json
import traceback
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from nnsim.browser.page import Page
from nnsim.files.problems import FileProblem, Trouble
from nnsim.messages import NO_TEXT, Text, _, joined
from nnsim.storage.keeper import Keeper, stamp_after
from nnsim.storage.outbox import Folder
from nnsim.storage.shelves import MemoryShelf
from nnsim.storage.storage import EARLIER_LEVELS, MY_LEVELS, Notice, Storage

if TYPE_CHECKING:
    from nnsim.files.levels.packs import Pack
    from nnsim.game.levels.level import Level


class BrowserShelf:
    """The page holds all files in memory, writes them behind, and tells other tabs.

    No name on it is ever taken already, as each has a random or a timed part.
    """

    def __init__(self, page: Page, prefix: str = "") -> None:
        self._page, self._prefix = page, prefix

    def names(self, folder: str) -> list[str]:
        kept = (
            name for name in json.loads(self._page.kept_names()) if name.startswith(self._prefix)
        )
        own = (name.removeprefix(self._prefix) for name in kept)
        return sorted(name for name in own if name.rpartition("/")[0] == folder)

    def read(self, name: str) -> bytes:
        if (data := self._page.read_kept(self._prefix + name)) is None:
            raise FileProblem(_("{name}: there is no such file.", name=name), Trouble.MISSING)
        return data.to_bytes()

    def add(self, name: str, data: bytes) -> str:
        self._page.keep(self._prefix + name, data)
        return name

    def remove(self, name: str) -> None:
        self._page.forget(self._prefix + name)

    def where(self, name: str) -> str:
        return name


class Downloads(MemoryShelf):
    """It holds nothing. A level is kept in the browser too, for My levels."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page

    def add(self, name: str, data: bytes) -> str:
        path = PurePosixPath(name)
        if path.parent.name == Folder.LEVELS:
            self._page.keep(str(path.with_name(f"{stamp_after()}-{path.name}")), data)
        self._page.download(path.name, data)
        return str(_("{name} in your downloads", name=path.name))


class Database(Keeper):
    """Stands for the writes that the browser has refused, some time after they were made."""

    def __init__(self, page: Page) -> None:
        super().__init__(BrowserShelf(page))
        self._page = page

    @property
    def has_unwritten(self) -> bool:
        return bool(self._page.keeping_trouble())

    def catch_up(self) -> None:
        if self._page.keeping_trouble() == "full":
            raise FileProblem(_("The browser has no room left for this site."), Trouble.FULL)
        raise FileProblem(_("This browser does not let the site keep anything."), Trouble.BUSY)


class BrowserStorage(Storage):
    levels_advice = _("Or drop a level or a pack here.")

    def __init__(self, page: Page) -> None:
        super().__init__(BrowserShelf(page), Downloads(page))
        self._keeping(Database(page))
        self._level_shelf = self._state

    @property
    def warning(self) -> Text:
        return _("Not kept: download your work") if self.failure else NO_TEXT

    def _notice_of(self, failure: FileProblem) -> Notice:
        advice = _(
            "Your work is lost when this page closes, so download it first: your stars with "
            "Hand in results, and your sandbox with More, File, Save run."
        )
        return Notice(joined([failure.text, advice], "\n\n"), _("Download your work"))

    def own_levels(self) -> "Pack":
        return replace(self._levels_in(Folder.LEVELS), title=MY_LEVELS)

    def known_levels(self) -> list["Level"]:
        earlier = self._levels_in(EARLIER_LEVELS).levels
        return [*super().known_levels(), *self.own_levels().levels, *earlier]

    def _levels_in(self, folder: str) -> "Pack":
        from nnsim.files.levels.packs import assemble
        from nnsim.files.levels.schema import MOST_LEVELS

        names, shelf = self._state.names(folder)[-MOST_LEVELS:], self._state
        return assemble(
            Path(folder), Path(), names, lambda name, _limit: shelf.read(name), None, "utf-8"
        )

    def log_crash(self) -> str:
        traceback.print_exc()
        return str(_("the browser's console"))
