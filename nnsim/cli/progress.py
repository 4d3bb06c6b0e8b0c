"""A line of progress, shown only on a terminal."""

import sys

from nnsim.messages import Text, _


def show_progress(doing: Text, done: int, total: int) -> None:
    if sys.stderr and sys.stderr.isatty():
        line = (
            _("{doing}: {done:,} of {total:,}", doing=doing, done=done, total=total)
            if done < total
            else ""
        )
        print(f"\r{line:60}\r", end="", file=sys.stderr, flush=True)
