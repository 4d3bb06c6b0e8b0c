"""Plays the game as a user does: by posting events, and reading what is on the screen."""

import itertools

import pygame

from nnsim.app import App
from nnsim.clock import FRAME
from nnsim.input.keyboard import NAMED_KEYS
from nnsim.storage.desktop import DesktopStorage
from nnsim.ui.effects import Go

KEY_CODES = {name: code for code, name in reversed(NAMED_KEYS.items())}
SIZES = [(1024, 600), (1280, 720), (1920, 1080), (1024, 768)]
UPRIGHT = (1080, 1920)


def post(kind, **values):
    pygame.event.post(pygame.Event(kind, values))


def steady_clock():
    """A clock on which each look takes a millisecond, so that no test depends on real time."""
    return itertools.count(0, 1_000_000).__next__


def raise_again():
    raise


class Driver:
    """The game survives its own errors. Unless it `recovers`, the driver raises them instead."""

    def __init__(
        self, home=None, scene=None, argument=None, size=(1280, 720), app=None, recovers=False
    ):
        self.app = app or App(
            DesktopStorage(home), size, steady_clock(), itertools.count(1).__next__
        )
        if not recovers:
            self.app.recover = raise_again
        self.ui, self.stage = self.app.ui, self.app.stage
        pygame.event.clear()
        if scene:
            self.stage.do(Go(scene, argument))
        self.frames()

    @property
    def scene(self):
        return self.stage.scene

    @property
    def experiment(self):
        return self.scene.experiment

    def frames(self, count=1, elapsed=FRAME + 1):
        for _ in range(count):
            self.app.frame(elapsed)

    def wait(self, seconds):
        """Lets time pass in long frames, which is quicker."""
        self.frames(round(seconds * 10), 100_000_001)

    def until(self, condition, seconds=120):
        for _ in range(seconds * 10):
            if condition():
                return
            self.wait(0.1)
        raise AssertionError(f"It never happened. The screen says: {self.text}")

    def key(self, *names, down=True, up=True):
        for name in names:
            *modifiers, key = name.split("+")
            mod = pygame.KMOD_CTRL * ("Ctrl" in modifiers) | pygame.KMOD_SHIFT * (
                "Shift" in modifiers
            )
            mod |= pygame.KMOD_ALT * ("Alt" in modifiers)
            code = KEY_CODES.get(key) or ord(key.lower())
            if down:
                post(pygame.KEYDOWN, key=code, mod=mod)
            if up:
                post(pygame.KEYUP, key=code, mod=mod)
            self.frames()

    def type(self, text):
        post(pygame.TEXTINPUT, text=text)
        self.frames()

    def enter(self, text):
        self.type(text)
        self.key("Enter")

    def until_dialog(self):
        self.until(lambda: self.stage.dialogs)

    def win_level_five(self):
        """From the level map: the one that is won by pressing Start."""
        self.click("level 5", "Play")
        self.key("T")
        self.until(lambda: "Perfect!" in self.text)
        self.click("Back")

    def pad(self, button, down=True, up=True):
        code = getattr(pygame, f"CONTROLLER_BUTTON_{button}")
        if down:
            post(pygame.CONTROLLERBUTTONDOWN, button=code, instance_id=0)
        if up:
            post(pygame.CONTROLLERBUTTONUP, button=code, instance_id=0)
        self.frames()

    def stick(self, x, y):
        for axis, value in enumerate((x, y)):
            post(pygame.CONTROLLERAXISMOTION, axis=axis, value=int(value * 32767), instance_id=0)
        self.frames()

    def control(self, name):
        controls = self.ui.input.controls
        assert name in controls, f"No {name!r} among {list(controls)}"
        return controls[name].rect

    def pixel(self, target):
        spot = self.control(target).center if isinstance(target, str) else target
        return spot[0] * self.ui.scale, spot[1] * self.ui.scale

    def point(self, target):
        post(pygame.MOUSEMOTION, pos=self.pixel(target))
        self.frames(2)

    def click(self, *targets, button=1):
        for target in targets:
            self.drag(target, button=button)

    def drag(self, *path, button=1):
        pixels = [self.pixel(target) for target in path]
        post(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=button)
        for pixel in pixels[1:]:
            post(pygame.MOUSEMOTION, pos=pixel)
            self.frames()
        post(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=button)
        self.frames()

    def finger(self, kind, target, finger=0):
        (x, y), (width, height) = self.pixel(target), self.ui.surface.size
        post(getattr(pygame, f"FINGER{kind}"), x=x / width, y=y / height, finger_id=finger)
        self.frames()

    def tap(self, *targets):
        for target in targets:
            spot = self.control(target).center if isinstance(target, str) else target
            self.finger("DOWN", spot)
            self.finger("UP", spot)

    def slide(self, name, share):
        rect = self.control(name)
        self.click((rect.x + 12 + (rect.w - 24) * share, rect.centery))

    def drop(self, path):
        post(pygame.DROPFILE, file=str(path))
        self.frames()

    def on_field(self, x, y):
        return self.scene.field.plane.spot(x, y)

    @property
    def text(self):
        return " ".join(line.text for line in self.ui.written)

    def layout_faults(self):
        """Text that is cut short, off the screen, or on top of other text."""
        lines = self.ui.written
        faults = [f"cut short: {line.text}" for line in lines if line.cut_short]
        faults += [
            f"off screen: {line.text}" for line in lines if not self.ui.screen.contains(line.rect)
        ]
        for first, second in itertools.combinations(lines, 2):
            if first.rect.inflate(-2, -2).colliderect(second.rect.inflate(-2, -2)):
                faults.append(f"overlap: {first.text} / {second.text}")
        return faults

    def shot(self, path):
        pygame.image.save(self.ui.surface, path)
