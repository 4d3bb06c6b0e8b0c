"""Places where files are kept. Nothing on a shelf is ever replaced: files come and go whole."""

from pathlib import Path, PurePosixPath
from typing import Protocol

from nnsim.files import disk
from nnsim.files.problems import MEGABYTE, FileProblem, Trouble, explaining
from nnsim.messages import _

LARGEST = 200 * MEGABYTE


class Shelf(Protocol):
    """Names have / after a folder. Each method raises FileProblem if it cannot be done."""

    def names(self, folder: str) -> list[str]: ...

    def read(self, name: str) -> bytes: ...

    def add(self, name: str, data: bytes) -> str:
        """Returns where the file is, for people. A name that is taken gets a number."""

    def remove(self, name: str) -> None: ...

    def where(self, name: str) -> str: ...


class DiskShelf:
    def __init__(self, root: Path) -> None:
        self.root = root

    def names(self, folder: str) -> list[str]:
        path = self.root / folder
        disk.sweep(path)
        with explaining(path, "open"):
            files = sorted(path.iterdir()) if path.is_dir() else []
        return [file.relative_to(self.root).as_posix() for file in files if file.name[0] != "."]

    def read(self, name: str) -> bytes:
        return disk.read_bytes(self.root / name, LARGEST)

    def add(self, name: str, data: bytes) -> str:
        return str(disk.write_new(self.root / name, data))

    def remove(self, name: str) -> None:
        with explaining(self.root / name, "remove"):
            (self.root / name).unlink(missing_ok=True)

    def where(self, name: str) -> str:
        return str(self.root / name)


class MemoryShelf:
    """It lasts only as long as this object."""

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}

    def names(self, folder: str) -> list[str]:
        return sorted(n for n in self._files if PurePosixPath(n).parent == PurePosixPath(folder))

    def read(self, name: str) -> bytes:
        if name not in self._files:
            raise FileProblem(_("{name}: there is no such file.", name=name), Trouble.MISSING)
        return self._files[name]

    def add(self, name: str, data: bytes) -> str:
        names = (path.as_posix() for path in disk.numbered(Path(name)))
        free = next(each for each in names if each not in self._files)
        self._files[free] = data
        return free

    def remove(self, name: str) -> None:
        self._files.pop(name, None)

    def where(self, name: str) -> str:
        return name


class MovedShelf:
    """New files go on `shelf`. Those on `former` count too, until their heirs replace them."""

    def __init__(self, shelf: Shelf, former: Shelf) -> None:
        self._shelf, self._former = shelf, former

    def names(self, folder: str) -> list[str]:
        return sorted({*self._shelf.names(folder), *self._former.names(folder)})

    def read(self, name: str) -> bytes:
        return self._holding(name).read(name)

    def add(self, name: str, data: bytes) -> str:
        return self._shelf.add(name, data)

    def remove(self, name: str) -> None:
        self._holding(name).remove(name)

    def where(self, name: str) -> str:
        return self._holding(name).where(name)

    def _holding(self, name: str) -> Shelf:
        return self._former if name in self._former.names(name.rpartition("/")[0]) else self._shelf
