"""Plays sounds through SDL. With no speaker, the game plays on in silence."""

import time
from functools import lru_cache

import pygame

from nnsim.ui.sound import SAMPLE_RATE, synthesise

RETRY_SECONDS = 10


@lru_cache(maxsize=100)
def _sound(cue: str, shift: int) -> pygame.Sound:
    return pygame.Sound(buffer=synthesise(cue, shift).tobytes())


class Speaker:
    def __init__(self) -> None:
        self._silent_until = 0.0

    def play(self, cue: str, shift: int, volume: float) -> None:
        if time.monotonic() < self._silent_until:
            return
        try:
            if not pygame.mixer.get_init():  # opened late, to keep it off the first frame
                pygame.mixer.init(SAMPLE_RATE, -16, 1, allowedchanges=0)
            sound = _sound(cue, shift)
            sound.set_volume(volume)
            sound.play()
        except pygame.error:
            # The speaker may come back, as when headphones are plugged in again.
            self._silent_until = time.monotonic() + RETRY_SECONDS
            _sound.cache_clear()
            pygame.mixer.quit()
