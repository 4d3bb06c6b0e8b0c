"""Things to take away: spreadsheets and pictures."""

import csv
import io
import struct
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from nnsim.files.disk import read_bytes
from nnsim.files.problems import MEGABYTE, FileProblem
from nnsim.game.timeline import Mark
from nnsim.messages import _

LARGEST = 50 * MEGABYTE
PNG_HEADER = 33  # bytes: the signature and the first chunk
MADE_BY = b"tEXtSoftware\0NNSim"


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that Excel opens rightly: accents survive, and no text is taken for a formula."""

    def defused(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if risky else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(defused, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def check_own_spreadsheet(path: Path, header: Sequence[str]) -> None:
    """Raises FileProblem unless `spreadsheet` wrote it, with a header that begins so."""
    data = read_bytes(path, LARGEST)
    if data and not data.startswith(spreadsheet([header]).rstrip()):
        raise FileProblem(
            _("{path}: NNSim did not write this table, or it has been changed.", path=path)
        )


def signed(png: bytes) -> bytes:
    """The picture with a note of who made it, so that it can be told from anyone else's."""
    chunk = struct.pack(">I", len(MADE_BY) - 4) + MADE_BY + struct.pack(">I", zlib.crc32(MADE_BY))
    return png[:PNG_HEADER] + chunk + png[PNG_HEADER:]


def check_own_picture(path: Path) -> None:
    data = read_bytes(path, LARGEST)
    if data and not data.startswith(MADE_BY, PNG_HEADER + 4):
        raise FileProblem(
            _("{path}: this picture is not marked as one that NNSim made.", path=path)
        )


def loss_history(marks: list[Mark]) -> bytes:
    return spreadsheet([("step", "training loss", "test loss"), *marks])
