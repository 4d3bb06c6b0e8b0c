"""No scene may raise, whatever is pressed on whatever device; and none may show a stale pixel."""

import os
from collections import deque
from enum import Enum
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType

import numpy as np
import pygame
import pytest
from driver import destination
from making import birds, class_hand_ins
from monkey import Monkey

from nnsim.core.digits import PATTERNS, made_up
from nnsim.core.slices import PLANE
from nnsim.dialogs.picker import Picker
from nnsim.files.lessons import lessons
from nnsim.files.levels.packs import campaign
from nnsim.files.marking.gathering import Pile
from nnsim.files.marking.markbook import Markbook
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import TableFile
from nnsim.game.album import Album
from nnsim.game.commands import change
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import finished
from nnsim.ui import destinations as to
from nnsim.ui.canvas import Canvas
from nnsim.ui.marks import Group
from nnsim.ui.painter import Painter
from nnsim.ui.panel import MEMO
from nnsim.ui.styles import Display

SEEDS = range(int(os.environ.get("NNSIM_TEST_SEEDS", "1")))
every_run = pytest.mark.parametrize(
    ("seed", "share"),
    [("short", 0.15), *(pytest.param(seed, 1, marks=pytest.mark.thorough) for seed in SEEDS)],
)
BIRDS = TableImport(TableFile("birds.csv", birds().encode()), 1)
DRAWINGS = Album.of(
    "Drawings",
    {str(n): list(made_up(PATTERNS[n], 7, np.random.default_rng(1))) for n in range(3)},
    1,
)
PILE = Pile([(n, text.encode()) for n, text in class_hand_ins(campaign().levels[7:11], 3).items()])
BOOK = Markbook(campaign().levels, {})
finished(BOOK.reading(PILE))
KIOSK = {
    "attract": to.ToAttractLoop,
    "tiles": to.ToTiles,
    "pictures": lambda config: to.ToPicturePlay(),
    "draw": lambda config: to.ToDrawing(),
    "tour": lambda config: to.ToTour(),
    "sandbox": lambda config: to.ToFreePlay(),
    "levels": lambda config: to.ToLevelMap(config.pack),
    "fence": lambda config: to.ToFence(),
    "storm": lambda config: to.ToStorm(),
    "race": lambda config: to.ToRace(),
}
# The scene's name, and the way there.
DESKTOP = {
    **{
        name: (name, [destination(name)])
        for name in ("title", "sandbox", "learn", "levels", "arcade", "fence", "storm", "race")
    },
    "large sandbox": (
        "sandbox",
        [to.ToSandbox(change(hidden=(16, 1, 7, 16), activation="relu", learning_rate=30))],
    ),
    **{
        f"{shape} sandbox": ("sandbox", [to.ToSandbox(change(shape=shape, learning_rate=0.1))])
        for shape in ("pinwheel", "wave", "hill")
    },
    "table sandbox": ("sandbox", [to.ToSandbox(BIRDS)]),
    "digits": ("pictures", [to.ToPictures()]),
    "drawings": ("pictures", [to.ToPictures(DRAWINGS)]),
    "compare": ("compare", [to.ToSandbox(), to.ToCompare(Experiment().snapshot(), PLANE)]),
    "level maker": ("level maker", [to.ToSandbox(), to.ToLevelMaker(Experiment().snapshot())]),
    "copy of a level": (
        "level maker",
        [to.ToOwnLevels(), to.ToLevelMaker(campaign().entries[25], True)],
    ),
    **{name: (name, [to.ToDesk(), destination(name)]) for name in ("my levels", "set work")},
    "marks": ("marks", [to.ToMarks(PILE)]),
    "gallery": ("gallery", [to.ToGallery(tuple(BOOK.pupils), BOOK.headings()[1])]),
    **{f"lesson {name}": ("lesson", [to.ToLesson(name)]) for name in lessons()},
    **{
        f"level {number}": (
            "level",
            [to.ToChallenges(), to.ToLevel(campaign().entries[number - 1], campaign())],
        )
        for number in (7, 8, 9, 12, 23, 27, 29, 33, 35, 37, 44, 47)
    },
}
PICTURES = ("_pictures", "_edges", "_sized_maps")
CODE = (type, ModuleType, FunctionType, BuiltinFunctionType, MethodType, Enum)


