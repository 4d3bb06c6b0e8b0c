"""An eight-hour day at the kiosk, on a quick clock. Every tick runs; drawing is sampled."""

import logging
import random
import sys
from logging.handlers import BufferingHandler

import numpy as np
import psutil
from driver import Driver, steady_clock
from monkey import Monkey
from report import heading, row, seconds

from nnsim.desktop.platform import Desktop
from nnsim.files.kiosk_config import read_kiosk_config
from nnsim.kiosk.app import KioskApp
from nnsim.scenes.kiosk.tiles import ACTIVITIES
from nnsim.storage.shelves import DiskShelf

HOURS = 8
LONG_FRAME = 100_000_001  # six ticks
DRAWN = 20  # one frame in so many


class Day:
    def __init__(self, folder):
        self.reports = []
        app = KioskApp(
            read_kiosk_config(),
            DiskShelf(folder),
            Desktop((1920, 1080)),
            self.count,
            now=steady_clock(),
        )
        self.game, self.random = Driver(app=app, recovers=True), random.Random(1)
        self.monkey, self.frames, present = Monkey(self.game, 1), 0, app.present
        app.present = lambda: self.frames % DRAWN or present()

    def count(self, line):
        if line == "count visits":
            self.reports.append(line)

    def spend(self, duration, actions_a_second):
        for _ in range(round(duration * 10)):
            self.frames += 1
            if self.random.random() < actions_a_second / 10:
                self.monkey.act()
            self.game.frames(1, LONG_FRAME)

    def visit(self):
        self.game.key("x")
        for _ in range(2):
            self.game.go("tiles", self.game.app.config)
            self.game.app.update()
            self.game.tap(self.random.choice(list(ACTIVITIES)))
            self.spend(45, 1.5)
        self.game.stick(0, 0)
        self.spend(self.random.uniform(30, 200), 0)

    def yardstick(self):
        """The cost of the same frames of the attract loop, so that the hours compare."""
        self.game.app.start()
        self.frames = 0
        return 1000 * np.median([seconds(self.game.frames) for _ in range(300)])


def main(folder):
    failures = BufferingHandler(1000)
    logging.getLogger("nnsim").addHandler(failures)
    heading("A day at the kiosk", "Hour", "Visits", "Exceptions", "Memory, MB", "Frame, ms")
    day, memories = Day(folder), []
    for hour in range(1, HOURS + 1):
        while day.game.app.services.frame.time < hour * 3600:
            day.visit()
        cost = day.yardstick()
        memories.append(psutil.Process().memory_info().rss / 2**20)
        row(hour, len(day.reports), len(failures.buffer), f"{memories[-1]:.0f}", f"{cost:.1f}")
    growth = max(memories) / memories[0] - 1
    print(f"\nMemory rose by at most {growth:.1%} after the first hour.")
    for record in failures.buffer[:3]:
        print(logging.Formatter().format(record))
    if failures.buffer or growth > 0.1:
        sys.exit(1)
