"""Packs: a folder or a .zip of levels. A lone level is a pack of one."""

import os
import posixpath
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from pathlib import Path, PureWindowsPath

from nnsim.files.archives import open_zip, unpack
from nnsim.files.assets import asset
from nnsim.files.disk import read_bytes
from nnsim.files.folders import file_order
from nnsim.files.lessons import Lesson, lessons
from nnsim.files.levels.reading import parse_level
from nnsim.files.levels.schema import MOST_LEVELS, PackFile
from nnsim.files.problems import MEGABYTE, FileProblem, check_size, explaining
from nnsim.files.tables.cells import LARGEST as LARGEST_TABLE
from nnsim.files.tables.table import Layout, Table, TableFile
from nnsim.files.toml import parse_toml
from nnsim.files.validation import validate
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.game.levels.level import Level
from nnsim.messages import NO_TEXT, Text, _, authored, verbatim

LEVEL_SUFFIXES = (".toml", ".toml.txt")  # Notepad likes to add .txt
TITLE_FILES = tuple(f"pack{suffix}" for suffix in LEVEL_SUFFIXES)
LARGEST_LEVEL = 1 * MEGABYTE
LARGEST_ZIP = 60 * MEGABYTE
ZIP_NAME_ENCODINGS = ("utf-8", "cp850", "cp852", "cp866", "cp1252")  # of zips that do not say

Reader = Callable[[str, int], bytes]  # reads a file of the pack, up to a size


@dataclass(frozen=True)
class Entry:
    """Either a level, or what is wrong with it."""

    path: str
    level: Level | None = None
    problem: Text = NO_TEXT


@dataclass(frozen=True)
class Pack:
    title: Text
    path: Path
    entries: list[Entry]
    inner_packs: list[Path] = field(default_factory=list)
    stamp: object = None
    is_lone: bool = False  # one level's file
    is_listed: bool = False  # its own file says what comes in which order
    lessons: tuple[tuple[int, Lesson], ...] = ()  # each with the place of the entry that follows it

    @property
    def steps(self) -> list[Entry | Lesson]:
        steps: list[Entry | Lesson] = [*self.entries]
        for place, lesson in reversed(self.lessons):
            steps.insert(place, lesson)
        return steps

    @property
    def levels(self) -> list[Level]:
        return [entry.level for entry in self.entries if entry.level]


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


def reloaded(pack: Pack) -> Pack:
    """The pack as it is on disk now: the very same one if nothing has changed."""
    if (stamp := stamp_of(pack.path)) == pack.stamp:
        return pack
    try:
        return read_pack(pack.path)
    except FileProblem:  # an editor is halfway through saving it, or it was moved
        return replace(pack, stamp=stamp)


@cache
def campaign() -> Pack:
    """Its texts are in the catalogue of translations, as no one else's are."""
    pack = read_pack(asset("levels"), "utf-8")  # guessing it would load 30 MB of tables
    entries = [
        replace(entry, level=replace(level, data=replace(level.data, is_authored=True)))
        for entry in pack.entries
        if (level := entry.level)
    ]
    return replace(
        pack,
        title=authored(pack.title.id),
        entries=entries + [e for e in pack.entries if not e.level],
    )


def read_pack(path: Path, encoding: str = "") -> Pack:
    """`encoding` is that of a folder's files, if it is known."""
    stamp = stamp_of(path)
    with explaining(path, "open"):
        is_folder = path.is_dir()
    if path.suffix.lower() == ".zip" and not is_folder:
        return read_zip(path, read_bytes(path, LARGEST_ZIP), stamp)
    if not is_folder:
        read_bytes(path, LARGEST_LEVEL)  # a missing file is bad input, not a flawed level
        path = path.resolve() if path.is_symlink() else path
        read = partial(_read_inside, path.parent)
        return replace(assemble(path, path.parent, [path.name], read, stamp), is_lone=True)
    with explaining(path, "open"):
        children = sorted(child for child in path.iterdir() if not child.name.startswith("."))
        inner = [child for child in children if child.is_dir() or child.suffix.lower() == ".zip"]
    names = [child.name for child in children if is_level_name(child.name)]
    pack = assemble(path, path, names, partial(_read_inside, path), stamp, encoding)
    pack.inner_packs.extend(inner)
    return pack


def _plain(name: str) -> str:
    """A name as every system would match it: macOS splits accents off, and Windows ignores case."""
    return unicodedata.normalize("NFC", name.replace("\\", "/")).casefold()


