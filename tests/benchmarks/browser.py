"""The site in Chromium: its download, its start, and its frames on a processor 4 times slower."""

import gzip
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
from report import heading, judged, row

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/browser"))
from visiting import Tab, chromium, serving  # noqa: E402

from nnsim.files.links import setup_address  # noqa: E402
from nnsim.game.presets import try_this  # noqa: E402
from nnsim.game.settings import Settings  # noqa: E402
from nnsim.game.snapshot import Snapshot  # noqa: E402

SECONDS, STARTS, SLOWER = 8, 5, 4
SIZE = {"width": 1280, "height": 720}
SPIRAL = {"shape": "spiral", "optimizer": "adam", "learning_rate": 0.003}
MEDIUM, LARGEST = (
    setup_address(Snapshot.start(Settings(hidden=hidden, points=points, **SPIRAL)))
    for hidden, points in (((8, 8), 500), ((16,) * 6, 5000))
)
PINWHEEL, WAVE = (
    setup_address(Snapshot.start(Settings(shape=shape, **try_this(shape).values)))
    for shape in ("pinwheel", "wave")
)
# A name, the address, the controls to click, the key to press or hold, and the least frame rate.
SCREENS = [
    ("title", "", [], "", 40),
    ("sandbox", "play", [], "Space", 40),
    ("sandbox, turbo", "play", [], "t", 40),
    ("sandbox with the inspector", "play", ["maths"], "Space", 40),
    ("two layers of 8, 500 points", MEDIUM, [], "Space", 40),
    ("six layers of 16, 5,000 points", LARGEST, [], "Space", 0),
    ("five classes", PINWHEEL, [], "Space", 40),
    ("a curve", WAVE, [], "Space", 40),
    ("Ask", "play", ["ask"], "Space", 40),
    ("Compare", "play", ["more", "view", "compare"], "Space", 40),
    ("Pictures, training on", "pictures", ["start"], "Space", 40),
    ("lesson: reading", "learn/world", [], "", 40),
    ("arcade", "arcade", [], "", 40),
    ("Fence, wave 13, swinging a fence", "arcade/fence", [], "a", 40),
    ("Point Storm", "arcade/storm", [], "Space", 40),
    ("Beat Backprop", "arcade/race", [], "s+a", 40),
    ("level: things", "challenges/bullseye", ["ok", "start"], "", 40),
    ("sandbox, light theme", "play", ["help", "comfort", "light", "ok"], "Space", 40),
    (
        "sandbox, Ukrainian at 150%",
        "play",
        ["help", "comfort", "language-uk", "text-150", "ok"],
        "Space",
        40,
    ),
    ("attract loop", "kiosk", [], "", 40),
]
LATE_FENCE = """
from nnsim.game.arcade.meadow_bot import Shepherd
bot = Shepherd(meadow)
while meadow.wave < 12:
    bot.play()
    meadow.tick()
    meadow.danger = 0
"""
# The times of the browser's frames, and how many of them the game drew in.
WATCH = """seconds => new Promise(done => {
  const times = [], drawn = () => nnsim.game.app.services.frame.count, first = drawn();
  requestAnimationFrame(function note() {
    times.push(performance.now());
    if (times.at(-1) - times[0] < seconds * 1000) requestAnimationFrame(note);
    else done([times, drawn() - first]);
  });
})"""


def first_visit(browser, server, address):
    """Seconds to the first frame, and megabytes until all is kept for use offline."""
    server.sent.clear()
    with browser.new_context(viewport=SIZE) as context:
        page = context.new_page()
        page.goto(f"{server.address}#{address}")
        time.sleep(4)  # asking the page would slow it
        Tab(page).started()
        page.evaluate("navigator.serviceWorker.ready")
        start = page.evaluate("performance.getEntriesByName('first frame')[0].startTime")
    return start / 1000, sum(min(len(f), len(gzip.compress(f))) for f in server.sent) / 1e6


def frame_rate(browser, server, address, clicks, key, slower=SLOWER):
    with browser.new_context(viewport=SIZE) as context:
        tab = Tab(context.new_page()).visit(f"{server.address}#{address}")
        tab.click(*clicks)
        tab.page.mouse.move(1, 1)
        if address == "pictures":
            tab.until(lambda: tab.step == 1350)
        if address == "arcade/fence":
            tab.ask(f"exec({LATE_FENCE!r}, {{'meadow': app.stack.scene.meadow}})")
        for each in key.split("+") if key else ():
            tab.page.keyboard.down(each)
        tab.page.wait_for_timeout(2000)
        session = context.new_cdp_session(tab.page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": slower})
        times, drawn = tab.page.evaluate(WATCH, SECONDS)
    gaps = np.diff(times)
    return drawn / gaps.sum() * 1000, np.percentile(gaps, 99), gaps.max()


def digits(browser, server, slower):
    """Seconds from opening Pictures and pressing Start until it stops, and the longest frame."""
    with browser.new_context(viewport=SIZE) as context:
        tab = Tab(context.new_page()).visit(server.address)
        tab.page.wait_for_timeout(2000)
        context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": slower})
        began = time.monotonic()
        tab.click("pictures")
        tab.press("Space")
        gaps = []
        while tab.step < 1350:
            gaps.append(np.diff(tab.page.evaluate(WATCH, 0.5)[0]).max())
        return time.monotonic() - began, max(gaps)


def built(folder):
    build = [sys.executable, ROOT / "packaging/build.py", "web", folder / "site"]
    subprocess.run(build, check=True, capture_output=True)
    return folder / "site"


def main(folder):
    with serving(built(folder)) as server, chromium() as browser:
        heading("A first visit, from localhost", "Address", "First frame, s", "Download, MB")
        for address in ("", "play", "challenges", "kiosk"):
            starts, sizes = zip(
                *(first_visit(browser, server, address) for _ in range(STARTS)), strict=True
            )
            start, size = median(starts), max(sizes)
            row(
                f"#{address}", judged(f"{start:.1f}", start <= 3), judged(f"{size:.1f}", size <= 14)
            )
        heading("Making the digits, and training", "Slower", "Seconds", "Longest frame, ms")
        for slower in (1, SLOWER):
            taken, longest = digits(browser, server, slower)
            row(f"{slower} ×", judged(f"{taken:.1f}", taken < 10), f"{longest:.0f}")
        columns = ("Screen", "Frames a second", "99th percentile, ms", "Longest, ms")
        heading(f"Chromium at 1280×720, {SLOWER} times slower", *columns)
        for name, *how, least in SCREENS:
            rate, slow, longest = frame_rate(browser, server, *how)
            row(name, judged(f"{rate:.0f}", rate >= least), f"{slow:.0f}", f"{longest:.0f}")
