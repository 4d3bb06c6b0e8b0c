"""High-score tables, one for each game."""

from pathlib import Path
from typing import NamedTuple

from nnsim.files.disk import load_stored
from nnsim.files.documents import read_document, write_document
from nnsim.files.validation import Model, validate

PLACES = 8


class HighScore(NamedTuple):
    initials: str
    score: int
    seed: int


class ScoresFile(Model):
    tables: dict[str, list[HighScore]]


def _read(path: Path) -> dict[str, list[HighScore]]:
    return validate(path, ScoresFile, read_document(path, "scores")).tables


def read_table(path: Path | None, game: str) -> list[HighScore]:
    return ((path and load_stored(path, _read).value) or {}).get(game, [])


def earns_a_place(table: list[HighScore], score: int) -> bool:
    return score > (table[-1].score if len(table) >= PLACES else 0)


def with_entry(table: list[HighScore], entry: HighScore) -> list[HighScore]:
    return sorted([*table, entry], key=lambda each: -each.score)[:PLACES]


def add_high_score(path: Path, game: str, entry: HighScore) -> None:
    """Reads the file again first, so that another copy of the game loses nothing."""
    stored = load_stored(path, _read)
    tables = stored.value or {}
    tables[game] = with_entry(tables.get(game, []), entry)
    write_document(stored.path, "scores", {"tables": tables})
