"""Plays Fence, Point Storm or Beat Backprop. With none of them, opens the arcade.

examples:
  nnsim arcade fence
  nnsim arcade storm
  nnsim arcade race
"""

from argparse import ArgumentParser, Namespace

from nnsim.cli.launch import launch
from nnsim.ui.destinations import GAMES, ToArcade


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=str.lower, choices=GAMES, default=None)


def run(options: Namespace) -> int:
    return launch((ToArcade(), GAMES.get(options.game)))
