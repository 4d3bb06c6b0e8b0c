"""High-score tables, one for each game."""

from collections import Counter
from typing import Annotated, NamedTuple

from nnsim.files.documents import Content, Format
from nnsim.files.validation import Model, limited, validate
from nnsim.messages import Text, _
from nnsim.storage.keeper import new_id
from nnsim.storage.ledger import Ledger
from nnsim.storage.shelves import Shelf

PLACES = 8
NO_INITIALS = "???"
HIGH_SCORES = _("High scores")


class HighScore(NamedTuple):
    initials: str
    score: int
    seed: int
    id: str


class ScoresFile(Model):
    tables: dict[str, Annotated[list[HighScore], limited(1000)]]


def _add_ids(old: Content) -> Content:
    """An entry gets the same id each time that it is read."""
    seen: Counter[str] = Counter()

    def with_id(entry: list[object]) -> list[object]:
        seen[str(entry)] += 1
        return [*entry, f"{entry} {seen[str(entry)]}"]

    return {"tables": {game: list(map(with_id, table)) for game, table in old["tables"].items()}}


SCORES = Format("scores", [_add_ids])
Tables = dict[str, list[HighScore]]


class Scores(Ledger[Tables]):
    older_files = r"{folder}(-\d+)?\.json"

    def __init__(self, shelf: Shelf, folder: str = "scores", title: Text = HIGH_SCORES) -> None:
        super().__init__(shelf, folder)
        self.title = title

    def table(self, game: str) -> list[HighScore]:
        return self.values.get("all", {}).get(game, [])

    def record(self, game: str, score: int, seed: int) -> HighScore | None:
        """Keeps a score at once, before it has initials. Returns it if it has a place."""
        entry = HighScore(NO_INITIALS, score, seed, new_id())
        table = self.table(game)
        if score <= (table[-1].score if len(table) >= PLACES else 0):
            return None
        self.put("all", {game: [entry]})
        return entry

    def sign(self, game: str, entry: HighScore, initials: str) -> None:
        self.put("all", {game: [entry._replace(initials=initials)]})

    def parse(self, name: str, data: bytes) -> Tables:
        return validate(name, ScoresFile, SCORES.decode(name, data)).tables

    def parse_older(self, name: str, data: bytes) -> dict[str, Tables]:
        return {"all": self.parse(name, data)}

    def encode(self, value: Tables) -> bytes:
        return SCORES.encode({"tables": value})

    def merge(self, first: Tables, second: Tables) -> Tables:
        return {game: _best(first.get(game, []) + second.get(game, [])) for game in first | second}


def _best(entries: list[HighScore]) -> list[HighScore]:
    signed_last = sorted(entries, key=lambda entry: entry.initials != NO_INITIALS)
    unique = {entry.id: entry for entry in signed_last}.values()
    return sorted(unique, key=lambda entry: (-entry.score, entry.id))[:PLACES]