def state_of(root):
    """All that can be reached from `root`, but for pictures that are kept only for speed."""
    found, seen, waiting = [], {}, [root]
    while waiting:
        each = waiting.pop()
        if isinstance(each, str | bytes | int | float | None):
            found.append(repr(each))
        elif isinstance(each, np.ndarray):
            found.append(each.tobytes())
        elif isinstance(each, pygame.Vector2 | pygame.FRect | pygame.Rect):
            found.append(tuple(each))
        elif id(each) not in seen and not isinstance(each, CODE):
            seen[id(each)] = each
            if isinstance(each, dict):
                waiting += [*each, *each.values()]
            elif isinstance(each, list | tuple | set | frozenset | deque):
                waiting += each
            elif hasattr(each, "__dict__"):
                waiting += [value for name, value in vars(each).items() if name not in PICTURES]
    return found


def painted_afresh(game):
    """With no kept panel, on a surface that has never been painted."""
    kept, MEMO.panels = MEMO.panels, {}
    canvas: Canvas = game.app.draw_scene(game.screen)
    game.app.overlays.draw(canvas, game.input)
    MEMO.panels = kept
    surface = pygame.Surface(game.surface.size, 0, game.surface)
    Painter().paint(surface, Group(canvas.drawing.items), Display.is_light)
    return surface


def check_drawing(game, with_state):
    if with_state:
        before = state_of([game.stack.scenes, game.stack.dialogs, game.app.overlays])
    fresh = painted_afresh(game)
    if with_state:
        painted_afresh(game)
        assert state_of([game.stack.scenes, game.stack.dialogs, game.app.overlays]) == before
    differs = pygame.surfarray.array2d(fresh) != pygame.surfarray.array2d(game.surface)
    assert not differs.any(), (
        f"Stale from {np.argwhere(differs).min(0)} to {np.argwhere(differs).max(0)}"
    )


def thrash(game, seed, name, route, turns):
    monkey = Monkey(game, seed)
    for turn in range(turns):
        if turn % 40 == 0 and game.name != name:
            game.stack.do(tuple(route))
        if any(isinstance(dialog, Picker) for dialog in game.stack.dialogs):
            game.stack.dialogs.clear()  # it would browse folders that are not the test's own
            game.stack.changed = True
        monkey.act()
        game.frames(1, monkey.random.choice((16_666_667, 100_000_000)))
        if turn % 4 == 0 and not game.stack.changed:
            check_drawing(game, with_state=turn % 48 == 0)
    assert game.written


def test_every_destination_is_covered(kiosk):
    config = kiosk().app.config
    covered = {type(each) for _, route in DESKTOP.values() for each in route}
    covered |= {type(make(config)) for make in KIOSK.values()}
    assert covered == {
        each for each in to.Destination.__subclasses__() if hasattr(to, each.__name__)
    }


@every_run
@pytest.mark.parametrize("name", DESKTOP)
def test_desktop(play, name, seed, share):
    turns = 900 if DESKTOP[name][0] in ("sandbox", "pictures") else 300
    thrash(play(size=(800, 450)), f"{name}{seed}", *DESKTOP[name], round(turns * share))


@every_run
@pytest.mark.parametrize("name", KIOSK)
def test_kiosk(kiosk, home, caplog, name, seed, share):
    game = kiosk(size=(450, 800) if len(name) % 2 else (640, 480))
    config = game.app.config
    first = [] if name == "attract" else [to.ToTiles(config)]
    thrash(game, f"{name}{seed}", name, [*first, KIOSK[name](config)], round(400 * share))
    assert not caplog.records, caplog.text
    assert game.app.running
    assert {path.name for path in home.state.glob("*")} <= {"kiosk"}
