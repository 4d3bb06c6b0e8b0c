"""The campaign as a whole: sound, varied, and not to be won without thought."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.features import FEATURES
from nnsim.core.points import Points
from nnsim.files.levels.packs import campaign
from nnsim.files.levels.writing import as_saved
from nnsim.game.jobs import finished
from nnsim.game.levels import solutions
from nnsim.game.levels.difficulty import measuring
from nnsim.game.levels.level import Move
from nnsim.game.settings import RATES

LEVELS = campaign().levels
INTRODUCTORY = {"05-first-training"}
each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.id)


def nudged(level, random):
    train = level.data.train
    moved = Points(train.xy * (1 + 1e-6 * random.choice([-1, 1], train.xy.shape)), train.labels)
    return replace(level, data=replace(level.data, train=moved))


def test_it_passes_its_check(nnsim):
    status, output, _ = nnsim("check", "--json", "--quick")
    assert (status, {report["solution_stars"] for report in json.loads(output)}) == (0, {3})
    assert len(LEVELS) == len({level.id for level in LEVELS}) == len(campaign().entries) >= 40
    assert sorted(level.id[:2] for level in LEVELS if level.id[0].isdigit()) == [
        f"{number:02}" for number in range(1, 21)
    ]
    assert all(
        level.hints and level.lesson and (level.unseen or level.data.test) for level in LEVELS
    )


def test_no_pattern_appears_more_than_three_times():
    def pattern(level):
        data = level.data
        if data.origin == "shape" or not (len(data.train) or level.doodles):
            return level.settings.shape
        return "xor" if level.id == "04-xor" else data.train.xy.tobytes()

    assert max(Counter(map(pattern, LEVELS)).values()) <= 3


@each_level
def test_solutions_have_room_to_spare(level):
    """Whatever another machine's rounding does."""
    random = np.random.default_rng(0)
    allowed = min(goal.get("max_steps", np.inf) for goal in (*level.goals, level.budgets))
    for _ in range(3):
        outcome = solutions.play(nudged(level, random), level.solution)
        assert outcome.stars == 3
        assert all(outcome.measures[key] <= par for key, par in level.par.items())
        if not (level.course or level.judges_at_end):  # there, every step counts
            assert outcome.measures["max_steps"] <= 0.85 * allowed


def test_rounding_does_not_win_a_level_that_bounces():
    """At a high rate the last bit decides where training goes, and processors differ in it."""
    random = np.random.default_rng(0)
    bouncing = [level for level in LEVELS if level.settings.learning_rate >= 3]
    assert bouncing
    for level in bouncing:
        wins = sum(solutions.play(nudged(level, random), ()).stars > 0 for _ in range(20))
        assert wins <= 1, level.id


@each_level
@pytest.mark.thorough
def test_it_is_not_won_untouched_or_by_luck(level):
    difficulty = finished(measuring(level))
    is_easy = difficulty.untouched_stars or difficulty.blind_share > 0.15
    assert bool(is_easy) == (level.id in INTRODUCTORY), difficulty


@pytest.mark.thorough
def test_no_one_setup_earns_every_star_more_than_twice():
    setups = [level.solution[0].settings for level in LEVELS]
    setups += [{"learning_rate": rate} for rate in RATES]
    setups += [{"activation": name} for name in ACTIVATIONS]
    setups += [{"hidden": hidden} for hidden in ((), (2,), (5,), (6,), (8,), (4, 4), (8, 8))]
    setups += [{"features": tuple(FEATURES), "optimizer": "adam"}, {"optimizer": "adam"}]

    def wins(level, setup):
        try:
            return solutions.play(level, [Move(settings=setup)]).stars == 3
        except ValueError:  # it is locked, or over a limit
            return False

    distinct = {str(setup): setup for setup in setups if setup}
    won = {name: [each.id for each in LEVELS if wins(each, s)] for name, s in distinct.items()}
    assert {setup: ids for setup, ids in won.items() if len(ids) > 2} == {}


@each_level
def test_a_copy_of_it_plays_the_same(level):
    copy = as_saved(level)
    assert (copy.fingerprint, copy.course, copy.lesson) == (
        level.fingerprint,
        level.course,
        level.lesson,
    )
    assert solutions.play(copy, copy.solution).stars == 3
