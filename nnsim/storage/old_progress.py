"""Reads the players out of 0.1.0's progress database and preferences."""

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import PurePath

from nnsim.files.documents import Content, Format
from nnsim.files.levels.results import Player, upgraded_result
from nnsim.files.problems import FileProblem, too_new
from nnsim.files.validation import validate
from nnsim.game.own_words import name_key
from nnsim.messages import _

GUEST = "Guest"


def key_for(name: str) -> str:
    """0.1.0 knew a player only by name."""
    return hashlib.sha256(name_key(name).encode(errors="replace")).hexdigest()[:16]


def _player(name: str) -> Content:
    return {"student": name, "is_guest": name_key(name) == name_key(GUEST), "results": []}


def players_in_database(name: str, data: bytes) -> dict[str, Player]:
    """It is read as a copy in memory, which no lock on the file can hold up."""
    players: dict[str, Content] = {}
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data)
            if database.execute("PRAGMA user_version").fetchone()[0] > 1:
                raise too_new(name)
            rows = database.execute("SELECT name, level, best, attempts FROM progress").fetchall()
        for student, level, best, attempts in rows:
            is_campaign = level.startswith("campaign/") and level.endswith(".toml")
            result = upgraded_result(
                json.loads(best) | {"attempts": attempts},
                source=PurePath(name).name,
                level_id=PurePath(level).stem if is_campaign else "",
            )
            players.setdefault(key_for(student), _player(student))["results"].append(result)
    except (sqlite3.Error, ValueError, TypeError, LookupError, AttributeError) as error:
        raise FileProblem(_("{name}: it is damaged. {error}.", name=name, error=error)) from None
    return {key: validate(name, Player, content) for key, content in players.items()}


def player_in_preferences(name: str, data: bytes) -> dict[str, Player]:
    """Finished lessons belonged to no one, so they go to whoever played last."""
    try:
        old = Format("preferences").decode(name, data)
        student, lessons = old["player"] or GUEST, dict.fromkeys(old["lessons_done"], 1)
        player = validate(name, Player, _player(student) | {"lessons": lessons, "seen": 2})
    except (FileProblem, TypeError, LookupError):
        return {}  # the preferences' own reader tells of that
    return {key_for(student): player} if old["player"] or lessons else {}
