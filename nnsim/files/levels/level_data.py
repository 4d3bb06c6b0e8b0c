"""A level's `[data]`: a shape, a table beside it, stroke patterns, or points written out."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from nnsim.core.heads import MAX_CLASSES, MAX_INPUTS
from nnsim.core.points import EXTENT, Points
from nnsim.files.levels.schema import LevelFile
from nnsim.files.problems import FileProblem
from nnsim.files.tables.choice import Choice, settle
from nnsim.files.tables.loading import Selection, skipping
from nnsim.files.tables.table import Layout, Table
from nnsim.files.tables.values import Oddity
from nnsim.files.text import COMMON, WESTERN
from nnsim.files.validation import given, points_for
from nnsim.game.axes import Axis, clipping_axis, word_axes
from nnsim.game.data import CUSTOM, Data
from nnsim.game.levels.doodles import Doodle, doodled
from nnsim.game.settings import Settings
from nnsim.messages import Text, _, headed, text_of

# Reads a table that lies beside the level, guessing its encoding among these.
Tables = Callable[[str, Layout, Collection[str]], Table]
TABLE_KEYS = {"label", "inputs", "sheet", "header_row", "encoding", "skip_odd"}
EITHER_KEYS = {"file", "x", "y", "classes", "seed", "target"}


def level_data(
    file: LevelFile, settings: Settings, tables: Tables, mistakes: list[Text]
) -> Data | None:
    keys = set(given(file.data)) - {"unseen"}
    if "pictures" in keys:
        return _from_doodles(file, keys, settings.data_seed, mistakes)
    allowed = EITHER_KEYS | TABLE_KEYS if "file" in keys else keys - TABLE_KEYS
    for key in sorted(keys - allowed):
        text = (
            _("This does not go with file.") if "file" in keys else _("This only goes with file.")
        )
        mistakes.append(headed(f"data.{key}", text))
    if "file" in keys:
        try:
            return _from_table(file, settings.data_seed, tables, mistakes)
        except FileProblem as problem:
            mistakes.append(headed("data.file", problem.text))
            return None
    if not keys & {"shape", "drawn"}:
        mistakes.append(_('data: It needs a shape, a file or drawn points, such as shape = "xor".'))
        return None
    return _written_out(file.data, keys, settings, mistakes)


def doodles_in(file: LevelFile) -> tuple[Doodle, ...]:
    return tuple(Doodle(**dict(each)) for each in file.data.pictures)


def _from_doodles(file: LevelFile, keys: set[str], seed: int, mistakes: list[Text]) -> Data | None:
    names, doodles = tuple(file.data.classes), doodles_in(file)
    for key in sorted(keys - {"pictures", "classes", "seed"}):
        mistakes.append(headed(f"data.{key}", _("This does not go with pictures.")))
    if not 2 <= len(set(names)) == len(names) > max((d.label for d in doodles), default=0):
        text = _("data.classes: It needs a different name for each label, and two at least.")
        mistakes.append(text)
        return None
    return doodled(names, doodles, seed)


def unseen_points(file: LevelFile, data: Data, mistakes: list[Text]) -> Points | None:
    return _points("unseen", file.data.unseen, data, mistakes) if file.data.unseen else None


def _from_table(file: LevelFile, seed: int, tables: Tables, mistakes: list[Text]) -> Data | None:
    """Format 1 has its own scale and encodings, and takes NA and error cells for missing."""
    section, is_first_format = file.data, file.format == 1
    layout = Layout(section.sheet, section.header_row, section.encoding)
    table = tables(section.file, layout, WESTERN if is_first_format else COMMON)
    classes, inputs = tuple(section.classes), tuple(section.inputs)
    choice = Choice(section.x, section.y, section.label, classes, inputs, section.target)
    selection = Selection(table, settle(table, choice, "data.{}", is_first_format))
    errors = [cell for cell in selection.odd if is_first_format and cell.oddity is Oddity.ERROR]
    answers = skipping(selection.odd if section.skip_odd else errors)
    if odd := selection.unanswered(answers):
        mistakes.append(_("data.file: Correct these odd cells, or add skip_odd = true."))
        mistakes += [headed(f"data.file: {table.name}", cell.description) for cell in odd]
        return None
    return selection.data(seed, answers, clipping_axis if is_first_format else None)


def _written_out(section: Any, keys: set[str], settings: Settings, mistakes: list[Text]) -> Data:
    """A shape may only be given other names, unless points replace all of its own."""
    data = Data.from_shape(settings) if "shape" in keys else Data(title=CUSTOM.id)
    is_fixed = "shape" in keys and not {"drawn", "test"} <= keys
    before, target = data.task, data.target
    axes = _columns(section, mistakes) or tuple(
        _axis(key, getattr(section, key) or key, _part(section, key), mistakes)
        for key in "xy"[: before.width]
    )
    if section.target or (target and not section.classes):
        name = section.target or (target.name if target else "")
        target = _axis("target", name, ("linear", 0, section.target_range), mistakes)
        data = replace(data, class_names=(), target=target)
    if section.classes and section.target:
        mistakes.append(_("data.classes: This does not go with target."))
    elif 2 <= len(set(section.classes)) == len(section.classes):
        data = replace(data, class_names=tuple(section.classes), target=None)
    elif section.classes:
        mistakes.append(
            _("data.classes: It needs from 2 to {most} different names.", most=MAX_CLASSES)
        )
    data = replace(data, axes=axes)
    if is_fixed and data.task != before:
        mistakes.append(_("data: This shape has other inputs, or another number of classes."))
        return Data.from_shape(settings)
    if "drawn" in keys:
        data = replace(data, origin="drawn", train=_points("drawn", section.drawn, data, mistakes))
    if "test" in keys or "shape" not in keys:
        data = replace(data, origin="drawn", test=_points("test", section.test, data, mistakes))
    return data


def _points(key: str, rows: list[list[float]], data: Data, mistakes: list[Text]) -> Points:
    try:
        return points_for(data.task, rows, is_on_plane=key == "drawn")
    except ValueError as problem:
        mistakes.append(headed(f"data.{key}", text_of(problem)))
        return points_for(data.task, [])


def _part(section: Any, key: str) -> tuple[Any, ...]:
    return tuple(getattr(section, f"{key}_{part}") for part in ("scale", "knee", "range"))


def _columns(section: Any, mistakes: list[Text]) -> tuple[Axis, ...]:
    axes: list[Axis] = []
    for number, column in enumerate(section.columns, 1):
        scale = (column.scale, column.knee, column.range)
        axes += word_axes(column.name, tuple(column.words)) or [
            _axis(f"columns[{number}]", column.name, scale, mistakes)
        ]
    names = [column.name for column in section.columns]
    if len(axes) > MAX_INPUTS or len(set(names)) < len(names):
        text = _("data.columns: They need different names, and can make {most} inputs at most.")
        mistakes.append(text.of(most=MAX_INPUTS))
    return tuple(axes[:MAX_INPUTS])


def _axis(key: str, name: str, scale: tuple[Any, ...], mistakes: list[Text]) -> Axis:
    """`scale` is its kind, its knee and its range."""
    (kind, knee, ends), place = scale, f"data.{key}{'.' if '[' in key else '_'}range"
    axis, (low, high) = Axis(name, scale=kind, knee=knee), ends or (-EXTENT, EXTENT)
    if low >= high:
        mistakes.append(headed(place, _("The lower end must come first.")))
    elif kind == "log" and not knee and low <= 0:
        mistakes.append(headed(place, _("On a log scale, both ends must be above 0.")))
    elif not (axis := axis.spanning(low, high)).is_sound:
        mistakes.append(headed(place, _("Its ends are too close, or too large, to compute with.")))
    return axis
