"""Makes one HTML page to print, with pictures, goals and questions, and then an answer key.

examples:
  nnsim worksheet my-level.toml --out sheet.html
  nnsim worksheet my-pack.zip --out sheet.html
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nnsim.cli import BadInput, usage
from nnsim.files.disk import check_replaceable, write_atomically
from nnsim.files.home import Home
from nnsim.files.levels.packs import read_pack
from nnsim.files.levels.setting_work import items_of
from nnsim.game.jobs import finished
from nnsim.messages import _
from nnsim.printing.worksheet import check_own_worksheet, making_worksheet
from nnsim.storage.desktop import known_levels


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", type=Path, metavar="PATH", help=usage(_("a level, or a folder or .zip of levels"))
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.html")


def run(options: Namespace) -> int:
    if options.out.suffix.lower() not in (".html", ".htm"):
        raise BadInput(
            _(
                "{flag}: {path} should end in {endings}.",
                flag="--out",
                path=options.out,
                endings=".html",
            )
        )
    check_replaceable(options.out, check_own_worksheet)
    pack = read_pack(options.path)
    if problems := [str(entry.problem) for entry in pack.entries if entry.problem]:
        raise BadInput("\n".join(problems))
    if not (items := items_of(pack, known_levels(Home.find()))):
        raise BadInput(_("{pack}: there are no levels in it.", pack=options.path))
    name = pack.levels[0].data.say(items[0].title) if pack.is_lone else pack.title
    write_atomically(options.out, finished(making_worksheet(name, items)))
    print(_("Saved {where}", where=options.out))
    return 0
