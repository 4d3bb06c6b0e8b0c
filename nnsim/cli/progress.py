"""A line of progress, shown only on a terminal."""

import sys


def show_progress(doing: str, done: int, total: int) -> None:
    if sys.stderr and sys.stderr.isatty():
        line = f"{doing}: {done:,} of {total:,}" if done < total else ""
        print(f"\r{line:60}\r", end="", file=sys.stderr, flush=True)
