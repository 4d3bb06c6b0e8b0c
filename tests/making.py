"""Makes the files that tests open."""

import io
import json
import random
import sys
import zipfile

import numpy as np
import openpyxl
import pygame
import pytest
import xlwt

from nnsim.files.levels.results import Player, Result, encode_player
from nnsim.files.tables.choice import Choice, settle
from nnsim.files.tables.loading import Selection
from nnsim.files.tables.table import TableFile
from nnsim.game.levels import solutions


def birds(count=90):
    """A made-up table with something of everything. Beak and wing tell the kind; luck does not."""
    dice = random.Random(1)
    lines = ["ID,Seen on,Observer's name,E-mail,beak (mm),wing,luck,shore,ringed,mass,kind"]
    for n in range(count):
        kind = n % 3
        beak, wing = dice.gauss(30 + 5 * kind, 2.5), dice.gauss(200 + 30 * (kind == 1), 9)
        shore, ringed = dice.choice(["rock", "sand", "mud"]), dice.choice(["yes", "no"])
        mass = 10 * beak + 2 * wing + 80 * (shore == "mud") + dice.gauss(0, 15)
        who = f"{5000 + 7 * n},2027-03-{n % 3 + 1:02},Watcher{'ABC'[n % 3]},w{n % 3}@school.example"
        values = f"{beak:.1f},{wing:.0f},{dice.random():.3f},{shore},{ringed},{mass:.0f}"
        lines.append(f"{who},{values},{('auk', 'gull', 'tern')[kind]}")
    return "\n".join(lines) + "\n"


def wide_table(inputs, rows, classes=10):
    """With no classes, the answer is a number."""
    dice = random.Random(2)
    lines = [",".join([*(f"measure {n + 1}" for n in range(inputs)), "answer"])]
    for _ in range(rows):
        values = [dice.gauss(0, 1) for _ in range(inputs)]
        best = max(
            range(classes), key=lambda n: values[n % inputs] * (-1) ** (n // inputs), default=0
        )
        answer = f"kind {best}" if classes else f"{sum(values[:5]):.3f}"
        lines.append(",".join([*(f"{value:.3f}" for value in values), answer]))
    return "\n".join(lines) + "\n"


def table_data(path, text, **choice):
    path.write_text(text)
    table = TableFile.read(path).table()
    return Selection(table, settle(table, Choice(**choice))).data(1)


def xlsx(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def xls(rows, far_cell=None):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("S")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if value == "#DIV/0!":
                sheet.row(number).set_cell_error(column, value)
            else:
                sheet.write(number, column, value)
    if far_cell:
        sheet.write(*far_cell, 1)
    book.save(file)
    return file.getvalue()


def ods(rows, more=""):
    """`more` is XML for further rows."""

    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        number = "" if isinstance(value, str) else f' office:value="{value}"'
        return (
            f'<table:table-cell office:value-type="{kind}"{number}>'
            f"<text:p>{value}</text:p></table:table-cell>"
        )

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text")
    )
    table = f'<table:table table:name="S">{body}{more}</table:table>'
    sheet = f"<office:spreadsheet>{table}</office:spreadsheet>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": (
                f"<office:document-content {spaces}><office:body>"
                f"{sheet}</office:body></office:document-content>"
            ),
        }
    )


def result(level, moves=None):
    """What a hand-in holds for one level: by default, its solution."""
    outcome = solutions.play(level, level.solution if moves is None else moves)
    player = Player(student="", results=[Result.of(level, outcome, {"run": 1}, 2)])
    return json.loads(encode_player(player))["results"][0]


def hand_in(folder, student, results, **more):
    folder.mkdir(parents=True, exist_ok=True)
    content = {"format": "nnsim-results", "version": 2, "student": student, "results": results}
    path = folder / f"{len(list(folder.iterdir())):03}.json"
    path.write_text(json.dumps(content | more))
    return path


def arc(x, y, wide, tall, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 12))
    return list(zip(x + wide * np.cos(angles), y + tall * np.sin(angles), strict=True))