def _read_inside(folder: Path, name: str, limit: int) -> bytes:
    path = folder
    with explaining(name, "read"):
        for part in name.split("/"):
            if not os.path.lexists(path / part) and path.is_dir():
                alike = (each.name for each in path.iterdir() if _plain(each.name) == _plain(part))
                part = next(alike, part)
            path /= part
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            raise FileProblem(_("{name}: a level can only use files in its own folder.", name=name))
    return read_bytes(path, limit)


def _spellings(member: zipfile.ZipInfo) -> list[str]:
    spellings = [member.filename]
    for encoding in ZIP_NAME_ENCODINGS:
        with suppress(UnicodeError):
            spellings.append(member.filename.encode("cp437").decode(encoding))
    return spellings


def read_zip(path: Path, data: bytes, stamp: object = None) -> Pack:
    archive = open_zip(path, data, LARGEST_ZIP)
    members = {info.filename.replace("\\", "/"): info for info in archive.infolist()}
    # A table's folder is named as its level's is, and its own name as the level spells it.
    alike = {
        _plain(posixpath.join(posixpath.dirname(name), posixpath.basename(_plain(spelling)))): info
        for name, info in members.items()
        for spelling in _spellings(info)
    } | {_plain(spelling): info for info in members.values() for spelling in _spellings(info)}

    def read(name: str, limit: int) -> bytes:
        if (member := members.get(name) or alike.get(_plain(name))) is None:
            raise FileProblem(_("{name}: there is no such file in the pack.", name=name))
        check_size(path / name, member.file_size, limit)
        return unpack(path / name, archive, member)

    # macOS adds hidden copies of each file.
    names = [
        name
        for name in members
        if is_level_name(name) and not re.search(r"(^|/)(\.|__MACOSX)", name)
    ]
    return assemble(path, path, names, read, stamp)


def assemble(
    path: Path, root: Path, names: list[str], read: Reader, stamp: object, encoding: str = ""
) -> Pack:
    if sum(posixpath.basename(name).lower() not in TITLE_FILES for name in names) > MOST_LEVELS:
        raise FileProblem(
            _(
                "{path}: it has more than the limit of {most_levels} levels.",
                path=path,
                most_levels=MOST_LEVELS,
            )
        )

    @lru_cache(maxsize=1)
    def table(folder: str, name: str, layout: Layout, encodings: Collection[str]) -> Table:
        inside = posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))
        if PureWindowsPath(name).anchor or inside.split("/")[0] == ".." or "\0" in name:
            raise FileProblem(
                _("{name}: a level can only use files in its own folder or pack.", name=name)
            )
        return TableFile(name, read(inside, LARGEST_TABLE), encodings).table(layout)

    title, entries, listing = path.absolute().stem, [], None
    for name in sorted(names, key=file_order):
        shown, (folder, base) = str(root / name), posixpath.split(name)
        try:
            content = read(name, LARGEST_LEVEL)
            if base.lower() in TITLE_FILES:
                file = validate(shown, PackFile, parse_toml(shown, content, encoding))
                title, listing = file.title, (shown, file.items) if file.items else None
                continue
            entries.append(
                Entry(shown, parse_level(shown, content, partial(table, folder), encoding))
            )
        except FileProblem as problem:
            entries.append(Entry(shown, problem=problem.text))
    pack = Pack(verbatim(title), path, entries, stamp=stamp)
    return _in_order(pack, *listing) if listing else pack


def _in_order(pack: Pack, name: str, items: list[str]) -> Pack:
    """Levels that the list leaves out come last."""
    own = {_plain(Path(entry.path).name): entry for entry in pack.entries}
    known: dict[str, Entry | Lesson] = {
        **{f"challenges/{each.level.id}": each for each in campaign().entries if each.level},
        **{f"learn/{each.name}": each for each in lessons().values()},
        **own,
    }
    entries: list[Entry] = []
    listed: list[tuple[int, Lesson]] = []
    for item in dict.fromkeys(_plain(each.strip()) for each in items):
        text = _("{name}: items: {item} is not known. {advice}")
        found = known.get(item) or Entry(
            name, problem=text.of(name=name, item=quoted(item), advice=did_you_mean(item, known))
        )
        if isinstance(found, Lesson):
            listed.append((len(entries), found))
        else:
            entries.append(found)
    entries += [entry for entry in pack.entries if not any(entry is each for each in entries)]
    return replace(pack, entries=entries, is_listed=True, lessons=tuple(listed))


def read_with_inner(path: Path) -> list[Entry]:
    """A pack's levels, then those of the packs that lie directly inside it."""
    pack = read_pack(path)
    entries = list(pack.entries)
    for inner in pack.inner_packs:
        try:
            entries += read_pack(inner).entries
        except FileProblem as problem:
            entries.append(Entry(str(inner), problem=problem.text))
    return entries
