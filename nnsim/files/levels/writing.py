"""Writes a level as a file that a person can read and edit."""

import re
from typing import Any, NoReturn

import tomli_w

from nnsim.files.levels.reading import parse_level
from nnsim.files.levels.schema import FORMAT
from nnsim.files.problems import FileProblem
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.game.levels.level import UNLOCKABLE, Level, Move
from nnsim.game.settings import DATA_SETTINGS, Settings
from nnsim.messages import _

# A list that holds only numbers, which tomli-w spreads over a line each.
SPREAD_NUMBERS = re.compile(r"\[\n((?: +[-+.\de]+,\n)+) *\]")


def encode_level(level: Level, places: int = 6) -> bytes:
    """`places` is the number of decimals for the points."""
    changed = level.settings.differences(Settings())
    content: dict[str, Any] = {
        "format": FORMAT,
        "id": level.id,
        "title": level.title,
        "brief": level.brief,
        "hints": level.hints,
        "debrief": level.debrief,
        "start": {name: value for name, value in changed.items() if name not in DATA_SETTINGS},
        "rules": {
            "unlocked": [name for name in UNLOCKABLE if name in level.unlocked],
            "training": level.training,
            **level.budgets,
        },
        "goal": level.goals[0],
    }
    # Written piece by piece, so that stars are blocks that can be copied, and points come last.
    pieces = [
        tomli_w.dumps(content),
        *(f"[[stars]]\n{tomli_w.dumps(goal)}" for goal in level.goals[1:]),
    ]
    if level.solution:
        first, *later = map(_move, level.solution)
        pieces.append(tomli_w.dumps({"solution": first | ({"then": later} if later else {})}))
    text = "\n".join([*pieces, tomli_w.dumps({"data": _data(level.settings, level.data, places)})])
    return SPREAD_NUMBERS.sub(lambda match: f"[{' '.join(match[1].split())[:-1]}]", text).encode()


def as_saved(level: Level) -> Level:
    """The level as its file gives it back. Raises FileProblem if that has mistakes."""
    return parse_alone("The level", encode_level(level))


def parse_alone(name: str, data: bytes) -> Level:
    """For a level that the game wrote, with no files beside it."""
    return parse_level(name, data, _no_tables, "utf-8")


def _no_tables(name: str, *_others: object) -> NoReturn:
    raise FileProblem(_("{name}: a written level holds its own points.", name=name))


def _data(settings: Settings, data: Data, places: int) -> dict[str, Any]:
    """Settings of a shape stay beside drawn points, since they are part of a level's version."""
    is_shape, changed = data.origin == "shape", settings.differences(Settings())
    section: dict[str, Any] = {
        name.removeprefix("data_"): getattr(settings, name)
        for name in ("shape", "points", "noise", "wrong_labels", "data_seed")
        if is_shape or name in changed
    }
    if not is_shape or data.class_names != Data().class_names:
        section["classes"] = data.class_names
    for key, axis in zip("xy", data.axes, strict=True):
        if not is_shape or axis != Axis(key):
            section |= {key: axis.name, f"{key}_range": axis.ends}
        if axis.scale == "log":
            section |= {f"{key}_scale": "log"} | ({f"{key}_knee": axis.knee} if axis.knee else {})
    for key, points in () if is_shape else (("drawn", data.train), ("test", data.test)):
        section[key] = [(round(x, places), round(y, places), c) for x, y, c in points.rows()]
    return section


def _move(move: Move) -> dict[str, Any]:
    extras = {
        "step": move.step,
        "erase": move.erase,
        "draw": move.draw.rows(),
        "set_weights": [
            (*(part + 1 for part in weight), value) for weight, value in move.set_weights.items()
        ],
        "switch_off": [(layer + 1, row + 1) for layer, row in move.switch_off],
    }
    return move.settings | {key: value for key, value in extras.items() if value}
