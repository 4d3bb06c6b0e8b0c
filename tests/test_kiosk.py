"""The kiosk: a visit, the locks, and recovery."""

import itertools
import platform
import sys
import threading

import pygame
import pytest
from driver import post
from making import DIGITS

from nnsim.files.assets import asset
from nnsim.files.kiosk_config import read_kiosk_config
from nnsim.game.settings import Settings
from nnsim.kiosk.supervisor import Supervisor
from nnsim.scenes.kiosk.tour import Tour

SMALL = (640, 400)


def configured(tmp_path, text):
    (tmp_path / "fair.toml").write_text(text, "utf-8")
    return read_kiosk_config(tmp_path / "fair.toml")


def visit(game, title):
    game.tap((100, 100), title)
    return game


@pytest.mark.parametrize(
    "wake",
    [
        lambda g: g.key("x"),
        lambda g: g.tap((9, 99)),
        lambda g: g.click((9, 99)),
        lambda g: g.pad("B"),
        lambda g: g.stick(1, 0),
        lambda g: g.point((900, 500)),
    ],
    ids=["key", "touch", "click", "button", "stick", "mouse"],
)
def test_real_input_wakes_it_but_drift_and_jitter_do_not(kiosk, wake):
    game = kiosk(size=SMALL)
    for index in range(10):
        game.stick(0.2, -0.1 * (index % 3))
        game.point((300 + index % 3 * 4, 300))
    assert "Touch to play" in game.text
    wake(game)
    assert game.name == "tiles" and game.reports.count("count visits") == 1


def test_a_visitor_is_answered_in_ten_seconds_and_leaves_no_drawing(kiosk, home):
    game = kiosk(size=(450, 800))
    game.until(lambda: "It reads" in game.text)
    began = game.app.services.frame.time
    game.tap((100, 100))
    game.key("Enter")
    game.draw(*DIGITS[2])
    game.until(lambda: "% sure" in game.text and game.scene.network.example.answer == 2)
    assert game.app.services.frame.time - began < 6  # which leaves four to draw in
    game.tap("it-is-2", "teach-it")
    game.draw(*DIGITS[0])
    game.tap("it-is-0")
    assert not game.find("more")
    game.draw(*DIGITS[1])
    game.tap("back", "pictures")
    assert not any(
        each.data.album.examples or each.step for each in game.scene.experiments.values()
    )
    assert "Draw a digit" in game.text and not list(home.state.rglob("*.json"))


@pytest.mark.parametrize(
    "stamp", [["Heart"], ["Smiley"], *(["Letter", f"key {c}", "OK"] for c in "BMS")], ids=str
)
def test_it_learns_a_stamp_within_seconds(kiosk, stamp):
    game = visit(kiosk(size=SMALL), "Paint a pattern")
    game.tap(*stamp)
    game.until(lambda: "It learned your drawing!" in game.text, 8)
    assert (
        game.experiment.scores()[0].accuracy > 0.99
        and game.experiment.data.train.labels.mean() > 0.1
    )


def test_two_children_paint_at_once(kiosk):
    game = visit(kiosk(), "Paint a pattern")
    spot = game.on_field
    game.finger("DOWN", spot(-2, 2), finger=1)
    game.tap("Teal")
    game.finger("DOWN", spot(-2, -2), finger=2)
    for x in (-1, 0, 1, 2):
        game.finger("MOTION", spot(x, 2), finger=1)
        game.finger("MOTION", spot(x, -2), finger=2)
    points = game.experiment.data.train
    assert len(points) > 36 and ((points.xy[:, 1] > 0) == points.labels).all()
    game.until(lambda: "It learned your drawing!" in game.text, 3)


def test_the_tour_takes_about_a_minute(kiosk):
    game = visit(kiosk(size=SMALL), "How does it learn?")
    game.wait(45)
    assert "Again and again" in game.text
    game.wait(6)
    assert "It has learned!" in game.text and "100% right" in game.text


def test_idling_leaves_nothing_of_the_visitor(kiosk, home):
    game = visit(kiosk(read_kiosk_config(idle=5), SMALL), "Sandbox")
    game.key("D", "M", "=")
    game.wait(5.2)
    assert "Still there?" in game.text
    game.key("A")
    assert "Still there?" not in game.text and game.experiment.settings == Settings(shape="blobs")
    game.key("Esc")
    game.tap("Challenges", "level 2", "Start")
    game.until(lambda: "Perfect!" in game.text)
    game.key("Esc")
    assert "3 of 12" in game.text
    game.wait(15.3)
    assert "Touch to play" in game.text

    visit(game, "Sandbox")
    assert (
        game.experiment.settings == Settings()
        and "15/s" in game.text
        and not game.app.services.preferences.muted
    )
    game.key("Space")
    game.wait(14)
    assert "Still there?" not in game.text
    game.wait(1.5)
    game.key("Esc", "Esc")
    game.tap("Challenges")
    assert "0 of 12" in game.text and not home.state.exists()
    assert [game.reports.count(f"count {name}") for name in ("visits", "sandbox", "levels")] == [
        2,
        2,
        2,
    ]


