"""The games' frames beside a yardstick, for a host whose speed changes from minute to minute."""

import subprocess
import sys
from statistics import median

from browser import ROOT, SLOWER, built, frame_rate
from browser import SCREENS as PAGES
from frames import FULL_HD, SCREENS, TICK, frame_costs
from report import heading, judged, row
from visiting import chromium, serving

# This commit's sandbox, and the median frame that its docs give for a quiet host, in ms.
YARDSTICK, QUIET = "4735b53", 1.0
MEASURE = """
import sys
sys.path[:0] = [".", "tests", "tests/benchmarks"]
from nnsim.cli import prepare
prepare()
from frames import FULL_HD, frame_costs
print(*frame_costs(".", "sandbox", None, ["Start"], FULL_HD))
"""
ROUNDS = 3
TIMED = ("sandbox", "Fence, wave 13, swinging a fence", "Point Storm", "Beat Backprop")


def slowness(source):
    """How many times as long as on a quiet host the yardstick's median frame takes now."""
    command = [sys.executable, "-c", MEASURE]
    printed = subprocess.run(command, cwd=source, capture_output=True, check=True).stdout
    return float(printed.split()[-2]) / QUIET


def main(folder):
    (source := folder / "yardstick").mkdir()
    archive = subprocess.run(
        ["git", "archive", YARDSTICK], cwd=ROOT, capture_output=True, check=True
    )
    subprocess.run(["tar", "-x"], cwd=source, input=archive.stdout, check=True)
    heading("99th percentile, ms", "Screen", "The host's slowness", "Measured", "Scaled")
    for name, *screen in (each for each in SCREENS if each[0] in TIMED):
        runs = [(slowness(source), frame_costs(folder, *screen, FULL_HD)[1]) for _ in range(ROUNDS)]
        scaled = median(cost / slow for slow, cost in runs)
        row(name, *in_words(runs), judged(f"{scaled:.1f}", scaled <= TICK / 4))
    heading(f"In all, {SLOWER} times slower", "Screen", "The host's slowness", "Frames a second")
    with serving(built(folder)) as server, chromium() as browser:
        for name, *how, least in (each for each in PAGES if each[0] in TIMED):
            runs = []
            for _round in range(ROUNDS):
                slow = slowness(source)
                runs.append((slow, frame_rate(browser, server, *how, max(SLOWER / slow, 1))[0]))
            slows, rates = in_words(runs)
            row(name, slows, judged(rates, median(rate for _slow, rate in runs) >= least))


def in_words(runs):
    return [f"{min(each):.1f} to {max(each):.1f}" for each in zip(*runs, strict=True)]
