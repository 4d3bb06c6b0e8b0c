"""Plays Point Storm or Beat Backprop. With neither, opens the title screen, which has both.

examples:
  nnsim arcade storm
  nnsim arcade race
"""

from argparse import ArgumentParser, Namespace

from nnsim.cli.launch import launch
from nnsim.ui.destinations import GAMES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=str.lower, choices=GAMES, default=None)


def run(options: Namespace) -> int:
    return launch(GAMES.get(options.game))
