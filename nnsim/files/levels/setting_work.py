"""A pack for pupils: the game's own levels and lessons by name, and a teacher's levels whole."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import tomli_w

from nnsim.files.disk import safe_name
from nnsim.files.lessons import Lesson
from nnsim.files.levels.packs import Pack, assemble, campaign
from nnsim.files.levels.writing import encode_exactly
from nnsim.files.problems import FileProblem, check_size
from nnsim.game.levels.level import Level
from nnsim.messages import _

Item = Level | Lesson


def key_of(item: Item) -> str:
    return f"learn/{item.name}" if isinstance(item, Lesson) else item.key


def for_pupils(level: Level) -> Level:
    return replace(level, solution=None, answer="")


def pack_files(title: str, items: Sequence[Item]) -> dict[str, bytes]:
    names, files = [], {}
    for number, item in enumerate(items, 1):
        if isinstance(item, Lesson):
            names.append(key_of(item))
        elif item in campaign().levels:
            names.append(f"challenges/{item.id}")
        else:
            names.append(f"{number}-{safe_name(item.title)}.toml")
            files[names[-1]] = encode_exactly(for_pupils(item))
    return {"pack.toml": tomli_w.dumps({"title": title, "items": names}).encode(), **files}


def pack_of(files: Mapping[str, bytes]) -> Pack:
    def read(name: str, limit: int) -> bytes:
        if name not in files:
            raise FileProblem(_("{name}: there is no such file in the pack.", name=name))
        check_size(name, len(files[name]), limit)
        return files[name]

    return assemble(Path("link"), Path("link"), list(files), read, None, "utf-8")


def items_of(pack: Pack, known: Sequence[Level]) -> list[Item]:
    """A pupil's copy of a level gives way to the teacher's own, which has the answers."""
    solved = {(each.id, each.fingerprint): each for each in known if each.solution or each.answer}
    items: list[Item] = []
    for step in pack.steps:
        if isinstance(step, Lesson):
            items.append(step)
        elif level := step.level:
            own = solved.get((level.id, level.fingerprint), level)
            items.append(
                level
                if level.solution
                else replace(level, solution=own.solution, answer=level.answer or own.answer)
            )
    return items


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
