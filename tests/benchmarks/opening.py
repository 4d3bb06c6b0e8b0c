"""How the time to open a file grows with its size."""

import io
import shutil
from contextlib import redirect_stdout
from functools import partial

import openpyxl
from making import doodle_files, hand_in, result, wide_table, zipped
from report import heading, judged, row, seconds

from nnsim import cli
from nnsim.dialogs.waiting import Waiting
from nnsim.files.levels.packs import campaign
from nnsim.files.runs import SavedRun, write_run
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import finished
from nnsim.game.settings import Settings
from nnsim.opening import opening


def rows(count):
    return [
        ("length", "mass", "kind"),
        *((i * 0.37 % 11, i * 7 % 1013, "ab"[i % 2]) for i in range(count)),
    ]


def text_table(path, count):
    path.write_text("\n".join(",".join(map(str, cells)) for cells in rows(count)))


def wide(path, count):
    path.write_text(wide_table(64, count))


def workbook(path, count):
    book = openpyxl.Workbook()
    for cells in rows(count):
        book.active.append(cells)
    book.save(path)


def doodles(path, count):
    path.write_bytes(zipped(doodle_files(count // 3, size=(400, 400))))


def opened(path):
    if isinstance(effect := opening(path), Waiting):
        finished(effect.job)


def pack(path, count):
    path.mkdir()
    for index in range(count):
        shutil.copy(campaign().entries[index % 20].path, path / f"{index}.toml")


def run(path, count):
    experiment = Experiment(Settings(points=count))
    experiment.run(300)
    write_run(path, SavedRun(experiment.snapshot(), experiment.timeline.marks))


def main(folder):
    heading("Opening files", "File", "Usual size", "Ten times that", "Ratio")
    for name, make, suffix, count in (
        ("CSV, 500 rows", text_table, ".csv", 500),
        ("CSV, 20,000 rows", text_table, ".csv", 20_000),
        ("CSV, 64 inputs, 500 rows", wide, ".csv", 500),
        ("XLSX, 2,000 rows", workbook, ".xlsx", 2000),
        ("zip, 60 pictures of 400 × 400", doodles, ".zip", 60),
        ("pack, 20 levels", pack, "", 20),
        ("saved run, 500 points", run, ".json", 500),
    ):
        times = []
        for size in (count, 10 * count):
            path = folder / f"{make.__name__}{size}{suffix}"
            make(path, size)
            times.append(1000 * min(seconds(partial(opened, path)) for _ in range(3)))
        row(
            name,
            *(f"{each:,.0f} ms" for each in times),
            judged(f"{times[1] / times[0]:.1f}", times[1] < 12 * times[0]),
        )

    levels = [entry.level for entry in campaign().entries]
    results = [result(level) for level in levels]
    for number in range(35):
        hand_in(folder / "class", f"Student {number}", results)
    with redirect_stdout(io.StringIO()):
        taken = seconds(lambda: cli.main(["grade", str(folder / "class")]))
    print(f"\n`nnsim grade` on 35 students with 20 levels each: {taken:.1f} s.")
