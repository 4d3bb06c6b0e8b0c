"""Opens the lessons. PageDown and PageUp turn the pages.

examples:
  nnsim learn
  nnsim learn backprop
"""

from argparse import ArgumentParser, Namespace

from nnsim.cli import BadInput
from nnsim.cli.launch import launch
from nnsim.files.lessons import lessons
from nnsim.game.kinds import Choice
from nnsim.ui.destinations import ToLesson, ToLessons


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("lesson", nargs="?", metavar="LESSON", help=", ".join(lessons()))


def run(options: Namespace) -> int:
    try:
        name = options.lesson and Choice(tuple(lessons())).check(options.lesson)
    except ValueError as problem:
        raise BadInput(f"LESSON: {problem}") from None
    return launch(ToLesson(name) if name else ToLessons())
