"""The sandbox, through posted events."""

import csv
import itertools
import re

import numpy as np
import pygame
import pytest
from driver import Driver, post

from nnsim.app import App
from nnsim.core.network import Neuron, Weight
from nnsim.desktop.platform import Desktop
from nnsim.files.assets import asset
from nnsim.game.commands import change
from nnsim.game.experiment import Experiment
from nnsim.game.playback import SPEEDS, TURBO, Phase
from nnsim.game.settings import Settings
from nnsim.storage.desktop import DesktopStorage
from nnsim.ui import theme
from nnsim.ui.figures.pulses import brightness


def weights(game):
    return game.experiment.network.parameters.tolist()


def reference(steps, **settings):
    experiment = Experiment(Settings(**settings))
    experiment.run(steps)
    return experiment.network.parameters.tolist()


def number(pattern, text):
    return float(
        re.search(pattern.replace("#", r"\(?([−+]?[\d.]+(?:e−\d+)?)\)?"), text)[1].replace("−", "-")
    )


def edge(game, weight, share=0.5):
    start, end = game.diagram.ends_of(weight)
    return start.lerp(end, share)


def neuron(game, layer, row):
    return game.diagram.box_of(Neuron(layer, row)).center


def test_a_newcomer_presses_space_and_sees_xor_solved(play):
    game = play()
    game.key("Space")
    assert "Press Start (or Space)" in game.text
    game.key("Space")
    game.until(lambda: "It has learned the pattern" in game.text, 10)
    assert number("On 400 new points #%", game.text) > 90