def test_there_is_no_way_out_but_the_operators(kiosk, home):
    game = visit(kiosk(size=SMALL), "Sandbox")
    game.key("Ctrl+Q", "Alt+Tab", "F11", "F12", "F1", "Ctrl+O", "Ctrl+S", "Ctrl+Shift+Q")
    post(pygame.QUIT)
    post(pygame.WINDOWCLOSE)
    game.drop(asset("samples", "made-up-leaves.csv"))
    assert game.experiment.data.title == "XOR" and not game.stack.dialogs
    game.key("Esc", "Esc", "Esc")
    game.wait(4)
    assert game.app.running and game.name == "tiles" and not home.state.exists()
    game.key("Ctrl+Shift+Q", up=False)
    game.wait(2.8)
    assert game.app.running
    game.wait(0.4)
    assert not game.app.running


def test_the_corner_and_the_pin(kiosk, tmp_path):
    game = kiosk(
        configured(
            tmp_path, 'PIN = "0420"\ntitle = "Brains!"\nschool = "École 9"\ntiles = ["Tour"]'
        ),
        SMALL,
    )
    assert "Brains!" in game.text and "École 9" in game.text
    for pin, is_right in (("0421", False), ("0420", True)):
        game.finger("DOWN", (1270, 9))
        game.wait(5.2)
        game.finger("UP", (1270, 9))
        game.tap(*(f"key {digit}" for digit in pin))
        assert pin not in game.text
        game.tap("OK")
        assert game.app.running != is_right
        assert is_right or "That is not the PIN" in game.text
    others = {id for id in game.input.controls if not id.startswith("language")}
    assert others == {"tour", "comfort", "new-visitor"}


def test_the_next_in_a_queue_need_not_wait_for_the_idle_reset(kiosk):
    game = visit(kiosk(size=SMALL), "sandbox")
    game.key("Space")
    game.wait(1)
    game.tap("back", "language-de", "new-visitor")
    assert "What would you like" in game.text and game.reports.count("count visits") == 2
    game.tap("sandbox")
    assert game.experiment.step == 0


@pytest.mark.skipif(
    sys.platform != "linux" or platform.libc_ver()[0] != "glibc", reason="it is glibc that keeps it"
)
def test_memory_that_a_visit_has_freed_goes_back_to_the_system(kiosk):
    game, process = visit(kiosk(size=SMALL), "sandbox"), pytest.importorskip("psutil").Process()
    game.tap("back")
    pieces = [b"x" * 50_000 for _ in range(2000)]
    pieces = pieces[::10]  # which leaves 90 MB of holes
    before = process.memory_info().rss
    game.tap("new-visitor")
    assert process.memory_info().rss < before - 50e6


def test_a_second_tap_on_the_invitation_keeps_the_language(kiosk):
    game = kiosk(size=SMALL)
    invitation = next(line.rect for line in game.written if line.text == "Touch to play")
    game.tap(invitation.center)
    languages = [each.rect for id, each in game.input.controls.items() if id.startswith("language")]
    assert len(languages) == 5 and invitation.inflate(200, 200).collidelist(languages) == -1


def test_config_mistakes_come_before_the_window(nnsim, tmp_path):
    (tmp_path / "fair.toml").write_text('idel = 5\nvolume = 11\ntiles = ["drow"]\npin = "12"')
    status, _, errors = nnsim("kiosk", "--config", tmp_path / "fair.toml")
    assert status == 2
    assert all(
        words in errors
        for words in ('Did you mean "idle"', "volume: 11", 'Did you mean "draw"', "pin:")
    )


def test_a_failing_scene_is_logged_and_the_attract_loop_resumes(kiosk, monkeypatch, caplog):
    monkeypatch.setattr(Tour, "tick", lambda _: 1 / 0)
    game = visit(kiosk(size=SMALL, recovers=True), "How does it learn?")
    game.frames(2)
    assert "Touch to play" in game.text and "ZeroDivisionError" in caplog.text


def test_the_attract_loop_shows_a_bot_and_the_days_scores(kiosk):
    game = visit(kiosk(read_kiosk_config(idle=30), SMALL), "Point Storm")
    game.finish_a_game(1230, "abc")
    game.until(lambda: "A robot is playing" in game.text and "Fence" in game.text)
    game.until(lambda: "A robot is playing" in game.text and "Point Storm" in game.text)
    assert "ABC 1,2" in game.text and not game.layout_faults()


