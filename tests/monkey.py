"""Seeded random input from all four devices."""

import random

import pygame
from driver import KEY_CODES, post

KEYS = [*KEY_CODES.values(), *map(ord, "sdarntzym[]-=,.")]
MODIFIERS = [0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL]
RARE = {pygame.K_ESCAPE, pygame.K_F1, pygame.K_F11, pygame.K_F12}
# Pressing these would end the test, or wander into folders that are not the test's own.
AVOIDED = ("quit", "quit-anyway", "open", "fullscreen")


class Monkey:
    def __init__(self, game, seed):
        self.game, self.random = game, random.Random(seed)

    def spot(self):
        controls = [c for c in self.game.input.controls.values() if c.id not in AVOIDED]
        if self.random.random() < 0.9:
            controls = [control for control in controls if control.id != "back"]
        rect = self.random.choice(controls).rect if controls else self.game.screen.rect
        return rect.x + rect.w * self.random.random(), rect.y + rect.h * self.random.random()

    def act(self):
        """Posts a few events. Presses and releases come separately, so they overlap."""
        for _ in range(self.random.choice((1, 1, 2, 3))):
            self.random.choice((self.mouse, self.mouse, self.finger, self.key, self.pad))()

    def mouse(self):
        kind, pos = self.random.random(), self.game.pixel(self.spot())
        button = self.random.choice((1, 1, 1, 3))
        if kind < 0.7:
            post(pygame.MOUSEBUTTONDOWN, pos=pos, button=button)
        if 0.1 < kind < 0.75:
            post(pygame.MOUSEBUTTONUP, pos=pos, button=button)
        elif kind < 0.92:
            post(pygame.MOUSEMOTION, pos=self.game.pixel(self.spot()))
        elif kind < 0.99:
            post(pygame.MOUSEWHEEL, y=self.random.choice((-1, 1)))
        else:
            post(self.random.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE)))

    def finger(self):
        (x, y), screen = self.spot(), self.game.screen.rect
        touch = {"x": x / screen.w, "y": y / screen.h, "finger_id": self.random.randrange(3)}
        down, move, up = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP
        for kind in self.random.choice(([down, up], [down, up], [down], [move], [up])):
            post(kind, **touch)

    def key(self):
        key, mod = self.random.choice(KEYS), self.random.choice(MODIFIERS)
        if key in RARE and self.random.random() < 0.8:
            return
        post(pygame.KEYDOWN, key=key, mod=mod)
        post(pygame.TEXTINPUT, text=self.random.choice("ab7.-é=/<{$ "))
        post(
            pygame.KEYUP,
            key=key if self.random.random() < 0.8 else self.random.choice(KEYS),
            mod=mod,
        )

    def pad(self):
        pad, kind = self.random.randrange(2), self.random.random()
        button = self.random.choice([0, 0, 0, *range(15)])
        if kind < 0.3:
            value = self.random.choice((0, self.random.randint(-32768, 32767)))
            post(
                pygame.CONTROLLERAXISMOTION,
                instance_id=pad,
                axis=self.random.randrange(2),
                value=value,
            )
        elif kind < 0.96:
            post(pygame.CONTROLLERBUTTONDOWN, instance_id=pad, button=button)
            post(pygame.CONTROLLERBUTTONUP, instance_id=pad, button=button if kind < 0.9 else 0)
        elif kind < 0.98:
            post(pygame.CONTROLLERDEVICEREMOVED, instance_id=pad)
        else:
            post(pygame.CONTROLLERDEVICEADDED, device_index=7)
