"""Brings each catalogue in assets/languages up to date with the game's texts, and compiles it.

python packaging/extract_texts.py [CODE]     a code starts a new language
"""

import io
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

sys.path.insert(0, str(Path(__file__).parent))
from web.page_texts import page_texts

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ROOT / "assets/languages"
KEYWORDS = {"_": None, "plural": (1, 2)}
# In lessons and levels: the keys whose values are shown, and the tables whose keys are.
SHOWN = {
    *("title", "summary", "text", "formulas", "table", "options", "because", "facts"),
    *("chapter", "brief", "hints", "debrief", "classes", "x", "y", "target", "name"),
    "symbols",
}
SHOWN_KEYS = {"runs"}


def _texts(value: Any, is_shown: bool = False) -> Iterator[str]:
    if isinstance(value, str) and is_shown:
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, is_shown)
    elif isinstance(value, dict):
        if value.get("exhibit") == "uses":
            yield from value["setup"]
            yield from _texts(value["setup"], True)
        for key, each in value.items():
            yield from each if key in SHOWN_KEYS else _texts(each, is_shown or key in SHOWN)


def template() -> Catalog:
    catalogue = Catalog(project="NNSim")
    for name, line, message, comments, _context in extract_from_dir(
        ROOT / "nnsim", keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    ):
        catalogue.add(message, locations=[(f"nnsim/{name}", line)], auto_comments=comments)
    for path in sorted((ROOT / "assets").rglob("*.toml")):
        for text in filter(None, _texts(tomllib.loads(path.read_text("utf-8")))):
            catalogue.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    for text in page_texts():
        catalogue.add(text, locations=[("packaging/web/page/index.html", 0)])
    return catalogue


def read(code: str) -> Catalog:
    with (LANGUAGES / f"{code}.po").open("rb") as file:
        return read_po(file, code)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(buffer := io.BytesIO(), catalogue)
    return buffer.getvalue()


def save(code: str, catalogue: Catalog) -> None:
    with (LANGUAGES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    (LANGUAGES / f"{code}.mo").write_bytes(compiled(read(code)))


def update(new_codes: list[str]) -> None:
    texts, known = template(), [path.stem for path in sorted(LANGUAGES.glob("*.po"))]
    for code in dict.fromkeys([*known, *new_codes]):
        catalogue = read(code) if code in known else Catalog(code, project="NNSim", fuzzy=False)
        catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        save(code, catalogue)


if __name__ == "__main__":
    update(sys.argv[1:])
