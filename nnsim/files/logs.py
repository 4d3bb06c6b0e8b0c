"""A log that cannot fill the disk, and that a full disk cannot stop."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from nnsim import __version__

LARGEST = 250_000  # bytes, in each of two files


def start_log(path: Path) -> logging.Handler:
    logging.raiseExceptions = False
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=LARGEST, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger("nnsim").addHandler(handler)
    return handler


def log_crash(path: Path) -> Path:
    """Notes the exception that is being handled."""
    log, handler = logging.getLogger("nnsim"), start_log(path)
    log.exception("An unexpected error in NNSim %s.", __version__)
    log.removeHandler(handler)
    handler.close()
    return path
