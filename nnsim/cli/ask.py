"""Gives a saved run's answer for each picture, or each row of a table. Columns are matched by name.

examples:
  nnsim ask penguins.json new-birds.csv
  nnsim ask penguins.json new-birds.xlsx --json
  nnsim ask digits.json seven.png more-digits/
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from nnsim.cli import BadInput, printable, usage
from nnsim.cli.picture_files import sketches_in
from nnsim.cli.tables import add_layout_flags, layout_of
from nnsim.core.pictures import seen
from nnsim.files.folders import matching
from nnsim.files.pictures import is_picture_name
from nnsim.files.runs import read_run
from nnsim.files.tables.questions import Questions, read_questions
from nnsim.files.tables.table import TableFile
from nnsim.game import asking
from nnsim.game.snapshot import Snapshot
from nnsim.messages import Text, _, local

MOST_NAMED = 40  # odd cells


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("saved", type=Path, metavar="RUN", help=usage(_("a saved run")))
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help=usage(_("a table of examples; or pictures, in a folder or zip too")),
    )
    parser.add_argument("--json", action="store_true", help=usage(_("print one JSON list")))
    add_layout_flags(parser)


def _refuse_odd(questions: Questions) -> None:
    lines = [f"{questions.table.name}: {cell.description}" for cell in questions.odd[:MOST_NAMED]]
    if more := len(questions.odd) - len(lines):
        lines.append(str(_("And {count:,} more.", count=more)))
    advice = _("Correct these cells, or add --skip-odd to leave their rows unanswered.")
    raise BadInput("\n".join([*map(printable, lines), str(advice)]))


def _answers(moment: Snapshot, questions: Questions) -> list[tuple[asking.Reply | None, str]]:
    """For each row, the reply and a remark."""
    examples = [example for example in questions.examples if example]
    spots = asking.spots_of(moment.data, examples) if examples else moment.data.train.xy[:0]
    replies = iter(asking.replies(moment.network, moment.data, spots))
    remarks = (
        "; ".join(
            str(
                _(
                    "{name} is outside what it saw, {low:.6g} to {high:.6g}",
                    name=name,
                    low=low,
                    high=high,
                )
            )
            for name, low, high in each
        )
        for each in asking.outside(moment.data, spots)
    )
    return [
        (next(replies), next(remarks)) if example else (None, str(_("skipped")))
        for example in questions.examples
    ]


def _in_words(reply: asking.Reply) -> str:
    if not reply.chances:
        return local(f"{reply.answer:.6g}")
    likeliest = sorted(reply.chances.items(), key=lambda pair: -pair[1])
    chances = (f"{name} {local(f'{share:.1%}')}" for name, share in likeliest)
    return f"{reply.answer}  ({', '.join(chances)})"


Line = tuple[str, asking.Reply | None, str]  # where the example is, the reply, and a remark


def _about_rows(moment: Snapshot, options: Namespace) -> Iterator[Line]:
    paths, layout = matching(options.files), layout_of(options)
    if picture := next((path for path in paths if is_picture_name(path.name)), None):
        raise BadInput(
            _(
                "{picture}: {run} did not learn from pictures. Give it a table.",
                picture=picture,
                run=options.saved,
            )
        )
    asked = [read_questions(TableFile.read(path), layout, moment.data) for path in paths]
    for questions in asked:
        if questions.odd and not options.skip_odd:
            _refuse_odd(questions)
    for questions in asked:
        table = questions.table
        for note in table.notes:
            print(printable(f"{table.name}: {note}"), file=sys.stderr)
        for row, answer in zip(table.row_numbers, _answers(moment, questions), strict=True):
            place = str(_("row {row}", row=row))
            yield f"{table.name}: {place}" if len(asked) > 1 else place, *answer


def _about_pictures(moment: Snapshot, options: Namespace) -> Iterator[Line]:
    for name, sketch in sketches_in(options.files, options.skip_odd):
        if isinstance(sketch, Text):
            yield (
                name,
                None,
                str(_("skipped, as {cause}", cause=str(sketch).removeprefix(f"{name}: "))),
            )
        else:
            yield name, asking.replies(moment.network, moment.data, seen(sketch[None]))[0], ""


def run(options: Namespace) -> int:
    moment, everything = read_run(options.saved).snapshot, []
    about = _about_pictures if moment.data.album else _about_rows
    for place, reply, remark in about(moment, options):
        everything.append(reply._asdict() if reply else {"answer": None, "chances": {}})
        if not options.json:
            words = filter(None, [f"{place}:", reply and _in_words(reply), remark])
            print(printable("  ".join(words)))
        elif remark:
            print(printable(f"{place}: {remark}"), file=sys.stderr)
    if options.json:
        print(json.dumps(everything, allow_nan=False))
    return 0
