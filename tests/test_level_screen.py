"""Playing levels: the free look, the win, golf, fences, repairs, columns and pictures."""

import json

import numpy as np
import pytest
from driver import entry_named
from making import arc, hand_in, result

from nnsim.core.network import Weight
from nnsim.files.assets import asset
from nnsim.files.levels.packs import campaign
from nnsim.game.commands import SetWeights, change
from nnsim.game.levels import solutions
from nnsim.game.settings import RATES
from nnsim.panels.course import landscape_of


@pytest.fixture
def level(play):
    def start(id):
        game = play("levels")
        game.key("Enter")
        game.open_level(id)
        return game

    return start


def results(game):
    return game.app.services.storage.roster.current.results


def set_rate(game, rate):
    game.slide("learning_rate", RATES.index(rate) / (len(RATES) - 1))


def run(game):
    game.click("start")
    game.until_verdict()


def test_a_level_shows_only_what_it_uses(level):
    game = level("01-line")
    assert not any(map(game.find, ("start", "more", "test", "speed", "loss-graph")))
    assert not {"Epoch", "Phase", "Step", "New"} & set(game.text.split())
    game = level("19-momentum")
    assert game.find("optimizer") and not game.find("learning_rate") and "New" in game.text


def test_the_first_look_is_free_and_leaves_a_ghost(level):
    game = level("jitters")
    game.click("Start")
    game.wait(1)
    assert game.experiment.steps_spent > 30
    set_rate(game, 1)
    assert game.experiment.steps_spent == 0 and "last try" in game.text
    assert [(each.stars, sum(each.attempts.values())) for each in results(game)] == [(0, 0)]
    run(game)
    assert [(each.stars, sum(each.attempts.values())) for each in results(game)] == [(3, 1)]


def test_one_fix_replaces_the_last_and_the_diagnosis_is_offered(level):
    game = level("11-no-activation")
    set_rate(game, 0.1)
    run(game)
    game.click("Hint", "Diagnosis")
    assert "linear layers cannot bend" in game.text
    game.click("Got it", "activation-right")
    assert game.experiment.settings.learning_rate == 0.3 and "last one is undone" in game.text
    run(game)
    assert "Perfect!" in game.text


def test_a_win_docks_trains_on_and_sorts_unseen_things(level):
    game = level("05-first-training")
    game.click("Start")
    game.until_verdict()
    won_at = game.scene.attempt.best.measures["max_steps"]
    assert not game.stack.dialogs and game.find("field") and "Perfect!" in game.text
    game.until(lambda: game.scene.proof)
    assert won_at < game.experiment.step == 300 and results(game)[0].steps == won_at
    game.click("Skip")
    points, (first, last) = game.scene.proof.sorting.points, game.experiment.network.layers
    hidden = np.tanh(points.xy @ first[:, :2].T + first[:, 2])
    right = ((hidden @ last[0, :-1] + last[0, -1] > 0) == points.labels).sum()
    assert f"never seen: {right} of 20 right" in game.text
    assert not set(points.rows()) & set(game.experiment.data.train.rows())


def test_a_goal_keeps_its_answer_secret_until_the_first_win(level):
    game = level("stripes")
    assert "Use few hidden neurons" in game.text and "at most 5" not in game.text
    game.click(*["plus-1"] * 4)
    run(game)
    assert "Neurons: 6, but it needs 5 or less" in game.text
    game.click("minus-1")
    assert "at most 5" in game.text


def test_the_eraser_takes_one_thing_a_press(level):
    game = level("16-wrong-labels")
    for x, y, _radius in game.scene.level.solution[0].erase:
        game.click(game.on_field(x, y))
    run(game)
    assert len(game.experiment.data.train) == 36 and "Perfect!" in game.text


def test_a_line_is_dragged_by_its_whole_length(level):
    game = level("02-bias")
    game.drag(game.on_field(-2.4, -1.5), game.on_field(-2, 0), game.on_field(-2.2, 1.2))
    game.until_verdict()
    assert game.experiment.network.parameters == pytest.approx([0, 3, -3.6], abs=0.02)


def test_the_output_is_trained_for_the_fences(level):
    game = level("stripe")
    before = game.experiment.network.layers[1].copy()
    assert "trained for you" in str(game.experiment.apply(SetWeights({Weight(1, 0, 0): 9})))
    game.stack.do(tuple(game.scene.level.solution[0].commands()))
    game.until_verdict()
    assert (game.experiment.network.layers[1] != before).all() and "Perfect!" in game.text


def test_golf_is_real_descent_on_the_exact_loss(level):
    game = level("08-fewest-steps")
    points = game.experiment.data.train
    inputs, weights = np.column_stack([points.xy, np.ones(len(points))]), np.array([0.6, 2.4])
    for rate in (0.2, 10, 0.2):
        set_rate(game, rate)
        game.click("Swing")
        weights -= rate * inputs.T @ (inputs @ weights - points.labels) / len(points)
        assert game.experiment.network.parameters == pytest.approx(weights, abs=1e-3)
    game.wait(3)
    assert "Perfect!" in game.text and game.experiment.step == 3
    course = landscape_of(game.scene.level)
    misses = inputs @ [course.xs[7], course.ys[50]] - points.labels
    assert course.losses[50, 7] == pytest.approx(np.mean(misses**2) / 2, rel=1e-4)


