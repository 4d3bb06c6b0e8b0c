"""Level files, playing them, and a teacher's whole round."""

import csv
import json
import shutil
from contextlib import suppress
from dataclasses import replace

import pytest
from making import hand_in, result, zipped

from nnsim.core.network import Weight
from nnsim.files.assets import asset
from nnsim.files.levels.packs import campaign, read_pack
from nnsim.files.problems import FileProblem
from nnsim.game import commands
from nnsim.game.jobs import finished
from nnsim.game.levels import solutions
from nnsim.game.levels.attempt import Attempt

LEVEL = """title = "Café corners"
hints = ["First.", "Second."]
debrief = "Lines mix."
[data]
shape = "xor"
[start]
hidden = []
[rules]
unlocked = ["hidden"]
max_steps = 200
max_neurons = 8
[goal]
min_test_accuracy = 0.9
[[stars]]
max_neurons = 4
[solution]
hidden = [4]
"""
TABLE_LEVEL = 'title = "T"\n[data]\nfile = "{}"\n[goal]\nmin_test_accuracy = 0.8\n'
LEAVES = asset("samples", "made-up-leaves.csv")


@pytest.fixture
def level_file(tmp_path):
    path = tmp_path / "corners.toml"
    path.write_text(LEVEL, "utf-8")
    return path


@pytest.fixture
def game(play, level_file):
    game = play()
    game.drop(level_file)
    game.type("Zoë")
    game.key("Enter")
    assert "Get 90% of new examples right." in game.text
    return game


def finish(game):
    game.until_verdict()


