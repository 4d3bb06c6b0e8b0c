"""How far a player has come in a pack."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from nnsim.files.levels.packs import Entry, Pack, campaign
from nnsim.files.levels.results import Result, Standing, standings
from nnsim.game.levels.level import Level

FEW_LEVELS = 6


@dataclass(frozen=True, eq=False)
class Progress:
    pack: Pack
    found: dict[Level, Standing]

    @classmethod
    def of(cls, pack: Pack, results: Iterable[Result]) -> "Progress":
        return cls(pack, dict(zip(pack.levels, standings(results, pack.levels), strict=True)))

    @property
    def chapters(self) -> list[list[Level]]:
        """None at all, unless there are many levels, and each names its chapter."""
        levels = self.pack.levels
        if len(levels) <= FEW_LEVELS or self.pack.is_listed or not all(e.chapter for e in levels):
            return []
        return [list(run) for _name, run in groupby(levels, lambda level: level.chapter)]

    def stars(self, levels: Iterable[Level]) -> tuple[int, int]:
        """Earned, and possible. A new release of the campaign takes no one's stars away."""
        earned = possible = 0
        for level in levels:
            standing = self.found[level]
            kept = standing.earlier_stars if self.pack.path == campaign().path else 0
            earned, possible = earned + max(standing.stars, kept), possible + len(level.goals)
        return earned, possible

    def has_solved(self, levels: Iterable[Level]) -> bool:
        return all(self.stars([level])[0] for level in levels)

    @property
    def upcoming(self) -> Entry | None:
        """The first unsolved level after the one last played; or else the first with stars left."""
        entries = [(entry, self.found[entry.level]) for entry in self.pack.entries if entry.level]
        times = [max((each.when for each in found.current), default=0) for _, found in entries]
        last = times.index(max(times)) if times else 0
        unsolved = (entry for entry, found in entries[last:] + entries[:last] if not found.stars)
        unfinished = (e for e, found in entries if e.level and found.stars < len(e.level.goals))
        return next(unsolved, None) or next(unfinished, None)
