"""A pack for pupils: the game's own levels and lessons by name, and a teacher's levels whole."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace

import tomli_w

from nnsim.files.disk import safe_name
from nnsim.files.lessons import Lesson
from nnsim.files.levels.packs import campaign
from nnsim.files.levels.writing import encode_exactly
from nnsim.game.levels.level import Level

Item = Level | Lesson


def for_pupils(level: Level) -> Level:
    return replace(level, solution=None, answer="")


def pack_files(title: str, items: Sequence[Item]) -> dict[str, bytes]:
    names, files = [], {}
    for number, item in enumerate(items, 1):
        if isinstance(item, Lesson):
            names.append(f"learn/{item.name}")
        elif item in campaign().levels:
            names.append(f"challenges/{item.id}")
        else:
            names.append(f"{number}-{safe_name(item.title)}.toml")
            files[names[-1]] = encode_exactly(for_pupils(item))
    return {"pack.toml": tomli_w.dumps({"title": title, "items": names}).encode(), **files}


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
