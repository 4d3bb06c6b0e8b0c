"""The lessons' texts. docs/architecture.md describes their files."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from nnsim.files.assets import asset


@dataclass(frozen=True, eq=False)
class Page:
    """Formulas and table cells may hold `$name`, which the exhibit fills with a live number."""

    title: str
    text: str
    exhibit: str
    setup: dict[str, Any] = field(default_factory=dict)
    show: str = ""  # which part of the exhibit matters on this page
    formulas: list[str] = field(default_factory=list)
    table: list[list[str]] = field(default_factory=list)
    shares: list[float] = field(default_factory=list)  # of the table's columns
    options: list[str] = field(default_factory=list)  # these make it a question
    answer: int = 0
    because: str = ""
    reveal: dict[str, Any] = field(default_factory=dict)  # changes the setup once answered


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    summary: str
    sandbox: dict[str, Any]
    pages: list[Page]


@cache
def lessons() -> dict[str, Lesson]:
    """By name, in order: the file 3-backprop.toml holds the third, named backprop."""
    found = {}
    for path in sorted(
        asset("lessons").glob("*.toml"), key=lambda path: int(path.stem.split("-")[0])
    ):
        content = tomllib.loads(path.read_text("utf-8"))
        name, pages = path.stem.split("-", 1)[1], [Page(**page) for page in content.pop("page")]
        found[name] = Lesson(name, pages=pages, **content)
    return found
