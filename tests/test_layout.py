"""On every screen at every size: no text cut short, off the screen, or on other text."""

import ast
import os
import re
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from driver import SIZES, UPRIGHT, entry_named
from fontTools.ttLib import TTFont
from making import DIGITS, birds, class_hand_ins, picture, shaky, wide_table, zipped

import nnsim
from nnsim.core.datasets import SHAPES
from nnsim.desktop.platform import Desktop
from nnsim.files.assets import asset
from nnsim.files.languages import languages
from nnsim.files.lessons import lessons
from nnsim.files.levels.packs import campaign
from nnsim.files.levels.results import read_player
from nnsim.game.arcade.meadow import Ware
from nnsim.game.arcade.meadow_bot import Shepherd
from nnsim.game.arcade.storm_advice import CAUSES
from nnsim.game.arcade.storm_bot import play_sensibly
from nnsim.game.commands import change
from nnsim.game.experiment import Experiment
from nnsim.input.bindings import BINDINGS
from nnsim.messages import Language
from nnsim.scenes.kiosk.tiles import ACTIVITIES
from nnsim.ui import fonts
from nnsim.ui.canvas import Written
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column
from nnsim.ui.narration import name_of
from nnsim.ui.styles import BODY

KEYS = " ".join(key for binding in BINDINGS for key in (*binding.keys, *binding.buttons))
# The same in every language: the game's name, what is printed on keys, and functions' names.
UNTRANSLATED = f"NNSim Sim sin tanh relu ReLU silu sigmoid softmax sgd adam Adam XOR {KEYS} "
UNTRANSLATED += "abc Python CSV PNG JPEG zip Excel leaky max English Deutsch"

QUICK_LOOKS = [(SIZES[1], "en", 100, False), (SIZES[1], "uk", 150, True)]


def _looks():
    """A size, a language, a text size and a theme. NNSIM_TEST_LOOKS=all tries every mixture."""
    usual = list(product(languages(), (100, 150)))
    if os.environ.get("NNSIM_TEST_LOOKS") == "all":
        return [
            (size, *each, is_light)
            for size, each, is_light in product((SIZES[1], UPRIGHT), usual, (False, True))
        ]
    looks = [(SIZES[1], *each, index % 4 in (1, 2)) for index, each in enumerate(usual)]
    looks += [(size, "en", 100, False) for size in (SIZES[0], SIZES[2], UPRIGHT, (2520, 1080))]
    return [*looks, (SIZES[3], "fr", 125, False), (UPRIGHT, "de", 150, False)]


@pytest.fixture
def size(request, liking, monkeypatch):
    """A column whose content spills out of it, and a broken word, count as text cut short."""
    draw, write = Column.draw, Label.draw

    def watched(column, canvas, rect):
        before = len(canvas.drawing.written)
        draw(column, canvas, rect)
        for index, line in enumerate(canvas.drawing.written[before:], before):
            if line.text and line.rect.bottom > rect.bottom + 6:
                canvas.drawing.written[index] = line._replace(cut_short=True)

    def whole_words(label, canvas, rect):
        pieces = " ".join(canvas.wrap(label.text, label.style, rect.w)).split(" ")
        for word in str(label.text).split():
            if word.strip(".,:!?").isalpha() and not any(word in piece for piece in pieces):
                canvas.drawing.written.append(Written(f"broken: {word}", rect, True, BODY.size))
        write(label, canvas, rect)

    monkeypatch.setattr(Column, "draw", watched)
    monkeypatch.setattr(Label, "draw", whole_words)
    liking(*request.param[1:])
    return request.param[0]


every_size = pytest.mark.parametrize(
    "size",
    [
        pytest.param(look, marks=() if look in QUICK_LOOKS else pytest.mark.thorough)
        for look in _looks()
    ],
    ids=lambda look: "-".join(map(str, (*look[0], *look[1:]))),
    indirect=True,
)


def english_in(text):
    return {word.lower() for word in re.findall(r"\b[^\W\d_]{3,}\b(?!…)", text) if word.isascii()}


def check(game, where, own_words=""):
    """Among Ukrainian, any English that is left stands out."""
    assert game.layout_faults() == [], where
    if Language.code == "uk":
        assert english_in(game.text) <= english_in(f"{UNTRANSLATED} {own_words}"), where
    assert min(line.size for line in game.written) >= BODY.size, where
    nameless = [
        c.id
        for c in game.input.controls.values()
        if c.focusable and not c.is_picture and not name_of(c, game.written)
    ]
    assert nameless == [], where
    ids = [control.id for control in game.app.drawing.controls]
    assert len(ids) == len(set(ids)), where
    screen = game.screen.rect.inflate(24, 24)
    assert [c.id for c in game.input.controls.values() if not screen.contains(c.rect)] == [], where


