"""The game's own files: JSON objects that say what they are, and in which version."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nnsim.files.disk import read_bytes
from nnsim.files.problems import MEGABYTE, FileProblem, too_new
from nnsim.messages import _

LARGEST = 20 * MEGABYTE

Content = dict[str, Any]


@dataclass(frozen=True)
class Format:
    """`migrations` has a function for each past version, which gives the next one's content."""

    kind: str
    migrations: Sequence[Callable[[Content], Content]] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def encode(self, content: Content) -> bytes:
        document = {"format": f"nnsim-{self.kind}", "version": self.version, **content}
        return json.dumps(document, allow_nan=False).encode()

    def is_named_in(self, data: bytes) -> bool:
        return f'"nnsim-{self.kind}"'.encode() in data[:100]

    def read(self, path: Path) -> Content:
        return self.decode(path, read_bytes(path, LARGEST))

    def decode(self, name: object, data: bytes) -> Content:
        """The content as today's version has it."""
        document = parse_json(name, data)
        if document.pop("format", None) != f"nnsim-{self.kind}":
            raise FileProblem(
                _("{name}: this is not an NNSim {kind} file.", name=name, kind=self.kind)
            )
        version = document.pop("version", None)
        if not isinstance(version, int) or version < 1:
            raise FileProblem(
                _(
                    "{name}: it is damaged. Its version should be {version}.",
                    name=name,
                    version=self.version,
                )
            )
        if version > self.version:
            raise too_new(name)
        try:
            for migrate in self.migrations[version - 1 :]:
                document = migrate(document)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise FileProblem(
                _("{name}: it is damaged. {cause}.", name=name, cause=repr(error))
            ) from None
        return document


def parse_json(name: object, data: bytes) -> Content:
    """Anything but an object counts as an empty one."""
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        text = _("{name}: it is damaged at line {line}, column {column}. {cause}.")
        place = {"line": error.lineno, "column": error.colno}
        raise FileProblem(text.of(name=name, cause=error.msg, **place)) from None
    except (ValueError, RecursionError):
        raise FileProblem(_("{name}: it is damaged, or it is not JSON text.", name=name)) from None
    return document if isinstance(document, dict) else {}
