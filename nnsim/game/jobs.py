"""Long work in short stretches, so that a screen can go on being drawn meanwhile."""

from collections.abc import Callable, Generator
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


def counted(job: Job[T], done: int) -> Job[T]:
    """It yields `done` in place of its own progress, as one part of a larger job."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
        yield done


def advanced(job: Job[T], has_time: Callable[[], bool]) -> int:
    """Does one stretch at least. At the job's end, StopIteration carries its result."""
    done = next(job)
    while has_time():
        done = next(job)
    return done
