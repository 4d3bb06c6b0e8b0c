"""Turns students' hand-ins into a table. It measures each network again, and replays its moves.

Name your own levels beside the hand-ins, unless they are in your levels folder.

examples:
  nnsim grade handed-in
  nnsim grade submissions.zip my-pack.zip --out marks.xlsx
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from nnsim.cli import BadInput, printable, usage
from nnsim.cli.progress import show_progress
from nnsim.files.disk import check_replaceable, write_atomically
from nnsim.files.exports import check_own_spreadsheet, spreadsheet
from nnsim.files.folders import matching
from nnsim.files.home import Home
from nnsim.files.marking.gathering import gather
from nnsim.files.marking.markbook import Markbook
from nnsim.files.marking.rows import FIRST_COLUMNS, HEADINGS, Grade, grades
from nnsim.files.marking.workbook import check_own_workbook, workbook
from nnsim.messages import _, local
from nnsim.storage.desktop import known_levels

OWN_FILES: dict[str, Callable[[Path], None]] = {
    ".csv": partial(check_own_spreadsheet, header=FIRST_COLUMNS),
    ".xlsx": check_own_workbook,
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help=usage(_("hand-ins, levels, or folders or zips of them")),
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help=usage(_("also write the marks here, as .csv or .xlsx")),
    )
    parser.add_argument(
        "--merge-names",
        action="store_true",
        help=usage(_("take players who have one name for one pupil")),
    )


def _table(rows: list[Grade]) -> str:
    def text(cell: object) -> str:
        shown = (
            "" if cell is None else local(f"{cell:.1%}") if isinstance(cell, float) else str(cell)
        )
        return printable(shown)

    lines = [
        [*map(str, HEADINGS[: len(FIRST_COLUMNS)])],
        *([text(cell) for cell in row[: len(FIRST_COLUMNS)]] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def run(options: Namespace) -> int:
    out = options.out
    if out and out.suffix.lower() not in OWN_FILES:
        raise BadInput(
            _(
                "{flag}: {path} should end in {endings}.",
                flag="--out",
                path=out,
                endings=".csv / .xlsx",
            )
        )
    if out:
        check_replaceable(out, OWN_FILES[out.suffix.lower()])
    pile = gather(matching(options.paths), but=out)
    if not pile.files:
        reasons = map(str, pile.problems)
        raise BadInput(
            "\n".join(
                [
                    str(_("{path}: there are no result files in it.", path=options.paths[0])),
                    *reasons,
                ]
            )
        )
    book = Markbook(known_levels(Home.find()), {})
    for done in book.reading(pile):
        show_progress(_("Reading"), done, len(pile.files))
    for namesakes in book.namesakes() if options.merge_names else []:
        book.merge(namesakes)
    for percent, _stretches in groupby(book.replaying()):
        show_progress(_("Replaying"), percent, 100)
    show_progress(_("Replaying"), 100, 100)
    rows = grades(book)
    print(_table(rows))
    if out and out.suffix.lower() == ".xlsx":
        write_atomically(out, workbook(book, book.headings()))
    elif out:
        write_atomically(out, spreadsheet([Grade._fields, *rows]))
    return 0
