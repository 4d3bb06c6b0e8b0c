"""What differs between systems, and between the desktop and a page."""

import errno
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import platformdirs
import pygame
import pytest
from driver import Driver
from making import hand_in, result

from nnsim.browser.events import is_for_the_game
from nnsim.cli import main, streams
from nnsim.desktop.window import placed
from nnsim.dialogs import picker
from nnsim.files.home import Home
from nnsim.files.levels.packs import campaign
from nnsim.game.commands import Rewind, change
from nnsim.game.experiment import Experiment

ROOT = Path(__file__).parent.parent
RESULT = result(campaign().levels[8])


def test_wildcards_work_where_the_shell_leaves_them(nnsim, tmp_path):
    folder = tmp_path / "year [8]"
    for name in ("Ana", "Ben"):
        hand_in(folder, name, [RESULT])
    assert nnsim("grade", folder / "*.json") == nnsim("grade", folder)
    assert nnsim("check", ROOT / "assets/levels/0[?-*.toml")[0] == 2
    assert "8 of 8" in nnsim("check", ROOT / "assets/levels/1-?-*.toml", "--quick")[1]
    assert nnsim("grade", folder / "*.jsn")[2] == f"{folder / '*.jsn'}: no file matches this.\n"


@pytest.mark.processes
def test_a_pipe_gets_every_letter_and_may_close_early(tmp_path):
    hand_in(tmp_path / "in", "Łucja", [RESULT])
    old_code_page = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    options = {
        "env": os.environ | old_code_page,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
    }
    program = [sys.executable, ROOT / "main.py"]
    assert (
        "Łucja" in subprocess.run([*program, "grade", tmp_path / "in"], **options).stdout.decode()
    )
    for command in (["train", "--json"], ["train"]):
        with subprocess.Popen([*program, *command], **options) as cut_off:
            cut_off.stdout.close()
            assert (cut_off.stderr.read(), cut_off.wait()) == (b"", 0)


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks a file that is open")
def test_marks_that_are_open_in_a_spreadsheet_are_explained(nnsim, tmp_path):
    command = ("grade", hand_in(tmp_path / "in", "Ana", [RESULT]), "--out", tmp_path / "marks.csv")
    assert nnsim(*command)[0] == 0
    with (tmp_path / "marks.csv").open():
        status, _, errors = nnsim(*command)
    assert status == 2 and "marks.csv" in errors and "open in another program" in errors


def test_another_invalid_argument_is_no_closed_pipe():
    assert not streams.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b"))


def test_with_no_console_it_works_and_complains_in_a_box(monkeypatch, tmp_path):
    boxes = []
    monkeypatch.setattr(
        pygame.display, "message_box", lambda _title, text, _kind: boxes.append(text)
    )
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert (main(["train", "--steps", "5"]), boxes) == (0, [])
    (torn := tmp_path / "torn.json").write_text("{")
    assert main([str(torn)]) == 2  # as when it is dropped on the program
    assert "torn.json" in boxes[0]


@pytest.mark.parametrize(
    "usable", [(0, 0, 1366, 728), (0, 25, 1440, 800), (62, 0, 1218, 720), (0, 0, 3840, 2100)]
)
def test_the_window_keeps_clear_of_the_taskbar(usable):
    usable = pygame.Rect(usable)
    window = placed((1280, 720), usable)
    assert usable.contains(window) and window.top - usable.top >= 32  # for its title bar
    assert window.w >= min(1280, usable.w - 20) and window.h >= min(720, usable.h - 50)


def test_text_input_is_on_only_while_something_is_typed(sandbox, monkeypatch):
    calls = []
    for name in ("start_text_input", "stop_text_input"):
        monkeypatch.setattr(pygame.key, name, lambda name=name: calls.append(name))
    sandbox.key("Ctrl+S")
    assert calls == ["start_text_input"]
    sandbox.key("Esc")
    assert calls == ["start_text_input", "stop_text_input"]


