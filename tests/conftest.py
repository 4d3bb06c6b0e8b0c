import os

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OPENBLAS_NUM_THREADS="1")

import pytest
from driver import Driver
from hypothesis import settings

from nnsim.cli import main
from nnsim.files.home import Home

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NNSIM_HOME", str(tmp_path / "home"))
    return Home.find()


@pytest.fixture
def play(home):
    """Opens the game on a scene, and closes it after the test."""
    drivers = []

    def start(scene=None, argument=None, **options):
        drivers.append(Driver(home, scene, argument, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.app.window.destroy()


@pytest.fixture
def sandbox(play):
    return play("sandbox")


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
