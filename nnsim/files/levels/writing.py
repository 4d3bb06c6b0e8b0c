"""Writes a level as a file that a person can read and edit."""

import re
from dataclasses import replace
from typing import Any, NoReturn

import tomli_w

from nnsim.core.datasets import SHAPES
from nnsim.core.pictures import SIDE
from nnsim.files.levels.reading import parse_level
from nnsim.files.levels.schema import FORMAT
from nnsim.files.levels.translations import translation_sections
from nnsim.files.problems import FileProblem
from nnsim.game.data import Data
from nnsim.game.inputs import Input
from nnsim.game.levels.level import UNLOCKABLE, Level, Move
from nnsim.game.settings import DATA_SETTINGS, SPECS, Settings
from nnsim.messages import _

# A list that holds only numbers, which tomli-w spreads over a line each.
SPREAD_NUMBERS = re.compile(r"\[\n((?: +[-+.\de]+,\n)+) *\]")
OPTIONAL = ("predict", "explain", "answer", "story", "lesson")
PLACES = (6, 20)  # of decimals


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
        **{key: value for key in OPTIONAL if (value := getattr(level, key))},
        **({"secret_limits": True} if level.secret_limits else {}),
        **({"course": vars(level.course)} if level.course else {}),
        "start": {
            name: value for name, value in changed.items() if name in SPECS.keys() - DATA_SETTINGS
        },
        "rules": {
            "unlocked": [name for name in UNLOCKABLE if name in level.unlocked],
            "training": level.training,
            **({"judge": "end"} if level.judges_at_end else {}),
            **({"fit_output": True} if level.fits_output else {}),
            **level.budgets,
        },
        "goal": level.goals[0],
    }
    if grouping := level.grouping:
        content["groups"] = {"by": level.data.inputs[grouping.input].name, "at": grouping.cuts}
    if level.par:
        content["par"] = level.par
    # Written piece by piece, so that stars are blocks that can be copied, and points come last.
    pieces = [
        tomli_w.dumps(content),
        *(f"[[stars]]\n{tomli_w.dumps(goal)}" for goal in level.goals[1:]),
    ]
    if level.solution:
        first, *later = map(_move, level.solution)
        pieces.append(tomli_w.dumps({"solution": first | ({"then": later} if later else {})}))
    if sections := translation_sections(level):
        pieces.append(tomli_w.dumps({"translations": sections}))
    data = _pictures(level) if level.doodles else _data(level.settings, level.data, places)
    data |= {"unseen": level.unseen.rows()} if level.unseen else {}
    text = "\n".join([*pieces, tomli_w.dumps({"data": data})])
    return SPREAD_NUMBERS.sub(lambda match: f"[{' '.join(match[1].split())[:-1]}]", text).encode()


def encode_exactly(level: Level) -> bytes:
    """With the fewest decimals that keep its version, so that stars count on either."""
    for places in PLACES:
        data = encode_level(level, places)
        if parse_alone(level.title, data).fingerprint == level.fingerprint:
            return data
    text = _("“{title}” cannot be copied exactly. Share its own file instead.")
    raise FileProblem(text.of(title=level.title))


def as_saved(level: Level) -> Level:
    """The level as its file gives it back. Raises FileProblem if that has mistakes."""
    return parse_alone("The level", encode_level(level))


def parse_alone(name: str, data: bytes) -> Level:
    """For a level that the game wrote, with no files beside it."""
    return parse_level(name, data, _no_tables, "utf-8")


def _no_tables(name: str, *_others: object) -> NoReturn:
    raise FileProblem(_("{name}: a written level holds its own points.", name=name))


def _pictures(level: Level) -> dict[str, Any]:
    return {
        "classes": level.data.class_names,
        "seed": level.settings.data_seed,
        "pictures": [doodle._asdict() for doodle in level.doodles],
    }


def _data(settings: Settings, data: Data, places: int) -> dict[str, Any]:
    """Settings of a shape stay beside drawn points, since they are part of a level's version."""
    is_shape, changed = data.origin == "shape", settings.differences(Settings())
    section: dict[str, Any] = {
        name.removeprefix("data_"): getattr(settings, name)
        for name in ("shape", "points", "noise", "wrong_labels", "data_seed")
        if is_shape or name in changed
    }
    usual = (
        Data.from_shape(replace(settings, points=1)) if is_shape else Data(axes=(), class_names=())
    )
    if data.class_names != usual.class_names and data.class_names:
        section["classes"] = data.class_names
    if data.target and data.target != usual.target:
        section |= {"target": data.target.name, "target_range": data.target.ends}
    if data.axes != usual.axes:
        columns = list(map(_column, data.inputs))
        if len(columns) == 2 and data.can_be_drawn_on and SHAPES[settings.shape].task.width == 2:
            for key, column in zip("xy", columns, strict=True):
                section |= {f"{key}_{k}".removesuffix("_name"): v for k, v in column.items()}
        else:
            section["columns"] = columns
    for key, points in () if is_shape else (("drawn", data.train), ("test", data.test)):
        section[key] = [[round(number, places) for number in row] for row in points.rows()]
    return section


def _column(input: Input) -> dict[str, Any]:
    if input.words:
        return {"name": input.name, "words": input.words}
    axis = input.axes[0]
    scale = {"scale": "log"} | ({"knee": axis.knee} if axis.knee else {})
    return {"name": axis.name, "range": axis.ends} | (scale if axis.scale == "log" else {})


def _move(move: Move) -> dict[str, Any]:
    extras = {
        "step": move.step,
        "erase": move.erase,
        "draw": move.draw.rows(),
        "set_weights": [
            (*(part + 1 for part in weight), value) for weight, value in move.set_weights.items()
        ],
        "switch_off": [(layer + 1, row + 1) for layer, row in move.switch_off],
        "set_pixels": [(at % SIDE + 1, at // SIDE + 1, ink) for at, ink in move.set_pixels.items()],
    }
    return move.settings | {key: value for key, value in extras.items() if value}
