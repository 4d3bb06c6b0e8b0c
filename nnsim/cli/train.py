"""Trains a network without a window, and reports how it did.

examples:
  nnsim train
  nnsim train --data circle --hidden 5,5 --learning-rate 0.6 --picture circle.png
  nnsim train --data spiral --hidden 12,12 --optimizer adam --learning-rate 0.02 --json
  nnsim train --data penguins.csv --label species
  nnsim train --data penguins.csv --target body_mass_g --inputs species,flipper_length_mm
  nnsim train --data leaves.csv --x length --y width --label tree --classes oak,willow
  nnsim train --data survey.xlsx --sheet "Year 8" --header-row 3 --skip-odd
  nnsim train --data digits --save digits.json
  nnsim train --data doodles.zip
"""

import csv
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from nnsim.cli import BadInput, printable
from nnsim.cli.launch import require_pygame_ce
from nnsim.cli.progress import show_progress
from nnsim.cli.tables import add_layout_flags, layout_of, reader
from nnsim.core.datasets import SHAPES
from nnsim.core.heads import Task
from nnsim.files.disk import check_replaceable, write_atomically
from nnsim.game.album import Album
from nnsim.game.commands import Change
from nnsim.game.data import Data, Extent
from nnsim.game.diagnosis import diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.importance import Shuffling, giveaway
from nnsim.game.inputs import Input
from nnsim.game.jobs import finished
from nnsim.game.kinds import Choice, Number, Several, did_you_mean
from nnsim.game.picture_data import developing, picture_settings
from nnsim.game.presets import shape_setup, table_setup
from nnsim.game.scores import Score
from nnsim.game.settings import MAX_STEPS, SPECS, Settings

FLAGGED = [name for name in SPECS if name not in ("shape", "stop_at")]  # those are --data, --steps
SHAPE_FLAGS = ("points", "noise", "wrong_labels")
TABLE_FLAGS = (
    "x",
    "y",
    "label",
    "target",
    "inputs",
    "classes",
    "sheet",
    "header_row",
    "encoding",
    "skip_odd",
)
STEPS = 600
WORK_PER_REPORT = 5_000_000_000  # weights × points


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shapes = ", ".join(SHAPES)
    add(
        "--data",
        default=Settings.shape,
        metavar="SHAPE|FILE",
        help=f"{shapes}; digits; a table; a folder or zip of pictures; or a saved run",
    )
    add(
        "--steps",
        type=reader(Number(0, MAX_STEPS, whole=True)),
        metavar="N",
        help=f"default: {STEPS}, or 1,350 for digits and over 200 pictures",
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
            type=reader(spec.kind),
            metavar="X",
            help=f"{spec.help}{names} Default: {default}.",
        )
    add("--label", metavar="COL", help="the table's column of classes, by name or number")
    add("--target", metavar="COL", help="or its column with the number to predict")
    add("--inputs", metavar="A,B,C", help="the columns to learn from; default: all that fit")
    for name in ("x", "y"):
        add(_flag(name), metavar="COL", help=f"or two columns of numbers: this is {name}")
    add("--classes", metavar="A,B", help="some of the label's classes, or one against the rest")
    add_layout_flags(parser)
    add("--json", action="store_true", help="print one JSON object")
    add("--picture", type=Path, metavar="FILE.png", help="save a picture of the result")
    add("--save", type=Path, metavar="FILE", help="save the run")


