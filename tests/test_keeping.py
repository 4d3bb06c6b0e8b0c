"""Nothing earned, typed or drawn is lost, whatever the disk or a second copy does."""

import csv
import json
import os
import shutil
import time

import pygame
import pytest
from driver import Driver, post
from test_levels import LEAVES, LEVEL

from nnsim.files.home import Home
from nnsim.game.commands import Rewind, Undo, change
from nnsim.game.experiment import Experiment


def as_player(game, name):
    """Answers the level map's question."""
    if game.find(f"player {name}"):
        game.click(f"player {name}")
    else:
        game.click_if_there("New player")
        game.enter(name)
        game.click_if_there("Yes, that is me")
    return game


def marks(nnsim, *paths):
    out = paths[0].parent / "marks.csv"
    assert nnsim("grade", *paths, "--out", out)[0] == 0
    return list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))


def collect(folder, *homes):
    """As a teacher does, by copying everything into one folder."""
    for home in homes:
        shutil.copytree(home.results, folder, dirs_exist_ok=True)
    return folder


def win_level_one(game):
    game.click("level 1")
    game.drag("turn line 1", game.on_field(0, 1), game.on_field(-1, 1))
    game.until_verdict()
    game.click("Back")


@pytest.fixture
def elsewhere(tmp_path):
    """Opens the level map on another computer."""
    games = []

    def start():
        home = Home(*[tmp_path / f"computer {len(games)}"] * 2)
        games.append(Driver(home, "levels"))
        return games[-1], home

    yield start
    for game in games:
        game.app.platform.close()


def test_two_pupils_of_one_name_stay_apart(elsewhere, nnsim, tmp_path):
    homes = []
    for win in (win_level_one, Driver.win_hands_off):
        game, home = elsewhere()
        win(as_player(game, "Sam"))
        game.click("Hand in results")
        homes.append(home)
    rows = marks(nnsim, collect(tmp_path / "in", *homes))
    assert sorted(row["level"] for row in rows) == ["Berry sorter", "Hands off"]
    assert rows[0]["student"] != rows[1]["student"] and "another player" in rows[0]["note"]


def test_one_pupils_files_from_two_computers_merge(elsewhere, nnsim, tmp_path):
    game, first = elsewhere()
    as_player(game, "Sam").win_hands_off()
    game.click("Hand in results", "OK")
    game, second = elsewhere()
    as_player(game, "Sam").drop(*first.results.iterdir())
    game.click("Yes, carry on", "Yes, that is me")
    assert "Player: Sam" in game.text and "3 of 141" in game.text
    win_level_one(game)
    game.win_hands_off()
    game.click("Hand in results")
    rows = marks(nnsim, collect(tmp_path / "in", first, second))
    assert [(row["student"], row["level"], row["stars"], row["attempts"]) for row in rows] == [
        ("Sam", "Hands off", "3", "2"),
        ("Sam", "Berry sorter", "3", "1"),
    ]


def test_a_guest_cannot_replace_a_classmates_file(play, home, nnsim):
    game = as_player(play("levels"), "Sam")
    game.win_hands_off()
    game.click("Hand in results", "OK", "Player", "New player", "OK")
    win_level_one(game)
    game.click("Hand in results")
    game.enter("Sam")
    game.click("No, I am new")
    rows = marks(nnsim, home.results)
    assert [(row["student"], row["level"]) for row in rows] == [
        ("Sam", "Hands off"),
        ("Sam 2", "Berry sorter"),
    ]


def test_a_player_who_played_as_a_guest_can_own_up(play, home, nnsim):
    as_player(play("levels"), "Sam").win_hands_off()
    game = play("levels")
    game.key("Esc")
    win_level_one(game)
    game.click("Hand in results")
    game.enter("sam")
    game.click("Yes, that is me")
    assert [row["student"] for row in marks(nnsim, home.results)] == ["Sam", "Sam"]


def test_a_name_that_another_copy_has_just_taken_is_asked_about(home):
    first, second = Driver(home, "levels"), Driver(home, "levels")
    for game in (first, second):
        game.enter("Sam")
    assert "Have you played here before?" in second.text
    for game in (first, second):
        game.app.close()


def test_a_star_earned_on_a_full_disk_is_written_later(play, disk):
    game = as_player(play("levels"), "Sam")
    disk.full = True
    game.win_hands_off()
    game.wait(20)
    assert "3 of 141" in game.text and "Not saved yet" in game.text
    disk.full = False
    game.wait(1.5)
    assert "saved now" in game.text
    assert "3 of 141" in as_player(play("levels"), "Sam").text


def test_quitting_asks_while_work_is_unwritten(sandbox, disk):
    disk.full = True
    sandbox.click(sandbox.on_field(1, 1))
    post(pygame.WINDOWCLOSE)
    post(pygame.QUIT)
    sandbox.frames()
    assert sandbox.app.running and "No space left" in sandbox.text
    assert len(sandbox.stack.dialogs) == 1
    disk.full = False
    sandbox.click("Try again")
    assert not sandbox.app.running


