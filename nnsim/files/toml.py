"""TOML as people type it."""

import re
import tomllib
from typing import Any

from nnsim.files.problems import FileProblem
from nnsim.files.text import WESTERN, decode, guess_encoding

# tomllib's time and memory grow with the square of a key's dotted parts.
ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
ADVICE = {
    "[“”‘’]": 'Use straight quotes, like "this".',
    r"=\s*-?\d+,\d": "Write decimals with a point, like 0.5.",
    r"=\s*[\d.]+\s*%": "Write a share from 0 to 1, like 0.9.",
    r"=\s*(True|False|TRUE|FALSE)": "Write true or false in small letters.",
    r"=\s*[^\W\d]": "Put text in quotes.",
    r"\\": "Write / instead of a backslash.",
}


def parse_toml(name: object, data: bytes) -> dict[str, Any]:
    """Keys may be in any letter case."""
    text = decode(name, data, guess_encoding(name, data, WESTERN))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if key := ENDLESS_KEY.search(text):
        number = text.count("\n", 0, key.start()) + 1
        raise FileProblem(f"{name}: line {number} has a key with too many dotted parts.")
    try:
        content: dict[str, Any] = _tidy_keys(name, tomllib.loads(text))
    except RecursionError:
        raise FileProblem(f"{name}: its brackets are nested too deeply.") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip()[:80] if place else ""
        advice = next((tip for pattern, tip in ADVICE.items() if re.search(pattern, line)), "")
        raise FileProblem(f"{name}: {error}: {line} {advice}".strip()) from None
    return content


def _tidy_keys(name: object, value: Any) -> Any:
    if isinstance(value, list):
        return [_tidy_keys(name, item) for item in value]
    if not isinstance(value, dict):
        return value
    tidy = {}
    for key, item in value.items():
        if (plain := key.casefold().replace("-", "_")) in tidy:
            raise FileProblem(f"{name}: {plain}: This key stands twice.")
        tidy[plain] = _tidy_keys(name, item)
    return tidy
