"""Each player's stars. SQLite keeps them safe from two copies of the game running at once."""

import json
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from nnsim.files.disk import FileProblem, explaining

VERSION = 1
TABLE = """CREATE TABLE IF NOT EXISTS progress (
    player TEXT, level TEXT, name TEXT, stars INTEGER, attempts INTEGER, best TEXT,
    PRIMARY KEY (player, level))"""
RECORD = """INSERT INTO progress VALUES (:player, :level, :name, :stars, 1, :best)
    ON CONFLICT (player, level) DO UPDATE SET
        attempts = attempts + 1,
        best = CASE WHEN :stars >= stars THEN :best ELSE best END,
        stars = max(stars, :stars)"""


def player_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Progress:
    """With no path, it lasts only as long as this object."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._memory = None if path else sqlite3.connect(":memory:")
        with self._open() as database:
            if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise FileProblem(f"{path}: a newer NNSim saved this. Update NNSim to open it.")
            database.execute(TABLE)
            database.execute(f"PRAGMA user_version = {VERSION}")

    def __del__(self) -> None:
        if self._memory:
            self._memory.close()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            if self._path:
                with explaining(self._path, "write"):
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                with closing(sqlite3.connect(self._path)) as database, database:
                    yield database
            elif self._memory:
                with self._memory:
                    yield self._memory
        except sqlite3.Error as error:
            raise FileProblem(f"{self._path}: {error}.") from None

    def _ask(self, query: str, *values: str) -> list[Any]:
        with self._open() as database:
            return database.execute(query, values).fetchall()

    def players(self) -> list[str]:
        return [name for (name,) in self._ask("SELECT min(name) FROM progress GROUP BY player")]

    def stars(self, player: str) -> dict[str, int]:
        return dict(
            self._ask("SELECT level, stars FROM progress WHERE player = ?", player_key(player))
        )

    def results(self, player: str) -> list[dict[str, Any]]:
        rows = self._ask(
            "SELECT best, attempts FROM progress WHERE player = ? ORDER BY rowid",
            player_key(player),
        )
        return [json.loads(best) | {"attempts": attempts} for best, attempts in rows]

    def record(self, player: str, level: str, stars: int, result: dict[str, Any]) -> None:
        values = {"player": player_key(player), "level": level, "name": player, "stars": stars}
        with self._open() as database:
            database.execute(RECORD, values | {"best": json.dumps(result)})
