"""Opens the sandbox, or a table, a folder of pictures, a saved run, a level or a pack.

examples:
  nnsim play
  nnsim play leaves.csv
  nnsim play my-levels.zip
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nnsim.cli.launch import launch, require_pygame_ce
from nnsim.ui.destinations import ToSandbox


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")


def run(options: Namespace) -> int:
    if options.file is None:
        return launch(ToSandbox())
    require_pygame_ce()
    from nnsim.opening import opening

    return launch(opening(options.file))
