"""A player's best attempt at each level. The game keeps this, and a pupil hands it in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from nnsim.core.points import Points
from nnsim.files.documents import Content, Format
from nnsim.files.lessons import Lesson, Page
from nnsim.files.levels.trails import TrailFile, trail_content
from nnsim.files.problems import FileProblem
from nnsim.files.runs import AllSettings, Count, NetworkFile, build_settings, network_content
from nnsim.files.validation import Model, PointRows, limited, points_for, validate
from nnsim.game.data import Data
from nnsim.game.levels.goals import COUNTS
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import Outcome
from nnsim.game.settings import Settings
from nnsim.messages import headed, text_of

DEALING = ("features", "hidden", "activation", "start_weights", "seed")  # what picks random weights
LONGEST_REPLY = 300
Stamp = Annotated[int, Field(ge=0, le=10**20)]  # says only which of two things came later


class Result(NetworkFile):
    """A best attempt. The points are there only if the settings cannot make them again."""

    level_id: str
    fingerprint: str
    title: str
    stars: Annotated[int, Field(ge=0, le=3)]
    steps: Count
    attempts: dict[str, Count]  # by the run of the game that they were made in, so they add up
    when: Stamp
    dealt: AllSettings | None
    train: PointRows | None
    test: PointRows | None
    changes: Count = 0
    bests: dict[str, Count] = Field(default_factory=dict)  # the least counts with every star
    trail: TrailFile | None = None

    @classmethod
    def of(cls, level: Level, outcome: Outcome, attempts: dict[str, int], when: int) -> "Result":
        snapshot = outcome.snapshot
        data, is_shape = snapshot.data, snapshot.data.origin == "shape"
        # Points that no player can change are in the level's file, and may be a great many.
        most, most_tested = (
            None if can else 0 for can in (data.takes_examples, data.can_be_drawn_on)
        )
        is_perfect = outcome.stars == len(level.goals)
        content = network_content(snapshot.settings, snapshot.network) | {
            "level_id": level.id,
            "fingerprint": level.fingerprint,
            "title": level.title,
            "stars": outcome.stars,
            "steps": outcome.measures["max_steps"],
            "changes": outcome.measures["max_changes"],
            "bests": {
                key: outcome.measures[key] for key in COUNTS if is_perfect and key in level.par
            },
            "trail": outcome.trail and trail_content(level, outcome.trail, outcome.spent),
            "attempts": attempts,
            "when": when,
            "dealt": snapshot.dealt and {name: getattr(snapshot.dealt, name) for name in DEALING},
            "train": None if is_shape else data.train[:most].rows(),
            "test": None if is_shape else data.test[:most_tested].rows(),
        }
        return cls.model_validate(content)

    @property
    def key(self) -> tuple[str, str]:
        return self.level_id, self.fingerprint

    def points(self, name: object, settings: Settings) -> tuple[Points, Points]:
        """For training and for testing."""
        if self.train is None and not settings.own_task:
            data = Data.from_shape(settings)
            return data.train, data.test
        try:
            return points_for(settings.task, self.train or []), points_for(
                settings.task, self.test or []
            )
        except ValueError as problem:
            raise FileProblem(headed(f"{name}: {self.title}", text_of(problem))) from None

    def merged(self, other: "Result") -> "Result":
        best = max(self, other, key=lambda result: (result.stars, result.when))
        both = (self.bests | other.bests, other.bests | self.bests)
        bests = {key: min(each[key] for each in both) for key in both[0]}
        attempts = _greatest(self.attempts, other.attempts)
        return best.model_copy(update={"attempts": attempts, "bests": bests})


class Reply(Model):
    text: Annotated[str, Field(max_length=LONGEST_REPLY)]
    when: Stamp


def question_key(lesson: Lesson, page: Page) -> str:
    return f"learn/{lesson.name}/{page.id or 'question'}"


class Player(Model):
    """Merging gives the same in any order, however often it is done."""

    student: Annotated[str, Field(max_length=200)]
    id: Annotated[str, Field(pattern="^[0-9a-f]{0,32}$")] = ""  # given at the first hand-in
    is_guest: bool = False
    named: Stamp = 0
    seen: Stamp = 1
    removed: Stamp = 0  # all that is older is gone
    lessons: dict[str, Stamp] = Field(default_factory=dict)
    replies: dict[str, Reply] = Field(default_factory=dict)  # such as predict/ and a level's key
    results: Annotated[list[Result], limited(10_000)] = Field(default_factory=list)

    @property
    def is_removed(self) -> bool:
        return self.removed >= self.seen

    def reply(self, key: str) -> str:
        return self.replies[key].text if key in self.replies else ""

    def merged(self, other: "Player") -> "Player":
        removed = max(self.removed, other.removed)
        results: dict[tuple[str, str], Result] = {}
        for result in [*self.results, *other.results]:
            if result.when > removed:
                results[result.key] = results.get(result.key, result).merged(result)
        lessons = _greatest(self.lessons, other.lessons)
        replies: dict[str, Reply] = {}
        given = [*self.replies.items(), *other.replies.items()]
        for key, reply in sorted(given, key=lambda each: (each[1].when, each[1].text)):
            # An explanation can be bettered. Of a prediction or a quiz, the first answer stands.
            if reply.when > removed and (key not in replies or key.startswith("explain/")):
                replies[key] = reply
        parts = {
            "replies": replies,
            "id": max(self.id, other.id),
            "seen": max(self.seen, other.seen),
            "removed": removed,
            "lessons": {name: when for name, when in lessons.items() if when > removed},
            "results": list(results.values()),
        }
        return max(self, other, key=lambda player: player.named).model_copy(update=parts)


def _greatest(first: dict[str, int], second: dict[str, int]) -> dict[str, int]:
    return {key: max(first.get(key, 0), second.get(key, 0)) for key in first | second}


def upgraded_result(result: Content, source: str = "0.1.0", level_id: str = "") -> Content:
    """A result of version 1, whose attempts are counted under `source`."""
    settings = result["settings"]
    dealt = {name: settings[name] for name in DEALING if name in settings}
    return result | {
        "level_id": level_id,
        "attempts": {source: result["attempts"]},
        "when": 1,
        "dealt": None if settings.get("weights") else dealt,
    }


RESULTS = Format(
    "results", [lambda old: old | {"results": [*map(upgraded_result, old["results"])]}]
)


def encode_player(player: Player) -> bytes:
    content: dict[str, Any] = player.model_dump(exclude_unset=True, warnings=False)
    return RESULTS.encode(content)


def parse_player(name: object, data: bytes) -> Player:
    return validate(name, Player, RESULTS.decode(name, data))


def read_player(path: Path) -> Player:
    """A hand-in, with every network in it checked."""
    player = validate(path, Player, RESULTS.read(path))
    for result in player.results:
        result.points(path, result.build(path)[0])
        if result.dealt:
            build_settings(path, result.dealt)
    return player


@dataclass
class Standing:
    """A player's results for one level: on this version of it, and on earlier ones."""

    current: list[Result]
    earlier: list[Result]

    @property
    def stars(self) -> int:
        return max((result.stars for result in self.current), default=0)

    @property
    def bests(self) -> dict[str, int]:
        return combined(self.current).bests if self.current else {}

    @property
    def earlier_stars(self) -> int:
        return max((result.stars for result in self.earlier), default=0)


def combined(results: Iterable[Result]) -> Result:
    return reduce(Result.merged, results)


def standings(results: Iterable[Result], levels: Sequence[Level]) -> list[Standing]:
    """One for each level.

    A result is on this version if the level plays the same, whatever its words. If no level
    does, it is on an earlier version of the one with its id; or, where there is no id, its title.
    """
    found = [Standing([], []) for _ in levels]
    for result in results:
        possible = [
            (level, standing)
            for level, standing in zip(levels, found, strict=True)
            if level.id == result.level_id or not (level.id and result.level_id)
        ]
        same = [standing for level, standing in possible if level.fingerprint == result.fingerprint]
        for standing in same:
            standing.current.append(result)
        for level, standing in [] if same else possible:
            if (level.id and result.level_id) or level.title == result.title:
                standing.earlier.append(result)
    return found