def test_a_star_survives_a_kill_in_mid_level(play):
    game = as_player(play("levels"), "Sam")
    game.click("level 9", "Start")
    game.until(lambda: game.scene.attempt.stars)
    game.frames(2)
    assert not game.scene.attempt.is_over
    assert "0 of 141" not in as_player(play("levels"), "Sam").text


def test_a_file_for_a_folder_that_is_out_of_reach_outlives_the_game(play, home, disk):
    disk.locked = [f"saved{os.sep}"]
    game = play("sandbox")
    game.key("Ctrl+S", "Enter")
    assert "Not saved yet" in game.text and not list(home.saved.glob("*.json"))
    disk.locked = []
    play().wait(2)
    assert [path.name for path in home.saved.glob("*.json")] == ["XOR.json"]


def score_board(play):
    game = play("arcade")
    game.click("High scores")
    return game


def test_busy_scores_and_preferences_are_tried_again(play, disk):
    game = play("storm")
    disk.locked = ["scores", "preferences"]
    game.key("M")
    game.finish_a_game(500, "abc")
    game.wait(2)
    disk.locked = []
    game.wait(2)
    game = score_board(play)
    assert "ABC 500" in game.text and game.app.services.preferences.muted


@pytest.mark.parametrize(("damage", "words"), [("{oops", "damaged"), (9, "newer NNSim")])
def test_damaged_and_newer_files_are_told_apart_and_left_alone(play, home, damage, words):
    as_player(play("levels"), "Sam").win_hands_off()
    (file,) = home.state.glob("players/*")
    newer = json.dumps(json.loads(file.read_text()) | {"version": damage})
    file.write_text(content := damage if words == "damaged" else newer)
    game = play("levels")
    assert words in game.text
    game.click("OK")
    win_level_one(as_player(game, "Sam"))
    game.wait(2)
    assert ("newer NNSim" in play("levels").text) == (words != "damaged")
    assert file.read_text() == content


def test_a_shared_computer_asks_who_is_playing(play, tmp_path):
    game = as_player(play("levels"), "Sam")
    game.win_hands_off()
    game.go("lesson", "neuron")
    while game.scene.lesson.name == "neuron":
        game.key("PageDown")
    game.wait(2)
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "1.toml").write_text(LEVEL, "utf-8")
    game = play()
    game.drop(tmp_path / "pack")
    assert "Who is playing?" in game.text
    game.key("Esc")
    assert "Player: Guest" in game.text
    assert "0 of 12 finished" in as_player(play("learn"), "Ada").text
    assert "1 of 12 finished" in as_player(play("learn"), "Sam").text


def test_players_can_be_renamed_and_removed(play):
    game = as_player(play("levels"), "Sma")
    game.win_hands_off()
    game.click("Player", "edit Sma", "Rename")
    game.key("Ctrl+A")
    game.enter("Sam")
    game = play("levels")
    game.click("player Sam")
    assert "3 of 141" in game.text
    game.click("Player", "edit Sam", "Remove", "Yes, remove")
    game = play("levels")
    assert "Sam" not in game.text and "0 of 141" in as_player(game, "Sam").text


@pytest.mark.parametrize("own_id", ["", 'id = "corners"\n'], ids=["no id", "id"])
def test_rewording_keeps_stars_and_marks_and_retuning_shows_them(play, home, nnsim, own_id):
    home.levels.mkdir(parents=True)
    path = home.levels / "a.toml"
    path.write_text(own_id + LEVEL, "utf-8")
    game = as_player(play("levels"), "Sam")
    game.click("My levels", "level 1", "more layers", "Start")
    game.until_verdict()
    game.click("Done", "Hand in results", "OK")

    reworded = LEVEL.replace("Café", "Cafe").replace('"xor"', '"xor"\nclasses = ["on", "off"]')
    path.unlink()
    (path := home.levels / "b.toml").write_text(own_id + reworded, "utf-8")
    game.wait(1.5)
    assert "Cafe corners" in game.text and "2 of 2" in game.text
    (row,) = marks(nnsim, home.results)
    assert (row["level"], row["stars"], row["note"]) == ("Cafe corners", "2", "")

    path.write_text(own_id + (reworded if own_id else LEVEL).replace("0.9", "0.95"), "utf-8")
    game.wait(8)
    assert "0 of 2" in game.text and "2 on an earlier version" in game.text
    assert "different version" in marks(nnsim, home.results)[0]["note"]


def draw(game, y=0):
    game.click("bin")
    game.drag(game.on_field(-2, y), game.on_field(2, y))
    return game.experiment.data.train.rows()


def test_a_drawing_comes_back_after_a_table(play):
    game = play("sandbox")
    drawing = draw(game)
    game.drop(LEAVES)
    game.key("Esc", "Space", "Ctrl+Z")
    assert game.experiment.data.train.rows() == drawing
    game.key("Ctrl+Y", *"D" * 40, "Esc")
    game = play("sandbox")
    game.click("More", "File", "Earlier work…")
    assert not game.layout_faults()
    game.click(next(line.rect.center for line in game.written if line.text == "Drawing"))
    assert game.experiment.data.train.rows() == drawing


