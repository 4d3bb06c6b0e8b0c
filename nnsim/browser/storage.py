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
from nnsim.storage.storage import MY_LEVELS, Notice, Storage

if TYPE_CHECKING:
    from nnsim.files.levels.packs import Pack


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
        from nnsim.files.levels.packs import MOST_LEVELS, assemble

        names, root = self._state.names(Folder.LEVELS)[-MOST_LEVELS:], Path(Folder.LEVELS)
        pack = assemble(
            root, Path(), names, lambda name, _limit: self._state.read(name), None, "utf-8"
        )
        return replace(pack, title=MY_LEVELS)

    def log_crash(self) -> str:
        traceback.print_exc()
        return str(_("the browser's console"))