# As strokes on a pad whose side is 1. They owe nothing to the game's own patterns.
DIGITS = [
    [arc(0.5, 0.5, 0.22, 0.33)],
    [[(0.52, 0.15), (0.48, 0.85)]],
    [[*arc(0.5, 0.33, 0.2, 0.17, 190, 390), (0.28, 0.82), (0.76, 0.82)]],
    [[*arc(0.48, 0.32, 0.19, 0.16, 210, 450), *arc(0.48, 0.66, 0.22, 0.18, 270, 510)]],
    [[(0.38, 0.15), (0.25, 0.56), (0.78, 0.56)], [(0.63, 0.2), (0.62, 0.87)]],
    [[(0.72, 0.17), (0.36, 0.17), *arc(0.48, 0.63, 0.22, 0.2, 230, 510)]],
    [[(0.62, 0.14), (0.42, 0.32), *arc(0.5, 0.67, 0.19, 0.17, 190, -170)]],
    [[(0.25, 0.2), (0.75, 0.2), (0.44, 0.86)]],
    [arc(0.5, 0.31, 0.16, 0.16), arc(0.5, 0.66, 0.2, 0.19)],
    [arc(0.48, 0.33, 0.18, 0.17), [(0.67, 0.28), (0.64, 0.86)]],
]
DOODLES = {
    "Sun": [
        arc(0.5, 0.5, 0.16, 0.16),
        *(
            list(ray)
            for ray in zip(
                arc(0.5, 0.5, 0.23, 0.23)[:-1:2], arc(0.5, 0.5, 0.38, 0.38)[:-1:2], strict=True
            )
        ),
    ],
    "House": [
        [
            (0.25, 0.45),
            (0.25, 0.8),
            (0.75, 0.8),
            (0.75, 0.45),
            (0.5, 0.18),
            (0.25, 0.45),
            (0.75, 0.45),
        ]
    ],
    "Fish": [[*arc(0.42, 0.5, 0.28, 0.15, 20, 340), (0.87, 0.66), (0.87, 0.34), (0.68, 0.55)]],
}


def shaky(strokes, seed):
    """As another hand would draw them."""
    random = np.random.default_rng(seed)
    bend = np.eye(2) * random.uniform(0.7, 1) + random.normal(0, 0.06, (2, 2))
    return [
        ((np.array(s) - 0.5 + random.normal(0, 0.01, (len(s), 2))) @ bend + 0.5).tolist()
        for s in strokes
    ]


def picture(strokes, size=(120, 120), ink="black", paper="white", pen=5, kind="png"):
    """A file's bytes. With no paper, that is clear."""
    if kind == "jpg" and sys.platform == "emscripten":
        pytest.skip("The site's pygame writes no JPEG; tests/browser has it read them")
    surface = pygame.Surface(size, 0 if paper else pygame.SRCALPHA, 32)
    surface.fill(paper or (0, 0, 0, 0))
    for stroke in strokes:
        pygame.draw.lines(surface, ink, False, (np.array(stroke) * min(size)).tolist(), pen)
    pygame.image.save(surface, file := io.BytesIO(), kind)
    return file.getvalue()


def doodle_files(count=5, seed=0, **look):
    return {
        f"{name}/{n}.png": picture(shaky(strokes, seed + n), **look)
        for name, strokes in DOODLES.items()
        for n in range(count)
    }


def class_hand_ins(levels, pupils):
    """A learning platform's zip. Some pupils solve each level, and the others only press Start."""
    dice, files = random.Random(3), {}
    tries = [(result(level), result(level, ())) for level in levels]
    for number in range(pupils):
        skill, name = dice.uniform(0.4, 1), f"Pupil {number + 1:02}"
        results = [both[dice.random() > skill] for both in tries if dice.random() < 0.95]
        content = {"format": "nnsim-results", "version": 2, "id": f"{number:016x}"}
        content |= {"student": name, "results": results}
        files[f"{name}_{number}_assignsubmission_file/work.json"] = json.dumps(content)
    return files
