"""Soft synthesised sounds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnsim.core.arrays import Array

SAMPLE_RATE = 22050
SCALE = (0, 2, 4, 7, 9)  # pentatonic, so that no two sounds clash

# Each cue: its notes as steps of the scale, the seconds from note to note, and its loudness.
CUES: dict[str, tuple[tuple[int, ...], float, float]] = {
    "click": ((7,), 0.025, 0.25),
    "tick": ((3,), 0.04, 0.14),
    "tone": ((-5,), 0.16, 0.22),
    "hit": ((3,), 0.08, 0.5),
    "catch": ((8, 10), 0.035, 0.35),
    "miss": ((-5, -8), 0.09, 0.7),
    "combo": ((5, 7, 8, 10), 0.05, 0.5),
    "thud": ((-9, -12), 0.04, 0.8),
    "gust": ((-2, 0, 2, 4, 6), 0.035, 0.35),
    "count": ((5,), 0.1, 0.5),
    "win": ((0, 2, 3, 5, 3, 5, 7, 10), 0.09, 0.6),
    "lose": ((3, 1, -1, -5), 0.16, 0.5),
}


def synthesise(cue: str, shift: int = 0) -> Array:
    """16-bit samples of a cue, moved up the scale by `shift` steps."""
    notes, spacing, loudness = CUES[cue]
    gap = round(spacing * SAMPLE_RATE)
    times = np.arange(3 * gap) / SAMPLE_RATE
    envelope = np.minimum(times / 0.004, 1) * (1 - times / times[-1]) ** 3
    samples = np.zeros(gap * (len(notes) + 2))
    for index, note in enumerate(notes):
        octave, step = divmod(note + shift, len(SCALE))
        angles = 2 * np.pi * 330 * 2 ** (octave + SCALE[step] / 12) * times
        samples[index * gap :][: len(times)] += envelope * (
            np.sin(angles) + 0.2 * np.sin(2 * angles)
        )
    return (samples * loudness * 12000).astype(np.int16)


@dataclass
class Sound:
    output: Callable[[str, int, float], None] | None = None  # the platform's
    volume: float = 0

    def play(self, cue: str, shift: int = 0) -> None:
        if self.output and self.volume:
            self.output(cue, shift, self.volume)
