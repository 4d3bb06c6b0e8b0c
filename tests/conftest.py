import errno
import gc
import os
import sys

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OPENBLAS_NUM_THREADS="1")

if sys.platform == "emscripten":  # its pygame has no gamepads or clipboard: the page does those
    import wasm  # noqa: F401

import itertools
import random
from pathlib import Path

import pytest
from driver import Driver, steady_clock
from hypothesis import settings

from nnsim.cli import main
from nnsim.desktop.platform import Desktop
from nnsim.files.home import Home
from nnsim.files.kiosk_config import read_kiosk_config
from nnsim.files.languages import speak
from nnsim.kiosk.app import KioskApp
from nnsim.storage.shelves import DiskShelf
from nnsim.ui.platform import Liking
from nnsim.ui.styles import Display

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NNSIM_HOME", str(tmp_path / "home"))
    return Home.find()


@pytest.fixture(autouse=True)
def revealed(monkeypatch):
    """What the game has asked the system to open, which no test may really do."""
    asked = []
    monkeypatch.setattr(Desktop, "reveal", lambda _self, where: asked.append(where))
    return asked


@pytest.fixture
def play(home):
    """Opens the game on a scene, and closes it after the test."""
    drivers = []

    def close():
        while drivers:
            drivers.pop().app.platform.close()

    def start(scene=None, argument=None, **options):
        close()  # as a crash would: nothing is saved on the way out
        drivers.append(Driver(home, scene, argument, **options))
        return drivers[-1]

    yield start
    close()


@pytest.fixture
def kiosk(play, home):
    """Opens the kiosk. `reports` holds what it told its parent."""

    def start(config=None, size=(1280, 720), recovers=False):
        reports = []
        config = config or read_kiosk_config()
        seeds = itertools.count(1).__next__
        app = KioskApp(
            config,
            DiskShelf(home.state / "kiosk"),
            Desktop(size),
            reports.append,
            now=steady_clock(),
            new_seed=seeds,
        )
        driver = play(app=app, recovers=recovers)
        driver.reports = reports
        return driver

    return start


@pytest.fixture(autouse=True)
def liking(monkeypatch):
    """Sets what the system asks for. Until then it is English, whatever this computer speaks."""

    def ask_for(language="en", text_size=100, is_light=False):
        monkeypatch.setenv("LANGUAGE", language)
        monkeypatch.setattr(
            "nnsim.desktop.platform.Liking", lambda own: Liking(own, text_size, is_light)
        )

    ask_for()
    yield ask_for
    speak("en")
    Display.text_size, Display.is_light, Display.offers_globe = 100, False, False


@pytest.fixture
def sandbox(play):
    return play("sandbox")


class Disk:
    """Makes the disk fail: all writing while it is `full`, and all use of the `locked` names."""

    def __init__(self, monkeypatch, fails_by_chance=lambda: False):
        self.full, self.locked = False, ()
        self._refuse(
            monkeypatch, os, "fsync", errno.ENOSPC, lambda _: self.full or fails_by_chance()
        )
        for method in ("read_bytes", "rename", "replace", "unlink"):
            self._refuse(monkeypatch, Path, method, errno.EACCES, self.is_locked)
        self._refuse(monkeypatch, Path, "rename", errno.EBUSY, lambda *_: fails_by_chance())

    def is_locked(self, *paths):
        return any(name in str(path) for name in self.locked for path in paths)

    @staticmethod
    def _refuse(monkeypatch, owner, name, code, when):
        real = getattr(owner, name)

        def maybe(*arguments, **options):
            if when(*arguments):
                raise OSError(code, os.strerror(code))
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, maybe)


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


@pytest.fixture
def nnsim(capsys):
    """Runs a command, and returns its exit status, output and error output."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def pytest_configure(config):
    if config.getoption("dist", None) == "load":  # it leaves one worker with the long tests
        config.option.dist = "worksteal"


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """With NNSIM_TEST_SHARE=1/2, only the second half of a shuffle: for where xdist cannot run."""
    share, shares = map(int, os.environ.get("NNSIM_TEST_SHARE", "0/1").split("/"))
    own = set(random.Random(0).sample(items, len(items))[share::shares])
    items[:] = [item for item in items if item in own]
    for item in items:
        if sys.platform == "emscripten" and item.get_closest_marker("processes"):
            item.add_marker(pytest.mark.skip("WebAssembly has no processes"))


def pytest_runtest_setup():
    # The game collects garbage at each change of scene; spare it what earlier tests have loaded.
    gc.collect()
    gc.freeze()
