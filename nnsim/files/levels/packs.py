"""Packs: a folder or a .zip of levels. A lone level is a pack of one."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from pathlib import Path, PureWindowsPath

from nnsim.files.disk import MEGABYTE, FileProblem, asset, check_size, explaining, read_bytes
from nnsim.files.levels.reading import parse_level
from nnsim.files.levels.schema import PackFile
from nnsim.files.tables.cells import LARGEST as LARGEST_TABLE
from nnsim.files.tables.table import Table, parse_table
from nnsim.files.toml import parse_toml
from nnsim.files.validation import validate
from nnsim.game.levels.level import Level

LEVEL_SUFFIXES = (".toml", ".toml.txt")  # Notepad likes to add .txt
TITLE_FILES = tuple(f"pack{suffix}" for suffix in LEVEL_SUFFIXES)
LARGEST_LEVEL = 1 * MEGABYTE
LARGEST_ZIP = 60 * MEGABYTE
MOST_LEVELS = 200

Reader = Callable[[str, int], bytes]  # reads a file of the pack, up to a size


@dataclass(frozen=True)
class Entry:
    """Either a level, or what is wrong with it."""

    path: str
    level: Level | None = None
    problem: str = ""
    key: str = ""  # what progress is kept under


@dataclass(frozen=True)
class Pack:
    title: str
    path: Path
    entries: list[Entry]
    inner_packs: list[Path] = field(default_factory=list)
    stamp: object = None


def is_level_name(name: str) -> bool:
    return name.lower().endswith(LEVEL_SUFFIXES)


def is_pack(path: Path) -> bool:
    with explaining(path, "open"):
        return path.is_dir() or path.suffix.lower() == ".zip" or is_level_name(path.name)


def stamp_of(path: Path) -> object:
    """Something that changes when the pack's files do."""
    try:
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        return [(file.name, file.stat().st_mtime_ns, file.stat().st_size) for file in files]
    except OSError:
        return None


@cache
def campaign() -> Pack:
    return read_pack(asset("levels"))


def read_pack(path: Path) -> Pack:
    stamp = stamp_of(path)
    if path.suffix.lower() == ".zip" and not path.is_dir():
        return _read_zip(path, stamp)
    if not path.is_dir():
        read_bytes(path, LARGEST_LEVEL)  # a missing file is bad input, not a flawed level
        path = path.resolve() if path.is_symlink() else path
        return _assemble(path, path.parent, [path.name], partial(_read_inside, path.parent), stamp)
    with explaining(path, "open"):
        children = sorted(child for child in path.iterdir() if not child.name.startswith("."))
        inner = [child for child in children if child.is_dir() or child.suffix.lower() == ".zip"]
    names = [child.name for child in children if is_level_name(child.name)]
    pack = _assemble(path, path, names, partial(_read_inside, path), stamp)
    pack.inner_packs.extend(inner)
    return pack


def _read_inside(folder: Path, name: str, limit: int) -> bytes:
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise FileProblem(f"{name}: a level can only use files in its own folder.")
    return read_bytes(folder / name, limit)


def _read_zip(path: Path, stamp: object) -> Pack:
    try:
        archive = zipfile.ZipFile(io.BytesIO(read_bytes(path, LARGEST_ZIP)))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise FileProblem(f"{path}: it is damaged, or it is not a zip file.") from None
    members = {info.filename.replace("\\", "/"): info for info in archive.infolist()}
    check_size(f"{path}, unpacked", sum(info.file_size for info in archive.infolist()), LARGEST_ZIP)

    def read(name: str, limit: int) -> bytes:
        if name not in members:
            raise FileProblem(f"{name}: there is no such file in the pack.")
        check_size(path / name, members[name].file_size, limit)
        try:
            with archive.open(members[name]) as file:
                return file.read(limit)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
            raise FileProblem(f"{path / name}: it is damaged, or locked with a password.") from None

    # macOS adds hidden copies of each file.
    names = [
        name
        for name in members
        if is_level_name(name) and not re.search(r"(^|/)(\.|__MACOSX)", name)
    ]
    return _assemble(path, path, names, read, stamp)


def _file_order(name: str) -> list[str]:
    """So that level 2 comes before level 10."""
    return [
        part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())
    ]


def _assemble(path: Path, root: Path, names: list[str], read: Reader, stamp: object) -> Pack:
    if sum(posixpath.basename(name).lower() not in TITLE_FILES for name in names) > MOST_LEVELS:
        raise FileProblem(f"{path}: it has more than the limit of {MOST_LEVELS} levels.")

    @lru_cache(maxsize=4)
    def table(folder: str, name: str) -> Table:
        inside = posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))
        if PureWindowsPath(name).anchor or inside.split("/")[0] == ".." or "\0" in name:
            raise FileProblem(f"{name}: a level can only use files in its own folder or pack.")
        return parse_table(name, read(inside, LARGEST_TABLE))

    title, entries = path.absolute().stem, []
    is_campaign = root.resolve() == asset("levels").resolve()
    for name in sorted(names, key=_file_order):
        shown, (folder, base) = str(root / name), posixpath.split(name)
        try:
            content = read(name, LARGEST_LEVEL)
            if base.lower() in TITLE_FILES:
                title = validate(shown, PackFile, parse_toml(shown, content)).title
                continue
            level = parse_level(shown, content, partial(table, folder))
            # The campaign's stars outlive a retuning; a teacher's edited level starts afresh.
            key = f"campaign/{base}" if is_campaign else f"{level.title}/{level.fingerprint}"
            entries.append(Entry(shown, level, key=key))
        except FileProblem as problem:
            entries.append(Entry(shown, problem=str(problem)))
    return Pack(title, path, entries, stamp=stamp)


def read_with_inner(path: Path) -> list[Entry]:
    """A pack's levels, then those of the packs that lie directly inside it."""
    pack = read_pack(path)
    entries = list(pack.entries)
    for inner in pack.inner_packs:
        try:
            entries += read_pack(inner).entries
        except FileProblem as problem:
            entries.append(Entry(str(inner), problem=str(problem)))
    return entries
