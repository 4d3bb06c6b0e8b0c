"""A sandbox, a level or a pack as the text of a link: deflated, then in URL-safe base64."""

import base64
import zlib
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

import numpy as np

from nnsim.core.points import Points
from nnsim.files.documents import LARGEST, Format
from nnsim.files.levels.packs import LARGEST_LEVEL, Entry, Pack, campaign
from nnsim.files.levels.setting_work import for_pupils, pack_of
from nnsim.files.levels.writing import encode_exactly, parse_alone
from nnsim.files.problems import FileProblem, check_size
from nnsim.files.runs import RUN, SavedRun, data_content, parse_run, run_content
from nnsim.files.validation import Model, validate
from nnsim.game.levels.level import Level
from nnsim.game.snapshot import Snapshot
from nnsim.messages import _

NAME = _("The link")
LONGEST = 2_000_000  # characters; Chrome takes no more
PACK = Format("pack")


class PackLink(Model):
    files: dict[str, str]


def setup_address(snapshot: Snapshot) -> str:
    """All but the loss curve. A shape's points are left out, as its settings give them again."""
    content = run_content(SavedRun(snapshot, []))
    content["parameters"] = _brief(content["parameters"])
    content["optimizer_memory"] = list(map(_brief, content["optimizer_memory"]))
    content["data"] = None
    if snapshot.data.origin != "shape":
        rows = {key: _brief_rows(getattr(snapshot.data, key)) for key in ("train", "test")}
        content["data"] = data_content(snapshot.data) | rows
    return f"setup/{_packed(RUN.encode(content))}"


def read_setup(text: str) -> SavedRun:
    return parse_run(NAME, _unpacked(text, LARGEST))


def level_address(level: Level) -> str:
    """It leaves out the solution. Stars that are won through it count for the level's file."""
    if level in campaign().levels:
        return f"challenges/{quote(level.id)}"
    return f"level/{_packed(encode_exactly(for_pupils(level)))}"


def pack_address(files: Mapping[str, bytes]) -> str:
    texts = {name: content.decode() for name, content in files.items()}
    address = f"pack/{_packed(PACK.encode({'files': texts}))}"
    if len(address) > LONGEST:
        raise FileProblem(_("This pack does not fit in a link. Share its file instead."))
    return address


def read_pack_link(text: str) -> Pack:
    files = validate(NAME, PackLink, PACK.decode(NAME, _unpacked(text, LARGEST))).files
    return pack_of({name: text.encode() for name, text in files.items()})


def read_level(text: str) -> Pack:
    level = parse_alone(str(NAME), _unpacked(text, LARGEST_LEVEL))
    return Pack(level.data.say(level.title), Path("link"), [Entry("link", level)], is_lone=True)


def _brief(numbers: list[float]) -> list[float]:
    """With no more digits than training uses."""
    return [float(str(number)) for number in np.array(numbers, np.float32)]


def _brief_rows(points: Points) -> list[list[float]]:
    return [_brief(list(row)) for row in points.rows()]


def _packed(data: bytes) -> str:
    # Ending in a letter keeps chat programs from taking the last sign for punctuation.
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=") + "z"


def _unpacked(text: str, limit: int) -> bytes:
    check_size(NAME, len(text), LONGEST)
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(text[: text.rindex("z")] + "==")
        data = unpacker.decompress(packed, limit + 1)
    except (ValueError, zlib.error):
        data = b""
    check_size(NAME, len(data), limit, is_unpacked=True)
    if not unpacker.eof:
        raise FileProblem(
            _("The link is cut short or damaged. Ask for it again, and copy all of it.")
        )
    return data
