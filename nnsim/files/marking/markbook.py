"""A class's hand-ins, and the levels that they are marked against."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from nnsim.files.lessons import Lesson, lessons
from nnsim.files.levels.results import Result, parse_player, standings
from nnsim.files.levels.setting_work import key_of
from nnsim.files.marking.gathering import Pile
from nnsim.files.marking.measuring import Work, measured
from nnsim.files.marking.pupils import HandIn, Pupil, pupils_of
from nnsim.files.problems import FileProblem
from nnsim.game.jobs import Job
from nnsim.game.levels.level import Level
from nnsim.game.own_words import name_key
from nnsim.messages import Text, authored, verbatim


@dataclass(frozen=True)
class Heading:
    """Of one column of marks: a level, a lesson, or a level that is not known here."""

    key: str
    title: Text
    level: Level | None = None
    lesson: Lesson | None = None

    @classmethod
    def of(cls, item: Level | Lesson) -> "Heading":
        if isinstance(item, Lesson):
            return cls(key_of(item), authored(item.title), lesson=item)
        return cls(item.key, item.data.say(item.title), item)

    @property
    def possible(self) -> int:
        return 0 if self.lesson else len(self.level.goals) if self.level else 3


class Markbook:
    """`groups` holds the teacher's merges and splits: whose each source of hand-ins is."""

    def __init__(self, usual: Sequence[Level], groups: dict[str, str]) -> None:
        self._usual, self._named, self._groups = list(usual), list[Level](), groups
        self.hand_ins: list[HandIn] = []
        self.problems: list[Text] = []
        self.pupils: list[Pupil] = []
        self._found: dict[tuple[str, str, str], tuple[Level | None, bool]] = {}

    @property
    def levels(self) -> list[Level]:
        """A level that came with the hand-ins outranks any other version of it."""
        ids, titles = {each.id for each in self._named}, {each.title for each in self._named}
        others = (e for e in self._usual if (e.id not in ids if e.id else e.title not in titles))
        return [*self._named, *others]

    def reading(self, pile: Pile, usual: Sequence[Level] | None = None) -> Job[None]:
        """It yields the number of files that are done. One that is here already adds nothing."""
        before = [(level.id, level.fingerprint) for level in self.levels]
        self._named[:0] = pile.levels
        self._usual = self._usual if usual is None else list(usual)
        self.problems += pile.problems
        if before != [(level.id, level.fingerprint) for level in self.levels]:
            self._found.clear()
            for hand_in in self.hand_ins:
                hand_in.works = self._works(hand_in.path, hand_in.player.results)
                yield 0
        known = {each.digest for each in self.hand_ins}
        for done, (path, data) in enumerate(pile.files):
            yield done
            if (digest := hashlib.sha256(data).hexdigest()) not in known:
                try:
                    player = parse_player(path, data)
                    self.hand_ins.append(
                        HandIn(path, player, digest, self._works(path, player.results))
                    )
                    known.add(digest)
                except FileProblem as problem:
                    self.problems.append(problem.text)
        self.problems = list(dict.fromkeys(self.problems))
        self._regroup()

    @property
    def is_replayed(self) -> bool:
        works = (cell.work for pupil in self.pupils for cell in pupil.cells.values())
        return all(work.verdict or not work.moment for work in works)

    def replaying(self) -> Job[None]:
        """It yields the percentage that is done."""
        works = [cell.work for pupil in self.pupils for cell in pupil.cells.values()]
        for done, work in enumerate(works):
            for _stretch in work.replaying():
                yield 100 * done // len(works)

    def merge(self, pupils: Sequence[Pupil]) -> None:
        first = pupils[0].hand_ins[0]
        group = self._groups.get(first.source) or first.player.id or first.source
        self._groups |= {source: group for pupil in pupils for source in pupil.sources}
        self._regroup()

    def split(self, pupil: Pupil) -> None:
        self._groups |= {source: f"{source} alone" for source in pupil.sources}
        self._regroup()

    def namesakes(self) -> list[list[Pupil]]:
        alike: dict[str, list[Pupil]] = {}
        for pupil in (each for each in self.pupils if each.has_namesake):
            alike.setdefault(name_key(pupil.name.rpartition(" (")[0]), []).append(pupil)
        return list(alike.values())

    def all_headings(self) -> list[Heading]:
        """Of a level's versions, the one that counts comes last."""
        items: list[Level | Lesson] = [*reversed(self.levels), *lessons().values()]
        return [*map(Heading.of, items)]

    def headings(self) -> list[Heading]:
        """All that anyone has played, in the levels' own order, and then the lessons."""
        played = {key: cell.work for pupil in self.pupils for key, cell in pupil.cells.items()}
        found: dict[str, Heading] = {}
        for level in (each for each in self.levels if each.key in played):
            found.setdefault(level.key, Heading.of(level))
        for key, work in played.items():
            found.setdefault(key, Heading(key, verbatim(work.result.title)))
        read = {name for pupil in self.pupils for name in pupil.player.lessons}
        read |= {
            key.split("/")[1]
            for pupil in self.pupils
            for key in pupil.player.replies
            if key.startswith("learn/")
        }
        return [*found.values(), *(Heading.of(e) for name, e in lessons().items() if name in read)]

    def _regroup(self) -> None:
        self.pupils = pupils_of(self.hand_ins, self._groups)

    def _works(self, path: str, results: Sequence[Result]) -> list[Work]:
        return [measured(path, result, *self._level_of(result)) for result in results]

    def _level_of(self, result: Result) -> tuple[Level | None, bool]:
        """With whether the result is on this version of it. The first of equals is taken."""
        if (key := (*result.key, result.title)) not in self._found:
            levels = self.levels
            found = [
                (level, bool(standing.current))
                for level, standing in zip(levels, standings([result], levels), strict=True)
                if standing.current or standing.earlier
            ]
            self._found[key] = max(
                found, key=lambda match: match[0].title == result.title, default=(None, False)
            )
        return self._found[key]


def total(pupil: Pupil, headings: Sequence[Heading]) -> int:
    return sum(pupil.cells[each.key].work.stars for each in headings if each.key in pupil.cells)


def mean_stars(pupils: Sequence[Pupil], heading: Heading) -> float | None:
    """Of those who tried it."""
    stars = [pupil.cells[heading.key].work.stars for pupil in pupils if heading.key in pupil.cells]
    return sum(stars) / len(stars) if stars else None


def hardest(pupils: Sequence[Pupil], headings: Sequence[Heading], count: int = 3) -> list[Heading]:
    """The levels with the least share of their stars; of equals, those with the most attempts."""

    def ease(heading: Heading) -> tuple[float, float]:
        cells = [pupil.cells[heading.key] for pupil in pupils if heading.key in pupil.cells]
        attempts = sum(cell.attempts for cell in cells) / max(len(cells), 1)
        stars = mean_stars(pupils, heading)
        return 1 if stars is None else stars / heading.possible, -attempts

    ranked = sorted((each for each in headings if not each.lesson), key=ease)
    return [each for each in ranked[:count] if ease(each)[0] < 1 or ease(each)[1] <= -3]
