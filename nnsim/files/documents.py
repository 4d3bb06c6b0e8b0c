"""The game's own files: JSON objects that say what they are, and in which version."""

import json
from pathlib import Path
from typing import Any

from nnsim.files.disk import MEGABYTE, FileProblem, read_bytes, write_atomically

VERSION = 1
LARGEST = 20 * MEGABYTE


def encode_document(kind: str, content: dict[str, Any]) -> bytes:
    document = {"format": f"nnsim-{kind}", "version": VERSION, **content}
    return json.dumps(document, allow_nan=False).encode()


def write_document(path: Path, kind: str, content: dict[str, Any]) -> None:
    write_atomically(path, encode_document(kind, content))


def read_document(path: Path, kind: str) -> dict[str, Any]:
    try:
        document = json.loads(read_bytes(path, LARGEST))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileProblem(f"{path}: it is damaged at {place}. {error.msg}.") from None
    except (ValueError, RecursionError):
        raise FileProblem(f"{path}: it is damaged, or it is not JSON text.") from None
    if not isinstance(document, dict) or document.pop("format", None) != f"nnsim-{kind}":
        raise FileProblem(f"{path}: this is not an NNSim {kind} file.")
    version = document.pop("version", None)
    if version != VERSION:
        if isinstance(version, int) and version > VERSION:
            raise FileProblem(f"{path}: a newer NNSim saved this. Update NNSim to open it.")
        raise FileProblem(f"{path}: it is damaged. Its version should be {VERSION}.")
    return document
