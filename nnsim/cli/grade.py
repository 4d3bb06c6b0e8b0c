"""Turns students' result files into a table, measuring each saved network again.

Name your own levels beside the results, unless they are in your levels folder.

examples:
  nnsim grade handed-in
  nnsim grade handed-in my-pack.zip --out marks.csv
"""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from nnsim.cli import BadInput, printable
from nnsim.cli.progress import show_progress
from nnsim.files.disk import check_replaceable, write_atomically
from nnsim.files.exports import check_own_spreadsheet, spreadsheet
from nnsim.files.folders import files_under, matching
from nnsim.files.home import Home
from nnsim.files.levels.grading import Grade, grade_pupil, pupils_of
from nnsim.files.levels.packs import Entry, campaign, is_pack, read_pack, read_with_inner
from nnsim.files.levels.results import Player, read_player
from nnsim.files.problems import FileProblem
from nnsim.game.levels.level import Level


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="result files, levels, or folders of them",
    )
    parser.add_argument("--out", type=Path, metavar="FILE.csv", help="also write the table here")


def _unreadable(problem: object) -> Grade:
    return Grade("", "", None, None, None, None, f"not read: {str(problem).splitlines()[0]}")


def _gather(options: Namespace) -> tuple[list[Path], list[Level], list[Grade]]:
    """The result files, the levels to check them against, and the files that are neither."""
    own = Home.find().levels
    usual = campaign().entries + (read_with_inner(own) if own.is_dir() else [])
    entries: list[Entry] = []
    results: list[Path] = []
    failures: list[Grade] = []
    files = {file.resolve(): file for path in matching(options.paths) for file in files_under(path)}
    files.pop(options.out and options.out.resolve(), None)
    level_folders = {file.parent for file in files.values() if is_pack(file)}
    for file in files.values():
        if is_pack(file):
            try:
                found = read_pack(file).entries
                problems = [str(entry.problem) for entry in found if entry.problem]
                if not found and file.suffix.lower() == ".zip":
                    problems = [f"{file}: it holds no levels. If it holds results, unpack it."]
            except FileProblem as problem:
                found, problems = [], [str(problem)]
            entries += found
            failures += map(_unreadable, problems)
        elif not (file.suffix.lower() == ".csv" and file.parent in level_folders):
            results.append(file)
    levels = [entry.level for entry in entries if entry.level]
    # A level that is named outranks any other version of it.
    ids, titles = {level.id for level in levels} - {""}, {level.title for level in levels}
    others = (entry.level for entry in usual if entry.level)
    levels += [
        each for each in others if (each.id not in ids if each.id else each.title not in titles)
    ]
    return results, levels, failures


def _table(grades: list[Grade]) -> str:
    def text(cell: object) -> str:
        shown = "" if cell is None else f"{cell:.1%}" if isinstance(cell, float) else str(cell)
        return printable(shown)

    lines = [list(Grade._fields), *([text(cell) for cell in grade] for grade in grades)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def run(options: Namespace) -> int:
    if options.out and options.out.suffix.lower() != ".csv":
        raise BadInput(f"--out: {options.out} should end in .csv.")
    if options.out:
        check_replaceable(options.out, partial(check_own_spreadsheet, header=Grade._fields))
    results, levels, failures = _gather(options)
    if not results:
        raise BadInput(f"{options.paths[0]}: there are no result files in it.")
    files: dict[Path, Player] = {}
    for done, path in enumerate(results):
        show_progress("Reading", done, len(results))
        try:
            files[path] = read_player(path)
        except FileProblem as problem:
            failures.append(_unreadable(problem))
    grades: list[Grade] = []
    for done, pupil in enumerate(pupils_of(files)):
        show_progress("Grading", done, len(results))
        grades += grade_pupil(pupil, levels)
    show_progress("Grading", len(results), len(results))
    grades = sorted(grades, key=lambda grade: grade.student.casefold()) + failures
    print(_table(grades))
    if options.out:
        write_atomically(options.out, spreadsheet([Grade._fields, *grades]))
    return 0
