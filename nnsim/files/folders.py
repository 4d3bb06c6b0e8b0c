"""Listing folders, for the picker."""

from dataclasses import dataclass
from pathlib import Path

from nnsim.files.disk import explaining
from nnsim.files.tables.cells import SUFFIXES

OPENABLE = (*SUFFIXES, ".json", ".toml", ".zip")


@dataclass(frozen=True)
class Entry:
    path: Path
    is_folder: bool


def list_folder(folder: Path) -> list[Entry]:
    """Folders first, then the files that the game can open."""
    with explaining(folder, "open"):
        entries = [
            Entry(path, path.is_dir()) for path in folder.iterdir() if path.name[0] not in ".~"
        ]
    useful = (
        entry for entry in entries if entry.is_folder or entry.path.suffix.lower() in OPENABLE
    )
    return sorted(useful, key=lambda entry: (not entry.is_folder, entry.path.name.casefold()))


def files_under(path: Path) -> list[Path]:
    """A file itself, or all the files in a folder and its folders, but for hidden ones."""
    with explaining(path, "read"):
        path.stat()
        if not path.is_dir():
            return [path]
        found = (file for file in sorted(path.rglob("*")) if file.is_file())
        return [f for f in found if not any(part[0] == "." for part in f.relative_to(path).parts)]
