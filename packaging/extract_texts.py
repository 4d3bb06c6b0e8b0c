"""Lists every text of the game as a gettext template: extract_texts.py FILE.pot"""

import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

ROOT = Path(__file__).resolve().parent.parent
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
    for name, line, message, *_rest in extract_from_dir(ROOT / "nnsim", keywords=KEYWORDS):
        catalogue.add(message, locations=[(f"nnsim/{name}", line)])
    for path in sorted((ROOT / "assets").rglob("*.toml")):
        for text in filter(None, _texts(tomllib.loads(path.read_text("utf-8")))):
            catalogue.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return catalogue


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as file:
        write_po(file, template())
