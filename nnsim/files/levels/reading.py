"""Makes a level from its file, or says everything that is wrong with it."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from nnsim.core.network import Neuron, Weight
from nnsim.core.points import EXTENT, Points
from nnsim.files.levels.schema import LevelFile
from nnsim.files.problems import FileProblem, at
from nnsim.files.tables.choice import Choice, settle
from nnsim.files.tables.loading import Selection, skipping
from nnsim.files.tables.table import Layout, Table
from nnsim.files.tables.values import Oddity
from nnsim.files.text import COMMON, WESTERN
from nnsim.files.toml import parse_toml
from nnsim.files.validation import given, mistakes_in, validate
from nnsim.game.axes import Axis, clipping_axis
from nnsim.game.data import CUSTOM, Data
from nnsim.game.levels import goals
from nnsim.game.levels.level import ALWAYS_UNLOCKED, USUALLY_UNLOCKED, Level, Move
from nnsim.game.settings import SPECS, Settings
from nnsim.messages import Text, _, joined, text_of, verbatim

# Reads a table that lies beside the level, guessing its encoding among these.
Tables = Callable[[str, Layout, Collection[str]], Table]
TABLE_KEYS = {"label", "sheet", "header_row", "encoding", "skip_odd"}


def parse_level(name: str, content: bytes, tables: Tables, encoding: str = "") -> Level:
    file = validate(name, LevelFile, parse_toml(name, content, encoding))
    mistakes: list[Text] = []
    settings = _settings(file, mistakes)
    data = _data(file, settings, tables, mistakes)
    rules = given(file.rules)
    unlocked = rules.pop("unlocked", USUALLY_UNLOCKED)
    level = Level(
        id=file.id,
        title=file.title,
        settings=settings,
        data=data or Data(),
        goals=tuple(given(section) for section in (file.goal, *file.stars)),
        unlocked=frozenset(unlocked),
        training=rules.pop("training", True),
        budgets=rules,
        brief=file.brief,
        hints=tuple(file.hints),
        debrief=file.debrief,
        chapter=file.chapter,
        solution=file.solution and tuple(map(_move, [file.solution, *file.solution.then])),
    )
    mistakes += _contradictions(level, has_data=data is not None)
    if mistakes:
        raise mistakes_in(name, mistakes)
    return level


def _settings(file: LevelFile, mistakes: list[Text]) -> Settings:
    values = given(file.start)
    for key, value in given(file.data).items():
        if key in SPECS:
            values["data_seed" if key == "seed" else key] = value
    try:
        return Settings(**values)
    except ValueError as problem:
        mistakes.append(joined([verbatim("start"), text_of(problem)], "."))
        del values["weights"]
        return Settings(**values)


def _data(file: LevelFile, settings: Settings, tables: Tables, mistakes: list[Text]) -> Data | None:
    section = file.data
    keys = set(given(section))
    either = {"file", "x", "y", "classes", "seed"}
    allowed = either | TABLE_KEYS if "file" in keys else keys - TABLE_KEYS
    for key in sorted(keys - allowed):
        text = (
            _("This does not go with file.") if "file" in keys else _("This only goes with file.")
        )
        mistakes.append(at(f"data.{key}", text))
    if "file" in keys:
        try:
            return _table_data(file, settings.data_seed, tables, mistakes)
        except FileProblem as problem:
            mistakes.append(at("data.file", problem.text))
            return None
    if not keys & {"shape", "drawn"}:
        mistakes.append(_('data: It needs a shape, a file or drawn points, such as shape = "xor".'))
        return None
    data = Data.from_shape(settings) if "shape" in keys else Data(title=CUSTOM.id)
    if "drawn" in keys:
        data = replace(data, train=Points.from_rows(section.drawn), origin="drawn")
    if "test" in keys:
        data = replace(data, test=Points.from_rows(section.test), origin="drawn")
    if len(set(section.classes)) == 2:
        data = replace(data, class_names=tuple(section.classes))
    elif section.classes:
        mistakes.append(_("data.classes: It needs two different names."))
    return replace(data, axes=(_axis(section, "x", mistakes), _axis(section, "y", mistakes)))


def _table_data(file: LevelFile, seed: int, tables: Tables, mistakes: list[Text]) -> Data | None:
    """Format 1 has its own scale and encodings, and takes NA and error cells for missing."""
    section, is_first_format = file.data, file.format == 1
    layout = Layout(section.sheet, section.header_row, section.encoding)
    table = tables(section.file, layout, WESTERN if is_first_format else COMMON)
    choice = Choice(section.x, section.y, section.label, tuple(section.classes))
    selection = Selection(table, settle(table, choice, "data.{}", asks_of_na=not is_first_format))
    errors = [cell for cell in selection.odd if is_first_format and cell.oddity is Oddity.ERROR]
    answers = skipping(selection.odd if section.skip_odd else errors)
    if odd := selection.unanswered(answers):
        mistakes.append(_("data.file: Correct these odd cells, or add skip_odd = true."))
        mistakes += [at(f"data.file: {table.name}", cell.description) for cell in odd]
        return None
    return selection.data(seed, answers, clipping_axis if is_first_format else Axis.fitted)


def _axis(section: Any, key: str, mistakes: list[Text]) -> Axis:
    scale, knee, ends = (getattr(section, f"{key}_{part}") for part in ("scale", "knee", "range"))
    axis, (low, high) = (
        Axis(getattr(section, key) or key, scale=scale, knee=knee),
        ends or (-EXTENT, EXTENT),
    )
    if low >= high:
        mistakes.append(_("data.{key}_range: The lower end must come first.", key=key))
    elif scale == "log" and not knee and low <= 0:
        mistakes.append(_("data.{key}_range: On a log scale, both ends must be above 0.", key=key))
    elif not (axis := axis.spanning(low, high)).is_sound:
        mistakes.append(
            _("data.{key}_range: Its ends are too close, or too large, to compute with.", key=key)
        )
    return axis


def _move(section: Any) -> Move:
    """The file counts layers, neurons and inputs from 1."""
    return Move(
        step=getattr(section, "step", 0),
        settings={key: value for key, value in given(section).items() if key in SPECS},
        erase=tuple(section.erase),
        draw=Points.from_rows(section.draw),
        set_weights={Weight(a - 1, b - 1, c - 1): value for a, b, c, value in section.set_weights},
        switch_off=tuple(Neuron(layer - 1, row - 1) for layer, row in section.switch_off),
    )


def _contradictions(level: Level, has_data: bool) -> list[Text]:
    mistakes = []
    for index, goal in enumerate(level.goals):
        place = f"stars[{index}]" if index else "goal"
        if not goal:
            mistakes.append(
                _(
                    "{place}: It needs a condition. Allowed: {names}.",
                    place=place,
                    names=", ".join(goals.CONDITIONS),
                )
            )
        mistakes += [
            (
                _(
                    "{place}.{key}: This data has no test points. Add data.test, or use "
                    "min_train_accuracy.",
                    place=place,
                    key=key,
                )
            )
            for key in goal
            if goals.CONDITIONS[key].needs_test and has_data and not len(level.data.test)
        ]
    if has_data and not len(level.data.train) and "draw" not in level.unlocked:
        mistakes.append(_('data: There are no training points, so rules.unlocked needs "draw".'))
    sizes = goals.sizes(level.settings, 0)
    for key in goals.unmet({k: v for k, v in level.budgets.items() if k in sizes}, sizes):
        mistakes.append(_("rules.{key}: The starting network is over this limit already.", key=key))
    if level.training and level.budgets.get("max_steps") == 0:
        mistakes.append(_("rules.max_steps: For a level with no steps, write training = false."))
    steps = [move.step for move in level.solution or ()]
    if steps != sorted(steps):
        mistakes.append(_("solution.then: The steps must be in order."))
    used = {
        c for move in level.solution or () for command in move.commands() for c in command.controls
    }
    for control in sorted(used - level.unlocked - ALWAYS_UNLOCKED):
        mistakes.append(
            _(
                "solution.{control}: Players cannot change this. Add it to rules.unlocked.",
                control=control,
            )
        )
    return mistakes
