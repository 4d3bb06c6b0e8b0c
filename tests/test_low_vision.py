"""Larger text, the light theme, and colours that stay apart."""

from itertools import combinations

import numpy as np
import pygame
import pytest
from driver import entry_named

from nnsim.browser.narrator import Narrator
from nnsim.ui import theme
from nnsim.ui.figures.things import CREAM
from nnsim.ui.light_theme import lighten

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
both_themes = pytest.mark.parametrize("is_light", [False, True], ids=["dark", "light"])


def linear(colour, is_light):
    """As it comes out on the screen."""
    dark, light = pygame.Surface((1, 1), 0, 32), pygame.Surface((1, 1), 0, 32)
    dark.fill(colour)
    lighten(dark, light, dark.get_rect())
    shares = np.array((light if is_light else dark).get_at((0, 0))[:3]) / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)


def contrast(first, second, is_light):
    low, high = sorted(XYZ[1] @ linear(each, is_light) + 0.05 for each in (first, second))
    return high / low


@both_themes
def test_text_has_enough_contrast(is_light):
    inks = ("TEXT", "DIM", "LOSS", "POSITIVE", "NEGATIVE", "FORWARD", "BACKWARD", "WRONG", "ACCENT")
    pairs = [
        (getattr(theme, ink), ground) for ink in inks for ground in (theme.RAISED, theme.PANEL)
    ]
    pairs += [(ink, theme.PANEL) for ink in theme.CLASSES] + [(theme.GROUND, theme.ACCENT)]
    assert [pair for pair in pairs if contrast(*pair, is_light) < 4.5] == []
    assert min(contrast(ink, theme.RAISED, True) for ink in (theme.TEXT, theme.DIM)) >= 7


@both_themes
@pytest.mark.parametrize("eye", EYES)
def test_ten_classes_stay_distinct(eye, is_light):
    def lab(colour):
        seen = (np.array(EYES[eye]) @ linear(colour, is_light)).clip(0, 1)
        shares = XYZ @ seen / XYZ.sum(axis=1)
        x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
        return np.array([116 * y, 500 * (x - y), 200 * (y - z)])

    # A distance of about 2 can just be noticed.
    assert min(np.linalg.norm(a - b) for a, b in combinations(map(lab, theme.CLASSES), 2)) > 10


def test_faces_and_things_keep_their_colours_in_the_light_theme(play, liking):
    liking("en", 100, True)
    game = play("fence")
    game.wait(1)
    lamb = next(each.spot for each in game.scene.meadow.flocks.herd if each.label == 0)
    around = pygame.FRect(0, 0, 40, 40).move_to(center=game.on_field(lamb.real, lamb.imag))
    pixels = pygame.surfarray.array3d(game.surface.subsurface(game.pixels(around))).astype(int)
    assert (np.abs(pixels - CREAM).max(axis=2) < 12).sum() > 60


@pytest.mark.parametrize("shade", theme.CLASS_SHADES)
def test_a_surer_answer_is_a_deeper_tint_in_the_light_theme(shade):
    tints = (theme.mix(theme.UNSURE, shade, sureness / 4) for sureness in range(5))
    lightness = [XYZ[1] @ linear(tint, True) for tint in tints]
    assert lightness == sorted(lightness, reverse=True)


def test_the_choices_apply_at_once_and_are_kept(play, liking):
    liking("en", 118, False)
    game = play("sandbox")
    assert min(line.size for line in game.written) == 20
    game.key("F2")
    game.click("text-150", "light", "ok")
    game.app.save()
    for shown in (game, None):
        shown = shown or play()
        shown.wait(1)
        assert min(line.size for line in shown.written) == 24
        assert shown.surface.get_at((1, 1))[:3] == theme.WHITE
    shown.click("comfort", "dark", "ok")
    assert shown.surface.get_at((1, 1))[:3] == theme.GROUND


def test_the_light_theme_leaves_no_stale_pixel(play, liking):
    liking("en", 100, True)
    game = play("sandbox")
    game.key("Space")
    game.frames(40)
    game.key("Space")
    game.wait(2)
    before = pygame.surfarray.array3d(game.surface)
    game.app.painter.forget()
    game.app.present()
    assert (pygame.surfarray.array3d(game.surface) == before).all()


def test_a_screen_reader_is_not_drowned_in_numbers(play):
    game, narrator, told = play("level", entry_named("09-four-corners")), Narrator(), []
    assert game.scene.level.brief in narrator.listen(game.app).news
    game.key("Tab")
    assert narrator.listen(game.app).focus.startswith("Start")
    game.go("sandbox")
    game.key("Space")
    for _look in range(50):
        game.wait(0.5)
        told += filter(None, [narrator.listen(game.app)])
    assert len({each.news for each in told}) == 1 and len({each.readouts for each in told}) in (
        3,
        4,
    )
