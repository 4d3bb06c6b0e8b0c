"""Brings files from outside onto Pyodide's disk, where the desktop's readers take them."""

import os
import shutil
import tempfile
from pathlib import Path

from nnsim.browser.page import Buffer, Page
from nnsim.files.problems import MEGABYTE, FileProblem, check_size, explaining, too_many_files
from nnsim.messages import _

LARGEST = 60 * MEGABYTE  # that of a pack; each reader then applies its own limit
MOST_FILES = 2500


class Inbox:
    """Its folder is the working one, so that messages name a file as people know it."""

    def __init__(self, page: Page) -> None:
        self._page, self._folder = page, Path(tempfile.mkdtemp())
        os.chdir(self._folder)

    async def _prepare(self) -> None:
        if not await self._page.load_readers():
            raise FileProblem(
                _(
                    "The part of NNSim that reads files did not load. Go online, and reload the "
                    "page."
                )
            )

    def empty(self) -> None:
        """What was opened before is in memory by now."""
        for old in self._folder.iterdir():
            shutil.rmtree(old) if old.is_dir() else old.unlink()

    async def fetch(self, name: str) -> Path:
        """A file that lies beside the site, or in a folder there."""
        if not _is_inside(name):
            raise FileProblem(
                _("{name}: a link can only open files that lie beside the site.", name=name[:200])
            )
        await self._prepare()
        return _put(name, await self._page.fetch_beside(name, LARGEST))

    async def take(self, files: list[tuple[str, int]], wants_all: bool) -> Path:
        """Of the files that were dropped or chosen, given with their sizes, the one to open."""
        from nnsim.files.levels.packs import is_level_name
        from nnsim.files.marking.gathering import has_hand_ins

        first = files[0][0].split("/")[0]
        if len(files) > MOST_FILES:
            raise too_many_files(first, MOST_FILES)
        check_size(first, sum(size for _name, size in files), LARGEST)
        await self._prepare()
        for index, (name, _size) in enumerate(files):
            _put(name, await self._page.read_given(index))
        if files[1:] and (wants_all or has_hand_ins(Path())):
            return Path()
        # A level may come with its table, and several levels are a pack.
        levels = [name for name, _size in files if "/" not in name and is_level_name(name)]
        folders = {name.split("/")[0] for name, _size in files if "/" in name}  # or classes
        return (
            Path() if len(levels) > 1 or len(folders) > 1 else Path(levels[0] if levels else first)
        )


def _is_inside(name: str) -> bool:
    parts = name.split("/")
    is_plain = name.isprintable() and not {":", "\\"} & set(name) and len(name) <= 200
    return is_plain and not {"", ".", ".."} & set(parts)


def _put(name: str, content: Buffer | str) -> Path:
    if isinstance(content, str):
        raise FileProblem(_("{name}: cannot read it. {cause}.", name=name, cause=content))
    data, path = content.to_bytes(), Path(name)
    check_size(name, len(data), LARGEST)
    with explaining(name, "read"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return path
