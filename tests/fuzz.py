"""Feeds the file readers damaged files. Each must open, or be refused with a FileProblem.

python tests/fuzz.py table|level|pack|run|results SECONDS
"""

import io
import json
import os
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from making import DIGITS, birds, doodle_files, ods, picture, result, xls, xlsx, zipped
from test_odd_tables import FLAWED, FORMS, skewed, survey

from nnsim.core.pictures import drawn, seen
from nnsim.files.assets import asset
from nnsim.files.levels.packs import campaign, read_pack
from nnsim.files.levels.results import read_player
from nnsim.files.marking.gathering import gather
from nnsim.files.marking.markbook import Markbook
from nnsim.files.marking.rows import grades
from nnsim.files.picture_sets import members_of, reading
from nnsim.files.pictures import read_sketch
from nnsim.files.problems import FileProblem
from nnsim.files.python_export import python_function
from nnsim.files.runs import SavedRun, encode_run, parse_run, read_run
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import Layout, TableFile
from nnsim.game.album import Album
from nnsim.game.asking import replies, spots_of, typical_example
from nnsim.game.diagnosis import diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.importance import telling_slice
from nnsim.game.jobs import finished
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.solutions import make_move
from nnsim.game.picture_data import bare, developing, picture_settings
from nnsim.game.settings import Settings
from nnsim.ui.figures.axes import tick_values
from nnsim.ui.numbers import measured, short

OLD = Path(__file__).parent / "released" / "0.1.0"
TOKEN = re.compile(rb'"[^"\n]*"|[-+\w.]+')
VALUES = [
    *b"0 -1 1 2 17 0.5 1e308 -1e308 1e-320 1e99 1e39 nan inf NaN".split(),
    *b"true null [] {} [[]] [0] [1,2,3]".split(),
    *(
        b"9" * 30,
        b"9" * 5000,
        b'""',
        b'"a"',
        b'"\\ud800"',
        b'"\\u0000"',
        b'"log"',
        b'"../x"',
        b"NA",
    ),
    *(
        b"1.200",
        b"1,5",
        b"40%",
        b"3 kg",
        b"#REF!",
        b"Total",
        b"",
        b"\xff",
        "²é٣".encode(),
        b"XFD1048576",
    ),
]
MORE_KEYS = b"""format = 2
id = "a"
title = "All the keys"
story = "fish"
[data]
drawn = [[1, 2, 0], [-1, 0, 1]]
test = [[0, 0, 1], [2, 0, 0]]
x_range = [1, 1000]
x_scale = "log"
y_scale = "log"
y_knee = 2
[rules]
unlocked = ["weights", "switch_off", "erase", "draw", "hidden"]
max_changes = 4
max_steps = 9
judge = "end"
[groups]
by = "x"
at = [100]
[par]
max_weights = 9
[goal]
max_gap = 0.1
min_worst_group = 0.5
min_worst_class = 0.5
[solution]
switch_off = [[1, 2]]
set_weights = [[1, 1, 3, 0.5]]
[[solution.then]]
step = 2
hidden = [2]
erase = [[1, 2, 0.1]]
"""
MANY_INPUTS = b"""format = 2
title = "A number from three columns"
[data]
columns = [
    { name = "size", range = [1, 90], scale = "log" },
    { name = "kind", words = ["a", "b", "c"] },
]
target = "mass"
target_range = [0, 50]
drawn = [[1, 1.5, -1.5, -1.5, 0.5], [-2, -1.5, 1.5, -1.5, -1]]
test = [[4, -1.5, -1.5, 1.5, 2]]
[start]
learning_rate = 0.1
frozen = [[1, 2], [2, 1, 0]]
[goal]
max_test_error = 5
"""


def table_run(content=None):
    data = TableImport(TableFile("t.csv", (content or skewed(500)).encode()), 1).data
    experiment = Experiment(Settings(optimizer="adam", batch_size=7, learning_rate=0.03), data)
    experiment.run(9)
    return encode_run(SavedRun(experiment.snapshot(), experiment.timeline.marks))


def picture_run():
    album = Album.blank().with_example(drawn(np.array(DIGITS[0][0])), 1)
    settings = replace(picture_settings(album), hidden=(1,), optimizer="sgd")
    return encode_run(SavedRun(Experiment(settings, bare(album)).snapshot(), []))


def samples(kind):
    if kind == "table":
        texts = [content for _, content in FORMS.values()] + [skewed(), survey("1.6 m", "1.70")]
        contents = [text.encode() if isinstance(text, str) else text for text in texts]
        return [*contents, birds(30).encode(), xlsx(FLAWED), xls(FLAWED), ods(FLAWED)]
    if kind == "level":
        files = [*asset("levels").glob("[0-9]*.toml"), OLD / "towns.toml"]
        return [file.read_bytes() for file in sorted(files)] + [MORE_KEYS, MANY_INPUTS] * 6
    if kind == "pack":
        inner = {f"é/{name}": (OLD / name).read_bytes() for name in ("towns.toml", "towns.csv")}
        return [(OLD / "pack.zip").read_bytes(), zipped(inner)]
    if kind == "picture":
        looks = ({}, {"paper": None}, {"kind": "jpg"})
        return [picture(DIGITS[2], (40, 30), pen=2, **look) for look in looks]
    if kind == "pictures":
        return [zipped(doodle_files(2, size=(30, 30), pen=2))]
    if kind == "run":
        return [(OLD / name).read_bytes() for name in ("table.json", "home/sandbox.json")] + [
            table_run(),
            table_run(birds(12)),
            picture_run(),
        ]
    results = [result(campaign().levels[number]) for number in (2, 22, 23, 26, 34, 36)]
    new = {"format": "nnsim-results", "version": 2, "student": "A", "id": "ab", "results": results}
    old = json.loads((OLD / "home/results/zoe.json").read_text())
    return [json.dumps(each).encode() for each in (new, old | {"results": old["results"][2:6]})]


