"""TOML as people type it."""

import re
import tomllib
from typing import Any

from nnsim.files.problems import FileProblem
from nnsim.files.text import WESTERN, decode, guess_encoding
from nnsim.messages import NO_TEXT, _, joined, verbatim

# tomllib's time and memory grow with the square of a key's dotted parts.
ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
ADVICE = {
    "[“”‘’]": _('Use straight quotes, like "this".'),
    r"=\s*-?\d+,\d": _("Write decimals with a point, like 0.5."),
    r"=\s*[\d.]+\s*%": _("Write a share from 0 to 1, like 0.9."),
    r"=\s*(True|False|TRUE|FALSE)": _("Write true or false in small letters."),
    r"=\s*[^\W\d]": _("Put text in quotes."),
    r"\\": _("Write / instead of a backslash."),
}


def parse_toml(name: object, data: bytes, encoding: str = "") -> dict[str, Any]:
    """Keys may be in any letter case."""
    text = decode(name, data, encoding or guess_encoding(name, data, WESTERN))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if key := ENDLESS_KEY.search(text):
        number = text.count("\n", 0, key.start()) + 1
        raise FileProblem(
            _(
                "{name}: line {number} has a key with too many dotted parts.",
                name=name,
                number=number,
            )
        )
    try:
        content: dict[str, Any] = _tidy_keys(name, tomllib.loads(text))
    except RecursionError:
        raise FileProblem(_("{name}: its brackets are nested too deeply.", name=name)) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip()[:80] if place else ""
        advice = next((tip for pattern, tip in ADVICE.items() if re.search(pattern, line)), NO_TEXT)
        raise FileProblem(joined([verbatim(f"{name}: {error}: {line}"), advice])) from None
    return content


def _tidy_keys(name: object, value: Any) -> Any:
    if isinstance(value, list):
        return [_tidy_keys(name, item) for item in value]
    if not isinstance(value, dict):
        return value
    tidy = {}
    for key, item in value.items():
        if (plain := key.casefold().replace("-", "_")) in tidy:
            raise FileProblem(_("{name}: {plain}: This key stands twice.", name=name, plain=plain))
        tidy[plain] = _tidy_keys(name, item)
    return tidy
