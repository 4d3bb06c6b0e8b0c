"""Drawing, teaching, looking inside and fooling, as a player does them."""

import numpy as np
import pytest
from driver import Driver
from making import DIGITS, DOODLES, doodle_files, picture, shaky, zipped

from nnsim.core.network import Neuron, Weight
from nnsim.game import picture_data
from nnsim.game.commands import change
from nnsim.game.picture_data import is_bare
from nnsim.ui.destinations import Open


@pytest.fixture
def pictures(home):
    return Driver(home, "pictures")


def settle(game):
    game.frames(2)
    game.until(lambda: not is_bare(game.experiment.data))
    game.frames(2)
    game.until(lambda: not game.experiment.playback.running)
    game.frames(2)


def train(game):
    game.click("start")
    settle(game)


def answer(game, strokes):
    game.click_if_there("clear")
    game.draw(*strokes)
    game.frames(6)
    return game.scene.album.class_names[game.scene.network.example.answer]


def teach(game, count=5):
    game.click("teach-it")
    for label, strokes in enumerate(DOODLES.values()):
        for seed in range(count):
            game.draw(*shaky(strokes, seed))
            game.click(f"it-is-{label}")
    settle(game)


def test_it_starts_wrong_and_learns_to_read_every_digit(play, monkeypatch):
    monkeypatch.setattr(picture_data, "_newest_digits", {})  # another test may have made them
    pictures = play("pictures")
    assert "Making up digits" in pictures.text and "game makes up" in pictures.text
    before = [answer(pictures, strokes) for strokes in DIGITS]
    assert sum(said == str(digit) for digit, said in enumerate(before)) <= 3
    assert "A blind guess" in pictures.text
    train(pictures)
    assert [answer(pictures, strokes) for strokes in DIGITS] == list("0123456789")
    small = [[(x * 0.3 + 0.6, y * 0.3) for x, y in stroke] for stroke in DIGITS[5]]
    assert answer(pictures, small) == "5"
    pictures.click("show-examples")
    assert "No person wrote these" in pictures.text


def test_the_chances_move_with_the_stroke_and_two_fingers_draw_two_lines(pictures):
    pad, seen = pictures.control("pad"), []
    pictures.finger("DOWN", (pad.x + 60, pad.y + 60))
    pictures.finger("DOWN", (pad.right - 60, pad.y + 60), finger=1)
    for drop in (120, 180, 240):
        pictures.finger("MOTION", (pad.x + 60, pad.y + drop))
        pictures.finger("MOTION", (pad.right - 60, pad.y + drop), finger=1)
        seen.append(tuple(pictures.scene.network.example.chances))
    assert len(set(seen)) == 3
    grid = np.reshape(pictures.scene.network.example.spot, (16, 16))
    assert grid[:, :6].any() and grid[:, 10:].any() and not grid[:, 7:9].any()


def test_three_doodles_are_taught_corrected_and_kept(pictures, home):
    pictures.click("teach-it", "start")
    assert "two things at least" in pictures.text
    teach(pictures)
    train(pictures)
    assert [answer(pictures, shaky(each, 99)) for each in DOODLES.values()] == list(DOODLES)
    # Its owner says that a 7 is some other class than it thinks, and it comes to agree.
    wanted = (list(DOODLES).index(answer(pictures, DIGITS[7])) + 1) % 3
    pictures.click(f"it-is-{wanted}")
    settle(pictures)
    assert (
        answer(pictures, DIGITS[7]) == list(DOODLES)[wanted] and not pictures.experiment.data.test
    )
    weights = pictures.experiment.network.parameters.copy()
    pictures.app.close()
    again = Driver(home, "pictures")
    again.click("teach-it")
    assert sum(again.scene.album.counts) == 16
    assert (again.experiment.network.parameters == weights).all()
    assert answer(again, shaky(DOODLES["Fish"], 99)) == "Fish"


def test_classes_and_examples_are_named_removed_and_brought_back(pictures):
    teach(pictures, 2)
    pictures.click("add-a-class")
    pictures.enter("sun")
    assert "Another class has that name" in pictures.text
    pictures.enter("{flower}")
    pictures.click("example-1", "remove", "remove-class-1")
    album = pictures.scene.album
    assert (album.class_names, album.counts) == (("Sun", "Fish", "sun{flower}"), (1, 2, 0))
    pictures.click("undo", "undo")
    assert pictures.scene.album.counts == (2, 2, 2, 0)
    train(pictures)
    pictures.click("show-examples", "name-0")
    pictures.enter("s")
    assert pictures.experiment.step == 600 and pictures.scene.album.class_names[0] == "Suns"
    pictures.click("more", "start-again")
    assert not pictures.scene.album.examples
    pictures.click("more", "earlier-work", "sandbox-1")
    assert pictures.scene.album.counts == (2, 2, 2, 0)