def test_every_character_has_a_glyph():
    texts = [
        path.read_text("utf-8") for path in asset().rglob("*") if path.suffix in (".toml", ".po")
    ]
    # These match what people type, or are for a web page.
    unshown = ("asides.py", "initials.py", "worksheet.py")
    for path in (p for p in Path(nnsim.__file__).parent.rglob("*.py") if p.name not in unshown):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        texts += [
            node.value
            for node in nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ]
    used = {character for character in "".join(texts) if character.isprintable()} - {"⊙"}  # drawn
    for file in fonts.FILES.values():
        assert {
            character for character in used if ord(character) not in TTFont(file).getBestCmap()
        } == set()


@every_size
def test_lessons(play, size):
    game = play("learn", size=size)
    check(game, "menu")
    game.go("lesson", next(iter(lessons())))
    while game.name == "lesson":
        game.frames()
        check(game, game.scene.page.title)
        for _switch in range(2 * bool(game.scene.page.maths)):
            game.click("show-the-maths")
            check(game, game.scene.page.title)
        game.key("PageDown")
    assert len(game.app.services.storage.roster.current.lessons) == len(lessons())


@every_size
@pytest.mark.parametrize("hidden", [(), (4,), (5, 5), (16,) * 6], ids=str)
def test_sandbox(play, size, hidden):
    game = play(size=size)
    check(game, "title")
    game.go("sandbox", change(hidden=hidden, optimizer="momentum", l2=0.001, learning_rate=0.03))
    for key in [*"D" * len(SHAPES), *"SSSS", "F1", "Esc"]:
        game.key(key)
        check(game, key)
    clicks = [
        "More",
        "Net",
        "feature sin_x",
        "Train",
        "File",
        "View",
        "show-warp",
        "show-landscape",
        "show-confusion",
        "Maths",
    ]
    for name in [*clicks, "Forward", "Loss", "Backward", "Update", "Nudge test"]:
        game.click(name)
        game.frames(3)
        check(game, name)
    game.click(game.diagram.boxes[1][0].center)
    for name in (
        "Forward",
        "Backward",
        "More",
        "File",
        "Save as level",
        "Add a star",
        "Add a star",
        "brief",
    ):
        game.click(name)
        check(game, name)


@every_size
def test_levels(play, size):
    game = play("levels", size=size)
    game.key("Enter")
    check(game, "map")
    for number in range(1, len(campaign().entries) + 1):
        press(game, f"level-{number}", "hint", "got-it")
        if number % 4 == 1:
            press(game, "maths")
            game.key("Esc")
        game.key("Esc")


@every_size
@pytest.mark.parametrize("id", ["06-too-low", "left-out", "columns", "abroad", "withering"])
def test_a_failure_and_a_win(play, size, id):
    game = play("level", entry_named(id), size=size)
    game.experiment.run(1000)
    game.frames(3)
    check(game, "failure")
    game.stack.do(tuple(game.scene.level.solution[0].commands()))
    game.experiment.run(1000)
    game.until(lambda: game.scene.proof)
    press(game, "skip")


@every_size
def test_kiosk(kiosk, size):
    game = kiosk(size=size)
    check(game, "attract")
    game.key("Space")
    check(game, "tiles")
    for title in ACTIVITIES:
        game.tap(title)
        check(game, title)
        if game.find("Play"):
            game.tap("Play")
            check(game, title)
        game.go("tiles", game.app.config)
        game.frames()
    game.tap("new-visitor")
    check(game, "welcome")


def press(game, *names, own_words=""):
    for name in names:
        game.click(name)
        check(game, name, own_words)


@every_size
def test_pictures(play, size, tmp_path):
    game = play("pictures", size=size)
    views = ["show-examples", "show-mistakes", "show-confusion", "show-evidence", "show-tricks"]
    check(game, "making digits")
    game.until(lambda: len(game.experiment.data.train))
    game.experiment.run(200)
    game.draw(*DIGITS[3])
    press(game, *views, "scribble", "fool", "maths", "loss", "backward", "update", "step", "maths")
    press(game, "more", "close")
    names = [f"{number} is a class with a long name" for number in range(10)]
    own = f"{names[0]} {' '.join(names[0][:end] for end in range(30))}"
    for count in (2, 10):
        files = {
            f"{names[n]}/{i}.png": picture(shaky(DIGITS[n], i))
            for n in range(count)
            for i in range(7)
        }
        (path := tmp_path / f"{count}.zip").write_bytes(zipped(files))
        game.drop(path)
        game.until(lambda: not game.stack.dialogs and len(game.experiment.data.train))
        game.experiment.run(30)
        game.draw(*DIGITS[1])
        game.wait(7)
        press(game, "show-network", *views, "maths", "backward", "maths", own_words=own)


