"""Validates levels and plays their solutions. With no path, checks the campaign.

examples:
  nnsim check
  nnsim check my-level.toml my-pack.zip --json
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nnsim.cli import BadInput
from nnsim.cli.progress import show_progress
from nnsim.files.folders import matching
from nnsim.files.levels.packs import Entry, campaign, read_with_inner
from nnsim.game.jobs import finished
from nnsim.game.levels.solutions import fault_in_solution, play


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="a level, or a folder or .zip of levels"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON list")


def _check(entry: Entry) -> tuple[int | None, int | None, str]:
    """The stars for the solution and for changing nothing, and what is wrong."""
    level = entry.level
    if level is None:
        return None, None, str(entry.problem)
    untouched = play(level).stars
    if level.solution is None:
        return None, untouched, ""
    stars, fault = finished(fault_in_solution(level))
    return stars, untouched, f"{entry.path}: solution: {fault}" if fault else ""


def run(options: Namespace) -> int:
    entries = [] if options.paths else list(campaign().entries)
    for path in matching(options.paths):
        if not (found := read_with_inner(path)):
            raise BadInput(f"{path}: there are no levels in it.")
        entries += found
    reports, problems = [], []
    for done, entry in enumerate(entries):
        show_progress("Checking", done, len(entries))
        solution, untouched, problem = _check(entry)
        title = entry.level.title if entry.level else None
        reports.append(
            {
                "path": entry.path,
                "title": title,
                "solution_stars": solution,
                "untouched_stars": untouched,
            }
        )
        problems.append(problem)
    show_progress("Checking", len(entries), len(entries))

    for entry, report, problem in zip(entries, reports, problems, strict=True):
        if problem:
            print(problem, file=sys.stderr)
        elif entry.level and not options.json:
            stars = report["solution_stars"]
            solved = (
                "no solution given"
                if stars is None
                else f"solution {stars} of {len(entry.level.goals)} stars"
            )
            print(f"ok  {Path(entry.path).name}: {solved}, untouched {report['untouched_stars']}")
    passed = problems.count("")
    print(json.dumps(reports) if options.json else f"{passed} of {len(entries)} levels are sound.")
    return int(passed < len(entries))
