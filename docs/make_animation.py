"""Records the README's animation from the real game: python docs/make_animation.py"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EVERY = 7  # frames of the game for each of the animation


def record(folder):
    import pygame
    from PIL import Image

    from nnsim.files.home import Home

    game = import_module("driver").Driver(Home(folder, folder), "sandbox")
    pictures = []

    def film(seconds):
        for _ in range(round(seconds * 60 / EVERY)):
            game.frames(EVERY)
            pixels = pygame.image.tobytes(game.surface, "RGB")
            pictures.append(Image.frombytes("RGB", game.surface.size, pixels))

    game.frames(20)
    game.key("Space")
    film(4.9)
    game.tap("Deep circle")
    film(4.9)
    game.key("D", "D")
    game.tap("Try this")
    film(6.2)
    return pictures[24:] + pictures[:24]  # so that a viewer that stands still shows a good frame


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    sys.path[:0] = [str(ROOT), str(ROOT / "tests")]
    with tempfile.TemporaryDirectory() as scratch:
        first, *rest = record(Path(scratch))
    target = ROOT / "docs" / "nnsim.webp"
    first.save(
        target,
        save_all=True,
        append_images=rest,
        duration=EVERY * 1000 // 60,
        loop=0,
        quality=45,
        minimize_size=True,
    )
    print(f"{target.name}: {target.stat().st_size / 1e6:.1f} MB")