def test_a_stroke_is_announced_if_any_of_it_leaves_the_course(level):
    game = level("07-too-high")
    for rate, leaves in ((30, True), (10, True), (1, False)):
        set_rate(game, rate)
        assert ("would fly off the course" in game.text) == leaves
        game.click("Swing")
        game.wait(1)
        assert ("Off the course" in game.text) == leaves
        game.click("Try again")


@pytest.mark.parametrize("neurons", [1, 2])
def test_a_better_network_is_sorted_no_more_strictly(level, neurons):
    game = level("hill")
    game.stack.do(change(hidden=(neurons,), features=("x", "y", "x2", "y2"), optimizer="adam"))
    set_rate(game, 0.03)
    game.click("Start")
    game.until(lambda: "Examples that it has never seen" in game.text)
    assert "within 0.4" in game.text


def test_ignored_columns_have_no_say(level, nnsim, tmp_path):
    game = level("columns")
    game.click(*(f"input-{number}" for number in (3, 5, 6, 7, 8)))
    run(game)
    assert "Perfect!" in game.text
    assert np.flatnonzero(game.experiment.network.layers[0][0, :-1]).tolist() == [0, 1, 3]
    forged = result(game.scene.level)
    forged["parameters"][2] = 0.01
    assert "claims 3 stars" in nnsim("grade", hand_in(tmp_path / "in", "Ana", [forged]))[1]
    report = json.loads(nnsim("train", "--ignored", "2", "--steps", 20, "--json")[1])
    assert [row[1] for row in report["layers"][0]["weights"]] == [0] * 4


def test_pictures_are_taught_by_drawing(level, nnsim, home):
    game = level("doodles")
    signs = [
        (0, [arc(0.5, 0.5, 0.3, 0.32)]),
        (0, [[(0.2, 0.2), (0.8, 0.3)]]),
        (1, [[(0.5, 0.15), (0.15, 0.85), (0.85, 0.85), (0.5, 0.15)]]),
        (2, [[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]]),
        (2, [[(0.5, 0.2), (0.5, 0.8)], [(0.2, 0.5), (0.8, 0.5)]]),
    ]
    for label, strokes in signs:
        game.draw(*strokes)
        game.click(f"it-is-{label}")
    game.click("example-2")
    run(game)
    assert "Added: 4. That is par" in game.text
    game.click("back", "Hand in results")
    game.enter("Ana")
    assert nnsim("grade", home.results)[1].splitlines()[1].split()[1:4] == ["Few", "drawings", "3"]


def test_it_is_fooled_pixel_by_pixel(level, nnsim, tmp_path):
    game = level("fool")
    grid = game.control("weak-spots")
    for index in (0, 0, *game.scene.level.solution[0].set_pixels):
        down, across = divmod(index, 16)
        game.click((grid.x + (across + 0.5) * grid.w / 16, grid.y + (down + 0.5) * grid.h / 16))
    game.until_verdict()
    assert "It reads 8" in game.text and "Pixels: 12. That is par" in game.text
    forged = result(game.scene.level)
    forged["parameters"][-1] += 50
    assert "locked settings" in nnsim("grade", hand_in(tmp_path / "in", "Ana", [forged]))[1]


def test_a_lesson_is_a_press_away_but_not_in_the_kiosk(level, kiosk):
    game = level("07-too-high")
    game.click("Swing", "Lesson")
    assert "How big a step?" in game.text
    game.key("Esc")
    assert (game.name, game.experiment.step) == ("level", 1)
    game = kiosk()
    game.tap((9, 99), "Challenges", "level 1")
    assert game.find("maths") and not game.find("lesson")


@pytest.mark.parametrize(
    ("others", "title"),
    [(slice(9, 15), "Chapter complete!"), (slice(None), "Every star!")],
)
def test_finishing_is_an_event_once(play, others, title):
    game = play("levels")
    game.enter("Ana")
    for each in set(campaign().levels[others]) - {entry_named("05-first-training").level}:
        game.app.services.storage.roster.record(each, solutions.play(each, each.solution))
    for is_first in (True, False):
        game.win_hands_off()
        assert (title in game.text) == is_first and not game.layout_faults()
        game.click_if_there("carry-on")
        assert game.name == "levels"


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("2-3-too-high", "frozen = [[1, 1, 0]]", "", "exactly two weights free"),
        ("2-3-too-high", '["learning_rate"]', '["hidden"]', "can unlock only"),
        ("2-3-too-high", "backprop/rate", "backprop/rat", 'Did you mean "backprop/rate"'),
        ("1-4-stripe", "training = false", "", "fit_output"),
        ("6-1-doodles", "00 99, 90 09", "00 9, 90 09", "is not strokes"),
        ("6-1-doodles", "label = 1", "label = 3", "a different name for each label"),
        ("6-1-doodles", '"erase"', '"pixels"', '"pixels" stands alone'),
        ("4-5-shortcut", "hidden = []", "ignored = [6]", "numbered 1 to 5"),
    ],
)
def test_mistakes_in_the_kinds_of_play_are_named(nnsim, tmp_path, name, old, new, cause):
    (path := tmp_path / "level.toml").write_text(
        asset("levels", f"{name}.toml").read_text("utf-8").replace(old, new), "utf-8"
    )
    status, _, errors = nnsim("check", path, "--quick")
    assert status == 1 and cause in errors
