"""Judging at the end, limits on changes, the worst class and group, pars, and the blind share."""

import json

import numpy as np
import pytest
from making import birds, hand_in, result

from nnsim.core.network import Weight
from nnsim.files.levels.packs import read_pack
from nnsim.files.levels.writing import as_saved
from nnsim.game.commands import RESET, Rewind, SetWeights, change
from nnsim.game.levels import solutions
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.level import STORIES, Move
from nnsim.game.settings import RATES
from nnsim.ui.figures.things import THINGS

CRAMMER = """
format = 2
title = "Crammer"
data = { shape = "blobs", points = 30, noise = 0.45, wrong_labels = 0.15 }
start = { hidden = [12, 12], optimizer = "adam", learning_rate = 0.03 }
rules = { unlocked = ["l2"], max_steps = 400, judge = "end" }
goal = { max_test_loss = 0.5 }
solution = { l2 = 0.1 }
"""
REPAIR = """
title = "Repair"
data = { shape = "xor" }
start = { learning_rate = 0.001, seed = 2 }
rules = { unlocked = ["learning_rate", "activation", "hidden", "weights"], max_changes = 1 }
goal = { min_test_accuracy = 0.9 }
"""
RATE = """
id = "rate"
title = "Rate"
story = "fish"
data = { shape = "xor" }
start = { learning_rate = 0.001 }
rules = { unlocked = ["learning_rate"], max_steps = 100 }
goal = { min_train_accuracy = 0.95 }
par = { max_steps = 5 }
"""
FAIR = """
format = 2
title = "Fair"
data = { file = "birds.csv", label = "kind", inputs = ["beak (mm)", "luck", "shore"] }
start = { hidden = [] }
rules = { unlocked = [], max_steps = 60 }
groups = GROUPS
goal = { min_worst_class = 1, min_worst_group = 1 }
"""


@pytest.fixture
def level_file(tmp_path):
    def write(text):
        (tmp_path / "birds.csv").write_text(birds(300))
        (path := tmp_path / "level.toml").write_text(text)
        return path

    return write


def level_in(path):
    (entry,) = read_pack(path).entries
    assert entry.level, str(entry.problem)
    return entry.level


def grade(nnsim, tmp_path, path, saved):
    return nnsim("grade", hand_in(tmp_path / "in", "Ana", [saved]), path)[1]


def test_judged_at_the_end_a_passing_moment_wins_nothing(level_file, nnsim, tmp_path):
    at_any_moment = level_in(level_file(CRAMMER.replace('"end"', '"any"')))
    early = result(at_any_moment, ())
    assert early["stars"] == 1 and early["steps"] < 100
    level = level_in(path := level_file(CRAMMER))
    assert level.fingerprint != at_any_moment.fingerprint
    assert (solutions.play(level).stars, solutions.play(level, level.solution).stars) == (0, 1)

    # Nor does going back to that moment when nearly all the steps are spent.
    attempt = Attempt(level)
    attempt.experiment.run(399)
    attempt.experiment.apply(Rewind(early["steps"] - 1))
    attempt.experiment.run(1)
    assert (attempt.stars, attempt.is_over) == (0, False)
    attempt.experiment.apply(change(l2=0.1))
    attempt.experiment.apply(RESET)
    assert attempt.experiment.run(1000) == 400 and attempt.stars == 1
    forged = early | {"fingerprint": level.fingerprint}
    assert "claims 1 stars" in grade(nnsim, tmp_path, path, forged)


def test_one_change_is_one_change(level_file, nnsim, tmp_path):
    level = level_in(path := level_file(REPAIR))
    experiment = Attempt(level).experiment
    assert not experiment.apply(change(hidden=(6,))) and not experiment.apply(change(hidden=(9,)))
    assert "at most 1 thing" in str(experiment.apply(change(learning_rate=1)))
    assert not experiment.apply(change(hidden=(4,)))
    assert not experiment.apply(change(learning_rate=1))
    experiment.run(3)
    assert not experiment.apply(change(learning_rate=0.001))
    assert experiment.apply(change(activation="relu"))  # the rate has done its work
    assert "before training" in str(experiment.apply(SetWeights({Weight(0, 0, 0): 2})))
    experiment.apply(RESET)
    assert not experiment.apply(SetWeights({Weight(0, 1, 0): 2, Weight(0, 1, 2): 1}))
    assert experiment.apply(SetWeights({Weight(0, 2, 0): 2}))

    won = result(level, [Move(settings={"learning_rate": 1})])
    assert won["stars"] == won["changes"] == 1
    won["settings"]["activation"] = "sigmoid"
    assert "budget: max_changes" in grade(nnsim, tmp_path, path, won)


