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
    from nnsim.game.arcade.meadow_bot import Shepherd
    from nnsim.game.presets import DEEP_CIRCLE

    game = import_module("driver").Driver(Home(folder, folder), "sandbox")
    pictures = []

    def film(seconds, play=lambda: None):
        for _ in range(round(seconds * 60 / EVERY)):
            for _frame in range(EVERY):
                play()
                game.frames()
            pixels = pygame.image.tobytes(game.surface, "RGB")
            pictures.append(Image.frombytes("RGB", game.surface.size, pixels))

    game.frames(20)
    game.key("Space")
    film(4)
    game.stack.do(DEEP_CIRCLE)
    film(3.5)

    game.go("pictures")
    game.until(lambda: len(game.experiment.data.train))
    game.click("start")
    film(2.5)
    pad = game.control("pad")
    spots = [
        (pad.x + x * pad.w, pad.y + y * pad.h) for x, y in import_module("making").DIGITS[3][0]
    ]
    for index, spot in enumerate(spots):
        game.finger("MOTION" if index else "DOWN", spot)
        film(EVERY / 60 * (index % 2))
    game.finger("UP", spots[-1])
    film(1.5)

    game.go("fence")
    meadow = game.scene.meadow
    shepherd = Shepherd(meadow)
    while meadow.wave < 4 or meadow.wave_ticks < 200:
        shepherd.play()
        meadow.tick()
    game.wait(2)
    film(6, shepherd.play)
    return pictures[24:] + pictures[:24]  # so that a viewer that stands still shows a good frame


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANGUAGE="en")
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
        kmin=2,
        kmax=3,  # or the field's slow changes of colour would be skipped
    )
    print(f"{target.name}: {target.stat().st_size / 1e6:.1f} MB")
