"""Markdown tables, printed a row at a time."""

import time


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def judged(text, is_met):
    return text if is_met else f"{text} (miss)"


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
