"""The lessons' texts. docs/architecture.md describes their files."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from nnsim.files.assets import asset


@dataclass(frozen=True, eq=False)
class Page:
    """Formulas and table cells may hold `$name`, which the exhibit fills with a live number."""

    title: str
    text: str
    exhibit: str
    id: str = ""  # for links to it, which stay right when pages come and go
    setup: dict[str, Any] = field(default_factory=dict)
    show: str = ""  # which part of the exhibit matters on this page
    formulas: list[str] = field(default_factory=list)
    table: list[list[str]] = field(default_factory=list)
    shares: list[float] = field(default_factory=list)  # of the table's columns after the first
    symbols: str = ""  # what each one in the formulas stands for
    maths: dict[str, Any] = field(default_factory=dict)  # what "Show the maths" changes
    options: list[str] = field(default_factory=list)  # these make it a question
    answer: int = 0
    because: str = ""
    reveal: dict[str, Any] = field(default_factory=dict)  # changes the setup once answered

    @cached_property
    def with_maths(self) -> "Page":
        return replace(self, **self.maths)


@dataclass(frozen=True, eq=False)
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


def lesson_links() -> dict[str, tuple[Lesson, int]]:
    """The lesson and page that each "lesson" or "lesson/page" leads to."""
    links = {name: (lesson, 0) for name, lesson in lessons().items()}
    for name, lesson in lessons().items():
        links |= {f"{name}/{p.id}": (lesson, at) for at, p in enumerate(lesson.pages) if p.id}
    return links
