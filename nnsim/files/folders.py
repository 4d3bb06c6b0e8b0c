"""Listing folders."""

import ctypes
import glob
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from nnsim.files import pictures
from nnsim.files.problems import FileProblem, Trouble, explaining
from nnsim.files.tables.cells import SUFFIXES
from nnsim.messages import _

OPENABLE = (*SUFFIXES, *pictures.SUFFIXES, ".json", ".toml", ".zip")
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


def matching(paths: list[Path]) -> list[Path]:
    """With * and ? filled in, which Windows' terminals leave to the program."""
    found = []
    for path in paths:
        if os.path.lexists(path) or not {"*", "?"} & set(str(path)):
            found.append(path)
        elif names := glob.glob(str(path).replace("[", "[[]")):  # noqa: PTH207
            found += map(Path, sorted(names))
        else:
            raise FileProblem(_("{path}: no file matches this.", path=path), Trouble.MISSING)
    return found


def drives() -> list[Path]:
    """On Windows, where no folder lies above them. Asking an empty or lost one could hang."""
    if sys.platform != "win32":
        return []
    letters = ctypes.windll.kernel32.GetLogicalDrives()
    return [Path(f"{name}:/") for bit, name in enumerate(ascii_uppercase) if letters >> bit & 1]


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


def files_under(path: Path) -> Iterator[Path]:
    """A file itself, or all the files in a folder and its folders, but for hidden ones."""
    with explaining(path, "read"):
        path.stat()
        if not path.is_dir():
            yield path
        for file in path.rglob("*"):
            if file.is_file() and not any(map(is_hidden, file.relative_to(path).parts)):
                yield file
