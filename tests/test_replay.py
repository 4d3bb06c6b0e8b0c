"""Replaying a hand-in's moves: honest play is never flagged, and edited files are."""

import json
import random

import numpy as np
import pytest
from driver import entry_named
from hypothesis import given
from hypothesis import strategies as st
from making import result

from nnsim.core.network import Neuron, Weight
from nnsim.core.points import Points
from nnsim.core.trainer import Trainer
from nnsim.files.levels.packs import campaign
from nnsim.files.levels.results import Player, Result, encode_player, parse_player
from nnsim.files.marking.measuring import measured
from nnsim.game import commands
from nnsim.game.data import Data
from nnsim.game.jobs import finished
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.level import UNLOCKABLE, Level
from nnsim.game.levels.replay import Verdict
from nnsim.game.settings import Settings

SETTINGS = Settings(points=30)
ANYTHING_GOES = Level(
    "Open",
    SETTINGS,
    Data.from_shape(SETTINGS),
    ({"min_test_accuracy": 0.8}, {"min_test_accuracy": 1.0}),
    frozenset(UNLOCKABLE) - {"pixels"},
)
SPOT = st.floats(-3, 3)
MOVES = st.one_of(
    st.integers(1, 40),
    st.integers(1, 40),
    st.sampled_from([0.1, 1, 30]).map(lambda rate: commands.change(learning_rate=rate)),
    st.sampled_from([(), (2,), (5,), (3, 3)]).map(lambda size: commands.change(hidden=size)),
    st.sampled_from([commands.Undo(), commands.Redo(), commands.change(optimizer="adam")]),
    st.sampled_from(
        [commands.change(batch_size=5), commands.change(seed=7), commands.change(points=50)]
    ),
    st.just(commands.Switch(Neuron(0, 0))),
    st.integers(0, 40).map(commands.Rewind),
    SPOT.map(lambda value: commands.SetWeights({Weight(0, 0, 0): value})),
    st.builds(commands.Erase, SPOT, SPOT, st.just(1.0)),
    st.tuples(SPOT, SPOT).map(lambda xy: commands.AddPoints(Points.from_rows([[*xy, 1]]))),
    st.just("try again"),
)


def marked(level, content):
    data = json.dumps(
        {"format": "nnsim-results", "version": 2, "student": "", "results": [content]}
    )
    work = measured("file", parse_player("file", data.encode()).results[0], level, True)
    finished(work.replaying())
    return work


def handed_in(attempt):
    best = Result.of(attempt.level, attempt.finish(), {"run": 1}, 2)
    return json.loads(encode_player(Player(student="", results=[best])))["results"][0]


@pytest.mark.parametrize("level", campaign().levels, ids=lambda level: level.id)
def test_each_solution_is_confirmed(level):
    work = marked(level, result(level))
    assert work.stars == 3 and not work.is_flagged
    assert work.verdict is (Verdict.CONFIRMED if level.training else Verdict.BY_HAND)


@given(st.lists(MOVES, max_size=14))
def test_whatever_a_pupil_does_is_confirmed(moves):
    attempt = Attempt(ANYTHING_GOES)
    for move in [*moves, 5]:
        if move == "try again" or attempt.is_over:
            attempt = Attempt(ANYTHING_GOES, attempt.experiment.snapshot())
        if isinstance(move, int):
            attempt.experiment.run(move)
        elif move != "try again":
            attempt.experiment.apply(move)
        attempt.judge()
    work = marked(ANYTHING_GOES, handed_in(attempt))
    assert (work.verdict, work.stars, work.is_flagged) == (Verdict.CONFIRMED, attempt.stars, False)


@pytest.mark.parametrize("rate", [0.3, 3, 10, 30])
@pytest.mark.parametrize("seed", range(3))
def test_another_computers_rounding_is_never_flagged(monkeypatch, rate, seed):
    """There, each step ends a last digit or two away. The high rates magnify that without limit."""
    noise, run = np.random.default_rng(seed), Trainer.run

    def roughly(trainer, steps):
        done, weights = run(trainer, steps), trainer.network.parameters
        weights += np.spacing(weights) * noise.integers(-2, 3, len(weights))
        return done

    attempt = Attempt(ANYTHING_GOES)
    attempt.experiment.apply(commands.change(learning_rate=rate, hidden=(6, 6), seed=seed))
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(Trainer, "run", roughly)
        attempt.experiment.run(300)
    work = marked(ANYTHING_GOES, handed_in(attempt))
    assert not work.is_flagged and work.stars == attempt.stars


@pytest.mark.parametrize("forgery", ["steps", "both counts", "weights", "moves"])
def test_an_edited_file_is_flagged(forgery):
    level = entry_named("09-four-corners").level
    content, dice = result(level), random.Random(1)
    if forgery in ("steps", "both counts"):
        content["steps"] //= 2
    if forgery == "both counts":
        content["trail"]["spent"] //= 2
    if forgery == "weights":
        content["parameters"] = [each * dice.uniform(1, 1.1) for each in content["parameters"]]
    if forgery == "moves":
        content["trail"]["moves"] = []
    work = marked(level, content)
    assert work.verdict is Verdict.DIFFERS and work.is_flagged


def test_a_file_with_no_moves_says_so():
    level = entry_named("09-four-corners").level
    work = marked(level, result(level) | {"trail": None})
    assert (work.verdict, work.stars, work.is_flagged) == (Verdict.UNRECORDED, 3, False)
