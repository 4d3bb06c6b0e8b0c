"""Gathers the licences of what a package holds into one text."""

import re
from collections.abc import Iterable, Mapping
from importlib.metadata import Distribution
from pathlib import Path

from steps import BuildFailed

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)
RULE = "=" * 79


def texts_in(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8", "replace") for path in sorted(paths))


def of_distribution(distribution: Distribution) -> dict[str, str]:
    files = (Path(str(file.locate())) for file in distribution.files or ())
    found = (
        file
        for file in files
        if LICENCE_FILE.search(file.name) and file.suffix.lower() not in (".py", ".pyc", ".pyi")
    )
    return {f"{distribution.name} {distribution.version}": texts_in(filter(Path.is_file, found))}


def all_in_one(licences: Mapping[str, str]) -> str:
    if missing := [name for name, text in licences.items() if not text.strip()]:
        raise BuildFailed(f"No licence was found for {', '.join(missing)}.")
    names = sorted(licences, key=str.casefold)
    contents = "".join(f"  {name}\n" for name in names)
    parts = (f"\n{RULE}\n{name}\n{RULE}\n\n{licences[name].strip()}\n" for name in names)
    return f"NNSim comes with these, each under its own licence:\n\n{contents}{''.join(parts)}"
