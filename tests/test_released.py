"""What 0.1.0 stored opens whole. `released/make_0_1_0.py` made these files."""

import csv
import json
import runpy
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from nnsim.files.kiosk_config import read_kiosk_config
from nnsim.files.levels.packs import read_pack
from nnsim.files.runs import read_run
from nnsim.game.worked_example import WorkedExample

OLD = Path(__file__).parent / "released" / "0.1.0"
EXPECTED = json.loads((OLD / "expected.json").read_text())


@pytest.fixture(autouse=True)
def old(tmp_path, monkeypatch):
    """The old files, with their home as this test's. None of them may change."""
    shutil.copytree(OLD, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    yield
    for file in filter(Path.is_file, OLD.rglob("*")):
        assert (tmp_path / file.relative_to(OLD)).read_bytes() == file.read_bytes()


def flat(layers):
    return np.hstack([np.ravel(part) for layer in layers for part in layer.values()])


@pytest.mark.parametrize("run", EXPECTED["ten steps on"])
def test_a_run_trains_on_to_the_same_weights(nnsim, run):
    then = EXPECTED["ten steps on"][run]
    nnsim("train", "--data", run, "--steps", 4, "--save", "upgraded.json")
    for source, steps in ((run, 10), ("upgraded.json", 6)):
        now = json.loads(nnsim("train", "--data", source, "--steps", steps, "--json")[1])
        assert flat(now["layers"]) == pytest.approx(flat(then["layers"]), abs=1e-5)
        same = ("steps", "classes", "skipped_rows", "train_accuracy", "test_accuracy")
        assert [now[key] for key in same] == [then[key] for key in same]


@pytest.mark.parametrize("name", EXPECTED["ten steps on"])
def test_a_run_keeps_its_points_names_and_curve(name):
    stored, run = json.loads(Path(name).read_text()), read_run(Path(name))
    data, then = run.snapshot.data, stored["data"]
    assert json.loads(json.dumps([data.train.rows(), data.test.rows(), run.marks])) == [
        then["train"],
        then["test"],
        stored["curve"],
    ]
    assert [data.title, *data.class_names] == [then["title"], *then["class_names"]]
    assert [(a.name, a.centre, a.unit, a.scale) for a in data.axes] == [
        (*axis.values(), "linear") for axis in then["axes"]
    ]


def test_an_old_run_is_exported_with_its_own_scale(sandbox, home):
    sandbox.drop(Path("table.json").absolute())
    sandbox.click("More", "File", "As Python")
    predict = runpy.run_path(str(*home.saved.glob("*.py")))["predict"]
    experiment = sandbox.experiment
    shown = WorkedExample(
        experiment.network, (experiment.data.axes[0].coordinate(40.0), 3)
    ).probability
    assert predict(40, 9000) == pytest.approx(shown, abs=1e-5)
    assert experiment.data.tally.inputs[1].max == 9000


def test_the_sandbox_and_preferences(sandbox):
    stored = json.loads(Path("home/sandbox.json").read_text())
    assert sandbox.experiment.network.parameters.tolist() == stored["parameters"]
    assert len(sandbox.experiment.data.train) == len(stored["data"]["train"]) > 120
    preferences = sandbox.app.services.preferences
    assert preferences.muted and preferences.reduced_motion and "60/s" in sandbox.text
    sandbox.key("D", "M")
    sandbox.wait(4)


def test_levels_and_packs(nnsim):
    reports = json.loads(nnsim("check", "pack.zip", "--json", "--quick")[1])
    assert [
        {key: r[key] for key in EXPECTED["check"][0]} | {"path": Path(r["path"]).as_posix()}
        for r in reports
    ] == EXPECTED["check"]
    assert str(read_pack(Path("pack.zip")).title) == "Year 8"
    points = read_pack(Path("towns.toml")).levels[0].data.train.rows()
    assert np.array(points) == pytest.approx(np.array(EXPECTED["towns"]), abs=1e-12)


def have_the_same_marks(path):
    """Levels that have been reworked since say so, and the others are still measured again."""
    now, then = (
        [row[:7] for row in csv.reader(Path(p).read_text("utf-8-sig").splitlines())]
        for p in (path, "marks.csv")
    )
    unchanged = [row[1] for row in now if not row[-1]]
    assert {"Berry sorter", "Hands off", "Six examples", "Towns"} <= set(unchanged)
    assert {row[-1] for row in now} == {"note", "", "made on a different version of the level"}
    return sorted(row[:-1] for row in now) == sorted(row[:-1] for row in then)


def test_results_get_the_same_marks(nnsim):
    shutil.copy("marks.csv", "again.csv")
    assert nnsim("grade", "home/results", "pack.zip", "--out", "again.csv")[0] == 0
    assert have_the_same_marks("again.csv")


def test_progress_and_lessons(play, nnsim):
    for _ in range(2):  # reading it again adds nothing
        game = play("levels")
        game.click("player Zoë")
        assert "60 of 141" in game.text
    game.click("My levels")
    assert "2 of 2" in game.text
    game.click("Hand in results", "OK")
    (new,) = Path("home/results").glob("Zo*-*")
    nnsim("grade", new, "pack.zip", "--out", "again.csv")
    assert have_the_same_marks("again.csv")
    game.key("Esc")
    game.click("Learn")
    assert "1 of 12 finished" in game.text


def test_stars_in_a_numbered_database_are_merged_back(play):
    game = play("levels")
    game.click("player guest")
    assert "6 of 141" in game.text


def test_a_locked_database_hides_no_stars(play):
    with closing(sqlite3.connect("home/progress.sqlite")) as backup:
        backup.execute("BEGIN EXCLUSIVE")
        game = play("levels")
        game.click("player Zoë")
        assert "60 of 141" in game.text


def test_stars_from_a_file_that_cannot_be_read_yet_turn_up_later(play, disk):
    disk.locked = ["progress", "preferences"]
    game = play("levels")
    assert "cannot be read just now" in game.text
    game.enter("zoë")
    game.win_hands_off()
    assert "3 of 141" in game.text
    disk.locked = []
    game.wait(2)
    assert "60 of 141" in game.text and not game.stack.dialogs


def test_scores(play):
    game = play("arcade")
    game.click("High scores")
    assert "ZOË" not in game.text
    game.click("Earlier rules")
    assert "1 ZOË 4,200 2 ABC 90 3" in game.text and "XYZ 777" in game.text


def test_the_kiosk_config(kiosk):
    config = read_kiosk_config(Path("fair.toml"))
    options = config.options
    assert (options.idle, options.pin, options.volume, options.reduced_motion) == (
        45,
        "2468",
        0.3,
        True,
    )
    game = kiosk(config)
    assert "Fête de la science" in game.text and "École 9" in game.text
    game.tap((9, 99), "Challenges")
    assert "Year 8" in game.text and "Zoë's corners" in game.text and "Towns" in game.text
