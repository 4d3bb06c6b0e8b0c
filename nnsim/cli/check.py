"""Validates levels, plays their solutions, and tries them blindly. With no path, the campaign.

examples:
  nnsim check
  nnsim check my-level.toml my-pack.zip --json
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NamedTuple

from nnsim.cli import BadInput, usage
from nnsim.cli.progress import show_progress
from nnsim.files.folders import matching
from nnsim.files.levels.packs import Entry, campaign, read_with_inner
from nnsim.game.jobs import finished
from nnsim.game.levels.difficulty import PLAYS, Difficulty, measuring
from nnsim.game.levels.solutions import fault_in_solution
from nnsim.messages import _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help=usage(_("a level, or a folder or .zip of levels")),
    )
    parser.add_argument("--json", action="store_true", help=usage(_("print one JSON list")))
    parser.add_argument(
        "--quick",
        action="store_true",
        help=usage(_("leave out the {count} random plays of each level", count=PLAYS)),
    )


class Checked(NamedTuple):
    entry: Entry
    solution_stars: int | None
    difficulty: Difficulty | None
    problem: str


def _check(entry: Entry, plays: int) -> Checked:
    level = entry.level
    if level is None:
        return Checked(entry, None, None, str(entry.problem))
    difficulty = finished(measuring(level, plays))
    if level.solution is None:
        return Checked(entry, None, difficulty, "")
    stars, fault = finished(fault_in_solution(level))
    return Checked(entry, stars, difficulty, f"{entry.path}: solution: {fault}" if fault else "")


def _report(checked: Checked) -> dict[str, object]:
    entry, difficulty = checked.entry, checked.difficulty
    return {
        "path": entry.path,
        "title": entry.level.title if entry.level else None,
        "solution_stars": checked.solution_stars,
        "untouched_stars": difficulty and difficulty.untouched_stars,
        "blind_share": difficulty and difficulty.blind_share,
        "warnings": list(map(str, difficulty.warnings)) if difficulty else [],
    }


def _in_words(checked: Checked) -> str:
    entry, stars, difficulty, _problem = checked
    assert entry.level and difficulty
    parts = [
        _("no solution given")
        if stars is None
        else _("solution {stars} of {count} stars", stars=stars, count=len(entry.level.goals)),
        _("untouched {stars}", stars=difficulty.untouched_stars),
    ]
    if difficulty.blind_share is not None:
        parts.append(_("blind share {share:.1%}", share=difficulty.blind_share))
    first = f"ok  {Path(entry.path).name}: {', '.join(map(str, parts))}"
    return "\n".join(
        [first, *("    " + str(_("warning: {text}", text=text)) for text in difficulty.warnings)]
    )


def run(options: Namespace) -> int:
    entries = [] if options.paths else list(campaign().entries)
    for path in matching(options.paths):
        if not (found := read_with_inner(path)):
            raise BadInput(_("{pack}: there are no levels in it.", pack=path))
        entries += found
    results = []
    for done, entry in enumerate(entries):
        show_progress(_("Checking"), done, len(entries))
        results.append(_check(entry, 0 if options.quick else PLAYS))
    show_progress(_("Checking"), len(entries), len(entries))

    for checked in results:
        if checked.problem:
            print(checked.problem, file=sys.stderr)
        elif not options.json:
            print(_in_words(checked))
    passed = sum(not checked.problem for checked in results)
    summary = _("{passed} of {count} levels are sound.", passed=passed, count=len(entries))
    print(json.dumps(list(map(_report, results))) if options.json else summary)
    return int(passed < len(entries))
