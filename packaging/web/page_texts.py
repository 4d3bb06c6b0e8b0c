"""The page's own words, which it needs in each language before the game has loaded."""

import gettext
import json
from html.parser import HTMLParser
from pathlib import Path

HERE = Path(__file__).parent
CATALOGUES = HERE.parents[1] / "assets/languages"


class _Texts(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self._skipping = ""  # until this tag closes

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if ("translate", "no") in attrs or tag == "noscript":
            self._skipping = self._skipping or tag
        self.found += [words for name, words in attrs if name == "aria-label" and words]

    def handle_endtag(self, tag: str) -> None:
        self._skipping *= tag != self._skipping

    def handle_data(self, data: str) -> None:
        if data.strip() and not self._skipping:
            self.found.append(" ".join(data.split()))


def page_texts() -> list[str]:
    parser = _Texts()
    parser.feed((HERE / "page/index.html").read_text("utf-8"))
    return [text for text in parser.found if text != "NNSim"]


def script() -> str:
    texts = {}
    for path in sorted(CATALOGUES.glob("*.mo")):
        with path.open("rb") as file:
            catalogue = gettext.GNUTranslations(file)
        texts[path.stem] = {text: catalogue.gettext(text) for text in page_texts()}
    return f"var TEXTS = {json.dumps({'en': {}} | texts)};\n"
