"""The command's output, which may go to a terminal, to a pipe or a file, or nowhere."""

import errno
import os
import sys
from contextlib import suppress


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # Windows would give a pipe its old code page, which lacks letters of people's names.
            is_free = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_free else None, errors="backslashreplace")


def is_closed_pipe(error: BaseException) -> bool:
    """As after `| head`. Windows calls that an invalid argument, and names no file."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL:
        return os.name == "nt" and error.filename is None
    return isinstance(error, BrokenPipeError)


def complain(text: str) -> None:
    """After a double click there is no terminal, so it takes a box on the screen."""
    if sys.stderr:
        print(text, file=sys.stderr)
        return
    import pygame

    with suppress(pygame.error):
        pygame.display.message_box("NNSim", text, "error")
