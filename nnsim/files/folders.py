"""Listing folders."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from nnsim.files.problems import explaining
from nnsim.files.tables.cells import SUFFIXES

OPENABLE = (*SUFFIXES, ".json", ".toml", ".zip")
CLUTTER = {"desktop.ini", "thumbs.db", "ehthumbs.db", "__macosx", "icon\r"}  # that systems leave


@dataclass(frozen=True)
class Entry:
    path: Path
    is_folder: bool


def file_order(name: str) -> list[str]:
    """So that 2 comes before 10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [part.zfill(12) if part.isdecimal() else part for part in parts]


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.casefold() in CLUTTER


def typed_path(text: str) -> Path:
    # Unlike pathlib's, this leaves ~ alone where no such user exists.
    return Path(os.path.expanduser(text.strip('"')))  # noqa: PTH111


def is_folder(path: Path) -> bool:
    """False also for a path that cannot be looked at; opening it then says why."""
    return os.path.isdir(path)  # noqa: PTH112


def list_folder(folder: Path) -> list[Entry]:
    """Folders first, then the files that the game can open."""
    with explaining(folder, "open"):
        entries = [
            Entry(path, is_folder(path)) for path in folder.iterdir() if not is_hidden(path.name)
        ]
    useful = (
        entry for entry in entries if entry.is_folder or entry.path.suffix.lower() in OPENABLE
    )
    return sorted(useful, key=lambda entry: (not entry.is_folder, file_order(entry.path.name)))


def files_under(path: Path) -> list[Path]:
    """A file itself, or all the files in a folder and its folders, but for hidden ones."""
    with explaining(path, "read"):
        path.stat()
        if not path.is_dir():
            return [path]
        found = (file for file in sorted(path.rglob("*")) if file.is_file())
        return [f for f in found if not any(map(is_hidden, f.relative_to(path).parts))]
