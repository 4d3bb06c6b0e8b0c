"""Makes the files that tests open."""

import io
import json
import zipfile

import openpyxl
import xlwt

from nnsim.files.levels.results import Player, Result, encode_player
from nnsim.game.levels import solutions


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
