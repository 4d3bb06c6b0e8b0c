"""Trains a network without a window, and reports how it did.

examples:
  nnsim train
  nnsim train --data circle --hidden 5,5 --learning-rate 0.6 --picture circle.png
  nnsim train --data spiral --hidden 12,12 --optimizer adam --learning-rate 0.02 --json
  nnsim train --data leaves.csv --x length --y width --label tree --classes oak,willow
  nnsim train --data survey.xlsx --sheet "Year 8" --header-row 3 --skip-odd
"""

import csv
import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nnsim.cli import BadInput, printable
from nnsim.cli.launch import require_pygame_ce
from nnsim.cli.progress import show_progress
from nnsim.core.datasets import SHAPES
from nnsim.files.disk import check_replaceable, write_atomically
from nnsim.files.text import ENCODINGS
from nnsim.game.commands import Change
from nnsim.game.data import Data
from nnsim.game.diagnosis import diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.kinds import Choice, Kind, Number, Several, did_you_mean
from nnsim.game.settings import MAX_STEPS, SPECS, Settings

FLAGGED = [name for name in SPECS if name not in ("shape", "stop_at")]  # those are --data, --steps
SHAPE_FLAGS = ("points", "noise", "wrong_labels")
TABLE_FLAGS = ("x", "y", "label", "classes", "sheet", "header_row", "encoding", "skip_odd")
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
    add("--sheet", metavar="NAME", help="a workbook's sheet; default: its longest table")
    add(
        "--header-row",
        type=_reader(Number(0, 10**7, whole=True)),
        metavar="N",
        help="the row with a table's headings, or 0 for none; default: found",
    )
    add(
        "--encoding",
        type=str.lower,
        choices=ENCODINGS,
        metavar="NAME",
        help=f"a text table's, one of: {', '.join(ENCODINGS)}; default: guessed",
    )
    add("--skip-odd", action="store_const", const=True, help="leave out rows with an odd cell")
    add("--json", action="store_true", help="print one JSON object")
    add("--picture", type=Path, metavar="FILE.png", help="save a picture of the result")
    add("--save", type=Path, metavar="FILE", help="save the run")


def _refuse_flags(options: Namespace, names: tuple[str, ...], reason: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise BadInput(f"{_flag(name)} applies only to {reason}.")


def _table_data(options: Namespace, seed: int) -> tuple[Data, list[str]]:
    from nnsim.files.tables.choice import Choice, settle
    from nnsim.files.tables.loading import Selection, skipping
    from nnsim.files.tables.table import Layout, TableFile

    layout = Layout(options.sheet or "", options.header_row, options.encoding or "")
    table = TableFile.read(Path(options.data)).table(layout)
    classes = tuple(next(csv.reader(options.classes.splitlines()))) if options.classes else ()
    choice = Choice(options.x or "", options.y or "", options.label or "", classes)
    selection = Selection(table, settle(table, choice))
    answers = skipping(selection.odd) if options.skip_odd else {}
    if selection.unanswered(answers):
        lines = [f"{table.name}: {cell.description}" for cell in selection.odd]
        advice = "Correct these cells, in the file or in `nnsim play`, or add --skip-odd."
        raise BadInput("\n".join([*map(printable, lines), advice]))
    data, outcome = selection.data(seed, answers), "Skipped" if answers else "Used as it stands:"
    notes = [*map(str, selection.notes)] + [
        f"{outcome} {cell.description}" for cell in selection.odd
    ]
    return data, notes + [f"{a.name} is on a log scale." for a in data.axes if a.scale == "log"]


def _experiment(options: Namespace) -> tuple[Experiment, list[str]]:
    """With notes on how its table was read."""
    values = {
        name: getattr(options, name) for name in FLAGGED if getattr(options, name) is not None
    }
    path, shape = Path(options.data), options.data.strip().casefold()
    if shape not in SHAPES and not path.suffix and not os.path.lexists(path):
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
        return experiment, []
    values.setdefault("data_seed", values.get("seed", Settings.data_seed))
    if shape in SHAPES:
        return Experiment(Settings(shape=shape, **values)), []
    _refuse_flags(options, SHAPE_FLAGS, "the built-in shapes")
    settings = Settings(**values)
    data, notes = _table_data(options, settings.data_seed)
    return Experiment(settings, data), notes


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
        "inputs": data.tally and [column._asdict() for column in data.tally.inputs],
        "baseline": data.baseline,
    }


def _summary(experiment: Experiment, notes: list[str]) -> str:
    (train, test), data = experiment.scores(), experiment.data
    sizes = "-".join(map(str, experiment.network.architecture.sizes))
    lines = [
        f"{data.title}: {data.description}",
        *notes,
        f"A {sizes} {experiment.settings.activation} network after {experiment.step:,} steps:",
        f"  loss {train.loss:.4g}",
        f"  {train.accuracy:.1%} right on {len(data.train):,} training points",
    ]
    if test.accuracy is not None:
        lines.append(f"  {test.accuracy:.1%} right on {len(data.test):,} test points")
        commonest = data.class_names[data.commonest]
        lines.append(f"  {data.baseline:.1%} is what always guessing {commonest} would score")
    if diagnosis := diagnose(experiment):
        lines.append(str(diagnosis.text))
    return "\n".join(map(printable, lines))


def run(options: Namespace) -> int:
    try:
        experiment, notes = _experiment(options)
    except ValueError as problem:  # hand-set weights that do not fit the network
        raise BadInput(f"--{problem}") from None
    if not len(experiment.data.train):
        raise BadInput(
            f"--data: {options.data} has no points to train on. Draw some in `nnsim play`."
        )
    if options.picture and options.picture.suffix.lower() != ".png":
        raise BadInput(f"--picture: {options.picture} should end in .png.")
    if options.picture:
        from nnsim.files import exports

        check_replaceable(options.picture, exports.check_own_picture)
    if options.save:
        from nnsim.files import runs

        check_replaceable(options.save, runs.read_run)
    _train(experiment, options.steps)
    if options.save:
        runs.write_run(
            options.save, runs.SavedRun(experiment.snapshot(), experiment.timeline.marks)
        )
    if options.picture:
        require_pygame_ce()
        from nnsim.cli.portrait import portrait

        write_atomically(options.picture, exports.signed(portrait(experiment)))
    if options.json:
        print(json.dumps(_report(experiment), allow_nan=False))
        print(*map(printable, notes), sep="\n", end="\n" * bool(notes), file=sys.stderr)
    else:
        print(_summary(experiment, notes))
    return 0
