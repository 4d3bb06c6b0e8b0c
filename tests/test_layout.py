"""On every screen at every size: no text cut short, off the screen, or on other text."""

import ast
from pathlib import Path

import pseudo
import pytest
from driver import SIZES, UPRIGHT
from fontTools.ttLib import TTFont

import nnsim
from nnsim.core.datasets import SHAPES
from nnsim.files.assets import asset
from nnsim.files.lessons import lessons
from nnsim.game.commands import change
from nnsim.input.bindings import BINDINGS
from nnsim.scenes.kiosk.tiles import ACTIVITIES
from nnsim.ui import fonts, theme

KEYS = " ".join(key for binding in BINDINGS for key in (*binding.keys, *binding.buttons))
# The same in every language: the game's name, what is printed on keys, and functions' names.
UNTRANSLATED = {
    "NNSim",
    "Sim",
    "sin",
    "out",
    "tanh",
    "relu",
    "silu",
    "sigmoid",
    "sgd",
    "adam",
    *pseudo.english_in(KEYS),
}


def every_size(test):
    """In English, and in a longer language, where any English that is left is a fault."""
    cases = [(size, "English") for size in (*SIZES, UPRIGHT, (2520, 1080))]
    cases += [(size, "pseudo") for size in (SIZES[1], SIZES[3], UPRIGHT)]
    sized = pytest.mark.parametrize(("size", "language"), cases, ids=str, indirect=["language"])
    return pytest.mark.usefixtures("language")(sized(test))


def check(game, where):
    assert game.layout_faults() == [], where
    if pseudo.is_spoken():
        assert pseudo.english_in(game.text) - UNTRANSLATED == set(), where
    ids = [control.id for control in game.app.drawing.controls]
    assert len(ids) == len(set(ids)), where
    screen = game.screen.rect.inflate(24, 24)
    assert [c.id for c in game.input.controls.values() if not screen.contains(c.rect)] == [], where


def test_every_character_has_a_glyph():
    texts = [path.read_text("utf-8") for path in asset().rglob("*.toml")]
    # These two only match what people type.
    unshown = ("asides.py", "initials.py")
    for path in (p for p in Path(nnsim.__file__).parent.rglob("*.py") if p.name not in unshown):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        texts += [
            node.value
            for node in nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ]
    used = {character for character in "".join(texts) if character.isprintable()} - {"⊙"}  # drawn
    for file in fonts.FILES.values():
        assert {
            character for character in used if ord(character) not in TTFont(file).getBestCmap()
        } == set()


@pytest.mark.parametrize(
    "ink", ["TEXT", "DIM", "LOSS", "POSITIVE", "NEGATIVE", "FORWARD", "BACKWARD", "WRONG", "ACCENT"]
)
def test_text_has_enough_contrast(ink):
    def light(colour):
        linear = [
            c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    assert light(getattr(theme, ink)) / light(theme.RAISED) >= 4.5


@every_size
def test_lessons(play, size):
    game = play("learn", size=size)
    check(game, "menu")
    game.go("lesson", next(iter(lessons())))
    while game.name == "lesson":
        game.frames()
        check(game, game.scene.page.title)
        game.key("PageDown")
    assert len(game.app.services.storage.roster.current.lessons) == 8


@every_size
@pytest.mark.parametrize("hidden", [(), (4,), (5, 5), (16,) * 6], ids=str)
def test_sandbox(play, size, hidden):
    game = play(size=size)
    check(game, "title")
    game.go("sandbox", change(hidden=hidden, optimizer="momentum", l2=0.001, learning_rate=0.03))
    for key in [*"D" * len(SHAPES), *"SSSS", "F1", "Esc"]:
        game.key(key)
        check(game, key)
    clicks = [
        "More",
        "Net",
        "feature sin_x",
        "Train",
        "File",
        "View",
        "show-warp",
        "show-landscape",
        "show-confusion",
        "Maths",
    ]
    for name in [*clicks, "Forward", "Loss", "Backward", "Update", "Nudge test"]:
        game.click(name)
        game.frames(3)
        check(game, name)
    game.click(game.diagram.boxes[1][0].center)
    for name in (
        "Forward",
        "Backward",
        "More",
        "File",
        "Save as level",
        "Add a star",
        "Add a star",
        "Briefing",
    ):
        game.click(name)
        check(game, name)


@every_size
def test_levels(play, size):
    game = play("levels", size=size)
    game.key("Enter")
    check(game, "map")
    for number in range(1, 21):
        for name in (f"level {number}", "Play", "Hint", "Got it"):
            game.click(name)
            check(game, (number, name))
        game.key("Esc")


@every_size
def test_kiosk(kiosk, size):
    game = kiosk(size=size)
    check(game, "attract")
    game.key("Space")
    check(game, "tiles")
    for title in ACTIVITIES:
        game.tap(title)
        check(game, title)
        if game.find("Play"):
            game.tap("Play")
            check(game, title)
        game.go("tiles", game.app.config)
        game.frames()
