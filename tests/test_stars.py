"""Stars come only from doing the task: in the game, in `check` and in `grade`."""

import json
import re

import pytest
from making import hand_in, result

from nnsim.core.network import Weight
from nnsim.core.points import Points
from nnsim.files.levels.packs import read_pack
from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.game.levels.attempt import Attempt
from nnsim.game.settings import Settings

BLOBS = """title = "Blobs"
[data]
shape = "blobs"
[start]
hidden = [2]
seed = {start}
[rules]
max_steps = 50
[goal]
min_test_accuracy = 0.9
"""
RINGS = """title = "Rings"
[data]
shape = "xor"
[start]
hidden = []
[rules]
unlocked = ["erase", "draw", "points"]
max_steps = 60
[goal]
min_train_accuracy = 0.95
"""


def seeds(lucky):
    starts = ((seed, Experiment(Settings("blobs", hidden=(2,), seed=seed))) for seed in range(999))
    return next(seed for seed, start in starts if (start.scores()[1].accuracy > 0.95) == lucky)


@pytest.fixture
def level_at(tmp_path):
    def write(text):
        (tmp_path / "level.toml").write_text(text)
        return tmp_path / "level.toml", read_pack(tmp_path / "level.toml").entries[0].level

    return write


def nudge(experiment):
    weight = Weight(0, 0, 0)
    return commands.SetWeights({weight: experiment.network[weight] + 0.001})


CHEATS = {
    "nudge": ["reroll", nudge],
    "a step, then reroll": ["step", "reroll"],
    "a step too small to matter": ["reroll", commands.change(learning_rate=0.000001), "step"],
    "nudge, and grow": ["reroll", nudge, commands.change(hidden=(3,))],
    "nudge, and bend": ["reroll", nudge, commands.change(activation="linear")],
    "nudge, and reset": ["step", "reroll", nudge, commands.RESET],
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_lucky_weights_earn_nothing_until_they_are_trained(level_at, cheat):
    attempt = Attempt(level_at(BLOBS.format(start=seeds(lucky=False)))[1])
    experiment = attempt.experiment
    experiment.apply(commands.change(learning_rate=0.001))
    for move in CHEATS[cheat]:
        if move == "step":
            experiment.run(1)
        else:
            move = commands.change(seed=seeds(lucky=True)) if move == "reroll" else move
            experiment.apply(move(experiment) if callable(move) else move)
        attempt.judge()
    assert experiment.scores()[1].accuracy > 0.9 and attempt.stars == 0
    again = Attempt(attempt.level, experiment.snapshot())
    again.judge()
    assert again.stars == 0
    experiment.apply(commands.change(learning_rate=1))
    experiment.run(20)
    assert attempt.stars == 1


def test_check_and_grade_give_nothing_for_luck(level_at, nnsim, tmp_path):
    lucky = seeds(lucky=True)
    bias = float(Settings(hidden=(2,), seed=lucky).starting_network()[Weight(0, 0, 2)])
    solution = f"[solution]\nseed = {lucky}\nlearning_rate = 0.000001\n"
    solution += f"set_weights = [[1, 1, 3, {bias + 0.001}]]\n"
    path, level = level_at(BLOBS.format(start=seeds(lucky=False)) + solution)
    status, _, errors = nnsim("check", path)
    assert status == 1 and "Lucky random weights" in errors
    hand_in(tmp_path / "in", "Sam", [result(level) | {"stars": 1}])
    assert re.search(r"Blobs +0 .*claims 1 stars", nnsim("grade", tmp_path / "in", path)[1])


def test_the_game_says_why_luck_earns_nothing(play, level_at):
    game = play()
    game.drop(level_at(BLOBS.format(start=seeds(lucky=True) - 1))[0])
    game.key("Enter", "N")
    game.frames(2)
    assert "Lucky random weights earn nothing" in game.text


@pytest.mark.parametrize("trick", ["erase", "draw", "points"])
def test_a_training_goal_is_judged_on_the_levels_own_points(level_at, nnsim, tmp_path, trick):
    path, level = level_at(RINGS)
    attempt = Attempt(level)
    experiment = attempt.experiment
    if trick == "erase":
        for x, y, _ in level.data.train.rows():
            if x < 0:
                experiment.apply(commands.Erase(x, y, 0.001))
    elif trick == "draw":
        experiment.apply(commands.AddPoints(Points.from_rows([(2, 2, 0)] * 3000)))
    else:
        experiment.apply(commands.change(points=2))
    experiment.run(60)
    assert experiment.accuracy >= 0.95 and attempt.finish().stars == 0

    from nnsim.files.levels.results import Player, Result, encode_player

    claim = Result.of(level, attempt.best, {"run": 1}, 2).model_copy(update={"stars": 1})
    (tmp_path / "sam.json").write_bytes(encode_player(Player(student="Sam", results=[claim])))
    assert re.search(r"Rings +0 ", nnsim("grade", tmp_path / "sam.json", path)[1])


def test_check_does_not_pass_a_solution_that_erases_its_mistakes(level_at, nnsim):
    path, _ = level_at(RINGS + "[solution]\nerase = [[-1.5, 1.5, 1.7], [-1.5, -1.5, 1.7]]\n")
    assert json.loads(nnsim("check", path, "--json")[1])[0]["solution_stars"] == 0


def test_the_card_and_the_bar_give_one_figure(play):
    game = play("levels")
    game.key("Enter")
    game.open_level("09-four-corners")
    game.key("T")
    game.until_verdict()
    on_the_meter = re.search(r"new examples right. (\S+)", game.text)[1]
    assert f"New examples: {on_the_meter}," in game.text


def test_a_solution_cannot_switch_off_the_output(level_at, nnsim):
    text = RINGS.replace('"erase"', '"switch_off"') + "[solution]\nswitch_off = [[1, 1]]\n"
    status, _, errors = nnsim("check", level_at(text)[0])
    assert status == 1 and "switch_off: It can name only hidden neurons" in errors
