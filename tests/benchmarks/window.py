"""A training sandbox's processor time in a real window, beside that of the 0.1.0 release."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
from report import heading, judged, row

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "d1dc368"
ROUNDS, SECONDS = 3, 6
PLAY = """
import sys, pygame
from nnsim.cli import prepare
prepare()
from nnsim.app import App
from nnsim.cli import main
frame, count = App.frame, 0
def counted(app, elapsed):
    global count
    count += 1
    window = getattr(app, "platform", app).window
    if count == 1:
        window.size, window.position = (1920, 1080), (0, 0)
    if count == 30:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0))
    if count == 120:
        scene = (getattr(app, "stack", None) or app.stage).scene
        assert window.get_surface().size == (1920, 1080) and scene.experiment.step
    frame(app, elapsed)
App.frame = counted
sys.exit(main(["play"]))
"""


def load(source, settings, home, display, server):
    """Shares of a core: the game's own, and the X server's."""
    settings = settings | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "NNSIM_HOME": str(home)}
    game = psutil.Popen([sys.executable, "-c", PLAY], cwd=source, env=os.environ | settings)
    try:
        time.sleep(2.5)
        before = [sum(each.cpu_times()[:2]) for each in (game, server)]
        time.sleep(SECONDS)
        assert game.poll() is None
        after = [sum(each.cpu_times()[:2]) for each in (game, server)]
    finally:
        game.kill()
        game.wait()
    return [(end - start) / SECONDS for start, end in zip(before, after, strict=True)]


def main(folder):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24"]
    server = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        display = ":" + server.stdout.readline().strip()
        # As released, 0.1.0 copies through OpenGL, which Xvfb has to imitate at great cost.
        versions = ((folder, {}), (folder, {"SDL_FRAMEBUFFER_ACCELERATION": "0"}), (ROOT, {}))
        columns = ("0.1.0", "0.1.0, no OpenGL", "Now", "Ratio", "Ratio, no OpenGL")
        heading("Share of a core at 1920×1080, with the X server's", *columns)
        for number in range(ROUNDS):
            *old, new = (
                sum(load(*version, folder / f"home-{number}-{index}", display, server))
                for index, version in enumerate(versions)
            )
            ratios = (judged(f"{new / each:.2f}", new <= each / 2) for each in old)
            row(*(f"{share:.0%}" for share in (*old, new)), *ratios)
    finally:
        server.terminate()
