"""Makes the files that tests open."""

import io
import json
import random
import zipfile

import openpyxl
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
