"""Plays the game as a user does: by posting events, and reading what is on the screen."""

import itertools
import re

import pygame

from nnsim.app import App
from nnsim.clock import FRAME
from nnsim.desktop.platform import Desktop
from nnsim.files.levels.packs import campaign
from nnsim.input.keyboard import NAMED_KEYS
from nnsim.storage.desktop import DesktopStorage
from nnsim.ui import destinations as to
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.effects import TurnPage
from nnsim.ui.figures.plane import Plane

KEY_CODES = {name: code for code, name in reversed(NAMED_KEYS.items())}
SIZES = [(1024, 600), (1280, 720), (1920, 1080), (1024, 768)]
UPRIGHT = (1080, 1920)
DESTINATIONS = {
    "title": to.ToTitle,
    "sandbox": to.ToSandbox,
    "pictures": to.ToPictures,
    "picture play": to.ToPicturePlay,
    "learn": to.ToLessons,
    "lesson": to.ToLesson,
    "levels": to.ToChallenges,
    "level": to.ToLevel,
    "level maker": to.ToLevelMaker,
    "teacher": to.ToDesk,
    "my levels": to.ToOwnLevels,
    "set work": to.ToPackMaker,
    "marks": to.ToMarks,
    "arcade": to.ToArcade,
    "fence": to.ToFence,
    "storm": to.ToStorm,
    "race": to.ToRace,
    "attract": to.ToAttractLoop,
    "tiles": to.ToTiles,
    "draw": to.ToDrawing,
    "tour": to.ToTour,
}


def destination(scene, argument=None):
    return DESTINATIONS[scene](*[argument][: argument is not None])


def entry_named(id):
    return next(entry for entry in campaign().entries if entry.level.id == id)


def slug(words):
    return "-".join(re.findall(r"[^\W_]+", words.lower()))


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
            DesktopStorage(home), Desktop(size), steady_clock(), itertools.count(1).__next__
        )
        if not recovers:
            self.app.recover = raise_again
        self.stack, self.input = self.app.stack, self.app.services.frame.input
        pygame.event.clear()
        if scene:
            self.stack.do(destination(scene, argument))
        self.frames()

    def go(self, scene, argument=None):
        self.stack.do(destination(scene, argument))
        self.frames()

    @property
    def name(self):
        return self.scene.name

    @property
    def surface(self):
        return self.app.platform.surface

    @property
    def screen(self):
        return Screen.of(self.surface.size)

    @property
    def written(self):
        return self.app.drawing.visible_lines()

    @property
    def diagram(self):
        return self.scene.network.diagram(self.control("network"))

    def pixels(self, rect):
        return pygame.Rect(Canvas(self.screen).pixels(rect))

    @property
    def scene(self):
        return self.stack.scene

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
        self.until(lambda: self.stack.dialogs)

    def until_verdict(self):
        """In a level: until its card says how the attempt has ended."""
        self.until(lambda: self.scene.attempt.is_over)
        self.frames(2)

    def open_level(self, id):
        """From the campaign's map."""
        self.click(f"level-{campaign().entries.index(entry_named(id)) + 1}")

    def win_hands_off(self):
        """From the level map: the one that is won by pressing Start."""
        self.open_level("05-first-training")
        self.key("T")
        self.until(lambda: "Perfect!" in self.text)
        self.click("back")

    def finish_a_game(self, score, initials=""):
        """In Point Storm: begins, is credited with a score, and gives up."""
        self.key("Space", up=False)
        self.frames(2)
        self.key("Space", down=False)
        self.scene.storm.score = score
        self.key("Esc")
        self.click("Give up")
        self.wait(1.1)
        if initials and self.find("initials"):
            self.click("initials")
            self.enter(initials)

    def save_the_level(self):
        """After winning it in the level maker, without waiting for the random plays."""
        self.click("Save the level")
        self.frames(2)
        for name in ("skip", "save-anyway"):
            self.click_if_there(name)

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

    def find(self, name):
        """A control by its id, or else by the words on it."""
        controls = self.input.controls
        if found := controls.get(name) or next(
            (c for id, c in controls.items() if slug(id) == slug(name)), None
        ):
            return found
        lines = (line.rect.center for line in self.written if line.text == name)
        return next(filter(None, map(self.input.control_at, lines)), None)

    def turn_to(self, name):
        """Looks for a control on the other pages of whatever has pages."""
        turners = (c.id for c in self.input.controls.values() if isinstance(c.press, TurnPage))
        for pager in dict.fromkeys(id.rpartition("-")[0] for id in list(turners)):
            for way in (f"{pager}-right", f"{pager}-left"):
                while not self.find(name) and self.find(way):
                    self.click(way)

    def control(self, name):
        if not self.find(name):
            self.turn_to(name)
        assert self.find(name), f"No {name!r} among {list(self.input.controls)}"
        return self.find(name).rect

    def click_if_there(self, name):
        if self.find(name):
            self.click(name)

    def pixel(self, target):
        spot = self.control(target).center if isinstance(target, str) else target
        return spot[0] * self.screen.scale, spot[1] * self.screen.scale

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
        (x, y), (width, height) = self.pixel(target), self.surface.size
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

    def draw(self, *strokes):
        """On the pad. Each stroke is a list of spots, from 0 to 1 each way."""
        pad = self.control("pad")
        for stroke in strokes:
            self.drag(*((pad.x + x * pad.w, pad.y + y * pad.h) for x, y in stroke))

    def on_field(self, x, y):
        return Plane(self.control("field")).spot(x, y)

    @property
    def text(self):
        return " ".join(line.text for line in self.written)

    def layout_faults(self):
        """Text that is cut short, off the screen, or on top of other text."""
        lines = self.written
        faults = [f"cut short: {line.text}" for line in lines if line.cut_short]
        faults += [
            f"off screen: {line.text}" for line in lines if not self.screen.rect.contains(line.rect)
        ]
        for first, second in itertools.combinations(lines, 2):
            if first.rect.inflate(-2, -2).colliderect(second.rect.inflate(-2, -2)):
                faults.append(f"overlap: {first.text} / {second.text}")
        return faults

    def shot(self, path):
        pygame.image.save(self.surface, path)
