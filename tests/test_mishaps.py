"""What once crashed the game, showed a wrong figure, or got in a player's way."""

import json
import os
import re
import unicodedata

import pygame
import pytest
from driver import post
from making import zipped
from test_levels import LEAVES, TABLE_LEVEL
from test_sandbox import edge, neuron

from nnsim.core.network import Weight
from nnsim.desktop.speaker import Speaker
from nnsim.files import lessons
from nnsim.files.levels.packs import campaign, read_pack
from nnsim.files.runs import SavedRun, encode_run, parse_run
from nnsim.game.commands import change
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.messages import verbatim
from nnsim.panels.field import FieldPanel
from nnsim.ui.canvas import Canvas


def test_an_unexpected_error_saves_logs_says_so_and_goes_on(play, home, monkeypatch):
    game = play("sandbox", recovers=True)
    game.click(game.on_field(1, 1))
    with monkeypatch.context() as broken:
        broken.setattr(FieldPanel, "update", lambda *_: 1 / 0)
        game.key("A")
    game.frames()
    assert "Something went wrong" in game.text and game.name == "title"
    assert "ZeroDivisionError" in (home.state / "nnsim.log").read_text()
    game = play("sandbox")
    assert (len(game.experiment.data.train), game.experiment.settings.activation) == (121, "relu")


def test_a_sandbox_that_fails_each_time_is_set_aside(play, monkeypatch):
    draw = FieldPanel.update

    def fail_on_moons(panel, frame, experiment, view):
        assert experiment.settings.shape != "moons"
        draw(panel, frame, experiment, view)

    monkeypatch.setattr(FieldPanel, "update", fail_on_moons)
    game = play("sandbox", change(shape="moons"), recovers=True)
    for _ in range(2):
        game.frames()
        game.key("Enter", "Space")
    game.click("More", "File", "Earlier work…")
    assert "Moons" in game.text


def test_an_unexpected_error_in_a_command_is_logged(nnsim, home, monkeypatch):
    monkeypatch.setattr("nnsim.cli.train._train", lambda *_: 1 / 0)
    status, _, errors = nnsim("train")
    assert status == 70 and "nnsim.log" in errors and "Traceback" not in errors
    assert "Traceback" in (home.state / "nnsim.log").read_text()


def test_a_level_with_a_dragged_edge_is_saved(sandbox, home, nnsim):
    spot = edge(sandbox, Weight(1, 0, 0))
    sandbox.drag(spot, (spot.x, spot.y - 30))
    sandbox.click("More", "File", "Save as level", "Record", "plus 1", "Start")
    sandbox.until_verdict()
    sandbox.save_the_level()
    assert json.loads(nnsim("check", home.levels, "--json")[1])[0]["solution_stars"] == 1


def test_the_landscape_tells_shapes_with_equal_counts_apart(play):
    game = play("sandbox", change(hidden=(3, 3)))
    game.key(*"SSSS" * 2)
    game.stack.do(change(hidden=(4, 2)))
    game.frames()
    game.click(edge(game, Weight(0, 3, 1), 0.9), "More", "View", "Landscape")
    game.frames(30)
    assert "y → h1.4" in game.text and "Blue is low" in game.text


@pytest.mark.parametrize("path", ["~Documents", "é" * 200, "/forbidden/a.csv", "/forbidden"])
def test_a_typed_path_that_leads_nowhere_gets_a_message(sandbox, monkeypatch, path):
    stat = os.stat

    def forbidding(name, **options):
        if str(name).startswith("/forbidden"):
            raise PermissionError(13, "Permission denied")
        return stat(name, **options)

    monkeypatch.setattr(os, "stat", forbidding)
    sandbox.key("Ctrl+O")
    sandbox.click("Type a path")
    sandbox.enter(path)
    assert "That did not work" in sandbox.text and "cannot" in sandbox.text


def test_a_name_with_nothing_to_see(play):
    game = play("levels")
    game.enter("\ufe0f")
    assert "needs a letter" in game.text
    game.key("Backspace")
    game.enter("a\ufe0f")
    assert "Player: a" in game.text
    assert Canvas(game.screen).text(verbatim("\ufe0f"), game.screen.rect).w < 2


