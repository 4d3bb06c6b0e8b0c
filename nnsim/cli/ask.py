"""Gives a saved run's answer for each row of a table. Columns are matched by name.

examples:
  nnsim ask penguins.json new-birds.csv
  nnsim ask penguins.json new-birds.xlsx --json
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nnsim.cli import BadInput, printable
from nnsim.cli.tables import add_layout_flags, layout_of
from nnsim.files.folders import matching
from nnsim.files.runs import read_run
from nnsim.files.tables.questions import Questions, read_questions
from nnsim.files.tables.table import TableFile
from nnsim.game import asking
from nnsim.game.snapshot import Snapshot

MOST_NAMED = 40  # odd cells


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("saved", type=Path, metavar="RUN", help="a saved run")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a table of examples")
    parser.add_argument("--json", action="store_true", help="print one JSON list")
    add_layout_flags(parser)


def _refuse_odd(questions: Questions) -> None:
    lines = [f"{questions.table.name}: {cell.description}" for cell in questions.odd[:MOST_NAMED]]
    if more := len(questions.odd) - len(lines):
        lines.append(f"And {more:,} more.")
    advice = "Correct these cells, or add --skip-odd to leave their rows unanswered."
    raise BadInput("\n".join([*map(printable, lines), advice]))


def _answers(moment: Snapshot, questions: Questions) -> list[tuple[asking.Reply | None, str]]:
    """For each row, the reply and a remark."""
    examples = [example for example in questions.examples if example]
    spots = asking.spots_of(moment.data, examples) if examples else moment.data.train.xy[:0]
    replies = iter(asking.replies(moment.network, moment.data, spots))
    remarks = (
        "; ".join(
            f"{name} is outside what it saw, {low:.6g} to {high:.6g}" for name, low, high in each
        )
        for each in asking.outside(moment.data, spots)
    )
    return [
        (next(replies), next(remarks)) if example else (None, "skipped")
        for example in questions.examples
    ]


def _in_words(reply: asking.Reply) -> str:
    if not reply.chances:
        return f"{reply.answer:.6g}"
    likeliest = sorted(reply.chances.items(), key=lambda pair: -pair[1])
    return f"{reply.answer}  ({', '.join(f'{name} {share:.1%}' for name, share in likeliest)})"


def run(options: Namespace) -> int:
    moment, layout = read_run(options.saved).snapshot, layout_of(options)
    asked = [
        read_questions(TableFile.read(p), layout, moment.data) for p in matching(options.files)
    ]
    for questions in asked:
        if questions.odd and not options.skip_odd:
            _refuse_odd(questions)
    everything = []
    for questions in asked:
        table = questions.table
        for note in table.notes:
            print(printable(f"{table.name}: {note}"), file=sys.stderr)
        for row, (reply, remark) in zip(
            table.row_numbers, _answers(moment, questions), strict=True
        ):
            place = f"{table.name}: row {row}" if len(asked) > 1 else f"row {row}"
            everything.append(reply._asdict() if reply else {"answer": None, "chances": {}})
            if not options.json:
                print(
                    printable(
                        "  ".join(filter(None, [f"{place}:", reply and _in_words(reply), remark]))
                    )
                )
            elif remark:
                print(printable(f"{place}: {remark}"), file=sys.stderr)
    if options.json:
        print(json.dumps(everything, allow_nan=False))
    return 0