@every_size
def test_the_makers_further_rules(play, size):
    game = play("level maker", Experiment().snapshot(), size=size)
    press(game, "unlock-l2", "add-a-star", "add-a-star", *["star-1-right"] * 3)
    press(game, "more-rules", "story-right", "changes-right", "par", "groups-right", "ok")


@every_size
def test_a_pupil_wins_a_level_and_hands_in(play, home, size):
    game, own = play(size=size), f"Sam {home.documents} results json"
    press(game, "challenges")
    game.enter("Sam")
    press(game, "level-9", own_words=own)
    game.key("T")
    game.until_verdict()
    check(game, "verdict")
    press(game, "back", "player", "edit-Sam", "remove", "no-keep", "close", own_words=own)
    game.click("hand-in-results")
    assert game.layout_faults() == []
    (handed_in,) = home.results.glob("*.json")
    assert [result.stars for result in read_player(handed_in).results] == [3]


@every_size
def test_the_teachers_desk(play, size, tmp_path, home):
    game, own = (
        play("teacher", size=size),
        f"{home.documents} teaching levels toml html zip csv UTF",
    )
    check(game, "desk")
    press(game, "my-levels", "sandbox", "cancel", "copy")
    game.click("copy-09-four-corners")
    brief = f"{game.scene.draft.level.brief} {game.text} petal pinkness plain size sweet"
    press(game, "how-it-starts", "ok", "questions", "predict", own_words=brief)
    game.enter("? " * 99)
    game.click("explain")
    game.enter("!")
    game.click("ok", "record")
    own += f" {brief} {' '.join(p.name for p in home.levels.iterdir())}"
    press(game, "ok", "back", "set-work", "lessons", "add-1", "my-levels", "add-1", own_words=own)
    press(game, "copy-link", "close", "try-it", "close", "level-2", "predict", own_words=own)
    game.go("levels", campaign())
    game.frames()
    game.click_if_there("close")
    assert game.find("last-pack") and game.layout_faults() == []

    files = class_hand_ins(campaign().levels[:9] + campaign().levels[36:37], 25) | {"1.txt": ""}
    files["2.json"] = next(iter(files.values())).replace("0" * 16, "1")
    (path := tmp_path / "1.zip").write_bytes(zipped(files))
    game.go("marks")
    check(game, "no hand-ins")
    game.drop(path)
    game.until(lambda: game.find("namesakes"))
    own = f"Pupil assignsubmission file work json txt {path} ring roof cross"
    steps = [
        "what-is-checked",
        "ok",
        "not-read",
        "ok",
        "namesakes",
        "merge",
        "pupil-1",
        "merge-with",
    ]
    steps += ["close", "cell-3-2", "close", "level-2", "show-names", "networks", "back"]
    press(
        game, *steps, "levels-right" if game.find("levels-right") else "page-right", own_words=own
    )


@every_size
def test_a_teacher_brings_a_table(play, tmp_path, size):
    game, table = play("sandbox", size=size), tmp_path / "t.csv"
    rows = [f"{i},{i * 7 % 11},{'ab'[i % 2]}" for i in range(20)]
    table.write_text("\n".join(["u,v,c", *rows, "3,#1,a", "4,1O,b"]))
    game.drop(table)
    check(game, "preview", "csv UTF")
    steps = ("odd-22-v", "type-a-number", "close", "skip-these-rows", "points", "use-these-points")
    press(game, *steps, own_words="csv UTF")
    press(game, "start", "more", "file", "earlier-work", "close", "save-run", "close")
    assert game.experiment.data.origin == "table" and game.experiment.step


@every_size
def test_a_question_that_is_put_off(play, home, tmp_path, size):
    game, table = play("teacher", size=size), tmp_path / "t.csv"
    rows = [f"{i},{i * 7 % 11},{'ab'[i < 30]}" for i in range(60)]
    table.write_text("\n".join(["u,v,c", *rows, "3,,a"]))
    game.click("my-levels", "spreadsheet", "type-a-path")
    game.enter(str(table))
    own = f"csv UTF json toml results levels Sam {home.documents}"
    check(game, "preview", own)
    game.click("use-these-points")
    game.until(lambda: game.name == "level maker" and not game.stack.dialogs)
    game.click("title")
    game.enter("7")
    game.click("questions", "explain")
    game.enter("?")
    press(game, "ok", "record", "hint", "got-it", own_words=own)
    game.stack.do(change(learning_rate=0.1))
    game.key("Space")
    game.until_verdict()
    game.save_the_level()
    game.until(lambda: game.find("ok"))
    game.click("ok", "edit-1", "debrief")
    game.enter("!")
    press(game, "back", "discard", own_words=own)

    game.go("title")
    game.drop(next(home.levels.glob("*.toml")))
    game.enter("Sam")
    game.stack.do(change(learning_rate=0.1))
    game.key("Space")
    game.until_verdict()
    game.click("done", "hand-in-results")
    assert game.layout_faults() == []
    game.click("ok")
    game.go("marks")
    game.drop(home.results)
    game.until(lambda: game.find("cell-1-1"))
    check(game, "marks", own)