def _refuse_flags(options: Namespace, names: tuple[str, ...], reason: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise BadInput(f"{_flag(name)} applies only to {reason}.")


def _listed(text: str | None) -> tuple[str, ...]:
    """A name with a comma in it goes in quotes."""
    return tuple(next(csv.reader(text.splitlines(), skipinitialspace=True))) if text else ()


def _table_data(options: Namespace, seed: int) -> tuple[Data, list[str]]:
    from nnsim.files.tables.choice import Choice, settle
    from nnsim.files.tables.loading import Selection, skipping
    from nnsim.files.tables.table import TableFile

    table = TableFile.read(Path(options.data)).table(layout_of(options))
    headings = {column.name for column in table.columns}
    inputs = (options.inputs,) if options.inputs in headings else _listed(options.inputs)
    x, y, label, target = (getattr(options, name) or "" for name in TABLE_FLAGS[:4])
    choice = Choice(x, y, label, _listed(options.classes), inputs, target)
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
    is_digits = shape == "digits" and (options.data == shape or not os.path.lexists(path))
    if shape not in SHAPES and not is_digits and not path.suffix and not os.path.lexists(path):
        advice = did_you_mean(shape, [*SHAPES, "digits"])
        raise BadInput(f"--data: {options.data} is no shape and no file. {advice}")
    is_run = path.suffix.lower() == ".json"
    if shape in SHAPES or is_run:
        _refuse_flags(options, TABLE_FLAGS, "a table given with --data")
    if is_run:
        from nnsim.files.runs import read_run

        run, experiment = read_run(path), Experiment()
        experiment.open(run.snapshot, run.marks)
        if album := experiment.data.album:
            experiment.supply(finished(developing(album)))
        experiment.apply(Change(values | {"stop_at": 0}))
        return experiment, []
    values.setdefault("data_seed", values.get("seed", Settings.data_seed))
    if shape in SHAPES:
        return Experiment(Settings(shape=shape, **shape_setup(Task(), shape) | values)), []
    _refuse_flags(options, SHAPE_FLAGS, "the built-in shapes")
    if is_digits or path.is_dir() or path.suffix.lower() == ".zip":
        _refuse_flags(options, TABLE_FLAGS[:-1], "a table given with --data")
        return _on_pictures(None if is_digits else path, values, options)
    data, notes = _table_data(options, values["data_seed"])
    settings = replace(Settings().for_task(data.task), **table_setup(data) | values)
    return Experiment(settings, data), notes


def _on_pictures(
    path: Path | None, values: dict[str, Any], options: Namespace
) -> tuple[Experiment, list[str]]:
    """With no path, on made-up digits."""
    album, notes = Album.of_digits(values["data_seed"]), ["They are made up from stroke patterns."]
    if path:
        from nnsim.cli.picture_files import album_in

        album, notes = album_in(path, values["data_seed"], options.skip_odd)
    data, usual = finished(developing(album)), picture_settings(album)
    options.steps = usual.stop_at if options.steps is None else options.steps
    notes += [f"It also trains on {data.copies:,} wobbled copies."] * bool(data.copies)
    return Experiment(replace(usual, stop_at=0, **values), data), notes


def _scores(experiment: Experiment) -> tuple[Score, Score]:
    """On every training point, where the window makes do with a sample of pictures."""
    return Score.of(experiment.trainer.whole, experiment.data.unit), experiment.scores()[1]


def _train(experiment: Experiment, steps: int) -> None:
    batch = experiment.settings.batch_size or len(experiment.data.train)
    stretch = WORK_PER_REPORT // (len(experiment.network.parameters) * batch + 50_000)
    done = 0
    while done < steps and not experiment.diverged:
        show_progress("Training", done, steps)
        done += experiment.run(min(stretch, steps - done))
    show_progress("Training", steps, steps)


def _report(experiment: Experiment) -> dict[str, Any]:
    (train, test), data = _scores(experiment), experiment.data
    layers = [layer.astype(float) for layer in experiment.network.layers]
    rows = [data.train.rows(), data.test.rows()]
    if target := data.target:  # so that the layers give the number in the file's units
        layers[-1] *= target.unit
        layers[-1][:, -1] += target.centre
        rows = [[(*row[:-1], target.value(row[-1])) for row in each] for each in rows]
    return {
        "steps": experiment.step,
        "diverged": experiment.diverged,
        "loss": train.loss,
        "train_accuracy": train.accuracy,
        "test_accuracy": test.accuracy,
        "train_error": train.error,
        "test_error": test.error,
        "test_r2": test.r2,
        "layers": [
            {"weights": layer[:, :-1].tolist(), "biases": layer[:, -1].tolist()} for layer in layers
        ],
        "train_points": rows[0],
        "test_points": rows[1],
        "classes": dict(zip(data.class_names, data.class_counts, strict=True)),
        "skipped_rows": data.skipped_rows,
        "inputs": data.tally and list(map(_described, data.tally.inputs, data.inputs)),
        "baseline": None if target else data.baselines[1],
        "baseline_error": data.baselines[1] if target else None,
    }


def _described(extent: Extent, input: Input) -> dict[str, Any]:
    return {"name": extent.name, "words": input.words} if input.words else extent._asdict()


def _summary(experiment: Experiment, notes: list[str]) -> str:
    (train, test), data = _scores(experiment), experiment.data
    sizes = "-".join(map(str, experiment.network.architecture.sizes))
    lines = [
        f"{data.title}: {data.description}",
        *notes,
        f"A {sizes} {experiment.settings.activation} network after {experiment.step:,} steps:",
        f"  loss {train.loss:.4g}",
    ]
    for name, score, baseline in zip(
        ("training", "test"), (train, test), data.baselines, strict=True
    ):
        where = f"on {len(score.labels):,} {name} points"
        if score.accuracy is not None:
            guess = f"always guessing {data.class_names[int(data.usual_answer)]} would score"
            lines.append(f"  {score.accuracy:.1%} right {where}; {guess} {baseline:.1%}")
        elif score.error is not None:
            guess = f"always guessing the average would be off by {baseline:.4g}"
            lines.append(f"  off by {score.error:.4g} {where}; {guess}")
    if test.r2 is not None:
        lines.append(f"  R² {test.r2:.3f} on the test points")
    if len(data.inputs) > 2 and not data.album:
        shuffling, kind = Shuffling(data), "adds to the error" if data.target else "costs"
        harms = [(shuffling.harm(experiment.network, i), e.name) for i, e in enumerate(data.inputs)]
        lines.append(f"What shuffling one input {kind}:")
        form = ">z8.4g" if data.target else ">z8.1%"
        lines += [f"{harm:{form}}  {name}" for harm, name in sorted(harms, reverse=True)[:10]]
    diagnosis, warning = diagnose(experiment), giveaway(data)
    lines += map(str, dict.fromkeys(filter(None, [diagnosis and diagnosis.text, warning])))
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
    _train(experiment, STEPS if options.steps is None else options.steps)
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
        notes += map(str, filter(None, [giveaway(experiment.data)]))
        print(*map(printable, notes), sep="\n", end="\n" * bool(notes), file=sys.stderr)
    else:
        print(_summary(experiment, notes))
    return 0
