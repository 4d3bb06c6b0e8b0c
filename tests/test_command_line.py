import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest

from nnsim.cli import COMMANDS
from nnsim.game.settings import SPECS

ROOT = Path(__file__).parent.parent


def report(nnsim, *flags):
    status, output, errors = nnsim("train", "--json", *flags)
    assert (status, errors) == (0, "")
    return json.loads(output, parse_constant=pytest.fail)


def test_the_report_can_be_recomputed_from_its_own_layers(nnsim):
    result = report(
        nnsim, "--data", "Circle", "--hidden", "5,5", "--learning-rate", "0,6", "--points", "90"
    )
    assert (result["steps"], result["diverged"], result["classes"], result["skipped_rows"]) == (
        600,
        False,
        {"A": 45, "B": 45},
        0,
    )
    for part in ("test", "train"):
        points = np.array(result[f"{part}_points"])
        values, labels = points[:, :2], points[:, 2]
        for layer in result["layers"]:
            sums = values @ np.transpose(layer["weights"]) + layer["biases"]
            values = np.tanh(sums)
        assert result[f"{part}_accuracy"] == ((sums[:, 0] >= 0) == labels).mean() > 0.95
    assert result["loss"] == pytest.approx(
        np.logaddexp(0, sums[:, 0] * (1 - 2 * labels)).mean(), rel=1e-4
    )


def test_every_setting_has_a_flag_that_matters(nnsim):
    flags = {
        "points": "50",
        "noise": "0.3",
        "wrong_labels": "0.1",
        "data_seed": "5",
        "features": "x,y,x^2,sin(y)",
        "ignored": "1",
        "hidden": "0",
        "activation": "Leaky-ReLU",
        "start_weights": "small",
        "seed": "5",
        "learning_rate": "0.1",
        "batch_size": "3",
        "optimizer": "adam",
        "l1": "0.01",
        "l2": "0.01",
        "frozen": "1.2,2.1.0",
        "weights": json.dumps([[[1, 0, 0]] * 4, [[1, 1, 1, 1, 0]]]),
    }
    assert set(flags) == set(SPECS) - {"shape", "stop_at"}
    losses = {
        report(nnsim, "--steps", 9, "--" + name.replace("_", "-"), value)["loss"]
        for name, value in flags.items()
    }
    assert len(losses | {report(nnsim, "--steps", 9)["loss"]}) == len(flags) + 1


def test_a_blow_up_is_reported_in_strict_json(nnsim):
    result = report(nnsim, "--l2", 10, "--steps", 1_000_000)
    assert result["diverged"] and result["steps"] < 20


def test_a_saved_run_goes_on_as_if_never_stopped(nnsim, tmp_path):
    flags = ("--optimizer", "adam", "--learning-rate", 0.03, "--batch-size", 7)
    report(nnsim, *flags, "--steps", 100, "--save", tmp_path / "run.json")
    assert report(nnsim, "--data", tmp_path / "run.json", "--steps", 50) == report(
        nnsim, *flags, "--steps", 150
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train --data spirl", 'Did you mean "spiral"'),
        ("train --data missing.csv", "missing.csv: cannot read"),
        ("train --data blank", "no points"),
        ("train --hidden 17", "1 to 16 neurons"),
        ("train --hidden 1,1,1,1,1,1,1", "up to 6 layers"),
        ("train --learning-rate nan", "--learning-rate"),
        ("train --steps -1", "--steps"),
        ("train --steps 1,5", "--steps"),
        ("train --activation rulu", 'Did you mean "relu"'),
        ("train --weights [[[1]]]", "--weights"),
        ("train --x a", "--x applies only"),
        ("train --picture a.jpg", ".png"),
        ("learn backprob", 'Did you mean "backprop"'),
        ("play missing.csv", "missing.csv"),
        ("check missing.toml", "missing.toml"),
        ("grade missing", "missing"),
        ("kiosk --idle 0", "--idle"),
        ("arcade pong", "storm"),
    ],
)
def test_bad_input(nnsim, arguments, message):
    status, output, errors = nnsim(*arguments.split())
    assert (status, output) == (2, "") and message in errors


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(nnsim, command):
    status, output, _ = nnsim(command, "--help")
    assert status == 0 and f"examples:\n  nnsim {command}" in output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_without_a_display(tmp_path):
    hidden = (
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "SDL_VIDEODRIVER",
        "XDG_RUNTIME_DIR",
        "PYGAME_HIDE_SUPPORT_PROMPT",
    )
    environment = {name: value for name, value in os.environ.items() if name not in hidden}

    def run(*arguments):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=ROOT,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
            timeout=60,
        )

    first = run("main.py", "train", "--json", "--picture", tmp_path / "a.png")
    assert (first.stdout, first.stderr) == (run("-m", "nnsim", "train", "--json").stdout, "")
    assert pygame.image.load(tmp_path / "a.png").size == (1920, 1080)
    for arguments in ([], ["kiosk"]):
        window = run("main.py", *arguments)
        assert window.returncode == 2 and "no display" in window.stderr
