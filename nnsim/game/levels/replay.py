"""Plays a pupil's recorded moves again, to see whether they lead to the network handed in.

Two computers round differently, and training can magnify that without limit. So a replay that ends
elsewhere is run twice more with a little noise, and counts against no one unless those agree.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.streams import Stream, random_stream
from nnsim.game.commands import Change
from nnsim.game.jobs import Job
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import DEALS_AFRESH
from nnsim.game.levels.trail import Trail
from nnsim.game.settings import SPECS
from nnsim.game.snapshot import Snapshot

SAME = 0.001  # as a share of the largest weight
NOISE, NOISE_EVERY = 1e-6, 5  # some ten times the rounding of one step; and steps
MAGNIFIED = 100  # how many times further than the noisy runs an honest one may stray
MOST_STRETCHES = 5000  # of training: some seconds


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    BY_HAND = "by hand"
    UNRECORDED = "not recorded"
    TOO_LONG = "too long"
    TOO_SENSITIVE = "too sensitive"
    DIFFERS = "differs"


@dataclass(frozen=True)
class Claim:
    """What a hand-in says happened."""

    trail: Trail
    spent: int  # all the steps that were run
    steps: int  # those that count
    changes: int
    end: Snapshot


class Impossible(Exception):
    """The game would not have allowed the moves."""


class Rerun(Attempt):
    """Nothing is judged on the way, and next to no history is kept."""

    seldom_marked = 100_000

    def steps_allowed(self, wanted: int) -> int:
        return wanted

    def trained(self) -> None:
        pass


def replaying(level: Level, claim: Claim) -> Job[Verdict]:
    try:
        rerun = _begin(level, claim)
        for count, _weights in enumerate(_course(rerun, claim, rerun.experiment.stretch)):
            if count > MOST_STRETCHES:
                return Verdict.TOO_LONG
            yield count
        if not _has_the_same_setup(rerun, claim):
            return Verdict.DIFFERS
        gap = _gap(rerun.experiment.network.parameters, claim.end.network.parameters)
        is_on_time = not level.judges_at_end or rerun.steps_used == claim.steps
        if gap < SAME and is_on_time:
            return Verdict.CONFIRMED
        spread = yield from _sensitivity(level, claim)
    except Impossible:
        return Verdict.DIFFERS
    return Verdict.TOO_SENSITIVE if MAGNIFIED * spread > min(max(gap, SAME), 1) else Verdict.DIFFERS


def _begin(level: Level, claim: Claim) -> Rerun:
    settings, own = claim.trail.settings, level.settings
    data, times = level.data, [0, *(deed.spent for deed in claim.trail.deeds), claim.spent]
    if settings.points != own.points:
        data = Snapshot.start(own, data).after(Change({"points": settings.points})).data
    if claim.trail.train is not None:
        data = data.redrawn(claim.trail.train, keep_test=True)
    start = Snapshot.start(settings, data)
    rerun = Rerun(level, start)
    # A level's own starting weights follow a change of size; random ones never become hand-set.
    may_differ = "weights" in level.unlocked or (own.weights and level.unlocked & DEALS_AFRESH)
    if (
        times != sorted(times)
        or (claim.steps != claim.spent and not level.judges_at_end)
        or (settings.weights != own.weights and not may_differ)
        or (claim.trail.train is not None and not level.unlocked & {"draw", "erase", "pixels"})
        or rerun.referee.broken_locks(start)
        or rerun.referee.over_budget(start)
    ):
        raise Impossible
    return rerun


def _course(rerun: Rerun, claim: Claim, stretch: int) -> Iterator[Array]:
    """The weights after each stretch of training. Changing them changes the run."""
    experiment, done = rerun.experiment, 0
    for deed in (*claim.trail.deeds, None):
        until = deed.spent if deed else claim.spent
        while done < until:
            steps = min(stretch, until - done)
            done += steps
            while steps and (ran := experiment.run(steps)):  # it pauses at `stop_at`
                steps -= ran
            yield experiment.network.parameters
        try:
            if deed and experiment.apply(deed.command, deed.gesture):
                raise Impossible
        except (ValueError, IndexError):
            raise Impossible from None


def _has_the_same_setup(rerun: Rerun, claim: Claim) -> bool:
    now, then = rerun.experiment.snapshot(), claim.end
    mine, theirs = (np.array(each.data.train.rows()) for each in (now, then))
    return (
        not now.settings.differences(then.settings).keys() & (SPECS.keys() - {"weights"})
        and now.network.architecture.switched_off == then.network.architecture.switched_off
        and mine.shape == theirs.shape
        and np.allclose(mine, theirs, atol=0.001)
        and rerun.changes_up_to(replace(now, network=then.network)) <= claim.changes
    )


def _gap(first: Array, second: Array) -> float:
    if first.shape != second.shape:
        return np.inf
    return float(np.abs(first - second).max() / (1 + np.abs(first).max()))


def _sensitivity(level: Level, claim: Claim) -> Job[float]:
    """The furthest that two slightly disturbed runs ever get from a plain one."""
    random, spread = random_stream(Stream.EFFECTS), 0.0
    runs = (_course(_begin(level, claim), claim, NOISE_EVERY) for _run in range(3))
    for count, (plain, *disturbed) in enumerate(zip(*runs, strict=True)):
        for weights in disturbed:
            spread = max(spread, _gap(plain, weights))
            weights += NOISE * random.normal(size=len(weights)) * (np.abs(weights) + 0.1)
        yield count
    return spread
