"""Marks one result, by measuring its saved network again and by replaying its moves."""

from dataclasses import dataclass, replace
from functools import lru_cache

from nnsim.core.network import Network
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.files.levels.results import Result
from nnsim.files.runs import build_settings
from nnsim.game.data import Data
from nnsim.game.jobs import Job
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import Referee
from nnsim.game.levels.replay import Claim, Verdict, replaying
from nnsim.game.levels.retelling import changes_in_words
from nnsim.game.levels.trail import Trail
from nnsim.game.scores import Score
from nnsim.game.settings import Settings
from nnsim.game.snapshot import Snapshot
from nnsim.messages import NO_TEXT, Text, _, joined

_referee_of = lru_cache(maxsize=256)(Referee)


@dataclass(eq=False)
class Work:
    """With no `moment`, it is not on a known version of the level, and the stars are its own."""

    result: Result
    level: Level | None
    stars: int
    accuracy: float | None = None
    note: Text = NO_TEXT
    moment: Snapshot | None = None
    is_doubtful: bool = False  # it claims what its network does not earn
    verdict: Verdict | None = None  # once it has been replayed

    @property
    def is_flagged(self) -> bool:
        return self.is_doubtful or self.verdict is Verdict.DIFFERS

    @property
    def changes(self) -> Text:
        if not (self.level and self.moment):
            return NO_TEXT
        try:
            return changes_in_words(self.level, self.moment, self._trail(self.level))
        except ValueError:
            return changes_in_words(self.level, self.moment, None)

    def _trail(self, level: Level) -> Trail | None:
        return self.result.trail.build(level) if self.result.trail else None

    def replaying(self) -> Job[None]:
        level, result = self.level, self.result
        if not (level and self.moment) or self.verdict:
            return
        verdict = Verdict.UNRECORDED if level.training else Verdict.BY_HAND
        if level.training and result.trail:
            try:
                trail = result.trail.build(level)
            except ValueError:
                verdict = Verdict.DIFFERS
            else:
                claim = Claim(trail, result.trail.spent, result.steps, result.changes, self.moment)
                verdict = yield from replaying(level, claim)
        self.verdict = verdict


def measured(name: str, result: Result, level: Level | None, is_current: bool) -> Work:
    """Raises FileProblem if the result is damaged."""
    settings, network = result.build(name)
    dealt = result.dealt and build_settings(name, result.dealt)
    if not (level and is_current):
        train, test = (Score.of(Pass(network, each)) for each in result.points(name, settings))
        note = _("made on a different version of the level")
        note = note if level else _("stars not checked: name this level's file too")
        return Work(result, level, result.stars, _rounded(test.accuracy, train.accuracy), note)
    if settings.task[:2] != level.settings.task[:2]:
        note = _("the network does not fit this level's inputs and classes")
        return Work(result, level, 0, None, note, is_doubtful=True)
    data = _data_of(name, result, settings, level)
    # The level's inputs may have been given other names since.
    if settings.own_task != level.settings.own_task:
        settings = replace(settings, own_task=level.settings.own_task)
        renamed = replace(network.architecture, features=settings.architecture.features)
        network = Network(renamed, network.parameters)
    return _judged(result, level, Snapshot(settings, data, network, dealt=dealt))


def _data_of(name: str, result: Result, settings: Settings, level: Level) -> Data:
    data = level.data
    if result.train is None and settings.points == level.settings.points:
        return data
    if level.unlocked & {"draw", "erase", "points"} and data.takes_examples:
        return replace(data, train=result.points(name, settings)[0])
    if "pixels" in level.unlocked and len(own := result.points(name, settings)[0]) == 1:
        return replace(data, train=Points(own.xy.clip(0, 1), data.train.labels))
    return data


def _judged(result: Result, level: Level, moment: Snapshot) -> Work:
    data, referee = moment.data, _referee_of(level)
    train, test = (
        Score.of(Pass(moment.network, each), data.unit) for each in (data.train, data.test)
    )
    outcome = referee.judge(moment, result.steps, (train, test), result.changes)
    accuracy = _rounded(test.accuracy, outcome.measures["min_train_accuracy"])
    note = NO_TEXT
    if locked := referee.broken_locks(moment):
        note = _("locked settings were changed: {names}", names=", ".join(locked))
    elif over := referee.over_budget(moment, result.steps, result.changes):
        note = _("over the level's budget: {names}", names=", ".join(over))
    if note:
        return Work(result, level, 0, accuracy, note, moment, is_doubtful=True)
    error = test.error if len(data.test) else outcome.measures["max_train_error"]
    stars = outcome.stars
    if stars < result.stars and referee.stars_within_rounding(outcome) >= result.stars:
        stars = result.stars
    notes = [
        NO_TEXT if error is None else _("mean error {error:.4g}", error=error),
        _("the file claims {count} stars", count=result.stars)
        if stars != result.stars
        else NO_TEXT,
    ]
    return Work(result, level, stars, accuracy, joined(notes, "; "), moment, stars < result.stars)


def _rounded(*accuracies: float | None) -> float | None:
    """The first that there is."""
    return next((round(accuracy, 4) for accuracy in accuracies if accuracy is not None), None)
