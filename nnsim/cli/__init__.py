"""The command line. Each command is a small module with `configure` and `run`."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from nnsim import __version__
from nnsim.cli.streams import complain, is_closed_pipe, prepare_streams

COMMANDS = {
    "play": "open the sandbox, or a table, saved run, level or pack",
    "pictures": "draw something, and watch a network learn to read it",
    "learn": "open the lessons",
    "arcade": "play Fence, Point Storm or Beat Backprop",
    "kiosk": "run as an unattended exhibit",
    "train": "train without a window",
    "ask": "give a saved run's answers for a table's rows, or for pictures",
    "check": "validate levels and play their solutions",
    "grade": "turn pupils' hand-ins into a table of marks",
    "worksheet": "make a page to print for a level or a pack, with an answer key",
}
INTERNAL_ERROR = 70
# These must be set before the libraries load.
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # on matrices this small, more threads only burn a core
    "PYDANTIC_DISABLE_PLUGINS": "1",  # looking for them reads every installed package
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "SDL_IME_SHOW_UI": "1",  # an input method's list of candidates
    "SDL_WINDOWS_DPI_SCALING": "1",  # sizes grow with the system's scaling, and pixels stay sharp
}


class BadInput(Exception):
    """Ends the program with its message, and exit status 2."""


def printable(text: str) -> str:
    """Someone's words, with nothing in them that a terminal would obey."""
    return "".join(filter(str.isprintable, text))


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


def _parser(arguments: Sequence[str]) -> Parser:
    parser = Parser(
        prog="nnsim",
        description="Watch a real neural network learn. With no command, opens the title screen.",
        epilog="Each command has its own --help, with examples.",
    )
    parser.add_argument("--version", action="version", version=f"NNSim {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if name in arguments[:1]:  # importing the others would only slow the start
            module = import_module(f"nnsim.cli.{name}")
            command.description, command.epilog = (module.__doc__ or "").split("\n\n", 1)
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def prepare() -> None:
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    gc.set_threshold(50_000)  # fewer pauses to look for cycles, of which there are few


def main(arguments: Sequence[str] | None = None) -> int:
    prepare()
    prepare_streams()
    from nnsim.cli.launch import launch
    from nnsim.files.problems import FileProblem

    arguments = sys.argv[1:] if arguments is None else arguments
    if len(arguments) == 1 and arguments[0] not in COMMANDS and os.path.lexists(arguments[0]):
        arguments = ["play", *arguments]  # a file that was dropped on the program's icon
    options = _parser(arguments).parse_args(arguments)
    try:
        status = int(options.run(options)) if options.command else launch()
        print(end="", flush=True)  # so that a closed pipe shows here
        return status
    except (BadInput, FileProblem) as problem:
        complain("\n".join(map(printable, str(problem).split("\n"))))
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if is_closed_pipe(error):
            sys.stdout = None
            return 0
        from nnsim.files.home import Home
        from nnsim.files.logs import log_crash

        log = log_crash(Home.find().log)
        complain(f"A fault in NNSim stopped it: {error!r}\nThe details are in {log}")
        return INTERNAL_ERROR
