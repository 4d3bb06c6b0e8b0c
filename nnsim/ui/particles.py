"""Sparks and rising words. Reduced motion leaves only the words, standing still."""

from collections import deque
from dataclasses import dataclass

from pygame import FRect, Vector2

from nnsim.core.streams import Stream, random_stream
from nnsim.messages import NO_TEXT, Text
from nnsim.ui.canvas import Canvas
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel
from nnsim.ui.styles import STORY
from nnsim.ui.theme import CLASSES, Colour

LIFE = 0.9  # seconds
MOST = 200
ROCKET_SECONDS = 0.4
WORD_ROOM = (0.12, 0.08)  # as shares of the picture

Place = tuple[float, float]  # as shares of the width and height of the picture that they are in


@dataclass(frozen=True)
class Particle:
    born: float
    place: Place
    velocity: tuple[float, float]
    colour: Colour
    text: Text = NO_TEXT


Flying = tuple[tuple[Particle, float], ...]  # each with its age, from 0 to 1


class Particles:
    def __init__(self) -> None:
        self._all: deque[Particle] = deque(maxlen=MOST)
        self._random = random_stream(Stream.EFFECTS)
        self.flying: Flying = ()

    def burst(
        self, frame: Frame, place: Place, colour: Colour, count: int = 12, speed: float = 120
    ) -> None:
        for angle, share in self._random.random((0 if frame.reduced_motion else count, 2)):
            velocity = Vector2(speed * (0.3 + share), 0).rotate(360 * angle)
            self._all.append(Particle(frame.time, place, (velocity.x, velocity.y), colour))

    def pop(self, frame: Frame, place: Place, text: Text, colour: Colour) -> None:
        self.clear_words(place)
        self._all.append(
            Particle(frame.time, place, (0, 0 if frame.reduced_motion else -50), colour, text)
        )

    def clear_words(self, *places: Place) -> None:
        """Takes away those that began near any of these."""
        for each in [each for each in self._all if each.text]:
            x, y = each.place
            if any(abs(x - a) < WORD_ROOM[0] and abs(y - b) < WORD_ROOM[1] for a, b in places):
                self._all.remove(each)

    def update(self, frame: Frame) -> None:
        while self._all and frame.time - self._all[0].born > LIFE:
            self._all.popleft()
        self.flying = tuple((each, (frame.time - each.born) / LIFE) for each in self._all)
        frame.animating |= bool(self._all)


class Fireworks(Particles):
    """A fanfare, and so many rockets, one after another."""

    def __init__(self, rockets: int, pitch: int = 2) -> None:
        super().__init__()
        self._rockets, self._pitch, self._fired = rockets, pitch, 0
        self._began: float | None = None
        self.age = 0.0

    def update(self, frame: Frame) -> None:
        if self._began is None:
            self._began = frame.time
            frame.sound.play("win", self._pitch)
        self.age, fired = frame.time - self._began, self._fired
        frame.animating |= fired < self._rockets
        if fired < min(self._rockets, self.age / ROCKET_SECONDS):
            place = (0.15 + fired * 0.37 % 0.7, 0.15 + fired * 0.23 % 0.3)
            self.burst(frame, place, CLASSES[fired], 38, 340)
            self._fired += 1
        super().update(frame)


def _draw(canvas: Canvas, rect: FRect, flying: Flying) -> None:
    for particle, age in flying:
        start = Vector2(rect.x + rect.w * particle.place[0], rect.y + rect.h * particle.place[1])
        spot = start + Vector2(particle.velocity) * age * (1 - age / 2)
        if particle.text:
            canvas.chip(particle.text, spot - (0, 22), STORY, particle.colour, rect)
        else:
            canvas.glow(spot, 9, particle.colour, 1.3 * (1 - age))


@panel
def sparks(flying: Flying) -> Node:
    return Picture(lambda canvas, rect: _draw(canvas, rect, flying))
