"""Trains a network without a window, and reports how it did.

examples:
  nnsim train
  nnsim train --data circle --hidden 5,5 --learning-rate 0.6 --picture circle.png
  nnsim train --data spiral --hidden 12,12 --optimizer adam --learning-rate 0.02 --json
  nnsim train --data leaves.csv --x length --y width --label tree --classes oak,willow
"""

import csv
import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nnsim.cli import BadInput
from nnsim.cli.launch import require_pygame_ce
from nnsim.cli.progress import show_progress
from nnsim.core.datasets import SHAPES
from nnsim.files.disk import write_atomically
from nnsim.game.commands import Change
from nnsim.game.data import Data
from nnsim.game.diagnosis import diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.kinds import Choice, Kind, Number, Several, did_you_mean
from nnsim.game.settings import MAX_STEPS, SPECS, Settings

FLAGGED = [name for name in SPECS if name not in ("shape", "stop_at")]  # those are --data, --steps
SHAPE_FLAGS = ("points", "noise", "wrong_labels")
TABLE_FLAGS = ("x", "y", "label", "classes")
WORK_PER_REPORT = 5_000_000_000  # weights × points


def _reader(kind: Kind) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return kind.parse(text)
        except ValueError as problem:
            raise ArgumentTypeError(problem) from None

    return read


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shapes = ", ".join(SHAPES)
    add(
        "--data",
        default=Settings.shape,
        metavar="SHAPE|FILE",
        help=f"{shapes}; a table; or a saved run to go on from",
    )
    add(
        "--steps",
        type=_reader(Number(0, MAX_STEPS, whole=True)),
        default=600,
        metavar="N",
        help="default: 600",
    )
    for name in FLAGGED:
        spec = SPECS[name]
        names = f" One of: {', '.join(spec.kind.names)}." if isinstance(spec.kind, Choice) else ""
        names = (
            f" Any of: {', '.join(spec.kind.names)}." if isinstance(spec.kind, Several) else names
        )
        default = "--seed" if name == "data_seed" else spec.kind.show(getattr(Settings, name))
        add(
            _flag(name),
            type=_reader(spec.kind),
            metavar="X",
            help=f"{spec.help}{names} Default: {default}.",
        )
    for name in TABLE_FLAGS[:3]:
        add(_flag(name), metavar="COL", help=f"a table's {name} column, by name or number")
    add("--classes", metavar="A,B", help="two of a table's classes, or one against the rest")
    add("--json", action="store_true", help="print one JSON object")
    add("--picture", type=Path, metavar="FILE.png", help="save a picture of the result")
    add("--save", type=Path, metavar="FILE", help="save the run")


def _refuse_flags(options: Namespace, names: tuple[str, ...], reason: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise BadInput(f"{_flag(name)} applies only to {reason}.")


def _table_data(options: Namespace, seed: int) -> Data:
    from nnsim.files.tables.choice import Choice, load_data, settle
    from nnsim.files.tables.table import read_table

    table = read_table(Path(options.data))
    classes = tuple(next(csv.reader([options.classes]))) if options.classes else ()
    choice = Choice(options.x or "", options.y or "", options.label or "", classes)
    return load_data(table, settle(table, choice), seed)


def _experiment(options: Namespace) -> Experiment:
    values = {
        name: getattr(options, name) for name in FLAGGED if getattr(options, name) is not None
    }
    path, shape = Path(options.data), options.data.strip().casefold()
    if shape not in SHAPES and not path.suffix and not path.exists():
        raise BadInput(
            f"--data: {options.data} is no shape and no file. {did_you_mean(shape, SHAPES)}"
        )
    is_run = path.suffix.lower() == ".json"
    if shape in SHAPES or is_run:
        _refuse_flags(options, TABLE_FLAGS, "a table given with --data")
    if is_run:
        from nnsim.files.runs import read_run

        run, experiment = read_run(path), Experiment()
        experiment.open(run.snapshot, run.marks)
        experiment.apply(Change(values | {"stop_at": 0}))
        return experiment
    values.setdefault("data_seed", values.get("seed", Settings.data_seed))
    if shape in SHAPES:
        return Experiment(Settings(shape=shape, **values))
    _refuse_flags(options, SHAPE_FLAGS, "the built-in shapes")
    settings = Settings(**values)
    return Experiment(settings, _table_data(options, settings.data_seed))


def _train(experiment: Experiment, steps: int) -> None:
    batch = experiment.settings.batch_size or len(experiment.data.train)
    stretch = WORK_PER_REPORT // (len(experiment.network.parameters) * batch + 50_000)
    done = 0
    while done < steps and not experiment.diverged:
        show_progress("Training", done, steps)
        done += experiment.run(min(stretch, steps - done))
    show_progress("Training", steps, steps)


def _report(experiment: Experiment) -> dict[str, Any]:
    (train, test), data = experiment.scores(), experiment.data
    return {
        "steps": experiment.step,
        "diverged": experiment.diverged,
        "loss": train.loss,
        "train_accuracy": train.accuracy,
        "test_accuracy": test.accuracy,
        "layers": [
            {"weights": layer[:, :-1].tolist(), "biases": layer[:, -1].tolist()}
            for layer in experiment.network.layers
        ],
        "train_points": data.train.rows(),
        "test_points": data.test.rows(),
        "classes": dict(zip(data.class_names, data.class_counts, strict=True)),
        "skipped_rows": data.skipped_rows,
    }


def _summary(experiment: Experiment) -> str:
    (train, test), data = experiment.scores(), experiment.data
    sizes = "-".join(map(str, experiment.network.architecture.sizes))
    lines = [
        f"{data.title}: {data.description}",
        f"A {sizes} {experiment.settings.activation} network after {experiment.step:,} steps:",
        f"  loss {train.loss:.4g}",
        f"  {train.accuracy:.1%} right on {len(data.train):,} training points",
    ]
    if test.accuracy is not None:
        lines.append(f"  {test.accuracy:.1%} right on {len(data.test):,} test points")
    if diagnosis := diagnose(experiment):
        lines.append(diagnosis.text)
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def run(options: Namespace) -> int:
    try:
        experiment = _experiment(options)
    except ValueError as problem:  # hand-set weights that do not fit the network
        raise BadInput(f"--{problem}") from None
    if not len(experiment.data.train):
        raise BadInput(
            f"--data: {options.data} has no points to train on. Draw some in `nnsim play`."
        )
    if options.picture and options.picture.suffix.lower() != ".png":
        raise BadInput(f"--picture: {options.picture} should end in .png.")
    if options.save:
        from nnsim.files import runs

        runs.check_replaceable(options.save)
    _train(experiment, options.steps)
    if options.save:
        runs.write_run(
            options.save, runs.SavedRun(experiment.snapshot(), experiment.timeline.marks)
        )
    if options.picture:
        require_pygame_ce()
        from nnsim.scenes.portrait import portrait

        write_atomically(options.picture, portrait(experiment))
    print(
        json.dumps(_report(experiment), allow_nan=False) if options.json else _summary(experiment)
    )
    return 0