def test_no_copy_of_a_held_out_drawing_is_trained_on(pictures):
    teach(pictures, 6)
    data = pictures.experiment.data
    assert (len(data.test), len(data.train)) == (3, 15 * 61)
    pictures.click("example-1")
    assert "60 wobbled copies" in pictures.text
    for number in (18, 12, 6):
        pictures.click(f"example-{number}")
        assert "only tested" in pictures.text
        pictures.click("remove")
    settle(pictures)
    assert np.array_equal(pictures.experiment.data.train.xy, data.train.xy)
    pictures.click("wobbled-copies")
    settle(pictures)
    assert len(pictures.experiment.data.train) == 15


def test_the_gallery_the_inspector_and_rewinding_show_the_real_network(pictures):
    train(pictures)
    test, score = pictures.experiment.data.test, pictures.experiment.scores()[1]
    pictures.click("show-mistakes")
    assert f"It gets {score.wrong.sum()} of 400" in pictures.text
    pictures.click("mistake-1")
    (worst,) = np.flatnonzero((test.xy == pictures.scene.network.example.spot).all(axis=1))
    assert score.wrong[worst] and pictures.scene.network.example.answer == score.answers[worst]

    pictures.click("maths")
    pictures.click(pictures.diagram.box_of(Neuron(0, 3)).center)
    weights, pixels = pictures.experiment.network.layers[0][3], pictures.experiment.data.train.xy[0]
    z = weights[:-1].astype(float) @ pixels + weights[-1]
    assert f"{z:.4f}".replace("-", "−") in pictures.text and "the other 248" in pictures.text
    pictures.click(pictures.diagram.box_of(Neuron(-1, 8 * 16 + 5)).center)
    assert pictures.scene.view.selected == Weight(0, 3, 133) and "pixel 6, 9" in pictures.text

    trained = pictures.experiment.network.parameters.copy()
    pictures.key(",", ",")
    pictures.click(*["step"] * 8)
    assert pictures.experiment.step == 1350
    assert (pictures.experiment.network.parameters == trained).all()


def test_a_few_pixels_turn_a_3_into_an_8(pictures):
    train(pictures)
    assert answer(pictures, DIGITS[3]) == "3"
    pictures.click("show-evidence")
    assert "for 3" in pictures.text
    pictures.click("show-tricks", "fool")
    pictures.until(lambda: "fooled you" in pictures.text)
    trick = pictures.scene.lenses.trick
    assert "It reads 3" in pictures.text and "It reads 8, 9" in pictures.text
    assert f"{trick.changed} of its 256" in pictures.text and 0 < trick.changed <= 20
    pictures.click("scribble")
    assert "only a scribble" in pictures.text and "% sure" in pictures.text


def test_a_zip_is_dropped_learned_saved_and_reopened(sandbox, tmp_path, home):
    (path := tmp_path / "doodles.zip").write_bytes(zipped(doodle_files(7) | {"Sun/bad.png": "?"}))
    sandbox.drop(path)
    sandbox.until(lambda: "left out" in sandbox.text)
    assert "bad.png" in sandbox.text
    sandbox.click("go-on")
    train(sandbox)
    (one := tmp_path / "new.JPG").write_bytes(picture(shaky(DOODLES["House"], 50), kind="jpg"))
    sandbox.drop(one)
    assert sandbox.scene.network.example.answer == sandbox.scene.album.class_names.index("House")
    sandbox.key("Ctrl+S", "Enter")
    sandbox.click("more", "start-again", "back")
    sandbox.stack.do(Open(next(home.saved.glob("doodles*.json"))))
    settle(sandbox)
    assert (sandbox.name, sandbox.scene.album.counts) == ("pictures", (7, 7, 7))
    assert sandbox.experiment.step == 600 and sandbox.experiment.scores()[1].accuracy == 1


def test_the_last_lesson_reads_what_is_drawn(home):
    game = Driver(home, "lesson", "world")
    game.until(lambda: game.scene.exhibit.demo.experiment.step > 500)
    game.draw(*DIGITS[4])
    game.wait(4)
    assert "It reads 4" in game.text
    game.click("open-pictures")
    assert game.name == "pictures"


def test_a_frozen_pixel_weight_survives_a_change_of_settings(pictures):
    pictures.stack.do((change(frozen=[(1, 2, 200)]), change(hidden=(8,))))
    assert pictures.experiment.settings.frozen == ((1, 2, 200),)


def test_a_slow_computer_spends_its_frames_on_the_first_training_but_ink_comes_first(pictures):
    settle(pictures)
    paint = pictures.app.painter.paint

    def paint_slowly(*arguments):
        for _millisecond in range(30):
            pictures.app._now()
        return paint(*arguments)

    def steps_in_a_long_frame():
        before = pictures.experiment.step
        pictures.frames(1, 100_000_000)
        return pictures.experiment.step - before

    pictures.app.painter.paint = paint_slowly
    for _frame in range(60):
        pictures.point((0, 0))
    pictures.click("start")
    waiting = steps_in_a_long_frame()
    pictures.finger("DOWN", "pad")
    assert waiting > 5 * steps_in_a_long_frame() > 0
