"""The cost of a frame, training and drawing together, on every screen; and turbo's share."""

import tempfile
import time
from pathlib import Path

import numpy as np
from driver import Driver, post
from making import birds, table_data, wide_table
from pygame import MOUSEBUTTONDOWN, MOUSEMOTION, Vector2
from report import heading, judged, row, seconds

from nnsim.app import App
from nnsim.clock import FRAME
from nnsim.desktop.platform import Desktop, run
from nnsim.files.home import Home
from nnsim.files.kiosk_config import read_kiosk_config
from nnsim.files.levels.packs import campaign
from nnsim.game.arcade.meadow_bot import Shepherd
from nnsim.game.arcade.storm_bot import play_sensibly
from nnsim.game.commands import UseData, change
from nnsim.game.experiment import Experiment
from nnsim.game.presets import table_setup, try_this
from nnsim.kiosk.app import KioskApp
from nnsim.storage.desktop import DesktopStorage
from nnsim.storage.shelves import DiskShelf

FRAMES = 480
TICK = 1000 / 60
FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
LARGEST = change(
    shape="spiral", hidden=(16,) * 6, points=5000, optimizer="adam", learning_rate=0.003
)
VIEWS = {
    "sandbox": [],
    "inspector": ["Maths"],
    "lab": ["More"],
    **{name.lower(): ["More", "View", name] for name in ("Warp", "Landscape", "Confusion")},
}
COMPARE = ["More", "View", "Compare"]
LIGHT = ["F2", "light", "ok"]
# A name, the scene, its argument, and what to press.
SCREENS = [
    ("title", "title", None, []),
    *((name, "sandbox", None, [*clicks, "Start"]) for name, clicks in VIEWS.items()),
    *(
        (shape, "sandbox", change(shape=shape, **try_this(shape).values), ["Start"])
        for shape in ("pinwheel", "wave", "hill")
    ),
    ("Compare, twelve rates", "sandbox", None, [*COMPARE, "Start"]),
    ("Compare, twelve seeds", "sandbox", None, [*COMPARE, *["varied-right"] * 2, "Start"]),
    ("Pictures, drawing as it trains", "pictures", None, ["Start"]),
    ("Pictures, Mistakes", "pictures", None, ["Mistakes", "Start"]),
    ("Pictures, Why?", "pictures", None, ["Why?", "Start"]),
    ("Pictures, inspector", "pictures", None, ["Maths", "Start"]),
    ("lesson: reading", "lesson", "world", []),
    ("lesson menu", "learn", None, []),
    ("lesson: training loop", "lesson", "backprop", []),
    ("lesson: two networks", "lesson", "layer", ["Next"]),
    ("lesson: by hand", "lesson", "maths", ["Next"] * 7),
    ("level map", "levels", None, ["OK"]),
    ("level", "level", campaign().entries[-1], ["Start"]),
    ("level: things", "level", campaign().entries[19], ["Start"]),
    ("level: golf", "level", campaign().entries[11], ["Swing"]),
    ("level: pictures", "level", campaign().entries[35], ["Start"]),
    ("level maker", "level maker", Experiment().snapshot(), []),
    ("arcade", "arcade", None, []),
    ("Fence, wave 13, swinging a fence", "fence", None, []),
    ("Point Storm", "storm", None, []),
    ("Beat Backprop", "race", None, []),
    ("attract loop", "attract", read_kiosk_config(), []),
    ("kiosk tiles", "tiles", read_kiosk_config(), []),
    ("drawing", "draw", None, ["Smiley"]),
    ("tour", "tour", None, []),
    ("sandbox, light theme", "sandbox", None, [*LIGHT, "Start"]),
    ("Fence, light theme", "fence", None, LIGHT),
    (
        "sandbox, Ukrainian at 150%",
        "sandbox",
        None,
        ["F2", "language-uk", "text-150", "ok", "start"],
    ),
]


def start(folder, scene, argument, size):
    folder = Path(tempfile.mkdtemp(dir=folder))
    if scene in ("attract", "tiles", "draw", "tour"):
        app = KioskApp(
            read_kiosk_config(), DiskShelf(folder), Desktop(size), len, new_seed=lambda: 1
        )
    else:
        app = App(DesktopStorage(Home(folder, folder)), Desktop(size), new_seed=lambda: 1)
    game = Driver(app=app)
    game.go(scene, argument)
    game.frames()
    return game


