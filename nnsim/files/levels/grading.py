"""Marks pupils' hand-ins by measuring their saved networks again."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nnsim.core.network import Network
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.files.levels.results import Player, Result, combined, standings
from nnsim.files.runs import build_settings
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import Referee
from nnsim.game.names import name_key
from nnsim.game.scores import Score
from nnsim.game.snapshot import Snapshot


class Grade(NamedTuple):
    student: str
    level: str
    stars: int | None
    accuracy: float | None
    steps: int | None
    attempts: int | None
    note: str


class Pupil(NamedTuple):
    """All that one player has handed in."""

    name: str
    files: dict[Path, Player]
    note: str


def pupils_of(files: Mapping[Path, Player]) -> list[Pupil]:
    """Files are one pupil's if they have one id. A name proves nothing."""
    by_id: dict[object, dict[Path, Player]] = {}
    for path, player in files.items():
        by_id.setdefault(player.id or path, {})[path] = player
    latest = [max(own.items(), key=lambda file: file[1].named) for own in by_id.values()]
    namesakes = Counter(name_key(player.student) for _, player in latest)
    pupils = []
    for own, (path, player) in zip(by_id.values(), latest, strict=True):
        name, notes = player.student, []
        if others := sorted({file.student for file in own.values()} - {name}):
            notes.append(f"also handed in as {', '.join(others)}")
        if namesakes[name_key(name)] > 1:
            name += f" ({player.id[:4] or f'file {list(files).index(path) + 1}'})"
            notes.append(f"another player has this name; this one is from {path.name}")
        pupils.append(Pupil(name, own, "; ".join(notes)))
    return pupils


def grade_pupil(pupil: Pupil, levels: list[Level]) -> list[Grade]:
    """A row for each level, with the best that any of the pupil's files has."""
    rows: dict[object, list[tuple[bool, Grade, Result]]] = {}
    for path, player in pupil.files.items():
        for result in player.results:
            level, is_current = _level_of(result, levels)
            stars, accuracy, note = _measure(path, result, level if is_current else None)
            if not level:
                note = "stars not checked: name this level's file too"
            elif not is_current:
                note = "made on a different version of the level"
            title = level.title if level else result.title
            grade = Grade(pupil.name, title, stars, accuracy, result.steps, None, note)
            rows.setdefault(level or result.level_id or title, []).append(
                (is_current, grade, result)
            )
    grades = [_best(tries) for tries in rows.values()]
    grades = grades or [Grade(pupil.name, "", None, None, None, None, "no level played yet")]
    return [grade._replace(note=_joined(grade.note, pupil.note)) for grade in grades]


def _joined(*notes: str) -> str:
    return "; ".join(filter(None, notes))


def _level_of(result: Result, levels: list[Level]) -> tuple[Level | None, bool]:
    """With whether the result is on this version of it. The first of equals is taken."""
    found = [
        (level, bool(standing.current))
        for level, standing in zip(levels, standings([result], levels), strict=True)
        if standing.current or standing.earlier
    ]
    return max(found, key=lambda match: match[0].title == result.title, default=(None, False))


def _best(tries: list[tuple[bool, Grade, Result]]) -> Grade:
    is_current, grade, _ = max(tries, key=lambda each: (each[0], each[1].stars, each[2].when))
    alike = [result for current, _, result in tries if current == is_current]
    earlier = max((result.stars for current, _, result in tries if not current), default=0)
    is_better = is_current and earlier > (grade.stars or 0)
    note = _joined(grade.note, f"had {earlier} stars on a different version" * is_better)
    return grade._replace(attempts=sum(combined(alike).attempts.values()), note=note)


def _measure(path: Path, result: Result, level: Level | None) -> tuple[int, float | None, str]:
    """Stars, accuracy and a note. Without the level, the result's own points have to do."""
    settings, network = result.build(path)
    own = result.points(path, settings)
    if not level:
        train, test = (Score.of(Pass(network, points)) for points in own)
        return result.stars, _rounded(test.accuracy, train.accuracy), ""
    if settings.task[:2] != level.settings.task[:2]:
        return 0, None, "the network does not fit this level's inputs and classes"
    # The level's inputs may have been given other names since.
    settings, data = replace(settings, own_task=level.settings.own_task), level.data
    renamed = replace(network.architecture, features=settings.architecture.features)
    network = Network(renamed, network.parameters)
    if level.unlocked & {"draw", "erase", "points"} and data.takes_examples:
        data = replace(data, train=own[0])
    elif "pixels" in level.unlocked and len(own[0]) == 1:
        data = replace(data, train=Points(own[0].xy.clip(0, 1), data.train.labels))
    train, test = (Score.of(Pass(network, each), data.unit) for each in (data.train, data.test))

    dealt = result.dealt and build_settings(path, result.dealt)
    referee, moment = Referee(level), Snapshot(settings, data, network, dealt=dealt)
    outcome = referee.judge(moment, result.steps, (train, test), result.changes)
    accuracy = _rounded(test.accuracy, outcome.measures["min_train_accuracy"])
    if locked := referee.broken_locks(moment):
        return 0, accuracy, f"locked settings were changed: {', '.join(locked)}"
    if over := referee.over_budget(moment, result.steps, result.changes):
        return 0, accuracy, f"over the level's budget: {', '.join(over)}"
    claim = f"the file claims {result.stars} stars" * (outcome.stars != result.stars)
    error = test.error if len(data.test) else outcome.measures["max_train_error"]
    return (
        outcome.stars,
        accuracy,
        _joined("" if error is None else f"mean error {error:.4g}", claim),
    )


def _rounded(*accuracies: float | None) -> float | None:
    """The first that there is."""
    return next((round(accuracy, 4) for accuracy in accuracies if accuracy is not None), None)
