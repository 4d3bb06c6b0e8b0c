"""People's own words: cutting them short, and telling when two names are one."""

import re
import unicodedata

QUESTION = re.compile(
    r"(what|which)( of these)? (is|are) (your|the) |how (many|much) ", re.IGNORECASE
)


def shortened(name: str, longest: int) -> str:
    """It keeps what tells a name from its fellows: "arm span", or the end of "island: Dream"."""
    if len(name) > longest and (opening := QUESTION.match(name)):
        name = name[opening.end() :]
    if len(name) <= longest:
        return name
    column, colon, word = name.rpartition(": ")
    if colon and (room := longest - len(word) - 3) >= 3:
        return f"{column[:room]}…: {word}"
    return name[: longest - 1] + "…"


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
