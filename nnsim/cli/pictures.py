"""Opens Pictures: draw something, and watch a network learn to read it.

examples:
  nnsim pictures
"""

from argparse import ArgumentParser, Namespace

from nnsim.cli.launch import launch
from nnsim.ui.destinations import ToPictures


def configure(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace) -> int:
    return launch(ToPictures())