def frame_costs(*screen):
    """Milliseconds: the median and the 99th percentile. Each frame counts once."""
    return np.percentile(play(*screen), [50, 99])


def play(folder, scene, argument, clicks, size):
    """Still screens are made to redraw."""
    game = start(folder, scene, argument, size)
    if scene == "pictures":
        game.until(lambda: len(game.experiment.data.train))
        game.stack.do(change(stop_at=0))
    for each in clicks:
        game.key(each) if each == "F2" else game.click(each)
    game.point((1, 1))
    if scene == "fence":
        bot = Shepherd(meadow := game.scene.meadow)
        while meadow.wave < 12:
            bot.play()
            meadow.tick()
    for key in {"fence": "A", "race": "SA"}.get(scene, ""):  # a hint, and a line that swings
        game.key(key, up=False)
    costs = []
    for frame in range(FRAMES + 20):
        if scene == "pictures" and game.find("pad"):
            pad, turn = game.control("pad"), frame / 40
            spot = Vector2(pad.center) + Vector2(np.cos(turn), np.sin(1.3 * turn)) * pad.w / 3
            post(MOUSEMOTION if frame else MOUSEBUTTONDOWN, pos=game.pixel(spot), button=1)
        game.app.services.frame.animating = True
        if scene == "storm":
            play_sensibly(game.scene.storm)
            if game.scene.storm.training != bool(game.input.held):
                game.key("Space", down=game.scene.storm.training, up=not game.scene.storm.training)
        costs.append(1000 * seconds(game.frames))
    game.app.platform.close()
    return costs[20:]


def turbo(folder, argument):
    """Frames a second, and the share of the headless steps a second."""
    game = start(folder, "sandbox", argument, FULL_HD)
    headless = Experiment(game.experiment.settings)
    game.key("T")
    frames, frame, began = [0], game.app.frame, time.perf_counter()

    def counted(elapsed):
        frame(elapsed)
        frames[0] += 1
        game.app.running = time.perf_counter() - began < 5

    experiment, game.app.frame = game.experiment, counted
    taken = seconds(lambda: run(game.app))
    return frames[0] / taken, seconds(lambda: headless.run(experiment.step)) / taken


def table_screens(folder, name, text, label):
    data = table_data(folder / "table.csv", text, label=label)
    views = {
        "": [],
        ", Ask": ["Ask"],
        ", inspector": ["Maths"],
        ", What matters": ["More", "View", "What matters"],
        ", Compare": COMPARE,
    }
    command = UseData(data, setup=table_setup(data))
    return [(name + view, "sandbox", command, [*clicks, "Start"]) for view, clicks in views.items()]


def main(folder):
    heading("Frame cost in ms, median / 99th percentile", "Screen", "1920×1080", "3840×2160")
    largest = [
        (f"{name}, 6 × 16, 5,000 points", "sandbox", LARGEST, [*clicks, "Start"])
        for name, clicks in VIEWS.items()
    ]
    largest += [("Compare, 6 × 16, 5,000 points", "sandbox", LARGEST, [*COMPARE, "Start"])]
    largest += table_screens(folder, "64 inputs, 5,000 rows", wide_table(64, 5000), "answer")
    usual = SCREENS + table_screens(folder, "8 inputs, 300 rows", birds(300), "kind")
    screens = [(TICK / 4, *each) for each in usual] + [(TICK, *each) for each in largest]
    for limit, name, *screen in screens:
        (median, worst), ultra = (
            frame_costs(folder, *screen, size) for size in (FULL_HD, ULTRA_HD)
        )
        row(
            name,
            judged(f"{median:.1f} / {worst:.1f}", worst <= limit),
            f"{ultra[0]:.1f} / {ultra[1]:.1f}",
        )

    heading("Turbo at 1920×1080", "Network", "Frames a second", "Share of the headless rate")
    for name, argument in (
        ("default", None),
        ("2-8-8-1, 500 points", change(hidden=(8, 8), points=500, learning_rate=0.3)),
        ("6 × 16, 5,000 points", LARGEST),
    ):
        rate, share = turbo(folder, argument)
        row(
            name,
            judged(f"{rate:.1f}", rate >= 10**9 / FRAME - 1),
            judged(f"{share:.0%}", share >= 0.5),
        )
