"""Reads a folder or a zip that has one folder of pictures for each class."""

import os
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from nnsim.core.arrays import Array
from nnsim.core.heads import MAX_CLASSES
from nnsim.files import pictures
from nnsim.files.archives import MOST_MEMBERS, open_zip, unpack
from nnsim.files.disk import read_bytes
from nnsim.files.folders import file_order, is_folder, is_hidden
from nnsim.files.problems import MEGABYTE, FileProblem, check_size, explaining, too_many_files
from nnsim.game.album import LONGEST_NAME, MAX_PICTURES, Album
from nnsim.game.jobs import Job
from nnsim.game.own_words import name_key
from nnsim.messages import Text, _, joined, plural

LARGEST_FOLDER, LARGEST_ZIP = 500 * MEGABYTE, 100 * MEGABYTE
MOST_PIXELS = 1_500_000_000
MOST_NAMED = 8  # left-out files in a note
# Data sets often come split already, with the classes' folders inside these.
SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}


@dataclass(frozen=True)
class Member:
    name: str  # for messages
    parts: tuple[str, ...]  # of its path inside the folder or zip
    size: int
    read: Callable[[], bytes]

    @property
    def is_picture(self) -> bool:
        return pictures.is_picture_name(self.parts[-1])


@dataclass(frozen=True)
class PictureSet:
    album: Album
    unread: list[Text]  # why each picture that is left out could not be read
    notes: list[Text]


def is_set(path: Path) -> bool:
    return is_folder(path) or path.suffix.lower() == ".zip"


def members_of(path: Path) -> list[Member]:
    """All but hidden files, in the order of their names."""
    found = _in_folder(path) if is_folder(path) else _in_zip(path)
    members = list(islice(found, MOST_MEMBERS + 1))
    if len(members) > MOST_MEMBERS:
        raise too_many_files(path, MOST_MEMBERS)
    return sorted(members, key=lambda member: list(map(file_order, member.parts)))


def _in_folder(folder: Path) -> Iterator[Member]:
    def refuse(error: OSError) -> None:
        with explaining(error.filename, "open"):
            raise error

    for visited, (where, inner, names) in enumerate(os.walk(folder, onerror=refuse)):
        if visited > MOST_MEMBERS:
            raise FileProblem(_("{name}: it holds too many folders.", name=folder))
        inner[:] = [name for name in inner if not is_hidden(name)]
        for path in (Path(where, name) for name in names if not is_hidden(name)):
            size = 0
            with suppress(OSError):  # reading it will say what is wrong
                size = path.stat().st_size
            read = partial(read_bytes, path, pictures.LARGEST)
            yield Member(str(path), path.relative_to(folder).parts, size, read)


def _in_zip(path: Path) -> Iterator[Member]:
    archive = open_zip(path, read_bytes(path, LARGEST_ZIP), LARGEST_FOLDER)

    def read(name: str, info: zipfile.ZipInfo) -> bytes:
        check_size(name, info.file_size, pictures.LARGEST)
        return unpack(name, archive, info)

    for info in archive.infolist():
        inner = info.filename.replace("\\", "/")
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            inner = inner.encode("cp437").decode()
        parts = tuple(part for part in inner.split("/") if part not in ("", "."))
        if parts and not inner.endswith("/") and not any(map(is_hidden, parts)):
            name = f"{path}/{inner}"
            yield Member(name, parts, info.file_size, partial(read, name, info))


def check_limits(name: object, members: list[Member]) -> Job[None]:
    if len(members) > MAX_PICTURES:
        text = _("{name}: it has {count:,} pictures, and the limit is {most:,}.")
        raise FileProblem(text.of(name=name, count=len(members), most=MAX_PICTURES))
    check_size(name, sum(member.size for member in members), LARGEST_FOLDER)
    total = 0
    for member in members:
        with suppress(FileProblem):  # it is named when it is read
            total += pictures.read_header(member.name, member.read()).pixels
        if total > MOST_PIXELS:
            text = _("{name}: together, its pictures are past the limit of {most:,} megapixels.")
            raise FileProblem(text.of(name=name, most=MOST_PIXELS // 10**6))
        yield 0


def reading(path: Path, members: list[Member], seed: int) -> Job[PictureSet]:
    """It yields the percentage done."""
    classes = _by_class(path, [member for member in members if member.is_picture])
    wanted = [member for each in classes.values() for member in each]
    yield from check_limits(path, wanted)
    sketches, unread, done = {name: list[Array]() for name in classes}, list[Text](), 0
    for name, each in classes.items():
        for member in each:
            try:
                sketches[name].append(pictures.read_sketch(member.name, member.read()))
            except FileProblem as problem:
                unread.append(problem.text)
            done += 1
            yield 100 * done // len(wanted)
    if empty := [name for name, each in sketches.items() if not each]:
        text = _('{name}: no picture of "{label}" can be read.', name=path, label=empty[0])
        raise FileProblem(joined([text, *unread], "\n"))
    used = {member.name for member in wanted}
    others = ["/".join(member.parts) for member in members if member.name not in used]
    title = Path(os.path.realpath(path)).name.removesuffix(path.suffix * (not is_folder(path)))
    return PictureSet(Album.of(_tidy(title), dict(sketches), seed), unread, _left_out(others))


def _by_class(path: Path, members: list[Member]) -> dict[str, list[Member]]:
    """The classes are the first level at which the pictures' folders differ."""
    depth, names = 0, dict[str, str]()
    while inside := [member for member in members if len(member.parts) > depth + 1]:
        names = {name_key(_tidy(m.parts[depth])): _tidy(m.parts[depth]) for m in inside[::-1]}
        is_split = names.keys() <= SPLITS and any(len(m.parts) > depth + 2 for m in inside)
        if len(names) > 1 and not is_split:
            break
        depth += 1
    if not inside:
        text = _(
            "{name}: it needs one folder of PNG or JPEG pictures for each class, and two classes "
            "at least."
        )
        raise FileProblem(text.of(name=path))
    if len(names) > MAX_CLASSES:
        text = _("{name}: it has {count:,} folders of pictures, and the limit is {most} classes.")
        raise FileProblem(text.of(name=path, count=len(names), most=MAX_CLASSES))
    classes = {name: list[Member]() for name in sorted(names.values(), key=file_order)}
    for member in inside:
        classes[names[name_key(_tidy(member.parts[depth]))]].append(member)
    return classes


def _tidy(name: str) -> str:
    words = "".join(filter(str.isprintable, unicodedata.normalize("NFC", name))).strip()
    return words[: 3 * LONGEST_NAME] or "?"


def _left_out(names: list[str]) -> list[Text]:
    text = plural(
        "Left out {count:,} file that is no PNG or JPEG in a class's folder: {names}",
        "Left out {count:,} files that are no PNG or JPEG in a class's folder: {names}",
        len(names),
        names=", ".join(names[:MOST_NAMED]) + "…" * (len(names) > MOST_NAMED),
    )
    return [text] * bool(names)