@every_size
def test_what_only_a_browser_shows(play, size, monkeypatch):
    offers = {"can_quit": False, "can_link": True, "copy_link": lambda *_: False}
    for name, value in offers.items():
        monkeypatch.setattr(Desktop, name, value)
    game = play(size=size)
    press(game, "sandbox", "more", "file", "copy-link", "ok", "save-run", "signs", own_words="XOR")
    game.go("level", campaign().entries[8])
    press(game, "copy-link")


@every_size
@pytest.mark.parametrize("table", ["birds", "widest", "a number", "one input"])
def test_any_table(play, tmp_path, size, table):
    content = {
        "birds": birds(),
        "widest": wide_table(64, 120),
        "a number": wide_table(5, 60, 0),
        "one input": wide_table(1, 60, 2),
    }[table]
    (tmp_path / "t.csv").write_text(content)
    game, words = play("sandbox", size=size), content + " t csv UTF softmax mean right"
    game.drop(tmp_path / "t.csv")
    check(game, "preview", words)
    press(game, "use-these-points", "ask", "ask-1", "ok", "maths", own_words=words)
    for _phase in range(4):
        press(game, "step", own_words=words)
    press(game, "more", "net", "view", own_words=words)
    for view in ("show-importance", "show-confusion", "show-warp", "compare"):
        game.click_if_there("page-left")
        if not game.find(view):
            game.click("page-right")
        press(game, view, own_words=words)
        game.frames(70 * (view == "show-importance"))
        check(game, view, words)
    for _setting in range(9):
        press(game, "varied-right", own_words=words)


@every_size
def test_the_arcade(play, size):
    game = play("arcade", size=size)
    press(game, "seed", "close", "high-scores", "ok", "storm")
    storm = game.scene.storm
    game.key("Space", up=False)
    game.key("Space", down=False)
    while not storm.offers:
        play_sensibly(storm)
        storm.tick()
    game.wait(1.2)
    check(game, "upgrades")
    press(game, storm.offers[0].id, "back", "carry-on")
    game.until(lambda: game.scene.ending)
    game.wait(2)
    press(game, "initials", "close", "back", "fence")
    meadow = game.scene.meadow
    shepherd = Shepherd(meadow, (Ware.BACKPROP, *Ware))
    while len(meadow.offers) < 4:
        shepherd.play()
        meadow.tick()
    game.wait(1.2)
    check(game, "the shop")
    press(game, "backprop", "backprop", "back", "give-up")
    game.wait(1)
    press(game, "back", "race")
    game.key("S")
    check(game, "a hint")
    game.key("Space")
    check(game, "the hint after a flip")
    playing = game.scene.race
    while playing.number < 5 or playing.is_open:
        playing.begin()
        playing.tick()
        if playing.status.name == "WAITING":
            game.scene._set_up_round()
            check(game, f"round {playing.number + 1}")
    game.wait(2.1)
    check(game, "the finale")
    press(game, "skip")
    playing.wins[0] = True  # a winner is told something else
    game.scene.end()
    check(game, "a race with a win")


@every_size
def test_the_longest_verdicts(play, size):
    for charges in (0, 2):
        game = play("fence", size=size)
        meadow = game.scene.meadow
        game.frames(10)
        meadow.score, meadow.wave, meadow.charges = 123_450, 23, charges
        meadow.status = meadow.status.OVER
        game.until(lambda game=game: game.scene.ending)
        check(game, f"Fence, with {charges} uses of Backprop left")
    game = play("storm", size=size)
    storm = game.scene.storm
    storm.score, storm.shield = 123_450, 0
    for cause, advice in CAUSES.items():
        storm.habits.misses = Counter({cause: 2, "another": 1})
        storm.habits._advice[cause] = advice.of(rate=0.03, weights=121)
        game.scene.end()
        check(game, cause)


def test_no_sentence_is_kept_from_translation():
    """The screens above cannot show every message, so the code is searched too."""
    kept = []
    for path in Path(nnsim.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", "")
            if name in ("_", "plural") and not isinstance(call.args[0], ast.Constant):
                kept.append((path.name, ast.unparse(call)))
            elif name == "verbatim":
                words = (n.value for n in ast.walk(call) if isinstance(n, ast.Constant))
                kept += [(path.name, w) for w in words if re.search("[a-z]{2} [a-z]{2}", str(w))]
    assert kept == []
