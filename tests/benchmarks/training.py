"""Steps a second through `nnsim train`, against scikit-learn and ConvNetJS."""

import io
import json
import shutil
import subprocess
import warnings
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

from making import birds, table_data, wide_table
from report import heading, judged, row, seconds
from sklearn.neural_network import MLPClassifier, MLPRegressor

from nnsim import cli
from nnsim.game.album import Album
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import finished
from nnsim.game.picture_data import developing, picture_settings
from nnsim.game.presets import table_setup
from nnsim.game.settings import Settings

BASE = Settings(shape="circle", noise=0.3, learning_rate=0.1)
# A name, the settings, and the floor against scikit-learn.
WORKLOADS = [
    ("2-4-1, 120 points", BASE, 8),
    ("2-5-5-1, 120", replace(BASE, hidden=(5, 5)), 6),
    ("six layers of 8, 250", replace(BASE, hidden=(8,) * 6, points=250), 5),
    ("three layers of 16, 2,000", replace(BASE, hidden=(16,) * 3, points=2000), 3),
    ("2-5-5-1, 120, ReLU", replace(BASE, hidden=(5, 5), activation="relu"), 0),
    ("2-5-5-1, 120, Adam", replace(BASE, hidden=(5, 5), optimizer="adam", learning_rate=0.01), 0),
    ("2-3-1, 37", replace(BASE, hidden=(3,), points=37), 0),
    ("2-11-7-13-1, 777", replace(BASE, hidden=(11, 7, 13), points=777), 0),
    ("six layers of 16, 5,000", replace(BASE, hidden=(16,) * 6, points=5000), 0),
    ("2-4-1, batches of 10", replace(BASE, batch_size=10), 0),
    ("2-8-8-1, batches of 10", replace(BASE, hidden=(8, 8), batch_size=10), 0),
    ("three layers of 16, batches of 10", replace(BASE, hidden=(16,) * 3, batch_size=10), 0),
]


def run_ours(settings, steps):
    flags = [
        f"--data={settings.shape}",
        f"--steps={steps}",
        f"--hidden={','.join(map(str, settings.hidden))}",
    ]
    for name in ("points", "noise", "activation", "optimizer", "learning_rate", "batch_size"):
        flags.append(f"--{name.replace('_', '-')}={getattr(settings, name)}")
    with redirect_stdout(io.StringIO()) as output:
        cli.main(["train", *flags])
    assert f"after {steps:,} steps" in output.getvalue()


def run_scikit(settings, data, steps):
    points, batch = data.train, settings.batch_size or len(data.train)
    peer = (MLPRegressor if data.target else MLPClassifier)(
        hidden_layer_sizes=settings.hidden,
        activation=settings.activation,
        solver=settings.optimizer,
        alpha=settings.l2 * batch,
        batch_size=batch,
        learning_rate_init=settings.learning_rate,
        momentum=0,
        max_iter=steps * batch // len(points),
        shuffle=bool(settings.batch_size),
        tol=0,
        n_iter_no_change=10**9,
        random_state=1,
    )
    with warnings.catch_warnings(action="ignore"):
        peer.fit(points.xy, points.labels)


def rate(run):
    """Steps a second: the best of three runs of about a second each, setting up included."""
    steps = 120
    while (taken := seconds(partial(run, steps))) < 0.25:
        steps *= 3
    steps = max(120, round(steps / taken / 120) * 120)
    return steps / min(seconds(partial(run, steps)) for _ in range(3))


def convnet_rate(settings):
    """None without Node and the convnetjs package, and for Adam, which it lacks."""
    if not shutil.which("node") or settings.optimizer != "sgd":
        return None
    job = {
        "hidden": settings.hidden,
        "activation": settings.activation,
        "rate": settings.learning_rate,
        "batch": settings.batch_size or settings.points,
        "points": Data.from_shape(settings).train.rows(),
    }
    script = Path(__file__).with_name("convnet.js")
    node = subprocess.run(
        ["node", script], input=json.dumps(job), capture_output=True, text=True, check=False
    )
    return None if node.returncode else float(node.stdout)


def other_heads(folder):
    """A name, the settings, the data, and the floor against scikit-learn."""
    for name, shape, hidden in (
        ("3 classes, 2-8-3, 120", "rings", (8,)),
        ("5 classes, 2-8-8-5, 120", "pinwheel", (8, 8)),
        ("a number, 1-4-1, 120", "wave", (4,)),
        ("a number, 2-6-1, 120", "hill", (6,)),
    ):
        settings = replace(BASE, shape=shape, hidden=hidden)
        yield name, settings, Data.from_shape(settings), 5
    for name, text, choice, floor in (
        ("3 classes, 8 inputs, 120", birds(150), {"label": "kind"}, 5),
        ("10 classes, 64 inputs, 4,000", wide_table(64, 5000), {"label": "answer"}, 2),
        ("a number, 64 inputs, 4,000", wide_table(64, 5000, 0), {"target": "answer"}, 2),
    ):
        data = table_data(folder / "table.csv", text, **choice)
        yield f"table, {name}", Settings(**table_setup(data)), data, floor
    album = Album.of_digits()
    settings = replace(picture_settings(album), stop_at=0, activation="relu")
    yield "pictures, 256-16-10, batches of 120", settings, finished(developing(album)), 3


def compare_heads(folder):
    heading("Other heads, steps a second", "Workload", "NNSim", "scikit-learn", "Ratio")
    for name, settings, data, floor in other_heads(folder):
        ours = rate(partial(run_experiment, settings, data))
        scikit = rate(partial(run_scikit, settings, data))
        ratio = judged(f"{ours / scikit:.1f}", ours / scikit >= floor)
        row(name, f"{ours:,.0f}", f"{scikit:,.0f}", ratio)


def run_experiment(settings, data, steps):
    assert Experiment(settings, data).run(steps) == steps


def main(folder):
    compare_heads(folder)
    heading(
        "Training, steps a second",
        "Workload",
        "NNSim",
        "scikit-learn",
        "ConvNetJS",
        "× scikit-learn",
        "× the faster peer",
    )
    for name, settings, floor in WORKLOADS:
        ours, scikit, convnet = (
            rate(partial(run_ours, settings)),
            rate(partial(run_scikit, settings, Data.from_shape(settings))),
            convnet_rate(settings),
        )
        lead = ours / max(scikit, convnet or 0)
        row(
            name,
            f"{ours:,.0f}",
            f"{scikit:,.0f}",
            f"{convnet:,.0f}" if convnet else "–",
            judged(f"{ours / scikit:.1f}", ours / scikit >= floor),
            judged(f"{lead:.1f}", lead >= (2 if settings.batch_size else 10)),
        )
