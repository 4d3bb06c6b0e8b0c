"""Finds the hand-ins and levels among whatever a teacher has collected, however it is wrapped."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from nnsim.files.archives import open_zip, unpack
from nnsim.files.disk import read_bytes
from nnsim.files.documents import LARGEST
from nnsim.files.folders import files_under, is_folder, is_hidden
from nnsim.files.levels.packs import Pack, is_level_name, read_pack, read_zip
from nnsim.files.levels.results import RESULTS
from nnsim.files.pictures import is_picture_name
from nnsim.files.problems import MEGABYTE, FileProblem, check_size, too_many_files
from nnsim.files.tables.cells import SUFFIXES as TABLE_SUFFIXES
from nnsim.game.levels.level import Level
from nnsim.messages import Text, _

MOST_FILES, MOST_BYTES, DEEPEST = 5000, 300 * MEGABYTE, 3
FIRST_FEW = 200
MARK = f"nnsim-{RESULTS.kind}".encode()


@dataclass
class Pile:
    files: list[tuple[str, bytes]] = field(default_factory=list)  # that may be hand-ins
    levels: list[Level] = field(default_factory=list)
    problems: list[Text] = field(default_factory=list)
    size: int = 0

    def take_levels(self, pack: Pack) -> None:
        self.levels += pack.levels
        self.problems += [entry.problem for entry in pack.entries if entry.problem]


def gather(paths: Iterable[Path], but: Path | None = None) -> Pile:
    """Whatever cannot be read is listed among the problems. Nothing is parsed yet but levels."""
    files: dict[Path, Path] = {}
    for path in paths:
        files |= {file.resolve(): file for file in islice(files_under(path), MOST_FILES + 1)}
        if len(files) > MOST_FILES:
            raise too_many_files(path, MOST_FILES)
    pile, names = (
        Pile(),
        {file: str(file) for key, file in files.items() if key != (but and but.resolve())},
    )
    level_folders = {file.parent for file in names if is_level_name(file.name)}
    for file in sorted(names):
        try:
            if is_level_name(file.name):
                pile.take_levels(read_pack(file))
            elif not (file.parent in level_folders and _is_table(file.name)):
                _sort(
                    pile,
                    names[file],
                    read_bytes(file, MOST_BYTES if _is_zip(file.name) else LARGEST),
                )
        except FileProblem as problem:
            pile.problems.append(problem.text)
        check_size(file.parent, pile.size, MOST_BYTES, is_unpacked=True)
    return pile


def has_hand_ins(path: Path) -> bool:
    """A quick look into a file, folder or zip, to see whether it is for marking."""
    try:
        if is_folder(path):
            few = (f for f in islice(files_under(path), FIRST_FEW) if not is_picture_name(f.name))
            pile = gather(
                each for each in few if not (is_level_name(each.name) or _is_table(each.name))
            )
        else:
            pile = gather([path]) if path.name.lower().endswith((".zip", ".json")) else Pile()
    except FileProblem:
        return False
    return bool(pile.files)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_table(name: str) -> bool:
    """Beside a level, it is taken for that level's. Hand-ins often gain .txt, so that is not."""
    return name.lower().endswith(TABLE_SUFFIXES) and not name.lower().endswith(".txt")


def _sort(pile: Pile, name: str, data: bytes, depth: int = 0) -> None:
    pile.size += len(data)
    if not _is_zip(name):
        if MARK not in data.replace(b"\0", b""):  # Notepad may have saved it as UTF-16
            raise FileProblem(_("{name}: it is not a file from Hand in results.", name=name))
        pile.files.append((name, data))
    elif depth == DEEPEST:
        raise FileProblem(_("{name}: it lies in too many zips. Unpack them first.", name=name))
    else:
        for inner, content in _members(pile, name, data):
            try:
                _sort(pile, inner, content, depth + 1)
            except FileProblem as problem:
                pile.problems.append(problem.text)


def _members(pile: Pile, name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    archive = open_zip(name, data, max(MOST_BYTES - pile.size, MEGABYTE))
    members = {
        path: member
        for member in archive.infolist()
        if not member.is_dir()
        if not any(map(is_hidden, (path := member.filename.replace("\\", "/")).split("/")))
    }
    level_folders = {posixpath.dirname(path) for path in members if is_level_name(path)}
    if level_folders:
        pile.take_levels(read_zip(Path(name), data))
    elif not members:
        raise FileProblem(_("{name}: there is nothing in it.", name=name))
    for path, member in members.items():
        if is_level_name(path) or (posixpath.dirname(path) in level_folders and _is_table(path)):
            continue
        if pile.size > MOST_BYTES or len(pile.files) > MOST_FILES:
            raise FileProblem(_("{name}: it holds too much to mark at once.", name=name))
        try:
            check_size(f"{name}/{path}", member.file_size, MOST_BYTES if _is_zip(path) else LARGEST)
            yield f"{name}/{path}", unpack(f"{name}/{path}", archive, member)
        except FileProblem as problem:
            pile.problems.append(problem.text)
