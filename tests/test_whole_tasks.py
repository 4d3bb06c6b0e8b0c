"""Whole tasks in random order, while writes fail at random. Nothing earned or typed may be lost.

NNSIM_TEST_SEEDS=100 makes it a hundred times as long.
"""

import csv
import io
import os
import random
import shutil
import tempfile
import tomllib
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from conftest import Disk
from driver import Driver
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from test_keeping import as_player
from test_levels import LEAVES

from nnsim.cli import main
from nnsim.core.network import Weight
from nnsim.files.home import Home
from nnsim.files.levels.packs import read_pack
from nnsim.files.runs import read_run
from nnsim.storage.desktop import DesktopStorage

WORDS = st.text("abÉß=/\"\\ 1'<{", min_size=1, max_size=12).map(lambda text: f"x{text}x")
NAMES = st.sampled_from(["Ada", "Bo", "=Cy"])
SPOTS = st.tuples(st.floats(-2.5, 2.5), st.floats(-2.5, 2.5))
TWEAKS = st.lists(
    st.sampled_from(
        [
            "plus 1",
            "minus 1",
            "more layers",
            "edge",
            "N",
            "A",
            "]",
            "R",
            "train",
            ",",
            "Ctrl+Z",
            "Ctrl+Y",
        ]
    ),
    max_size=5,
)


