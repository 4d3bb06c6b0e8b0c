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
from nnsim.files.languages import languages, speak, system_languages
from nnsim.messages import Text, _, joined

COMMANDS = {
    "play": _("open the sandbox, or a table, saved run, level or pack"),
    "pictures": _("draw something, and watch a network learn to read it"),
    "learn": _("open the lessons"),
    "arcade": _("play Fence, Point Storm or Beat Backprop"),
    "kiosk": _("run as an unattended exhibit; to leave, hold Ctrl+Shift+X for three seconds"),
    "train": _("train without a window"),
    "ask": _("give a saved run's answers for a table's rows, or for pictures"),
    "check": _("validate levels and play their solutions"),
    "grade": _("turn pupils' hand-ins into a table of marks"),
    "worksheet": _("make a page to print for a level or a pack, with an answer key"),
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


def printable(text: str | Text) -> str:
    """Someone's words, with nothing in them that a terminal would obey."""
    return "".join(filter(str.isprintable, str(text).replace("\xa0", " ")))


def usage(text: Text) -> str:
    return str(text).replace("%", "%%")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        advice = _("See `{command} --help`.", command=self.prog)
        self.exit(2, f"{self.prog}: {message}\n{advice}\n")


def _language_parser() -> Parser:
    parser = Parser(prog="nnsim", add_help=False, allow_abbrev=False)
    help = _("one of: {names}; default: the system's", names=", ".join(languages()))
    parser.add_argument(
        "--language", type=str.lower, choices=languages(), metavar="CODE", help=usage(help)
    )
    return parser


def _parser(arguments: Sequence[str]) -> Parser:
    parser = Parser(
        prog="nnsim",
        description=usage(
            _("Watch a real neural network learn. With no command, opens the title screen.")
        ),
        epilog=usage(_("Each command has its own --help, with examples.")),
        parents=[_language_parser()],
    )
    parser.add_argument("--version", action="version", version=f"NNSim {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=usage(summary), formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if name in arguments[:1]:  # importing the others would only slow the start
            module = import_module(f"nnsim.cli.{name}")
            examples = (module.__doc__ or "").split("examples:")[1]
            command.description, command.epilog = usage(summary), str(_("examples:")) + examples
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
    from nnsim.cli.launch import Chosen, launch
    from nnsim.files.problems import FileProblem

    speak(*system_languages())
    chosen, arguments = _language_parser().parse_known_args(arguments)
    Chosen.language = chosen.language or ""
    speak(Chosen.language, *system_languages())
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
        fault = _("A fault in NNSim stopped it: {error}", error=repr(error))
        complain(str(joined([fault, _("The details are in {log}", log=log)], "\n")))
        return INTERNAL_ERROR