@pytest.mark.parametrize("groups", ['{ by = "Shore" }', '{ by = "beak (mm)", at = [38, 32] }'])
def test_the_worst_class_and_group(level_file, groups):
    level = level_in(level_file(FAIR.replace("GROUPS", groups)))
    attempt = Attempt(level)
    attempt.experiment.run(60)
    test, weights = level.data.test, attempt.experiment.network.layers[0]
    right = (test.xy @ weights[:, :-1].T + weights[:, -1]).argmax(axis=1) == test.labels
    beaks = np.round([level.data.axes[0].value(x) for x in test.xy[:, 0]], 6)
    members = (
        test.xy[:, 2:].argmax(axis=1) if "Shore" in groups else (beaks >= 32) * 1 + (beaks >= 38)
    )
    by_class, by_group = (
        [right[of == n].mean() for n in range(3)] for of in (test.labels, members)
    )
    measures = attempt.now().measures
    assert measures["min_worst_class"] == pytest.approx(min(by_class))
    assert measures["min_worst_group"] == pytest.approx(min(by_group))
    assert min(by_group) < right.mean() < 1
    assert f"Worst class, “{level.data.class_names[np.argmin(by_class)]}”" in str(
        attempt.shortfall()
    )
    assert as_saved(level).grouping == level.grouping


@pytest.mark.parametrize(
    "text, cause",
    [
        (CRAMMER.replace("max_steps = 400,", ""), "rules.judge"),
        (CRAMMER.replace("max_test_loss", "max_steps = 9, max_loss"), "No goal can limit"),
        (FAIR.replace("groups = GROUPS", ""), "needs this section"),
        (FAIR.replace("GROUPS", '{ by = "shor" }'), 'Did you mean "shore"'),
        (FAIR.replace("GROUPS", '{ by = "luck" }'), "need cuts"),
        (FAIR.replace("GROUPS", '{ by = "luck", at = [7] }'), "one group"),
        (RATE.replace("fish", "fishes"), 'Did you mean "fish"'),
        (RATE.replace("xor", "wave"), "two inputs"),
        (RATE.replace("max_steps = 5", "max_loss = 1"), "par"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_mistakes_are_named(level_file, nnsim, text, cause):
    status, _, errors = nnsim("check", level_file(text))
    assert status == 1 and cause in errors


def test_the_blind_share_is_that_of_the_choices_that_win(level_file, nnsim):
    level = level_in(path := level_file(RATE))
    wins = [solutions.play(level, [Move(settings={"learning_rate": r})]).stars for r in RATES]
    (report,), (again,) = (json.loads(nnsim("check", path, "--json")[1]) for _ in range(2))
    assert report == again and report["warnings"] == [] and 0.1 < np.mean(wins) < 0.5
    assert report["blind_share"] == pytest.approx(np.mean(wins), abs=0.08)
    status, output, _ = nnsim("check", level_file(RATE.replace("0.95", "0.01")))
    assert status == 0 and "changing nothing earns 1 star" in output and "mostly by luck" in output


def test_a_win_is_set_against_par_and_the_best_is_kept(play, level_file):
    assert THINGS.keys() == STORIES.keys()
    game, steps = play(), []
    game.drop(level_file(RATE))
    game.enter("Ana")
    game.click_if_there("level-1")
    for rate in (2, 0.6):
        game.stack.do(change(learning_rate=rate))
        game.click("start")
        game.until(lambda: "Par, the" in game.text)
        steps.append(game.scene.attempt.best.measures["max_steps"])
        assert (
            f"Steps: {steps[-1]}. Par, the best that we know, is 5. Yours is {min(steps)}."
            in game.text
        )
    assert steps[0] < steps[1]


def test_the_maker_judges_overfitting_at_the_end_and_warns_of_an_easy_level(sandbox, home):
    sandbox.click("more", "file", "save-as-level", "unlock-hidden", "unlock-learning_rate")
    assert "judged at its end" not in sandbox.text
    sandbox.click("unlock-l2")
    assert "judged at its end" in sandbox.text
    sandbox.click("more-rules", "changes-right", "story-left", "ok", "record")
    sandbox.key("T")
    sandbox.until(lambda: "Solved!" in sandbox.text)
    sandbox.click("save-the-level")
    sandbox.until(lambda: "It may be too easy" in sandbox.text)
    assert "changing nothing earns 1 star" in sandbox.text and not list(home.levels.glob("*"))
    sandbox.click("save-anyway")
    level = level_in(*home.levels.glob("*.toml"))
    assert (level.judges_at_end, level.budgets["max_changes"], level.story) == (
        True,
        1,
        "switches",
    )
