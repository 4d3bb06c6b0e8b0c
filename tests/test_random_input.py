"""No scene may raise, whatever is pressed on whatever device."""

import os

import pytest
from monkey import Monkey

from nnsim.dialogs.picker import Picker
from nnsim.files.lessons import lessons
from nnsim.files.levels.packs import campaign
from nnsim.game.commands import change
from nnsim.game.experiment import Experiment
from nnsim.scenes.levels.ticket import Ticket
from nnsim.stage import SCENES
from nnsim.ui.effects import Go

SEEDS = range(int(os.environ.get("NNSIM_TEST_SEEDS", "1")))
KIOSK_SCENES = ["attract", "tiles", "draw", "tour", "sandbox", "levels", "storm", "race"]
DESKTOP = {
    **{name: [Go(name)] for name in ("title", "sandbox", "learn", "levels", "storm", "race")},
    "large sandbox": [
        Go("sandbox", change(hidden=(16, 1, 7, 16), activation="relu", learning_rate=30))
    ],
    "level maker": [Go("sandbox"), Go("level maker", Experiment().snapshot())],
    **{f"lesson {name}": [Go("lesson", name)] for name in lessons()},
    **{
        f"level {number}": [
            Go("levels"),
            Go("level", Ticket(campaign().entries[number - 1], campaign())),
        ]
        for number in (4, 14, 16, 18, 20)
    },
}


def thrash(game, seed, route, turns):
    monkey = Monkey(game, seed)
    for turn in range(turns):
        if turn % 40 == 0 and game.stage.name != route[-1].scene:
            for go in route:
                game.stage.do(go)
        if any(isinstance(dialog, Picker) for dialog in game.stage.dialogs):
            game.stage.dialogs.clear()  # it would browse folders that are not the test's own
        monkey.act()
        game.frames(1, monkey.random.choice((16_666_667, 100_000_000)))
    assert game.ui.written


def test_every_scene_is_covered():
    covered = {go.scene for route in DESKTOP.values() for go in route} | set(KIOSK_SCENES)
    assert covered == set(SCENES)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", DESKTOP)
def test_desktop(play, name, seed):
    game = play(size=(800, 450))
    thrash(game, f"{name}{seed}", DESKTOP[name], 900 if "sandbox" in name else 300)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", KIOSK_SCENES)
def test_kiosk(kiosk, home, caplog, name, seed):
    game = kiosk(size=(450, 800) if len(name) % 2 else (640, 480))
    config = game.app.config
    first = [] if name == "attract" else [Go("tiles", config, replace=True)]
    argument = {"levels": config.pack, "tiles": config, "attract": config}.get(name)
    thrash(game, f"{name}{seed}", [*first, Go(name, argument)], 400)
    assert not caplog.records, caplog.text
    assert game.app.running
    assert {path.name for path in home.state.glob("*")} <= {"kiosk"}
