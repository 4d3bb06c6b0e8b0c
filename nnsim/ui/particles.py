"""Sparks and rising words. Reduced motion leaves only the words, standing still."""

from collections import deque
from dataclasses import dataclass

from pygame import Vector2

from nnsim.core.streams import Stream, random_stream
from nnsim.ui.context import Ui
from nnsim.ui.layout import Spot
from nnsim.ui.theme import Colour

LIFE = 0.9  # seconds
MOST = 200


@dataclass(frozen=True)
class Particle:
    born: float
    spot: Vector2
    velocity: Vector2
    colour: Colour
    text: str = ""


class Particles:
    def __init__(self) -> None:
        self._all: deque[Particle] = deque(maxlen=MOST)
        self._random = random_stream(Stream.EFFECTS)

    def burst(
        self,
        ui: Ui,
        spot: Spot,
        colour: Colour,
        count: int = 12,
        speed: float = 120,
    ) -> None:
        for angle, share in self._random.random((0 if ui.reduced_motion else count, 2)):
            velocity = Vector2(speed * (0.3 + share), 0).rotate(360 * angle)
            self._all.append(Particle(ui.time, Vector2(spot), velocity, colour))

    def pop(self, ui: Ui, spot: Vector2, text: str, colour: Colour) -> None:
        rise = Vector2(0, 0 if ui.reduced_motion else -50)
        self._all.append(Particle(ui.time, spot + Vector2(0, -22), rise, colour, text))

    def draw(self, ui: Ui) -> None:
        while self._all and ui.time - self._all[0].born > LIFE:
            self._all.popleft()
        for particle in self._all:
            age = (ui.time - particle.born) / LIFE
            spot = particle.spot + particle.velocity * age * (1 - age / 2)
            if particle.text:
                ui.chip(particle.text, spot, 20, particle.colour, ui.screen)
            else:
                ui.glow(spot, 9, particle.colour, 1.3 * (1 - age))
        ui.animating |= bool(self._all)
