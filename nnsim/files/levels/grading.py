"""Marks results by measuring their saved networks again."""

from pathlib import Path
from typing import NamedTuple

from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.files.levels.results import Result, read_results
from nnsim.game.data import Data
from nnsim.game.levels import goals
from nnsim.game.levels.level import ALWAYS_UNLOCKED, Level
from nnsim.game.scores import Score


class Grade(NamedTuple):
    student: str
    level: str
    stars: int | None
    accuracy: float | None
    steps: int | None
    attempts: int | None
    note: str


def grade_file(path: Path, levels: list[Level]) -> list[Grade]:
    file = read_results(path)
    known = {(level.title, level.fingerprint): level for level in levels}
    titles = {level.title for level in levels}
    redone = {
        result.title for result in file.results if (result.title, result.fingerprint) in known
    }
    grades = []
    for result in file.results:
        level = known.get((result.title, result.fingerprint))
        if level or result.title not in redone:
            stars, accuracy, note = _measure(path, result, level)
            if not level and result.title in titles:
                note = "made on a different version of the level"
            elif not level:
                note = "stars not checked: name this level's file too"
            grades.append(
                Grade(
                    file.student, result.title, stars, accuracy, result.steps, result.attempts, note
                )
            )
    return grades or [Grade(file.student, "", None, None, None, None, "no level played yet")]


def _measure(path: Path, result: Result, level: Level | None) -> tuple[int, float | None, str]:
    """Stars, accuracy and a note. Without the level, the result's own points have to do."""
    settings, network = result.build(path)
    if result.train is None:
        data = Data.from_shape(settings)
    else:
        data = Data(Points.from_rows(result.train), Points.from_rows(result.test or []))
    if level:
        is_their_own = level.unlocked & {"draw", "erase", "points"}
        data = Data(data.train, level.data.test, data.origin) if is_their_own else level.data
    train, test = scores = Score.of(Pass(network, data.train)), Score.of(Pass(network, data.test))
    accuracy = train.accuracy if test.accuracy is None else test.accuracy
    accuracy = None if accuracy is None else round(accuracy, 4)
    if not level:
        return result.stars, accuracy, ""

    changed = set(settings.differences(level.settings)) - {"weights"}
    if locked := changed - level.unlocked - ALWAYS_UNLOCKED:
        return 0, accuracy, f"locked settings were changed: {', '.join(sorted(locked))}"
    measures = goals.measure(settings, scores, result.steps, level.added_points(settings, data))
    if over := goals.unmet(level.budgets, measures):
        return 0, accuracy, f"over the level's budget: {', '.join(over)}"
    stars = level.stars(measures, settings, data)
    return stars, accuracy, "" if stars == result.stars else f"the file claims {result.stars} stars"