def test_a_path_and_a_drive_can_be_reached_by_touch(sandbox, tmp_path, monkeypatch):
    shutil.copy(ROOT / "assets/samples/made-up-leaves.csv", tmp_path / "stick.csv")
    monkeypatch.setattr(picker, "drives", lambda: [tmp_path])
    sandbox.key("Ctrl+O")
    sandbox.tap(str(tmp_path))
    assert "stick.csv" in sandbox.text
    sandbox.tap("Type a path", "key-e", "signs", "key-:", "key-\\", "key-/")
    assert sandbox.stack.dialogs[-1].box.text == "E:\\/"


def test_stars_follow_a_pupil_to_another_windows_computer(tmp_path, monkeypatch):
    def at(computer):
        def folder(name, appauthor, roaming=False):
            return tmp_path / ("roaming" if roaming else computer)

        monkeypatch.setattr(platformdirs, "user_data_path", folder)
        return replace(Home.find(), documents=tmp_path / "documents")

    monkeypatch.delenv("NNSIM_HOME")
    shutil.copytree(ROOT / "tests/released/0.1.0/home", tmp_path / "first")
    before = {file: file.read_bytes() for file in (tmp_path / "first").rglob("*.*")}
    seen = []
    for computer in ("first", "second"):
        game = Driver(at(computer), "levels")
        name = seen[0][0] if seen else next(id for id in game.input.controls if "player-" in id)
        game.click(name)
        seen.append((name, sum(r.stars for r in game.app.services.storage.roster.current.results)))
        game.app.close()
    assert seen[0] == seen[1] and seen[0][1] > 0
    assert all(file.read_bytes() == data for file, data in before.items())


@pytest.mark.parametrize("keys", ["Ctrl+Shift+X", "Ctrl+Shift+Q"])
def test_either_hold_leaves_the_kiosk(kiosk, keys):
    game = kiosk()
    game.key(keys, up=False)
    game.wait(2.5)
    assert game.app.running
    game.wait(1)
    assert not game.app.running


def pressed(keys):
    *modifiers, key = keys.split()
    return {"key": key.replace("Space", " "), "code": ""} | {
        name: name in modifiers for name in ("ctrl", "shift", "alt")
    }


BROWSERS_KEYS = [
    *("F5", "F11", "F12", "alt ArrowLeft", "alt d", "ctrl Tab", "ctrl PageDown"),
    *(f"ctrl {key}" for key in "rltwfpdqv+=-0"),
    *(f"ctrl shift {key}" for key in "ICO"),
]


@pytest.mark.parametrize("keys", BROWSERS_KEYS)
def test_the_browser_keeps_its_shortcuts(keys):
    assert not any(is_for_the_game(pressed(keys), is_typing) for is_typing in (False, True))


def test_a_page_takes_the_games_keys_but_lets_letters_be_typed():
    for keys in (
        "Tab",
        "ArrowDown",
        "Escape",
        "F1",
        "ctrl s",
        "ctrl z",
        "ctrl shift Z",
        "Backspace",
    ):
        assert all(is_for_the_game(pressed(keys), is_typing) for is_typing in (False, True))
    for keys in ("Space", "t", "shift D", "ctrl alt ["):
        assert [is_for_the_game(pressed(keys), typing) for typing in (False, True)] == [True, False]


def test_a_long_rewind_goes_on_between_frames_and_lands_exactly(play):
    setup = change(hidden=(16, 16), points=5000, learning_rate=0.1)
    game, straight = play("sandbox", setup), Experiment()
    game.experiment.run(402)
    del game.experiment.timeline.checkpoints[1:-1]  # as far apart as after a long run
    straight.apply(setup)
    straight.run(401)
    game.key(",")
    assert "Rewinding" in game.text
    game.until(lambda: not game.stack.dialogs)
    assert game.experiment.step == 401
    assert game.experiment.network.parameters.tolist() == straight.network.parameters.tolist()
    game.experiment.apply(Rewind(402))
    assert game.experiment.step == 402


@pytest.mark.processes
def test_a_build_names_the_tool_that_it_lacks(tmp_path):
    bare = os.environ | {"NNSIM_BUILD_CACHE": str(tmp_path / "cache")}
    bare |= {"PATH": os.environ["PATH"] if os.name == "nt" else ""}
    command = [sys.executable, ROOT / "packaging/build.py", "web", tmp_path / "out"]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "needs micromamba" in done.stderr and "https://" in done.stderr
    assert not (tmp_path / "out").exists()