def test_two_copies_keep_both_sandboxes_and_all_attempts(home, nnsim):
    first, second = Driver(home, "sandbox"), Driver(home, "sandbox")
    drawing = draw(first)
    first.wait(4)
    second.key("A")
    second.wait(4)
    for game in (first, second):
        game.go("levels")
        game.frames()
        as_player(game, "Sam")
    for game in (first, second, first):
        game.win_hands_off()
    second.click("Hand in results")
    for game in (first, second):
        game.app.close()
    runs = [json.loads(path.read_text()) for path in home.state.rglob("*.json")]
    kept = {(len(r["data"]["train"]), r["settings"]["activation"]) for r in runs if "curve" in r}
    assert kept == {(len(drawing), "tanh"), (120, "relu")}
    assert marks(nnsim, home.results)[0]["attempts"] == "3"


def test_old_sandboxes_are_capped_and_drawings_go_last(play, home):
    game = play("sandbox")
    draw(game)
    game.wait(4)
    for seed in range(40):
        game.go("sandbox", change(shape="moons", seed=seed))
        game.frames()
    runs = [json.loads(path.read_text()) for path in home.state.glob("sandboxes/*")]
    assert len(runs) == 30 and [run["data"]["origin"] for run in runs].count("drawn") == 1


@pytest.mark.parametrize("then", [change(learning_rate=0.3), change(hidden=(5,)), None])
def test_undo_brings_back_the_steps_after_a_rewind(then):
    experiment = Experiment()
    experiment.run(100)
    before = experiment.network.parameters.tolist(), list(experiment.timeline.marks)
    experiment.apply(Rewind(40))
    experiment.apply(then) if then else experiment.run(5)
    experiment.apply(Undo())
    assert experiment.step == 40
    experiment.apply(Rewind(100))
    assert (experiment.network.parameters.tolist(), experiment.timeline.marks) == before


def test_each_finger_has_one_undo_entry_with_its_own_stroke(sandbox):
    sandbox.click("bin")
    for kind, xs in (("DOWN", [-2]), ("MOTION", [i / 4 - 2 for i in range(16)]), ("UP", [2])):
        for x in xs:
            for finger, y in enumerate((1, -1)):
                sandbox.finger(kind, sandbox.on_field(x, y), finger)
    upper = [row for row in sandbox.experiment.data.train.rows() if row[1] > 0]
    sandbox.key("Ctrl+Z")
    assert sandbox.experiment.data.train.rows() == upper and len(upper) > 15
    sandbox.key("Ctrl+Z", "Ctrl+Z")
    assert len(sandbox.experiment.data.train) == 120


def test_the_level_maker_keeps_what_was_typed(play):
    game = play("sandbox")
    game.click("More", "File", "Save as level", "Add a star", "Briefing")
    game.type("Split the colours.")
    game.key("Esc", "Esc")
    game.click("Save as level")
    assert "Split the colours." in game.text and "Star 2" in game.text
    game.wait(2)
    game = play("sandbox")
    game.click("More", "File", "Save as level")
    assert "Split the colours." in game.text


def test_a_score_is_kept_without_initials_or_with_two(play):
    game = play("storm")
    game.finish_a_game(900)
    game.key("Enter")
    game.finish_a_game(500, "jo")
    assert "??? 900 2 JO 500" in score_board(play).text


def test_a_held_game_key_does_not_type_initials(play):
    game = play("storm")
    game.key("S", up=False)
    game.finish_a_game(900)
    game.click("initials")
    for _ in range(3):
        game.key("S", up=False)
        game.type("s")
    game.key("S", down=False)
    for letter in "as":
        game.key(letter, up=False)
        game.type(letter)
    game.click("OK")
    assert "1 AS " in game.text


def test_no_one_elses_file_is_replaced(play, home, nnsim, tmp_path):
    game = as_player(play("levels"), "Sam")
    game.win_hands_off()
    game.click("Hand in results")
    game.shot(tmp_path / "photo.png")
    (tmp_path / "register.csv").write_text("name,present\nSam,yes\n")
    for name, command in (
        ("register.csv", ["grade", home.results, "--out"]),
        ("photo.png", ["train", "--steps", 1, "--picture"]),
    ):
        before = (tmp_path / name).read_bytes()
        status, _, errors = nnsim(*command, tmp_path / name)
        assert (status, (tmp_path / name).read_bytes()) == (2, before) and "not overw" in errors
        assert [nnsim(*command, tmp_path / f"our-{name}")[0] for _ in range(2)] == [0, 0]
    assert pygame.image.load(tmp_path / "our-photo.png").size == (1920, 1080)


def test_what_a_killed_save_left_is_cleared_later(play, home):
    home.saved.mkdir(parents=True)
    names = [home.state / ".0123456789ab.part", home.saved / ".ba9876543210.part"]
    for path in (*names, home.saved / "film.part"):
        path.write_text("half")
        os.utime(path, (time.time() - 3600,) * 2)
    (home.saved / ".00000000000f.part").write_text("another copy is writing this now")
    play()
    left = {path.name for path in home.state.rglob("*.part")}
    assert left == {"film.part", ".00000000000f.part"}
