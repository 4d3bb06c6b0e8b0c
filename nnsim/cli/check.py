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

from nnsim.cli import BadInput
from nnsim.cli.progress import show_progress
from nnsim.files.folders import matching
from nnsim.files.levels.packs import Entry, campaign, read_with_inner
from nnsim.game.jobs import finished
from nnsim.game.levels.difficulty import PLAYS, Difficulty, measuring
from nnsim.game.levels.solutions import fault_in_solution


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="a level, or a folder or .zip of levels"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON list")
    parser.add_argument(
        "--quick", action="store_true", help=f"leave out the {PLAYS} random plays of each level"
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
        "no solution given"
        if stars is None
        else f"solution {stars} of {len(entry.level.goals)} stars",
        f"untouched {difficulty.untouched_stars}",
    ]
    if difficulty.blind_share is not None:
        parts.append(f"blind share {difficulty.blind_share:.1%}")
    first = f"ok  {Path(entry.path).name}: {', '.join(parts)}"
    return "\n".join([first, *(f"    warning: {text}" for text in difficulty.warnings)])


def run(options: Namespace) -> int:
    entries = [] if options.paths else list(campaign().entries)
    for path in matching(options.paths):
        if not (found := read_with_inner(path)):
            raise BadInput(f"{path}: there are no levels in it.")
        entries += found
    results = []
    for done, entry in enumerate(entries):
        show_progress("Checking", done, len(entries))
        results.append(_check(entry, 0 if options.quick else PLAYS))
    show_progress("Checking", len(entries), len(entries))

    for checked in results:
        if checked.problem:
            print(checked.problem, file=sys.stderr)
        elif not options.json:
            print(_in_words(checked))
    passed = sum(not checked.problem for checked in results)
    summary = f"{passed} of {len(entries)} levels are sound."
    print(json.dumps(list(map(_report, results))) if options.json else summary)
    return int(passed < len(entries))
