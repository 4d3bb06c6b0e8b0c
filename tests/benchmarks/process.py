"""Whole processes: starting, resting, and memory."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
from making import wide_table
from report import heading, judged, row, seconds

from nnsim.files.home import Home
from nnsim.storage.desktop import DesktopStorage

ROOT = Path(__file__).resolve().parents[2]
FIRST_FRAME = """
import os, sys, pygame
from nnsim import app, cli
frame = app.App.frame
app.App.frame = lambda self, elapsed: (frame(self, elapsed), os._exit(0))
cli.main(sys.argv[1:])
"""
# Trains the largest network through every view, then says so and waits.
HEAVY = """
import sys
sys.path[:0] = ["tests"]
from driver import Driver
from nnsim.files.home import Home
from nnsim.game.commands import change
largest = change(hidden=(16,) * 6, points=5000, learning_rate=0.03)
game = Driver(Home.find(), "sandbox", largest, (1920, 1080))
if sys.argv[1:]:
    game.drop(sys.argv[1])
    game.click("use-these-points")
    game.stack.do(change(hidden=(16,) * 6))
game.click("Start")
views = ("Warp", "Landscape", "Confusion", "What matters", "Network", "Compare", "Turbo")
for name in ("Ask", "Maths", "More", "View", *views):
    game.click(name)
    for _ in range(200):
        game.frames()
        print(flush=True)
"""
PICTURES = """
import sys
sys.path[:0] = ["tests"]
from driver import Driver
from nnsim.files.home import Home
game = Driver(Home.find(), "pictures", size=(1920, 1080))
views = ("Examples", "Mistakes", "Why?", "Fool it", "Inside")
for name in ("Start", *views, *["it-is-1"] * 12, "Start"):
    game.draw([(0.5, 0.2), (game.app.services.frame.time % 1, 0.8)])
    game.click(name)
    for _ in range(200):
        game.frames()
        print(flush=True)
"""


def best_time(*arguments):
    run = partial(
        subprocess.run, [sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True
    )
    return min(seconds(run) for _ in range(7))


def main(folder):
    heading("Processes", "Measure", "Result", "Target")
    baseline = best_time("-c", "import pygame, numpy")
    for command in ([], ["play"]):
        taken = best_time("-c", FIRST_FRAME, *command)
        result = f"{taken * 1000:.0f} ms, {taken / baseline:.1f} × importing pygame and NumPy"
        row(
            f"first frame of `{' '.join(['nnsim', *command])}`",
            judged(result, taken <= 3 * baseline),
            "3 ×",
        )
    row("`nnsim train`, start to finish", f"{best_time('main.py', 'train') * 1000:.0f} ms", "")

    taken = best_time("main.py", "train", "--data", "digits")
    row("`nnsim train --data digits`", judged(f"{taken * 1000:.0f} ms", taken < 2), "2 s")

    storage = DesktopStorage(Home.find())
    storage.preferences.window_width, storage.preferences.window_height = 1920, 1080
    storage.catch_up()
    with psutil.Popen([sys.executable, "main.py", "play"], cwd=ROOT) as game:
        time.sleep(3)
        share, memory = game.cpu_percent(5), game.memory_info().rss / 2**20
        game.kill()
    row("a paused sandbox", judged(f"{share:.1f}% of a core", share < 5), "5%")
    row("memory, default sandbox", judged(f"{memory:.0f} MB", memory < 200), "200 MB")
    (table := folder / "wide.csv").write_text(wide_table(64, 5000))
    for name, script in (
        ("6 × 16, 5,000 points", [HEAVY]),
        ("6 × 16, 64 inputs, 5,000 rows", [HEAVY, table]),
        ("Pictures, after 12 corrections", [PICTURES]),
    ):
        command = [sys.executable, "-c", *script]
        with psutil.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as game:
            peak = max(game.memory_info().rss for _ in game.stdout) / 2**20
        assert game.returncode == 0
        row(f"memory, {name}, every view", judged(f"{peak:.0f} MB", peak < 200), "200 MB")
