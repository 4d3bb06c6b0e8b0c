"""Which hand-ins are one pupil's, and the best that they hold for each level."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import PurePath

from nnsim.files.levels.results import Player, combined
from nnsim.files.marking.measuring import Work
from nnsim.game.own_words import name_key
from nnsim.messages import NO_TEXT, Text, _, joined


@dataclass(eq=False)
class HandIn:
    path: str
    player: Player
    digest: str  # of the file
    works: list[Work]

    @property
    def source(self) -> str:
        """The same for all that one player handed in under one name. It gives no name away."""
        whose = f"{self.player.id or self.digest} {name_key(self.player.student)}"
        return hashlib.sha256(whose.encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Cell:
    work: Work
    attempts: int
    note: Text


@dataclass(eq=False)
class Pupil:
    name: str
    hand_ins: list[HandIn]
    note: Text
    has_namesake: bool

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(each.source for each in self.hand_ins))

    @cached_property
    def player(self) -> Player:
        """Their lessons and written answers."""
        wiped = {"results": [], "removed": 0}
        return reduce(
            Player.merged, (each.player.model_copy(update=wiped) for each in self.hand_ins)
        )

    @cached_property
    def cells(self) -> dict[str, Cell]:
        """By the level's key."""
        tries: dict[str, list[Work]] = {}
        for work in (work for hand_in in self.hand_ins for work in hand_in.works):
            key = work.level.key if work.level else work.result.level_id or work.result.title
            tries.setdefault(key, []).append(work)
        return {key: _best(works) for key, works in tries.items()}


def _best(works: list[Work]) -> Cell:
    def is_checked(work: Work) -> bool:
        return work.moment is not None or work.is_doubtful

    best = max(works, key=lambda work: (is_checked(work), work.stars, work.result.when))
    alike = (work.result for work in works if is_checked(work) == is_checked(best))
    earlier = max((work.result.stars for work in works if not is_checked(work)), default=0)
    had = _("had {count} stars on a different version", count=earlier)
    note = joined([best.note, had if earlier > best.stars else NO_TEXT], "; ")
    return Cell(best, sum(combined(alike).attempts.values()), note)


def pupils_of(hand_ins: Sequence[HandIn], groups: Mapping[str, str]) -> list[Pupil]:
    """Files are one pupil's if they have one id, or if `groups` says so. A name proves nothing."""
    files: dict[str, list[HandIn]] = {}
    for each in hand_ins:
        files.setdefault(groups.get(each.source) or each.player.id or each.source, []).append(each)
    latest = [max(own, key=lambda each: each.player.named) for own in files.values()]
    namesakes = Counter(name_key(each.player.student) for each in latest)
    pupils = []
    for own, last in zip(files.values(), latest, strict=True):
        name, notes = last.player.student, []
        if others := sorted({each.player.student for each in own} - {name}):
            notes.append(_("also handed in as {names}", names=", ".join(others)))
        if has_namesake := namesakes[name_key(name)] > 1:
            name += f" ({last.player.id[:4] or f'file {hand_ins.index(last) + 1}'})"
            text = _("another player has this name; this one is from {file}")
            notes.append(text.of(file=PurePath(last.path).name))
        pupils.append(Pupil(name, own, joined(notes, "; "), has_namesake))
    return sorted(pupils, key=lambda pupil: pupil.name.casefold())