def test_two_fingers_each_move_their_own_weight(sandbox):
    weights = [Weight(1, 0, 0), Weight(1, 0, 3)]
    starts = [sandbox.experiment.network[weight] for weight in weights]
    spots = [edge(sandbox, weight, 0.3) for weight in weights]
    for kind, rises in (("DOWN", (0, 0)), ("MOTION", (40, -20))):
        for finger, (spot, rise) in enumerate(zip(spots, rises, strict=True)):
            sandbox.finger(kind, (spot.x, spot.y - rise), finger)
    now = [sandbox.experiment.network[weight] for weight in weights]
    assert now == pytest.approx([starts[0] + 1, starts[1] - 0.5], abs=0.02)


def test_level_two_says_which_way_the_bias_went():
    level = campaign().entries[1].level
    assert level.solution[0].settings["weights"][0][0][2] < level.settings.weights[0][0][2]
    assert "With less of it" in level.debrief


def test_tanh_never_shows_as_one(play):
    game = play("lesson", "neuron")
    game.click("Next", "Show the maths")
    for name in ("dial-w1", "dial-w2", "dial-b"):
        game.slide(name, 1)
    assert re.search(r"= tanh\(10.50\) = 0\.9999", game.text)


def test_nearly_all_is_not_100_percent():
    from nnsim.ui.numbers import percent

    shown = [percent(0.9998), percent(0.996, 0), percent(1), percent(0.001, 0), percent(0, 0)]
    assert shown == ["99.9%", "99%", "100.0%", "1%", "0%"]


def test_enter_plays_the_next_level_wherever_the_mouse_rests(play):
    game = play("levels")
    game.key("Enter")
    game.point("level 27")
    assert "Level 27" in game.text and "Next: level 1" in game.text
    game.key("Enter")
    assert game.scene.level.id == "01-line"


def test_inputs_show_the_axes_values_and_the_scaled_ones(play):
    game = play("levels")
    game.key("Enter")
    game.click("level 2")
    game.point(game.on_field(1.5, 0))
    assert all(words in game.text for words in ("age: 12 ", "scaled +1.50", "height (cm): 125 "))
    assert not game.layout_faults()


@pytest.mark.parametrize(("x", "name"), [(-2, "A"), (2, "B")])
def test_the_likelier_class_is_named(play, x, name):
    game = play("sandbox", change(hidden=(), weights=(((1, 0, 0),),)))
    game.point(game.on_field(x, 0))
    assert f"88% {name}" in game.text


@pytest.mark.parametrize(
    ("key", "mod", "typed", "shown"),
    [
        ("8", pygame.KMOD_RALT | pygame.KMOD_LCTRL, "[", "Rate 0.6"),
        ("9", pygame.KMOD_MODE, "]", "Rate 2"),
        ("0", pygame.KMOD_SHIFT, "=", "Speed 60/s"),
        ("6", 0, "-", "Speed 5/s"),
    ],
)
def test_signs_are_matched_by_the_character_typed(sandbox, key, mod, typed, shown):
    post(pygame.KEYDOWN, key=ord(key), mod=mod, unicode=typed)
    sandbox.frames()
    assert f" {shown}" in sandbox.text


def test_a_text_box_has_a_caret_a_selection_and_a_clipboard(sandbox):
    sandbox.click("More", "File", "Save as level", "Title")
    sandbox.type("Two mons!")
    sandbox.key("←", "←", "←")
    sandbox.type("o")
    sandbox.key("End", "Backspace", "Home", *["Shift+→"] * 4, "Ctrl+X", "End")
    sandbox.type(", ")
    sandbox.key("Ctrl+V", "Home", "Delete")
    assert "oons, Two" in sandbox.text
    box = sandbox.control("text")
    sandbox.drag((box.right - 9, box.centery), (box.x + 2, box.centery))
    sandbox.enter("All new")
    assert "Title All new" in sandbox.text


