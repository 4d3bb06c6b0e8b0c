"""The flags that say how a table is to be read, for `train` and `ask`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from nnsim.cli import usage
from nnsim.files.text import ENCODINGS
from nnsim.game.kinds import Kind, Number
from nnsim.messages import _

if TYPE_CHECKING:
    from nnsim.files.tables.table import Layout


def reader(kind: Kind) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return kind.parse(text)
        except ValueError as problem:
            raise ArgumentTypeError(problem) from None

    return read


def add_layout_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--sheet", metavar="NAME", help=usage(_("a workbook's sheet; default: its longest table")))
    add(
        "--header-row",
        type=reader(Number(0, 10**7, whole=True)),
        metavar="N",
        help=usage(_("the row with a table's headings, or 0 for none; default: found")),
    )
    add(
        "--encoding",
        type=str.lower,
        choices=ENCODINGS,
        metavar="NAME",
        help=usage(
            _("a text table's, one of: {names}; default: guessed", names=", ".join(ENCODINGS))
        ),
    )
    add(
        "--skip-odd",
        action="store_const",
        const=True,
        help=usage(_("leave out rows with an odd cell, and unreadable pictures")),
    )


def layout_of(options: Namespace) -> "Layout":
    from nnsim.files.tables.table import Layout

    return Layout(options.sheet or "", options.header_row, options.encoding or "")
