"""Storage in a user's own folders."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from nnsim.files.assets import asset
from nnsim.files.disk import sweep
from nnsim.files.home import Home
from nnsim.messages import _
from nnsim.storage.outbox import Folder
from nnsim.storage.shelves import DiskShelf, MovedShelf, Shelf
from nnsim.storage.storage import EARLIER_LEVELS, MY_LEVELS, Storage

if TYPE_CHECKING:
    from nnsim.files.levels.packs import Pack
    from nnsim.game.levels.level import Level


def known_levels(home: Home) -> list["Level"]:
    from nnsim.files.levels.packs import campaign, read_with_inner

    levels = campaign().levels
    for folder in (home.levels, home.documents / EARLIER_LEVELS):
        entries = read_with_inner(folder) if folder.is_dir() else []
        levels += [entry.level for entry in entries if entry.level]
    return levels


class DesktopStorage(Storage):
    def __init__(self, home: Home) -> None:
        state: Shelf = DiskShelf(home.state)
        if home.former_state:
            state = MovedShelf(state, DiskShelf(home.former_state))
        super().__init__(state, DiskShelf(home.documents))
        self.home = home
        self.levels_advice = _("Or put level files in {folder}", folder=home.levels)
        for folder in Folder:
            sweep(home.documents / folder)

    @property
    def places(self) -> dict[str, Path]:
        places = {"nnsim": self.home.documents}
        for label, find in (("home", Path.home), ("started-from", Path.cwd)):
            with suppress(OSError, RuntimeError):  # it is gone, or was never there
                places[label] = find()
        if os.path.isdir(downloads := platformdirs.user_downloads_path()):  # noqa: PTH112
            places["downloads"] = downloads
        places["samples"] = asset("samples")
        return {id: path for path, id in {path: id for id, path in places.items()}.items()}

    def own_levels(self) -> "Pack":
        from nnsim.files.levels.packs import Pack, read_pack

        folder = self.home.levels
        pack = read_pack(folder) if os.path.lexists(folder) else Pack(MY_LEVELS, folder, [])
        return replace(pack, title=MY_LEVELS)

    def known_levels(self) -> list["Level"]:
        return known_levels(self.home)

    def reloaded(self, pack: "Pack") -> "Pack":
        from nnsim.files.levels.packs import reloaded

        fresh = reloaded(pack)
        is_renamed = fresh is not pack and pack.path == self.home.levels
        return replace(fresh, title=pack.title) if is_renamed else fresh

    def log_crash(self) -> str:
        from nnsim.files.logs import log_crash

        return str(log_crash(self.home.log))
