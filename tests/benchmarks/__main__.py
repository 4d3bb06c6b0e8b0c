"""Prints every speed figure. Name parts to run only those: python tests/benchmarks frames"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = ("training", "frames", "process", "opening", "marking", "scores")
ON_REQUEST = ("skill", "soak", "window", "browser", "pace")

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["SDL_AUDIODRIVER"] = "dummy"
sys.path[1:1] = map(str, Path(__file__).resolve().parents[1:3])
import_module("nnsim.cli").prepare()

for part in sys.argv[1:] or PARTS:
    if part not in PARTS + ON_REQUEST:
        sys.exit(f"The parts are: {', '.join(PARTS + ON_REQUEST)}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NNSIM_HOME"] = folder
        import_module(part).main(Path(folder))
