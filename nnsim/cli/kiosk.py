"""Runs as an unattended exhibit. To leave, hold Ctrl+Shift+X for three seconds.

examples:
  nnsim kiosk
  nnsim kiosk our-levels.zip --idle 45
  nnsim kiosk --config fair.toml
"""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nnsim.cli import BadInput, usage
from nnsim.cli.launch import Chosen, open_desktop, require_pygame_ce
from nnsim.files.home import Home
from nnsim.files.kiosk_config import IDLE, KioskConfig, read_kiosk_config
from nnsim.files.logs import start_log
from nnsim.kiosk.counts import summary
from nnsim.kiosk.supervisor import Supervisor
from nnsim.messages import _

CHILD = "NNSIM_KIOSK_CHILD"
CHILD_ENVIRONMENT = {
    CHILD: "1",
    "SDL_ALLOW_ALT_TAB_WHILE_GRABBED": "0",
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_VIDEO_MAC_FULLSCREEN_SPACES": "0",  # a Space of its own can be swiped away
    "SDL_FORCE_RAISEWINDOW": "1",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "pack",
        nargs="?",
        type=Path,
        metavar="PACK",
        help=usage(_("your own levels, as the challenges")),
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help=usage(_("a TOML file of settings"))
    )
    parser.add_argument(
        "--idle",
        metavar="SECONDS",
        help=usage(_("before it asks whether anyone is there; default: 60")),
    )


def run(options: Namespace) -> int:
    try:
        idle = None if options.idle is None else IDLE.parse(options.idle)
    except ValueError as problem:
        raise BadInput(f"--idle: {problem}") from None
    config = read_kiosk_config(options.config, options.pack, idle)
    folder = Home.find().state / "kiosk"
    return _exhibit(config, folder) if os.environ.get(CHILD) else _supervise(options, folder)


def _supervise(options: Namespace, folder: Path) -> int:
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "nnsim"]
    flags = [
        f"--{name}={value}" for name in ("config", "idle") if (value := getattr(options, name))
    ]
    command = [*program, "kiosk", *flags, *([str(options.pack.absolute())] if options.pack else [])]
    command += [f"--language={Chosen.language}"] * bool(Chosen.language)
    # The child must find this very package, even if it was started as main.py from elsewhere.
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    supervisor = Supervisor(
        command, os.environ | CHILD_ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(paths)}
    )
    start_log(folder / "kiosk.log")
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda *_: setattr(supervisor, "stopping", True))
    if supervisor.run():
        raise BadInput(supervisor.last_words)
    print(summary(supervisor.counts))
    return 0


def _exhibit(config: KioskConfig, folder: Path) -> int:
    """If the parent is gone, the next report fails, and that ends this process too."""
    require_pygame_ce()
    from nnsim.desktop import platform
    from nnsim.kiosk.app import KioskApp
    from nnsim.storage.shelves import DiskShelf

    desktop = open_desktop()
    app = KioskApp(
        config,
        DiskShelf(folder),
        desktop,
        lambda line: print(line, flush=True),
        language=Chosen.language,
    )
    desktop.lock_down()
    platform.run(app)
    print("leave", flush=True)
    return 0
