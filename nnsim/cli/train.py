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

from nnsim.cli import BadInput, printable, usage
from nnsim.cli.launch import require_pygame_ce
from nnsim.cli.progress import show_progress
from nnsim.cli.reports import report, summary
from nnsim.cli.tables import add_layout_flags, layout_of, reader
from nnsim.core.datasets import SHAPES
from nnsim.core.heads import Task
from nnsim.files.disk import check_replaceable, write_atomically
from nnsim.game.album import Album
from nnsim.game.commands import Change
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.importance import giveaway
from nnsim.game.jobs import finished
from nnsim.game.kinds import Choice, Number, Several, did_you_mean
from nnsim.game.picture_data import developing, picture_settings
from nnsim.game.presets import shape_setup, table_setup
from nnsim.game.settings import MAX_STEPS, SPECS, Settings
from nnsim.messages import NO_TEXT, Text, _, joined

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
ONLY_FOR_TABLES = _("{flag} applies only to a table given with --data.")
STEPS = 600
WORK_PER_REPORT = 5_000_000_000  # weights × points


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shapes = ", ".join(SHAPES) + "; digits"
    add(
        "--data",
        default=Settings.shape,
        metavar="SHAPE|FILE",
        help=usage(
            _(
                "{shapes}; a table; a folder or zip of pictures; or a saved run",
                shapes=shapes,
            )
        ),
    )
    add(
        "--steps",
        type=reader(Number(0, MAX_STEPS, whole=True)),
        metavar="N",
        help=usage(_("default: {steps}, or 1,350 for digits and over 200 pictures", steps=STEPS)),
    )
    for name in FLAGGED:
        spec = SPECS[name]
        names = NO_TEXT
        if isinstance(spec.kind, Choice | Several):
            names = _("Allowed: {names}.", names=", ".join(spec.kind.names))
        default = "--seed" if name == "data_seed" else spec.kind.show(getattr(Settings, name))
        add(
            _flag(name),
            type=reader(spec.kind),
            metavar="X",
            help=usage(joined([spec.help, names, _("Default: {value}.", value=default)])),
        )
    add("--label", metavar="COL", help=usage(_("the table's column of classes, by name or number")))
    add("--target", metavar="COL", help=usage(_("or its column with the number to predict")))
    add(
        "--inputs",
        metavar="A,B,C",
        help=usage(_("the columns to learn from; default: all that fit")),
    )
    for name in ("x", "y"):
        add(
            _flag(name),
            metavar="COL",
            help=usage(_("or two columns of numbers: this is {name}", name=name)),
        )
    add(
        "--classes",
        metavar="A,B",
        help=usage(_("some of the label's classes, or one against the rest")),
    )
    add_layout_flags(parser)
    add("--json", action="store_true", help=usage(_("print one JSON object")))
    add("--picture", type=Path, metavar="FILE.png", help=usage(_("save a picture of the result")))
    add("--save", type=Path, metavar="FILE", help=usage(_("save the run")))


def _refuse_flags(options: Namespace, names: tuple[str, ...], reason: Text) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise BadInput(reason.of(flag=_flag(name)))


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
        advice = str(_("Correct these cells, in the file or in `nnsim play`, or add --skip-odd."))
        raise BadInput("\n".join([*map(printable, lines), advice]))
    data, outcome = (
        selection.data(seed, answers),
        _("Skipped {what}") if answers else _("Used as it stands: {what}"),
    )
    notes = [*map(str, selection.notes)] + [
        str(outcome.of(what=cell.description)) for cell in selection.odd
    ]
    return data, notes + [
        str(_("{name} is on a log scale.", name=a.name)) for a in data.axes if a.scale == "log"
    ]


def _experiment(options: Namespace) -> tuple[Experiment, list[str]]:
    """With notes on how its table was read."""
    values = {
        name: getattr(options, name) for name in FLAGGED if getattr(options, name) is not None
    }
    path, shape = Path(options.data), options.data.strip().casefold()
    is_digits = shape == "digits" and (options.data == shape or not os.path.lexists(path))
    if shape not in SHAPES and not is_digits and not path.suffix and not os.path.lexists(path):
        advice = did_you_mean(shape, [*SHAPES, "digits"])
        raise BadInput(
            _("--data: {name} is no shape and no file. {advice}", name=options.data, advice=advice)
        )
    is_run = path.suffix.lower() == ".json"
    if shape in SHAPES or is_run:
        _refuse_flags(options, TABLE_FLAGS, ONLY_FOR_TABLES)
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
    _refuse_flags(options, SHAPE_FLAGS, _("{flag} applies only to the built-in shapes."))
    if is_digits or path.is_dir() or path.suffix.lower() == ".zip":
        _refuse_flags(options, TABLE_FLAGS[:-1], ONLY_FOR_TABLES)
        return _on_pictures(None if is_digits else path, values, options)
    data, notes = _table_data(options, values["data_seed"])
    settings = replace(Settings().for_task(data.task), **table_setup(data) | values)
    return Experiment(settings, data), notes


def _on_pictures(
    path: Path | None, values: dict[str, Any], options: Namespace
) -> tuple[Experiment, list[str]]:
    """With no path, on made-up digits."""
    album, notes = (
        Album.of_digits(values["data_seed"]),
        [str(_("They are made up from stroke patterns."))],
    )
    if path:
        from nnsim.cli.picture_files import album_in

        album, notes = album_in(path, values["data_seed"], options.skip_odd)
    data, usual = finished(developing(album)), picture_settings(album)
    options.steps = usual.stop_at if options.steps is None else options.steps
    notes += [str(_("It also trains on {count:,} wobbled copies.", count=data.copies))] * bool(
        data.copies
    )
    return Experiment(replace(usual, stop_at=0, **values), data), notes


def _train(experiment: Experiment, steps: int) -> None:
    batch = experiment.settings.batch_size or len(experiment.data.train)
    stretch = WORK_PER_REPORT // (len(experiment.network.parameters) * batch + 50_000)
    done = 0
    while done < steps and not experiment.diverged:
        show_progress(_("Training"), done, steps)
        done += experiment.run(min(stretch, steps - done))
    show_progress(_("Training"), steps, steps)


def run(options: Namespace) -> int:
    try:
        experiment, notes = _experiment(options)
    except ValueError as problem:  # hand-set weights that do not fit the network
        raise BadInput(f"--{problem}") from None
    if not len(experiment.data.train):
        raise BadInput(
            _(
                "--data: {name} has no points to train on. Draw some in `nnsim play`.",
                name=options.data,
            )
        )
    if options.picture and options.picture.suffix.lower() != ".png":
        raise BadInput(
            _(
                "{flag}: {path} should end in {endings}.",
                flag="--picture",
                path=options.picture,
                endings=".png",
            )
        )
    if options.picture:
        from nnsim.files import exports

        check_replaceable(options.picture, exports.check_own_picture)
    if options.save:
        from nnsim.files import runs

        check_replaceable(options.save, runs.read_run)
    _train(experiment, STEPS if options.steps is None else options.steps)
    if options.save:
        runs.write_run(options.save, runs.SavedRun.of(experiment))
    if options.picture:
        require_pygame_ce()
        from nnsim.cli.portrait import portrait

        write_atomically(options.picture, exports.signed(portrait(experiment)))
    if options.json:
        print(json.dumps(report(experiment), allow_nan=False))
        notes += map(str, filter(None, [giveaway(experiment.data)]))
        print(*map(printable, notes), sep="\n", end="\n" * bool(notes), file=sys.stderr)
    else:
        print(summary(experiment, notes))
    return 0
