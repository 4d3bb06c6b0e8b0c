"""The kiosk in a real window, under a window manager, on a virtual screen of its own."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from screens import TOOLS, eventually, tool, virtual_screen

psutil = pytest.importorskip("psutil")

# Set NNSIM_PROGRAM to try an installed or stand-alone build instead.
PROGRAM = shlex.split(os.environ.get("NNSIM_PROGRAM", "")) or [
    sys.executable,
    str(Path(__file__).parent.parent / "main.py"),
]
pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}"
)


@pytest.fixture
def desktop(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    with virtual_screen(monkeypatch):
        yield


@pytest.fixture
def start(desktop, tmp_path):
    started = []

    def launch(*arguments):
        started.append(
            psutil.Popen(
                [*PROGRAM, *arguments],
                cwd=tmp_path,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
        )
        return started[-1]

    yield launch
    for program in started:
        if program.poll() is None:
            for process in [*program.children(recursive=True), program]:
                process.kill()
        program.communicate()


def fullscreen_game(other_than=None):
    def find():
        pid, geometry = (
            tool("xdotool", "getactivewindow", what)
            for what in ("getwindowpid", "getwindowgeometry")
        )
        is_ready = pid and "1024x768" in geometry and int(pid) != (other_than and other_than.pid)
        return is_ready and psutil.Process(int(pid))

    game = eventually(find)
    time.sleep(1)
    return game


def test_each_way_out(start, home):
    parent = start("kiosk")
    game = fullscreen_game()
    for keys in (
        "space",
        "Return",
        "Escape",
        "Escape",
        "ctrl+q",
        "alt+F4",
        "alt+Tab",
        "super+d",
        "F11",
        "F12",
        "ctrl+shift+q",
    ):
        tool("xdotool", "key", keys, "sleep", "0.2")
    tool("wmctrl", "-c", "NNSim")
    time.sleep(1)
    assert fullscreen_game() == game
    assert [path.name for path in home.state.rglob("*.*")] == ["kiosk.log"]
    tool("xdotool", "keydown", "ctrl+shift+q")
    output, _ = parent.communicate(timeout=60)
    assert (parent.returncode, output) == (0, "Visits: 1\n  chose pictures: 1\n")
    assert not game.is_running()


def test_killing_freezing_and_sigterm(start, home):
    parent = start("kiosk")
    first = fullscreen_game()
    first.kill()
    second = fullscreen_game(first)
    second.suspend()
    third = fullscreen_game(second)
    parent.terminate()
    assert parent.wait(60) == 0
    assert not any(game.is_running() for game in (first, second, third))
    assert "hangs" in (home.state / "kiosk" / "kiosk.log").read_text()


def test_it_comes_back_from_being_minimised(start):
    start("kiosk")
    game = fullscreen_game()
    assert game.environ()["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] == "1"
    tool("xdotool", "getactivewindow", "windowminimize", "sleep", "0.5")
    assert fullscreen_game() == game


def test_the_game_does_not_outlive_its_parent(start):
    parent = start("kiosk")
    fullscreen_game()
    parent.kill()
    assert eventually(lambda: not tool("wmctrl", "-l"))


@pytest.mark.parametrize(
    ("arguments", "keys", "saved"),
    [
        (["play"], ["space"], "sandbox"),
        (["pictures"], ["space"], "pictures"),
        (["learn", "maths"], ["Next"], "lesson"),
        ([], [*["Down"] * 4, "Return", "Return", "Return"], "level"),
        (["arcade", "fence"], ["Left"], "fence"),
    ],
    ids=["play", "pictures", "learn", "campaign", "arcade"],
)
def test_the_desktop_game(start, home, arguments, keys, saved):
    program = start(*arguments)
    eventually(lambda: tool("xdotool", "getactivewindow", "getwindowname") == "NNSim")
    for key in [*keys, "F11"]:
        tool("xdotool", "key", key, "sleep", "0.3")
    fullscreen_game()
    tool("xdotool", "key", "F12")
    assert eventually((home.saved / f"{saved}.png").exists)
    tool("wmctrl", "-c", "NNSim")
    assert (program.communicate(timeout=60)[0], program.returncode) == ("", 0)