def test_an_unwritable_disk_does_not_stop_it(kiosk, home):
    home.state.write_text("a file where the folder should be")
    game = visit(kiosk(size=SMALL), "Point Storm")
    game.finish_a_game(500, "abc")
    assert "ABC 5" in game.text and not game.stack.dialogs


@pytest.mark.processes
def test_the_parent_restarts_a_crash_and_a_hang(tmp_path):
    child = f"""
import pathlib, time
file = pathlib.Path({str(tmp_path / "starts")!r})
file.write_text((file.read_text() if file.exists() else "") + "x")
print("alive\\ncount visits", flush=True)
turn = len(file.read_text())
1 / 0 if turn == 1 else time.sleep(600) if turn == 2 else print("leave")
"""
    supervisor = Supervisor([sys.executable, "-c", child], silence_limit=2, first_pause=0.01)
    assert (supervisor.run(), supervisor.counts["visits"]) == (0, 3)


@pytest.mark.processes
def test_the_parent_backs_off(caplog):
    supervisor = Supervisor(
        [sys.executable, "-c", "raise SystemExit(1)"], first_pause=0.01, longest_pause=0.08
    )
    thread = threading.Thread(target=supervisor.run)
    thread.start()
    while len(caplog.records) < 4 and thread.is_alive():
        thread.join(0.02)
    supervisor.stopping = True
    thread.join()
    assert [record.args[1] for record in caplog.records[:4]] == [0.02, 0.04, 0.08, 0.08]


def stuck_key(name):
    return lambda game, _: game.key(name, up=False)


def palm(game, tick):
    game.finger("MOTION" if tick else "DOWN", (900 + tick % 2 * 0.7, 20), finger=5)


def leaning_stick(game, tick):
    game.stick(0.8 + tick % 3 * 0.03, -0.02 * (tick % 2))


STUCK = {name: stuck_key(name) for name in ("↓", "Tab", "Backspace", ".")} | {
    "palm": palm,
    "stick": leaning_stick,
    "chattering key": lambda game, _: game.key("x"),
}


@pytest.mark.parametrize("what", STUCK)
def test_nothing_that_is_stuck_holds_it(kiosk, what):
    game = visit(kiosk(read_kiosk_config(idle=5), SMALL), "Challenges")
    for tick in range(150 if what == "chattering key" else 25):
        STUCK[what](game, tick)
        game.wait(1)
    assert "Touch to play" in game.text
    visit(game, "Sandbox")
    STUCK[what](game, 1)
    assert game.name == "sandbox"


def test_a_joystick_with_no_mapping_works(kiosk):
    game = kiosk(size=SMALL)

    def press(button):
        for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            post(kind, instance_id=3, button=button)
        game.frames()

    press(0)
    for way in (-1, 0, -1, 0):
        post(pygame.JOYHATMOTION, instance_id=3, hat=0, value=(0, way))
        game.frames()
    press(0)
    assert game.name == "sandbox"
    post(pygame.JOYAXISMOTION, instance_id=3, axis=0, value=-1.0)
    game.frames(50)
    press(0)
    assert len(game.experiment.data.train) == 121


def hold_the_corner(game):
    game.finger("DOWN", (1270, 9))
    game.wait(5.2)
    game.finger("UP", (1270, 9))


def test_with_no_pin_the_corner_does_nothing(kiosk):
    game = kiosk(size=SMALL)
    hold_the_corner(game)
    assert game.app.running and not game.stack.dialogs


def test_the_pin_pad_opens_however_short_the_idle_limit(kiosk, tmp_path):
    game = kiosk(configured(tmp_path, 'pin = "1111"\nidle = 1'), SMALL)
    hold_the_corner(game)
    for name in [*["key 1"] * 4, "OK"]:
        game.wait(2)
        game.tap(name)
    assert not game.app.running


def test_a_window_that_stays_hidden_stops_reporting_that_it_is_alive(kiosk):
    game = kiosk(size=SMALL)
    for event, beats in ((pygame.WINDOWMINIMIZED, False), (pygame.WINDOWRESTORED, True)):
        post(event)
        game.wait(7)
        game.reports.clear()
        game.wait(2)
        assert ("alive" in game.reports) == beats


@pytest.mark.processes
def test_a_sleeping_computer_is_no_hang(monkeypatch, caplog):
    child = "import time\nprint('alive', flush=True)\ntime.sleep(1)\nprint('leave')"
    hours = itertools.count(0, 3600)
    monkeypatch.setattr("time.monotonic", lambda: next(hours))
    supervisor = Supervisor([sys.executable, "-c", child])
    assert supervisor._run_child(12) == 0 and not caplog.records
