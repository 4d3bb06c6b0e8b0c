"""Writes a level as a file that a person can read and edit."""

import re
from typing import Any, NoReturn

import tomli_w

from nnsim.files.levels.reading import parse_level
from nnsim.files.levels.schema import FORMAT
from nnsim.files.problems import FileProblem
from nnsim.game.data import Data
from nnsim.game.levels.level import UNLOCKABLE, Level, Move
from nnsim.game.settings import DATA_SETTINGS, Settings
from nnsim.messages import _

# A list that holds only numbers, which tomli-w spreads over a line each.
SPREAD_NUMBERS = re.compile(r"\[\n((?: +[-+.\de]+,\n)+) *\]")


def encode_level(level: Level) -> bytes:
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
    text = "\n".join([*pieces, tomli_w.dumps({"data": _data(level.settings, level.data)})])
    return SPREAD_NUMBERS.sub(lambda match: f"[{' '.join(match[1].split())[:-1]}]", text).encode()


def as_saved(level: Level) -> Level:
    """The level as its file gives it back. Raises FileProblem if that has mistakes."""
    return parse_level("The level", encode_level(level), _no_tables)


def _no_tables(name: str, *_others: object) -> NoReturn:
    raise FileProblem(_("{name}: a written level holds its own points.", name=name))


def _data(settings: Settings, data: Data) -> dict[str, Any]:
    if data.origin == "shape":
        names = ("shape", "points", "noise", "wrong_labels")
        return {name: getattr(settings, name) for name in names} | {"seed": settings.data_seed}
    section: dict[str, Any] = {"classes": data.class_names}
    for key, axis in zip("xy", data.axes, strict=True):
        section |= {key: axis.name, f"{key}_range": axis.ends}
        if axis.scale == "log":
            section |= {f"{key}_scale": "log"} | ({f"{key}_knee": axis.knee} if axis.knee else {})
    for key, points in (("drawn", data.train), ("test", data.test)):
        section[key] = [(round(x, 6), round(y, 6), label) for x, y, label in points.rows()]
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