def damaged(data, dice):
    if data.startswith(b"PK") and dice.random() < 0.7:  # or the checksums would stop nearly all
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
            name = dice.choices(list(parts), [len(part) + 1 for part in parts.values()])[0]
            return zipped(parts | {name: damaged(parts[name], dice)})
    at, tokens, way = dice.randrange(len(data) + 1), list(TOKEN.finditer(data)), dice.random()
    if way < 0.55 and tokens:
        # Most tokens are points' numbers, so often pick one that follows a key.
        after_key = [
            each
            for each in tokens
            if data[max(each.start() - 3, 0) : each.start()].strip(b" [")[-1:] in (b"=", b":")
        ]
        token = dice.choice(after_key if after_key and dice.random() < 0.6 else tokens)
        value = dice.choice(VALUES) if dice.random() < 0.7 else dice.choice(tokens)[0]
        if way < 0.05:
            return data.replace(token[0], value[:40])
        return data[: token.start()] + value + data[token.end() :]
    if way < 0.75:
        lines = data.splitlines(keepends=True) or [b""]
        place = dice.randrange(len(lines))
        lines[place : place + dice.randrange(4)] = dice.choices(lines, k=dice.randrange(3))
        return b"".join(lines)
    if way < 0.95:
        byte = bytes([dice.choice([*b'\0\xff\x7f",;\t\n .-', dice.randrange(256)])])
        return data[:at] + byte + data[at + dice.randrange(2) :]
    return data[:at]


def use(experiment):
    """What the game does with whatever has opened."""
    if album := experiment.data.album:
        experiment.supply(finished(developing(album)))
    experiment.run(3)
    experiment.trace()
    diagnose(experiment)
    parse_run("again", encode_run(SavedRun(experiment.snapshot(), experiment.timeline.marks)))
    if album:
        return
    compile(python_function(experiment.network, experiment.data), "network", "exec")
    data = experiment.data
    replies(experiment.network, data, spots_of(data, [typical_example(data)]))
    telling_slice(data)
    for axis in experiment.data.axes:
        assert len([*map(short, tick_values(axis, 9)), measured(axis.value(1))]) < 30


def open_table(path, dice):
    work = TableImport(TableFile.read(path), 1)
    if dice.random() < 0.3:
        work.lay_out(Layout(header_row=dice.randrange(4)))
    if work.selection:
        work.answer({cell: dice.choice([cell.likely, cell.plain, None]) for cell in work.odd})
    if work.data:
        use(Experiment(data=work.data))


def open_pack(path, dice):
    pack = read_pack(path)
    if not pack.levels:
        raise FileProblem(pack.entries[0].problem if pack.entries else str(path))
    for level in pack.levels:
        attempt = Attempt(level)
        with suppress(ValueError):  # `check` reports these
            for move in level.solution or ():
                make_move(attempt.experiment, move)
        use(attempt.experiment)
        attempt.finish()
        attempt.shortfall()


def open_run(path, dice):
    run, experiment = read_run(path), Experiment()
    experiment.open(run.snapshot, run.marks)
    use(experiment)


def open_picture(path, dice):
    assert np.isfinite(seen(read_sketch(path, path.read_bytes())[None])).all()


def open_pictures(path, dice):
    album = finished(reading(path, members_of(path), 1)).album
    use(Experiment(picture_settings(album), bare(album)))


def open_results(path, dice):
    read_player(path)
    book = Markbook(campaign().levels, {})
    finished(book.reading(gather([path])))
    finished(book.replaying())
    grades(book)


READERS = {
    "table": ("t.csv", open_table),
    "level": ("level.toml", open_pack),
    "pack": ("pack.zip", open_pack),
    "picture": ("p.png", open_picture),
    "pictures": ("set.zip", open_pictures),
    "run": ("run.json", open_run),
    "results": ("results.json", open_results),
}


def tries(kind, folder, seed):
    """Yields for each file whether it opened. One that fails is left in the folder."""
    dice, contents, (name, read) = random.Random(seed), samples(kind), READERS[kind]
    (folder / "towns.csv").write_bytes((OLD / "towns.csv").read_bytes())
    while True:
        data = dice.choice(contents)
        for _ in range(dice.choice((1, 1, 2, 3, 8))):
            data = damaged(data, dice)
        (folder / name).write_bytes(data)
        try:
            read(folder / name, dice)
            yield True
        except FileProblem as problem:
            assert name in str(problem)
            yield False


def main(kind, seconds):
    warnings.simplefilter("error", RuntimeWarning)
    outcomes, faults, slowest = [], set(), 0
    end = time.monotonic() + float(seconds)
    while time.monotonic() < end:
        folder = Path(tempfile.mkdtemp())
        try:
            before = time.monotonic()
            for opened in tries(kind, folder, random.random()):
                outcomes.append(opened)
                slowest, before = max(slowest, time.monotonic() - before), time.monotonic()
                if before > end:
                    break
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1][:2]
            if place not in faults:
                print(f"The file is in {folder}", *traceback.format_exception(error)[-4:], sep="\n")
            faults.add(place)
    print(f"{kind}: {len(outcomes):,} files, {sum(outcomes):,} opened, slowest {slowest:.1f} s.")
    return len(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
