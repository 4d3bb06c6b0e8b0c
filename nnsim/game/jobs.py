"""Long work in short stretches, so that a screen can go on being drawn meanwhile."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Job = Generator[int, None, T]  # after each stretch, it yields how far it has got


def finished(job: Job[T]) -> T:
    """Does it all at once."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