def test_check_reports_every_mistake_at_once(nnsim, level_file):
    wrong = LEVEL.replace('"xor"', '"xorr"').replace("debrief", "debreif").replace("0.9", "90")
    level_file.write_text(
        wrong.replace('["hidden"]', '["hiden"]').replace("hidden = []", "l2 = nan"), "utf-8"
    )
    status, _, errors = nnsim("check", level_file)
    assert status == 1 and len(errors.splitlines()) == 5 and errors.count("corners.toml: ") == 5
    for words in (
        'data.shape: "xorr" is not known. Did you mean "xor"? Allowed: xor, blobs',
        'debreif: There is no such key. Did you mean "debrief"',
        "goal.min_test_accuracy: 90 is not a number from 0 to 1",
        'rules.unlocked[1]: "hiden"',
        "start.l2",
    ):
        assert words in errors


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "hidden = [4]",
            "hidden = [6]",
            "It earns 1 of 2 stars. Neurons: 6, but it needs 4 or less",
        ),
        ("hidden = [4]", "hidden = [9]", "at most 8 hidden neurons"),
        ("hidden = [4]", "learning_rate = 2", "solution.learning_rate: Players cannot change this"),
        ("hidden = []", "weights = [[[1, 2]]]", "start.weights"),
        ('shape = "xor"', "drawn = [[0, 0, 1]]", "no test points"),
        ('shape = "xor"', "", "data: It needs a shape"),
        ("min_test_accuracy = 0.9", "", "goal: It needs a condition"),
        ("0.9", "0,9", "line 13.*Write decimals with a point"),
        ('"xor"', "“xor”", "straight quotes"),
        ('["hidden"]', '["rate"]', 'Did you mean "learning_rate"'),
        ("title", "format = 3\ntitle", "newer NNSim"),
    ],
)
def test_check_names_the_cause(nnsim, level_file, old, new, message):
    level_file.write_text(LEVEL.replace(old, new), "utf-8")
    status, _, errors = nnsim("check", level_file)
    assert status == 1 and all(part in errors for part in message.split(".*"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_from_notepad_open(tmp_path, level_file, encoding):
    path = tmp_path / "saved.TOML.txt"
    path.write_bytes(
        LEVEL.replace("\n", "\r\n").replace("[data]\r\nshape", "[Data]\r\nShape").encode(encoding)
    )
    level, clean = read_pack(path).entries[0].level, read_pack(level_file).entries[0].level
    assert (level.title, level.fingerprint) == ("Café corners", clean.fingerprint)


def test_packs_keep_file_order_and_survive_a_bad_level(tmp_path):
    files = {
        "p/10.toml": LEVEL,
        "p/2.toml": TABLE_LEVEL.format("leaves.csv"),
        "p/3.toml": "oops",
        "p/pack.toml": 'title = "Ours"',
        "p/leaves.csv": LEAVES.read_text(),
        "__MACOSX/p/._2.toml": "x",
    }
    (tmp_path / "p.zip").write_bytes(zipped(files))
    shutil.unpack_archive(tmp_path / "p.zip", tmp_path)
    for pack in map(read_pack, (tmp_path / "p.zip", tmp_path / "p")):
        assert (str(pack.title), [entry.level and entry.level.title for entry in pack.entries]) == (
            "Ours",
            ["T", None, "Café corners"],
        )
        assert pack.entries[0].level.data.class_names == ("oak", "willow")


def test_a_level_cannot_read_outside_its_folder(tmp_path):
    outside, folder = shutil.copy(LEAVES, tmp_path / "secret.csv"), tmp_path / "pack"
    folder.mkdir()
    with suppress(OSError):  # Windows allows few users a link, and Wine makes none
        (folder / "link.csv").symlink_to(outside)
    link = "link.csv" if (folder / "link.csv").is_symlink() else "a/../../secret.csv"
    for index, name in enumerate(
        ["../secret.csv", outside.as_posix(), link, "..\\\\secret.csv", "C:/secret.csv"]
    ):
        (folder / f"{index}.toml").write_text(TABLE_LEVEL.format(name))
    assert ["its own folder" in str(entry.problem) for entry in read_pack(folder).entries] == [
        True
    ] * 5


def test_packs_have_limits(tmp_path):
    for files, limit in (
        ({f"{i}.toml": "" for i in range(201)}, "200 levels"),
        ({"a": bytes(61 * 2**20)}, "60 MB"),
    ):
        (tmp_path / "p.zip").write_bytes(zipped(files))
        with pytest.raises(FileProblem, match=limit):
            read_pack(tmp_path / "p.zip")


def test_locked_controls_stay_locked(game):
    level = game.scene.attempt.level
    game.key("D", "A", "]", "N", "Ctrl+Z", "Ctrl+Y", ",", "Ctrl+O")
    assert not any(map(game.find, ("shape", "learning_rate", "activation", "bin", "brush-0")))
    game.click(game.on_field(0, 0))
    start, end = game.diagram.ends_of(Weight(0, 0, 0))
    game.drag(start.lerp(end, 0.5), (end.x, end.y - 90))
    game.drop(LEAVES)
    assert (game.experiment.settings, game.experiment.data, game.name) == (
        level.settings,
        level.data,
        "level",
    )
    game.click("more layers", "more layers", "plus 1")
    assert game.experiment.settings.hidden == (4, 4) and "at most 8 hidden neurons" in game.text


def test_steps_cannot_be_laundered_and_the_budget_is_exact(game):
    game.key(*"SSSS" * 3, ",", ",", *"SSSS" * 2, "Ctrl+Z")
    assert game.experiment.steps_spent == 5
    game.key("T")
    finish(game)
    assert (game.experiment.steps_spent, game.experiment.step) == (200, 196)
    assert "but it needs 90% or more" in game.text
    game.key("R")
    assert (game.experiment.steps_spent, game.experiment.step) == (0, 0)


def test_winning_and_stars_by_player(game, play, level_file):
    game.click("Hint")
    assert "First." in game.text and "Second." not in game.text
    game.click("Another hint", "Got it", "more layers", "plus 1")
    game.key("Space")
    finish(game)
    assert all(
        words in game.text for words in ("Solved!", "Lines mix.", "Neurons: 5, but it needs 4")
    )
    game.click("minus 1", "Start")
    finish(game)
    assert "Perfect!" in game.text

    game = play()
    game.drop(level_file)
    game.click("player Zoë")
    game.key("Esc")
    assert "2 of 2" in game.text
    game.click("Player", "New player")
    game.type("Sam")
    game.key("Enter")
    assert "0 of 2" in game.text


def test_an_edited_level_reloads(game, level_file):
    level_file.write_text(LEVEL.replace("0.9", "oops"), "utf-8")
    game.wait(1.5)
    assert "line 13" in game.text
    game.key("Enter")
    level_file.write_text(LEVEL.replace("0.9", "0.75"), "utf-8")
    game.wait(1.5)
    assert "Get 75% of new examples right." in game.text


def test_a_level_by_hand(play):
    game = play("levels")
    game.key("Enter", "Enter", "Space", "T", "S")
    assert game.experiment.step == 0
    game.drag("turn line 1", game.on_field(0, 1), game.on_field(-1, 1))
    finish(game)
    assert "Perfect!" in game.text
    game.key("Enter")
    assert str(game.scene.title) == "2. Tall enough?"


def test_a_win_with_detours_is_recorded_as_a_solution(level_file):
    level = read_pack(level_file).entries[0].level
    level = replace(level, unlocked=frozenset({"hidden", "learning_rate", "weights", "erase"}))
    attempt = Attempt(level)
    for command in (
        commands.change(hidden=(3,)),
        commands.change(learning_rate=0.3),
        commands.Erase(2, 2, 0.5),
        commands.Rewind(7),
        commands.change(hidden=(4,), learning_rate=2),
        commands.SetWeights({Weight(1, 0, 3): 0.5}),
    ):
        attempt.experiment.apply(command)
        attempt.experiment.run(4)
    attempt.experiment.run(200)
    replayed = solutions.play(level, finished(solutions.record(attempt)))
    assert replayed.stars == attempt.stars == 2
    assert replayed.snapshot.network.parameters == pytest.approx(
        attempt.best.snapshot.network.parameters, abs=1e-3
    )


@pytest.mark.parametrize("table", [None, LEAVES], ids=["shape", "table"])
def test_a_teachers_whole_round(sandbox, home, nnsim, tmp_path, table):
    game = sandbox
    if table:
        game.drop(table)
    game.click("minus 1", "minus 1", "minus 1", "More", "File", "Save as level", "Title")
    game.type('Our "first" level')
    game.click("OK", "Add a star", "Record", "plus 1", "plus 1", "plus 1", "Start")
    finish(game)
    game.save_the_level()
    game.click("ok", "back", "challenges")
    (path,) = home.levels.iterdir()
    assert json.loads(nnsim("check", path, "--json")[1])[0]["solution_stars"] == 2
    assert "hidden = [4]" in path.read_text() and "[[stars]]" in path.read_text()

    game.type("=Zoë")
    game.click("OK", "my-levels", "level 1", "plus 1", "plus 1", "plus 1", "Start")
    finish(game)
    measures = game.scene.attempt.best.measures
    game.click("Done", "Hand in results")
    status, output, _ = nnsim("grade", home.results, "--out", tmp_path / "marks.csv")
    assert status == 0 and "=Zoë" in output
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [row[:7] for row in rows] == [
        ["student", "level", "stars", "accuracy", "steps", "attempts", "note"],
        [
            "'=Zoë",
            'Our "first" level',
            "2",
            str(round(measures["min_test_accuracy"], 4)),
            str(measures["max_steps"]),
            "1",
            "",
        ],
    ]


def test_grading_measures_again_and_drops_nothing(nnsim, level_file, tmp_path):
    level, folder = read_pack(level_file).entries[0].level, tmp_path / "in"
    honest = result(level) | {"attempts": {"here": 1, "there": 1}}
    changes = {
        "Ada": {},
        "Bo": {"parameters": [0] * 17},
        "Cy": {"fingerprint": "older"},
        "Di": {"settings": honest["settings"] | {"learning_rate": 3}},
        "Ed": {"title": "Elsewhere", "fingerprint": "other"},
    }
    for name, change in changes.items():
        hand_in(folder, name, [honest | change])
    (folder / "torn.json").write_text("{")
    (folder / "essay.docx").write_bytes(b"\xff\x00")
    lines = nnsim("grade", folder, level_file)[1].splitlines()[1:]
    assert lines[0].split()[3] == "2" and lines[0].endswith(" 2")
    assert lines[1].split()[3:5] == ["0", "50.0%"] and "claims 2 stars" in lines[1]
    expected = [
        "different version",
        "locked settings were changed: learning_rate",
        "not checked",
        "essay.docx",
        "torn.json",
    ]
    assert [words in line for words, line in zip(expected, lines[2:], strict=True)] == [True] * 5


def test_a_guest_hands_in_by_name_and_a_named_level_outranks_an_old_copy(
    play, home, nnsim, level_file
):
    home.levels.mkdir(parents=True)
    shutil.copy(level_file, home.levels)
    game = play("levels")
    game.click("OK", "My levels", "level 1", "more layers", "Start")
    finish(game)
    game.click("Done", "Hand in results")
    game.type("Sam")
    game.key("Enter")
    level_file.write_text(LEVEL.replace("0.9", "1.0"), "utf-8")
    assert "Sam" in nnsim("grade", home.results)[1]
    assert "different version" in nnsim("grade", home.results, level_file)[1]


def test_a_class_on_the_whole_campaign(nnsim, tmp_path):
    levels = [entry.level for entry in campaign().entries]
    results = [result(level) for level in levels]
    for number in range(35):
        hand_in(tmp_path / "in", f"Student {number}", results)
    nnsim("grade", tmp_path / "in", "--out", tmp_path / "marks.csv")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["stars"] for row in rows] == ["3"] * 35 * len(levels)
    assert all(row["note"].startswith("mean error") for row in rows if row["note"])
