"""The Windows zip, unpacked and used under Wine. `packaging/wine.sh` builds it, and runs these."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import openpyxl
import psutil
import pygame
import pytest
from making import hand_in, result, xls, xlsx
from screens import eventually, tool, virtual_screen

from nnsim.files.assets import asset
from nnsim.files.levels.packs import campaign

WINE = Path(os.environ["NNSIM_WINE"])
PLAY, COMMANDS = "Play NNSim.exe", "nnsim.exe"
WINDOWS_ONLY, WITH_CONSOLE = 2, 3  # a program's subsystem
FRUIT = [["größe", "höhe", "frucht"], *([n % 7, n % 5, ("süß", "sauer")[n % 2]] for n in range(60))]


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("Klasse 8 ä")
    shutil.unpack_archive(next(WINE.glob("built/*.zip")), place)
    shutil.copy(WINE / "python/ucrtbase.dll", place / "nnsim")  # Windows has its own
    return place / "nnsim"


@pytest.fixture(autouse=True)
def wine(monkeypatch):
    for name in ("SDL_VIDEODRIVER", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(WINE / "home"))
    yield
    tool("wineserver", "--kill")  # it would stay with this test's screen
    tool("wineserver", "--wait")


def start(*command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(["wine", *map(str, command)], encoding="utf-8", **pipes)


def output(*command):
    program = start(*command)
    said, errors = program.communicate(timeout=120)
    assert program.returncode == 0, errors
    return said


def double_click(*command):
    """As Explorer starts a program: with nowhere to print to."""
    return start("start", "/wait", "/unix", *command)


def game_window():
    eventually(lambda: tool("xdotool", "getactivewindow", "getwindowname") == "NNSim")
    time.sleep(2)
    lines = tool("xdotool", "getactivewindow", "getwindowgeometry", "--shell").splitlines()
    return {name: int(value) for name, value in (line.split("=") for line in lines)}


def test_it_has_an_icon_licences_and_a_program_with_no_console(folder):
    for name, subsystem in ((PLAY, WINDOWS_ONLY), (COMMANDS, WITH_CONSOLE)):
        data = (folder / name).read_bytes()
        header = int.from_bytes(data[60:64], "little")
        assert data[header + 92] == subsystem and b"\x89PNG" in data[:600_000]
    text = (folder / "licences.txt").read_text("utf-8").lower()
    for words in ("numpy", "pygame-ce", "pydantic_core", "regex", "python software", "open font"):
        assert words in text


def test_the_commands_work_from_a_terminal(folder, tmp_path):
    program = folder / COMMANDS
    assert "47 of 47 levels are sound" in output(program, "check", "--quick")
    hand_in(tmp_path / "in", "Łucja", [result(campaign().levels[8])])
    assert "Łucja" in output(program, "grade", f"Z:{tmp_path}/in/*.json")
    text = "\n".join(";".join(map(str, row)) for row in FRUIT).encode("cp1252")
    for name, content in (("a.csv", text), ("b.xlsx", xlsx(FRUIT)), ("c.xls", xls(FRUIT))):
        (tmp_path / name).write_bytes(content)
        flags = ("--data", tmp_path / name, "--json", "--picture", tmp_path / f"{name}.png")
        assert json.loads(output(program, "train", *flags))["classes"] == {"süß": 30, "sauer": 30}


def test_it_writes_a_worksheet_in_german_and_a_workbook(folder, tmp_path):
    program, level = folder / COMMANDS, asset("levels") / "2-1-first-training.toml"
    output(program, "worksheet", level, "--language", "de", "--out", tmp_path / "sheet.html")
    assert "Lösungen" in (tmp_path / "sheet.html").read_text("utf-8")
    hand_in(tmp_path / "in", "Łucja", [result(campaign().levels[8])])
    output(program, "grade", tmp_path / "in", "--out", tmp_path / "marks.xlsx")
    assert "Łucja" in str(list(openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values))


@pytest.mark.parametrize(
    ("screen", "scaling", "width"), [("1366x768", 100, 1280), ("2880x1800", 200, 2560)]
)
def test_a_double_click_opens_a_window_that_fits(folder, home, monkeypatch, screen, scaling, width):
    def set_scaling(percent):
        key, dots = r"HKCU\Control Panel\Desktop", 96 * percent // 100
        output("reg", "add", key, "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots, "/f")
        tool("wineserver", "--kill")
        tool("wineserver", "--wait")

    set_scaling(scaling)
    try:
        with virtual_screen(monkeypatch, screen):
            program = double_click(folder / PLAY)
            window = game_window()
            assert window["WIDTH"] == width and len(tool("wmctrl", "-l").splitlines()) == 1
            assert window["HEIGHT"] <= int(screen.split("x")[1]) - 40
            # The first door, then the field. At 200%, Wine 8 keeps the mouse in the top left.
            for x, y in ((0.15, 0.29), (0.259, 0.257)):
                place = (window["WINDOW"], round(x * width), round(y * window["HEIGHT"]))
                tool("xdotool", "mousemove", "--window", *map(str, place), "click", "1")
                time.sleep(3)
            tool("xdotool", "key", "F12")
            eventually((home.saved / "sandbox.png").exists)
            assert pygame.image.load(home.saved / "sandbox.png").width == width
            tool("wmctrl", "-c", "NNSim")
            assert program.wait(60) == 0
            run = json.loads(next(home.state.glob("sandboxes/*.json")).read_text())
            assert run["data"]["train"][-1] == pytest.approx([1, 2, 0], abs=0.1)
    finally:
        monkeypatch.delenv("DISPLAY")
        set_scaling(100)


def test_the_kiosk_locks_restarts_and_leaves(folder, monkeypatch):
    def games():
        found = (p for p in psutil.process_iter(["name"]) if p.info["name"] == PLAY)
        return sorted(found, key=psutil.Process.create_time)

    with virtual_screen(monkeypatch):
        program = double_click(folder / PLAY, "kiosk")
        eventually(lambda: game_window()["WIDTH"] == 1024)
        tool("xdotool", "key", "space", "Escape", "ctrl+q", "alt+F4", "sleep", "1")
        _parent, first = games()
        first.kill()
        eventually(lambda: len(games()) == 2 and first not in games())
        eventually(lambda: game_window()["WIDTH"] == 1024)
        tool("xdotool", "keydown", "ctrl+shift+x")
        assert program.wait(60) == 0
        assert eventually(lambda: not games())