class SchoolDay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.patch = Path(tempfile.mkdtemp()), pytest.MonkeyPatch()
        self.home = Home(self.folder / "state", self.folder / "documents")
        self.patch.setattr(Home, "find", lambda: self.home)
        self.disk, self.failing = Disk(self.patch, lambda: self.dice.random() < self.failing), 0
        self.stars, self.handed_in = {}, {}  # by player and level title
        self.levels, self.runs, self.drawings, self.scores = [], [], [], []
        self.player = None

    @initialize(seed=st.integers(0, 999))
    def switch_on(self, seed):
        self.dice = random.Random(seed)
        self.game = Driver(self.home, size=(640, 400))

    # Getting about.

    def go(self, door=None):
        game = self.game
        while game.name != "title" or game.stack.dialogs:
            game.key("Esc")
        if door:
            game.click(door)
        return game

    def file_tab(self, button):
        game = self.go("Sandbox")
        game.click("More", "File", button)
        return game

    def level_map(self, name=None):
        game = self.go("Challenges")
        if name and not game.stack.dialogs:
            game.click("Player")
        if game.stack.dialogs:
            self.player = name or self.player or "Ada"
            as_player(game, self.player)
        return game

    def tweak(self, moves):
        game = self.game
        for move in moves:
            if game.stack.dialogs:
                return
            if move == "edge":
                start, end = game.diagram.ends_of(Weight(0, 0, 0))
                spot = start.lerp(end, 0.5)
                game.drag(spot, (spot.x, spot.y - 25))
            elif move == "train":
                game.key(*"SSSS" * 2)
            elif move[0].islower():
                game.click_if_there(move)
            else:
                game.key(move)

    def train_to_the_end(self):
        game = self.game
        game.key("T")
        game.until(lambda: game.stack.dialogs or not game.experiment.playback.running)
        game.wait(1)
        return game.scene.attempt.stars

    # The tasks.

    @rule(share=st.sampled_from([0, 0.5, 1]))
    def the_disk_changes(self, share):
        self.failing = share

    @rule(moves=TWEAKS)
    def tinker(self, moves):
        self.go("Sandbox")
        self.tweak(moves)

    @rule(first=SPOTS, second=SPOTS, then=st.sampled_from(["D", "table", "bin"]))
    def draw_with_two_fingers_and_replace_it(self, first, second, then):
        game = self.go("Sandbox")
        game.click("bin")
        for kind, shift in (("DOWN", 0), ("MOTION", 0.2), ("MOTION", 0.45), ("UP", 0.45)):
            for finger, (x, y) in enumerate((first, second)):
                game.finger(kind, game.on_field(x + shift, y), finger)
        drawing = game.experiment.data.train.rows()
        game.key("Ctrl+Z", "Ctrl+Y")
        assert game.experiment.data.train.rows() == drawing != []
        self.drawings = [*self.drawings[-4:], drawing]
        game.drop(LEAVES) if then == "table" else game.key("D") if then == "D" else game.click(then)

    @rule(name=WORDS)
    def save_a_run(self, name):
        game = self.file_tab("Save run")
        game.enter(name)
        self.runs.append(game.experiment.network.parameters.tolist())

    @precondition(lambda self: list(self.home.saved.glob("*.json")))
    @rule()
    def open_a_run(self):
        path = self.dice.choice(sorted(self.home.saved.glob("*.json")))
        self.go().drop(path)
        assert self.game.experiment.network.parameters.tolist() in self.runs

    @rule(words=WORDS, before=TWEAKS, during=TWEAKS, unlock=st.booleans(), leave=st.booleans())
    def make_a_level(self, words, before, during, unlock, leave):
        game = self.go("Sandbox")
        if game.experiment.data.origin != "table":
            game.click("More", "Data", "Deep circle", "More")
        self.tweak(before)
        title = f"{len(self.levels)} {' '.join(words.split())}"
        self.file_tab("Save as level").click("Title")
        game.key("Ctrl+A")
        game.type(title)
        game.key("Esc")
        if leave:
            self.file_tab("Save as level")
        game.click(*["Weights", "Activation", "New weights"] * unlock)
        game.slide("Target 1", 0.3)
        game.slide("Budget of steps", 0.5)
        game.click("Record")
        self.tweak(during)
        if self.train_to_the_end():
            game.save_the_level()
            game.click_if_there("Save with no solution")
            self.levels.append(title)
        else:
            assert title in self.file_tab("Save as level").text

    @rule(name=NAMES)
    def change_player(self, name):
        self.level_map(name)

    @rule(own=st.booleans(), moves=TWEAKS, finish=st.booleans())
    def play_a_level(self, own, moves, finish):
        game = self.level_map()
        game.click(*["My levels"] * own)
        tiles = [name for name in game.input.controls if name.startswith("level-")]
        if tiles:
            game.click(self.dice.choice(tiles if own else tiles[8:9] + tiles[15:22]))
            self.tweak(moves)
            self.train_to_the_end() if finish else game.key(*"SSSS" * 6)
            attempt = game.scene.attempt
            self.go()
            if attempt.stars:
                key = (self.player, attempt.level.title)
                self.stars[key] = max(self.stars.get(key, 0), attempt.stars)

    @rule()
    def hand_in(self):
        game = self.level_map()
        if game.find("Hand in results"):
            game.click("Hand in results")
            self.handed_in |= {key: n for key, n in self.stars.items() if key[0] == self.player}

    @rule(score=st.integers(1, 9999), initials=st.sampled_from(["", "A", "XYZ"]))
    def set_a_high_score(self, score, initials):
        game = self.go("Arcade")
        game.click("storm")
        game.finish_a_game(score, initials)
        self.scores.append(score)

    @rule()
    def quit_and_start_again(self):
        game = self.game
        game.key("Ctrl+Q")
        if game.app.running:
            self.failing = 0
            game.click("Try again")
        assert not game.app.running
        game.app.close()
        self.game = Driver(self.home, size=(640, 400))

    @rule()
    def check_everything(self):
        self.failing = 0
        self.game.stack.scene.save()
        self.game.wait(1.2)
        storage = DesktopStorage(self.home)
        saved = [read_run(path).snapshot.network for path in self.home.saved.glob("*.json")]
        assert sorted(network.parameters.tolist() for network in saved) == sorted(self.runs)
        earlier = [kept.run.snapshot.data.train.rows() for kept in storage.sandboxes.earlier()]
        assert [drawing for drawing in self.drawings if drawing not in earlier] == []
        table = [entry.score for entry in storage.scores.table("storm-2")]
        assert table == sorted(self.scores, reverse=True)[:8]
        earned = {
            (player.student, result.title): result.stars
            for player in storage.roster.players().values()
            for result in player.results
            if result.stars
        }
        assert earned == self.stars
        if self.levels:
            files = [tomllib.loads(path.read_text("utf-8")) for path in self.home.levels.iterdir()]
            assert sorted(file["title"] for file in files) == sorted(self.levels)
            assert len(read_pack(self.home.levels).levels) == len(self.levels)
            assert self.command("check", self.home.levels, "--quick") == 0
        if self.handed_in:
            assert self.command("grade", self.home.results, "--out", self.folder / "m.csv") == 0
            rows = list(csv.DictReader((self.folder / "m.csv").read_text("utf-8-sig").splitlines()))
            marks = {(r["student"].lstrip("'"), r["level"]): int(r["stars"]) for r in rows}
            assert {key: stars for key, stars in marks.items() if stars} == self.handed_in
            assert [row["note"] for row in rows if row["note"]] == []

    @staticmethod
    def command(*arguments):
        with redirect_stdout(io.StringIO()):
            return main(list(map(str, arguments)))

    def teardown(self):
        try:
            if hasattr(self, "game"):
                self.check_everything()
        finally:
            self.game.app.platform.close()
            self.patch.undo()
            shutil.rmtree(self.folder)


TestSchoolDay = SchoolDay.TestCase
TestSchoolDay.settings = settings(
    max_examples=6 * int(os.environ.get("NNSIM_TEST_SEEDS", "1")),
    stateful_step_count=25,
    suppress_health_check=list(HealthCheck),
    phases=["generate"],
)