@pytest.mark.parametrize("keys", [(), ("T",), ("=", "="), ("-",) * 3])
@pytest.mark.parametrize("frames_a_second", [30, 60, 144])
def test_weights_depend_on_steps_and_not_on_frames(play, frames_a_second, keys):
    steps = 2 if "-" in keys else 37
    game = play("sandbox", change(stop_at=steps, batch_size=7, learning_rate=0.1), size=(640, 400))
    game.key("Space", *keys)
    while game.experiment.playback.running:
        game.frames(1, 10**9 // frames_a_second)
    assert weights(game) == reference(steps, batch_size=7, learning_rate=0.1)


@pytest.mark.parametrize(
    ("drawing_ms", "frames_a_second", "renewals"), [(1, 60, 20), (12, 60, 10), (70, 12, 20)]
)
def test_a_slow_computer_renews_the_field_less_often_and_learns_the_same(
    home, drawing_ms, frames_a_second, renewals
):
    clock = itertools.count(0, drawing_ms * 10**6).__next__
    app = App(DesktopStorage(home), Desktop((640, 400)), clock)
    game = Driver(None, "sandbox", change(learning_rate=0.1), app=app)
    game.key("Space")
    game.frames(60, 10**9 // frames_a_second)
    fields, moments = set(), set()
    for _ in range(60):
        game.frames(1, 10**9 // frames_a_second)
        fields.add(game.scene.field._shading.shown)
        moments.add(game.scene.network.moment)
    assert abs(len(fields) - renewals) <= 1
    assert len(moments) == 60
    assert weights(game) == reference(game.experiment.step, learning_rate=0.1)
    app.platform.close()


def test_step_walks_through_four_phases_and_only_the_last_moves_a_weight(sandbox):
    for step in range(2):
        for phase, words in zip(
            Phase, ("tanh(W·in + b)", "−mean(t ln p", "p − t", "W ← W − 1"), strict=True
        ):
            assert weights(sandbox) == reference(step)
            sandbox.key("S") if step else sandbox.click("Step")
            assert f"Phase {phase.name.title()}" in sandbox.text
            assert words in sandbox.text
    assert weights(sandbox) == reference(2)


def test_speeds(sandbox):
    sandbox.key("Space")
    sandbox.frames(119)
    assert sandbox.experiment.step == 30
    sandbox.key("R", "-", "-", "-")
    assert SPEEDS[sandbox.experiment.playback.index].phase_ticks / 60 == 0.35
    sandbox.slide("Speed", 1)
    assert sandbox.experiment.playback.index == TURBO
    sandbox.key("T")
    assert "slow" in sandbox.text
    sandbox.click("Start")
    step = sandbox.experiment.step
    sandbox.wait(3)
    assert sandbox.experiment.step == step


@pytest.mark.parametrize(
    ("keys", "clicks", "expected"),
    [
        (["D"], ["shape-right"], {"shape": "blobs"}),
        (["Shift+D"], ["shape-left"], {"shape": "blank"}),
        (["A"], ["Activation right"], {"activation": "relu"}),
        (["Shift+A"], ["Activation left"], {"activation": "linear"}),
        (["N"], ["More", "Net", "New weights"], {"seed": 2}),
        (["]"], None, {"learning_rate": 2}),
        (["["], None, {"learning_rate": 0.6}),
        (None, ["plus 1", "plus 1", "minus 1"], {"hidden": (5,)}),
        (None, ["more layers", "more layers", "fewer layers"], {"hidden": (4, 4)}),
        (None, ["Hidden right"], {"hidden": (6,)}),
        (
            None,
            ["More", "Deep circle"],
            {"shape": "circle", "hidden": (5, 5), "learning_rate": 0.6},
        ),
        (None, ["shape-right", "Try this"], {"shape": "blobs", "hidden": (), "learning_rate": 0.3}),
        (None, ["More", "Fresh data"], {"data_seed": 2}),
        (None, ["More", "Net", "feature x2", "feature y"], {"features": ("x", "x2")}),
        (None, ["More", "Net", "start_weights-left"], {"start_weights": "zero"}),
        (None, ["More", "Train", "Optimizer left"], {"optimizer": "adam"}),
        (None, ["More", "Train", "type stop_at", "key 4", "key 2", "OK"], {"stop_at": 42}),
    ],
)
def test_settings_by_key_and_by_mouse(sandbox, keys, clicks, expected):
    for act, inputs in ((sandbox.key, keys), (sandbox.click, clicks)):
        if inputs:
            act(*inputs)
            assert sandbox.experiment.settings.differences(Settings()) == expected
            sandbox.key("Ctrl+Z")


@pytest.mark.parametrize(
    ("tab", "slider", "expected"),
    [
        ("Data", "Points", {"points": 5000}),
        ("Data", "Noise", {"noise": 1}),
        ("Data", "Wrong labels", {"wrong_labels": 0.5}),
        ("Train", "Batch size", {"batch_size": 500}),
        ("Train", "L1", {"l1": 10}),
        ("Train", "L2", {"l2": 10}),
        ("Train", "learning_rate", {"learning_rate": 30}),
    ],
)
def test_sliders_work_without_a_restart(sandbox, tab, slider, expected):
    sandbox.key(*"SSSS")
    sandbox.click("More", tab)
    sandbox.slide(slider, 1)
    assert (sandbox.experiment.settings.differences(Settings()), sandbox.experiment.step) == (
        expected,
        1,
    )


def test_what_would_only_repeat_is_left_out(sandbox):
    assert "Epoch" not in sandbox.text and not sandbox.find("try-this")
    sandbox.click("More", "Train")
    sandbox.slide("Batch size", 0.2)
    assert "Epoch" in sandbox.text and sandbox.find("try-this")


def test_two_clicks_in_one_frame_both_count(sandbox):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        post(kind, pos=sandbox.pixel("plus 1"), button=1)
    sandbox.frames()
    assert sandbox.experiment.settings.hidden == (6,)


def test_letters_work_on_a_russian_keyboard(sandbox):
    post(pygame.KEYDOWN, key=ord("в"), scancode=pygame.KSCAN_D, mod=0)
    sandbox.frames()
    assert sandbox.experiment.settings.shape == "blobs"


def test_reset_returns_to_the_same_start(sandbox):
    for reset in (lambda: sandbox.key("R"), lambda: sandbox.click("Reset")):
        sandbox.key(*"SSSS")
        reset()
        assert (sandbox.experiment.step, weights(sandbox)) == (0, reference(0))


def test_drawing_erasing_and_undoing_while_it_trains(sandbox):
    def rows():
        return sandbox.experiment.data.train.rows()

    sandbox.key("Space")
    sandbox.click(sandbox.on_field(1, 2))
    sandbox.click(sandbox.on_field(-1, 2), button=3)
    assert np.array(rows()[120:]) == pytest.approx(np.array([(1, 2, 0), (-1, 2, 1)]), abs=0.02)
    assert "Nothing to test on –" in sandbox.text
    sandbox.click("brush 1")
    sandbox.drag(sandbox.on_field(-1, 0), sandbox.on_field(0, 0), sandbox.on_field(1.05, 0))
    assert [label for _, _, label in rows()[122:]] == [1] * 11
    step = sandbox.experiment.step
    sandbox.key("Ctrl+Z")
    assert len(rows()) == 122 and sandbox.experiment.step >= step > 0
    sandbox.key("Ctrl+Y")
    assert len(rows()) == 133
    sandbox.click("erase", sandbox.on_field(0, 0))
    assert len(rows()) == 130
    sandbox.click("bin")
    assert rows() == []
    sandbox.click(*["undo"] * 5)
    assert len(rows()) == 120 and "On 400 new points" in sandbox.text


def test_no_points_one_point_and_one_class(sandbox):
    sandbox.key("Shift+D", "Space", "S")
    assert not sandbox.experiment.playback.running and "nothing to learn from yet" in sandbox.text
    sandbox.click(sandbox.on_field(1, 1))
    sandbox.key("Space")
    sandbox.wait(2)
    assert "Add some that differ" in sandbox.text and "Training points 100.0%" in sandbox.text


def test_a_blow_up_stops_and_one_press_goes_on(play):
    game = play("sandbox", change(l2=10))
    game.key("Space")
    game.until(lambda: "blew up" in game.text)
    assert "rate × L2" in game.text
    game.key("Enter")
    game.wait(3)
    assert game.experiment.step > 30 and not game.experiment.diverged


def test_maps_and_field_agree_on_which_way_is_up(play):
    """Only the top right corner is class B, and it lies nearer the top than the right."""
    game = play("sandbox", change(shape="blank", hidden=(1,), weights=(((2, 6, -14),), ((9, 0),))))
    game.frames(15)

    def is_bluer(rect, across, down):
        colour = game.surface.get_at((int(rect.x + rect.w * across), int(rect.y + rect.h * down)))
        return colour.b > colour.g + 30

    diagram = game.diagram
    for rect in (game.control("field"), diagram.box_of(Neuron(0, 0)), diagram.box_of(Neuron(1, 0))):
        spots = [(0.9, 0.08), (0.6, 0.05), (0.92, 0.4), (0.15, 0.1), (0.8, 0.8), (0.2, 0.9)]
        assert [is_bluer(rect, *spot) for spot in spots] == [True, True, False, False, False, False]


def test_a_thrashing_network_does_not_flash(play):
    game = play(
        "sandbox", change(hidden=(), shape="moons", noise=0.5, learning_rate=30), size=(640, 400)
    )
    game.key("Space")
    field, shades, guesses = game.pixels(game.control("field")), [], []
    for _ in range(240):
        game.frames()
        corner = game.surface.subsurface(field.right - 30, field.y, 30, 30)
        shades.append(pygame.transform.average_color(corner)[1])
        guesses.append(bool(game.experiment.network.layers[0][0] @ [3, 3, 1] > 0))
    assert np.count_nonzero(np.diff(guesses)) > 24
    # Without easing, each flip would swing the green by the whole span between the two shades.
    span = theme.CLASS_SHADES[0][1] - theme.CLASS_SHADES[1][1]
    assert np.abs(np.subtract(shades[64:], shades[60:-4])).max() < 2 / 3 * span


def test_pointing_shows_live_values(sandbox):
    hidden, output = sandbox.experiment.network.layers
    sandbox.point(sandbox.on_field(2, -1))
    values = np.tanh(hidden @ [2, -1, 1])
    assert all(f"{value:+.2f}".replace("-", "−") in sandbox.text for value in values)
    assert f"{1 / (1 + np.exp(-output[0] @ [*values, 1])):.0%} B" in sandbox.text
    sandbox.point(edge(sandbox, Weight(1, 0, 0)))
    assert number("h1 → output: #", sandbox.text) == pytest.approx(output[0, 0], abs=1e-4)
    sandbox.point(neuron(sandbox, 0, 2))
    assert "What h3 passes on" in sandbox.text


def test_editing_weights_and_switching_off(sandbox):
    weight = Weight(1, 0, 0)
    start, spot = sandbox.experiment.network[weight], edge(sandbox, weight)
    sandbox.drag(spot, (spot.x, spot.y - 40))
    assert sandbox.experiment.network[weight] == pytest.approx(start + 1, abs=0.01)
    sandbox.click("Type")
    sandbox.type("x")
    sandbox.key("Enter")
    assert "is not a number from -100 to 100" in sandbox.text
    sandbox.key("Backspace")
    sandbox.type("-2,5")
    sandbox.key("Enter", *"SSSS", "R")
    assert sandbox.experiment.network[weight] == -2.5

    sandbox.click(neuron(sandbox, 0, 0))
    sandbox.drag("move line 1", sandbox.on_field(1, 1))
    assert sandbox.experiment.network.layers[0][0] @ [1, 1, 1] == pytest.approx(0, abs=0.01)
    loss = sandbox.experiment.scores()[0].loss
    sandbox.click("Switch off")
    assert sandbox.experiment.scores()[0].loss != loss
    sandbox.click("Switch on")
    assert sandbox.experiment.scores()[0].loss == loss


def test_the_graph_rewinds_and_changes_only_with_training(play):
    game = play("sandbox", change(stop_at=1000))
    game.key("T")
    game.until(lambda: game.experiment.step == 1000)
    marks = list(game.experiment.timeline.marks)
    game.key("]", "[")
    game.click(game.on_field(0, 0), "undo")
    game.wait(1)
    assert game.experiment.timeline.marks == marks
    game.point("loss graph")
    assert number("training #", game.text) == pytest.approx(
        next(m.loss for m in marks if m.step >= 500), abs=0.001
    )
    game.click("loss graph")
    game.key(",", ",", ".")
    assert weights(game) == reference(499)
    game.click("More", "View", "Pin this curve")
    game.key("R")
    assert "pinned" in game.text and game.scene.view.pinned == tuple(marks)


def test_pulses_are_as_bright_as_the_real_numbers(play):
    game = play("sandbox", change(hidden=(2,), weights=(((2, 0, 0), (0, 0.1, 0)), ((3, 0, 0),))))
    trace = game.experiment.trace()
    strong, none, _, weak = brightness(trace, 0, forward=True)
    assert strong > weak > none == 0
    assert (brightness(trace, 0, forward=False) > 0).tolist() == [True, True, False, False]
    for colour, presses in ((theme.FORWARD, "S"), (theme.BACKWARD, "SS")):
        game.key(*presses)
        game.wait(4)
        lit = game.surface.get_at([round(part) for part in edge(game, Weight(1, 0, 0), 0.7)])
        assert lit[int(np.argmax(colour))] > 200


def test_the_views_of_the_lab(play):
    game = play("sandbox", change(stop_at=200))
    game.key("T")
    game.until(lambda: game.experiment.step == 200)
    game.click("More", "View", "Confusion")
    test = game.experiment.scores()[1]
    missed = [int(test.wrong[test.labels == label].sum()) for label in (0, 1)]
    assert f"In the test {200 - missed[0]} {missed[0]} {missed[1]} {200 - missed[1]}" in game.text

    game.click("Landscape", "Across right")
    game.frames(30)
    survey = game.scene.landscape.shown
    probe = Experiment(game.experiment.settings)
    probe.network.parameters[:] = weights(game)
    probe.network[survey.weights[0]], probe.network[survey.weights[1]] = survey.xs[3], survey.ys[8]
    probe.trainer.whole.forward()
    assert survey.losses[8, 3] == pytest.approx(probe.trainer.whole.loss())

    game.click("Warp")
    sides = game.scene.warp.bent.warped[-120:, 0] > 0
    assert (sides != game.experiment.data.train.labels).tolist() == game.experiment.scores()[
        0
    ].wrong.tolist()


@pytest.mark.parametrize(
    "settings", [{}, {"l2": 0.1, "batch_size": 7}, {"optimizer": "adam", "learning_rate": 0.03}]
)
def test_the_inspector_can_be_checked_with_a_calculator(play, settings):
    game = play("sandbox", change(hidden=(3, 2), **settings))
    game.key(*"SSSS")
    game.click("Maths", "Forward")
    game.click(game.on_field(*game.experiment.data.train.xy[5]))
    assert game.scene.view.point == 5
    game.key("S")
    text = game.text.replace("−", "-").replace("(", "").replace(")", "")
    products = re.findall(r"(-?\d\.\d{4}) × (-?\d\.\d{4})", text)
    z = sum(float(w) * float(x) for w, x in products) + float(
        re.search(r"bias (-?\d\.\d{4})", text)[1]
    )
    assert len(products) == 2 and 1 / (1 + np.exp(-z)) == pytest.approx(
        number(r"e\^−z = #", game.text), abs=2e-4
    )

    weight = Weight(0, 0, 0)
    game.click(edge(game, weight, 0.6))
    game.key("S", "S")
    gradient = number(r"∂L/∂w = \S+ × \S+ = #", game.text)
    game.click("Update", "Nudge test")
    assert number("0.0002 = #", game.text) == pytest.approx(gradient, abs=1e-4)
    game.click("Nudge test")
    promised = number(r"= new \S+ − \S+ × \S+ = #", game.text)
    game.key("S")
    assert (
        promised
        == round(game.experiment.network[weight], 4)
        == number(r"= new \S+ − \S+ × \S+ = #", game.text)
    )


def test_the_inspector_agrees_with_the_diagram_while_it_trains(sandbox):
    sandbox.click("Maths", "Start")
    sandbox.wait(1.5)
    chance = number(r"e\^−z = #", sandbox.text)
    likelier = number(f"#% {'AB'[chance >= 0.5]}", sandbox.text) / 100
    assert max(chance, 1 - chance) == pytest.approx(likelier, abs=0.006)
    sandbox.key("Esc")
    assert sandbox.name == "sandbox" and not sandbox.scene.view.inspecting


def test_the_keyboard_alone_reaches_every_control_and_paints(sandbox):
    reached = set()
    for _ in range(60):
        sandbox.key("Tab")
        reached.add(sandbox.input.focus)
    assert reached == {
        name for name, control in sandbox.input.controls.items() if control.focusable
    }
    while sandbox.input.focus != "field":
        sandbox.key("Shift+Tab")
    sandbox.key("Enter")
    sandbox.key("↑", up=False)
    sandbox.frames(20)
    sandbox.key("↑", down=False)
    sandbox.key("Shift+Enter", "Esc")
    x, y, label = sandbox.experiment.data.train.rows()[120]
    assert (abs(x) < 0.01, y > 0.5, label, sandbox.name) == (True, True, 1, "sandbox")


def test_a_gamepad_alone(play):
    game = play()
    game.pad("A")
    game.pad("DPAD_RIGHT")
    game.pad("DPAD_RIGHT")
    assert game.input.focus == "step"
    game.pad("A")
    assert "Phase Forward" in game.text
    game.stick(-1, 0)
    game.frames(50)
    game.stick(0, 0)
    game.pad("X")
    assert game.experiment.data.train.rows()[120][2] == 1
    game.pad("START")
    assert game.experiment.playback.running
    post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    game.frames()
    assert not game.input.pointers


def test_a_touch_is_not_counted_again_as_a_click(sandbox):
    sandbox.tap("plus 1")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        post(kind, pos=sandbox.pixel("plus 1"), button=1, touch=True)
    sandbox.frames()
    assert sandbox.experiment.settings.hidden == (5,)


def test_a_paused_screen_is_not_redrawn(sandbox):
    sandbox.key("S")
    sandbox.wait(5)
    drawn = sandbox.app.drawing
    sandbox.wait(2)
    assert sandbox.app.drawing is drawn


def test_everything_comes_back_after_a_crash(play):
    game = play("sandbox")
    game.click(game.on_field(1, 1))
    game.key("A", "=", *"SSSS", "M", "F1")
    game.click("Reduced motion")
    game.key("Esc")
    game.wait(4)
    before = (
        weights(game),
        game.experiment.settings,
        game.experiment.data.train.rows(),
        game.app.services.preferences,
    )
    game = play("sandbox")
    assert (
        weights(game),
        game.experiment.settings,
        game.experiment.data.train.rows(),
        game.app.services.preferences,
    ) == before


@pytest.mark.parametrize("name", ["sandbox.json", "preferences.json"])
def test_a_damaged_own_file_is_left_alone(play, home, name):
    home.state.mkdir()
    (home.state / name).write_text("{oops")
    game = play("sandbox")
    assert ("sandbox.json" in "".join(game.text.split())) == (name == "sandbox.json")
    game.stack.dialogs.clear()
    game.key("D", "M")
    game.wait(4)
    game = play("sandbox")
    assert game.experiment.settings.shape == "blobs" and game.app.services.preferences.muted
    assert (home.state / name).read_text() == "{oops"


def test_saving_exporting_and_opening_again(sandbox, home):
    sandbox.key(*"SSSS" * 3, "Ctrl+S")
    sandbox.type("/../é")
    sandbox.key("Enter", "F12", "F12")
    sandbox.click("More", "File", "Loss as CSV", "As Python")
    names = {path.name for path in home.saved.iterdir()}
    assert names == {"XOR-é.json", "sandbox.png", "sandbox-2.png", "XOR-loss.csv", "XOR-network.py"}
    rows = list(csv.reader((home.saved / "XOR-loss.csv").read_text("utf-8-sig").splitlines()))
    assert [row[0] for row in rows] == ["step", "0", "1", "2", "3"]
    sandbox.key("D", "Ctrl+O")
    sandbox.click("entry saved", "entry XOR-é.json")
    assert weights(sandbox) == reference(3)


def test_dropping_tables(sandbox, tmp_path):
    sandbox.drop(asset("samples", "made-up-leaves.csv"))
    assert all(
        words in sandbox.text for words in ("length (cm) →", "↑ width (cm)", "oak", "16 held-out")
    )
    before = sandbox.experiment.data
    (tmp_path / "bad.csv").write_text("a,b,c\n1,2,p\n3,oops,q\n5,6,q\n")
    sandbox.drop(tmp_path / "bad.csv")
    assert '"oops" is not a number' in sandbox.text and sandbox.experiment.data is before
    sandbox.key("Esc")

    lines = [f"{'pqr'[i % 3]},{2 * i},{i * i},{-i}" for i in range(30)]
    (tmp_path / "wide.csv").write_text("\n".join(["kind,a,b,c", *lines]))
    sandbox.drop(tmp_path / "wide.csv")
    sandbox.click("input-b", "classes", "class-q", "class-r")
    assert not sandbox.layout_faults()
    sandbox.click("Use these points")
    data = sandbox.experiment.data
    assert (data.class_names, data.class_counts, data.axes[1].name) == (
        ("p", "rest"),
        (10, 20),
        "c",
    )