def test_a_sliders_number_can_be_typed_in_a_level(play):
    game = play("levels")
    game.key("Enter")
    game.click("level 10", "type learning_rate")
    game.enter("0.37")
    assert game.experiment.settings.learning_rate == 0.37


def test_a_pointed_edge_does_not_strike_through_its_weight(play):
    game = play("sandbox", change(hidden=()))
    game.point(edge(game, Weight(0, 0, 0), 0.7))
    label = next(line.rect for line in game.written if line.text.startswith("×"))
    pixels = pygame.surfarray.array3d(game.surface.subsurface(game.pixels(label)))
    assert "x → output" in game.text and pixels.min(axis=2).max() < 100


def test_hover_ends_when_the_keyboard_changes_the_picture(sandbox):
    sandbox.click("More", "View")
    sandbox.point(neuron(sandbox, 0, 2))
    while sandbox.input.focus != "show-confusion":
        sandbox.key("Tab")
    sandbox.key("Enter")
    assert "How often it mixes up" in sandbox.text and "passes on" not in sandbox.text


@pytest.mark.parametrize("scene", ["title", "sandbox", "learn", "levels", "storm"])
@pytest.mark.parametrize("size", [(1280, 720), (1080, 1920)])
def test_a_toast_covers_no_button(play, scene, size):
    game = play(scene, size=size)
    game.key(*["Enter"] * (scene == "levels"), "M")
    toast = next(line.rect for line in game.written if line.text == "Sound off").inflate(30, 12)
    controls = game.input.controls.values()
    assert [c.id for c in controls if not c.is_picture and c.rect.colliderect(toast)] == []


def stored_as(name):
    """A zip whose table has a name of these bytes, with no flag to say what they mean."""
    stand_in = "#" * len(name)
    files = {"1.toml": TABLE_LEVEL.format("Blätter-ø.csv"), stand_in: LEAVES.read_text()}
    return zipped(files).replace(stand_in.encode(), name)


@pytest.mark.parametrize(
    "name",
    [
        unicodedata.normalize("NFD", "Blätter-ø.csv").encode(),
        "Blätter-ø.csv".encode("cp850"),
        "BLÄTTER-Ø.CSV".encode(),
    ],
    ids=["macOS", "Windows", "capitals"],
)
def test_a_pack_finds_its_table_however_the_name_is_stored(tmp_path, name):
    (tmp_path / "p.zip").write_bytes(stored_as(name))
    assert read_pack(tmp_path / "p.zip").entries[0].level


def test_what_systems_leave_in_folders_is_not_marked(play, home, nnsim):
    game = play("levels")
    game.enter("Sam")
    game.win_hands_off()
    game.click("Hand in results")
    for name in ("desktop.ini", "Thumbs.db"):
        (home.results / name).write_text("x")
    assert len(nnsim("grade", home.results)[1].splitlines()) == 2


@pytest.mark.processes  # SDL mixes sound on a thread
def test_sound_comes_back_after_an_error(monkeypatch):
    pygame.mixer.quit()
    speaker, now = Speaker(), [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    for driver, now[0], is_heard in (("unplugged", 0, False), ("dummy", 60, True)):
        monkeypatch.setenv("SDL_AUDIODRIVER", driver)
        speaker.play("win", 0, 1)
        assert bool(pygame.mixer.get_init()) == is_heard


def test_a_tenth_lesson_comes_last(tmp_path, monkeypatch):
    for name in ("1-first", "2-second", "10-tenth"):
        (tmp_path / f"{name}.toml").write_text('title = ""\nsummary = ""\nsandbox = {}\npage = []')
    monkeypatch.setattr(lessons, "asset", lambda _: tmp_path)
    assert list(lessons.lessons.__wrapped__()) == ["first", "second", "tenth"]


def test_a_run_saves_even_when_adams_squares_overflow():
    experiment = Experiment(Settings(optimizer="adam"))
    experiment.network.layers[-1][0, 0] = 1e30
    experiment.run(3)
    run = SavedRun(experiment.snapshot(), experiment.timeline.marks)
    assert run.snapshot.progress.memory[1].max() == float("inf")
    assert parse_run("run", encode_run(run)).snapshot.step == 3
