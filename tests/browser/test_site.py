"""The built site, played through the browser's own events."""

import gzip
import json
import re
import shutil

import openpyxl
import pygame
import pytest
from making import DIGITS, DOODLES, birds, doodle_files, shaky, xlsx, zipped

from nnsim.files.assets import asset
from nnsim.files.languages import catalogue_of
from nnsim.files.levels.packs import campaign
from nnsim.files.runs import read_run

CLIPBOARD = ["clipboard-read", "clipboard-write"]
OWN_LEVEL = (
    asset("levels", "2-1-first-training.toml")
    .read_text("utf-8")
    .replace("05-first-training", "ours")
    .replace("Hands off", "Our island")
)
FRUIT = [["width", "height", "fruit"]] + [
    [n % 7 + 5 * (n % 2), n % 5, ("lime", "plum")[n % 2]] for n in range(60)
]
COUNT_SOUNDS = """window.sounds = []; const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  this.onended = () => sounds.push(Math.max(...this.buffer.getChannelData(0)));
  start.call(this); }"""
GAMEPAD = """window.pad = {index: 0, mapping: "standard", axes: [0, 0, 0, 0],
  buttons: Array.from({length: 17}, () => ({pressed: false}))};
navigator.getGamepads = () => [window.pad];"""
FULL = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...given) {
  if (!window.hasRoom) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, given); }"""


def win(tab, press):
    """In the level that is won by pressing Start."""
    press("start")
    tab.sees("Perfect!")


def stars(tab):
    return tab.ask("sum(r.stars for r in app.services.storage.roster.current.results)")


def copied_link(tab):
    tab.sees("Link copied")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert link == tab.page.url
    return link


def test_a_first_visit_is_small_and_trains(computer, site, tmp_path):
    tab = computer(COUNT_SOUNDS)()
    assert "quit" not in tab.controls and not tab.cover
    tab.click("sandbox")
    tab.press("t")
    tab.until(lambda: tab.ask("app.stack.scene.experiment.scores()[1].accuracy") > 0.9)
    assert tab.page.url.endswith("#play")
    assert max(tab.until(lambda: tab.page.evaluate("sounds"))) > 0.01
    assert not tab.ask("__import__('importlib.util').util.find_spec('python_calamine') is not None")

    # What the page shows is what the game painted.
    tab.press("Space")
    tab.click("more", "file")
    tab.lets_pass(1.5)
    tab.until(lambda: not tab.ask("app.services.frame.animating"))
    tab.page.screenshot(path=tmp_path / "page.png")
    shown = pygame.image.load(tmp_path / "page.png")
    saved = pygame.image.load(tab.downloaded(lambda: tab.click("save-picture"), tmp_path))
    field = (0, 100, 400, 400)
    assert (
        len({pygame.image.tobytes(each.subsurface(field), "RGB") for each in (shown, saved)}) == 1
    )

    tab.page.evaluate("navigator.serviceWorker.ready")
    assert sum(min(len(sent), len(gzip.compress(sent))) for sent in site.sent) <= 14_000_000


def test_a_pupil_wins_by_touch_reloads_and_hands_in(computer, tmp_path, nnsim):
    tab = computer(has_touch=True)()
    tab.tap("challenges", "key-a", "key-n", "key-a", "ok", "level-9")
    win(tab, tab.tap)
    tab.tap("back")
    tab.reload().tap("player-Ana")
    tab.sees("3 of 141")
    file = tab.downloaded(lambda: tab.tap("hand-in-results"), tmp_path)
    tab.sees(f"{file.name} in your downloads")
    status, output, _ = nnsim("grade", file)
    assert status == 0 and re.search(r"Ana +Hands off +3 .*\d$", output.strip())
    prints = "[l.fingerprint for l in app.stack.scene.pack.levels]"
    assert tab.ask(prints) == [level.fingerprint for level in campaign().levels]


def test_two_tabs_lose_nothing(computer):
    open_tab = computer()
    first, second = open_tab("#challenges/05-first-training"), open_tab("#learn/neuron")
    first.page.bring_to_front()
    first.enter("Ana")
    win(first, first.click)
    second.page.bring_to_front()
    second.page.goto(second.page.url.replace("learn/neuron", "challenges/05-first-training"))
    second.click("new-player")
    second.enter("Ben")
    win(second, second.click)
    for tab in (first, second):
        tab.page.close()
    third = open_tab("#challenges")
    players = third.ask(
        "{p.student: p.results[0].stars for p in app.services.storage.roster.players().values()}"
    )
    assert players == {"Ana": 3, "Ben": 3}


def test_files_are_dropped_chosen_and_downloaded(computer, tmp_path):
    (workbook := tmp_path / "fruit.xlsx").write_bytes(xlsx(FRUIT))
    tab = computer()()
    tab.drop(workbook)
    tab.sees("plum")
    tab.press("t")
    tab.until(lambda: tab.step > 50)
    tab.press("Space", "Control+s", "Control+a")
    run = tab.downloaded(lambda: tab.enter("Łucja 果物"), tmp_path)
    assert run.name == "Łucja-果物.json" and "果物" in tab.text and "‹" not in tab.text
    step = tab.step
    assert read_run(run).snapshot.step == step

    tab.press("r")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Control+o")
    chooser.value.set_files(run)
    tab.until(lambda: tab.step == step)
    assert tab.reload().step == step

    (table := tmp_path / "odd.csv").write_bytes(
        "a;b;größe\n1,5;2;groß\n2,5;x;klein\n".encode("cp1252")
    )
    (broken := tmp_path / "broken.toml").write_text("title = oops")
    (huge := tmp_path / "huge.csv").write_bytes(bytes(70_000_000))
    for file, words in (
        (broken, "broken.toml: "),
        (huge, "huge.csv: it is larger"),
        (table, "größe"),
    ):
        tab.drop(file)
        tab.sees(words)
        assert "/tmp" not in tab.text
        tab.press("Escape")


def test_a_table_of_many_columns_is_learned_and_asked(computer, tmp_path):
    (table := tmp_path / "birds.csv").write_text(birds())
    tab = computer(has_touch=True)()
    tab.drop(table)
    tab.tap("input-mass", "use-these-points")
    tab.press("t")
    tab.until(lambda: tab.step > 300)
    tab.tap(
        "start", "ask", "ask-1", "key-4", "key-1", "ok", "ask-2", "key-1", "key-9", "key-5", "ok"
    )
    tab.sees("Its answer tern")
    tab.tap("more", "view", "compare", "start")
    tab.until(lambda: tab.ask("app.stack.scene.comparison.step") > 20)


def test_digits_and_doodles_are_drawn_by_touch(computer, tmp_path):
    tab = computer(has_touch=True)("#pictures")

    def read(strokes):
        tab.draw(*strokes)
        answer = tab.ask("app.stack.scene.network.example.answer")
        tab.tap("clear")
        return answer

    tab.tap("start")
    tab.until(lambda: tab.step == 1350)
    assert list(map(read, DIGITS)) == list(range(10))
    tab.tap("teach-it")
    for label, strokes in enumerate(DOODLES.values()):
        for seed in range(2):
            tab.draw(*shaky(strokes, seed))
            tab.tap(f"it-is-{label}")
    tab.tap("start")
    tab.until(lambda: tab.step == 600)
    assert [read(shaky(strokes, 9)) for strokes in DOODLES.values()] == [0, 1, 2]
    (path := tmp_path / "doodles.zip").write_bytes(zipped(doodle_files(4, kind="jpg")))
    tab.drop(path)
    tab.sees("Fish (4)")


def test_a_folder_or_a_level_with_its_table_is_dropped(computer, tmp_path):
    (pack := tmp_path / "year 8").mkdir()
    shutil.copy(asset("samples", "made-up-leaves.csv"), pack / "leaves.csv")
    text = 'format = 2\ntitle = "Leaves"\n[data]\nfile = "leaves.csv"\n[goal]\nmax_loss = 0.3\n'
    (pack / "leaves.toml").write_text(text)
    (pack / "island.toml").write_text(OWN_LEVEL)
    tab = computer()()
    tab.drop(pack)
    tab.enter("Ana")
    assert all(words in tab.text for words in ("year 8", "Leaves", "Our island"))
    tab.drop(pack / "leaves.csv", pack / "leaves.toml")
    tab.until(lambda: tab.scene == "level")


def test_a_copied_sandbox_link_opens_elsewhere_and_a_reload_keeps_the_work(computer):
    teacher = computer(permissions=CLIPBOARD)("#play")
    teacher.press("d", "d", "a")
    teacher.click("plus-1", "more", "file", "copy-link")
    state = "[vars((e := app.stack.scene.experiment).settings), e.network.parameters.tolist()]"
    pupil = computer()(copied_link(teacher))
    assert pupil.ask(state) == teacher.ask(state) and pupil.ask(state)[0]["hidden"] == [5]
    teacher.press("Escape")
    for tab in (teacher, pupil):
        tab.page.bring_to_front()
        tab.press("Space")
        tab.until(lambda tab=tab: tab.step > 3)
        tab.press("Space")
        step = tab.step
        assert tab.reload().step == step


def test_a_level_is_made_linked_won_and_graded(computer, tmp_path, nnsim):
    teacher = computer(permissions=CLIPBOARD)("#play")
    teacher.click("minus-1", "minus-1", "minus-1", "more", "file", "save-as-level", "title")
    teacher.enter("Grow it")
    moves = ("plus-1", "plus-1", "plus-1", "start")
    teacher.click("record", *moves)
    teacher.sees("Save the level")
    level = teacher.downloaded(lambda: teacher.click("save-the-level", "skip"), tmp_path)
    teacher.click("copy-link")
    link = copied_link(teacher)
    teacher.reload().page.goto(link.split("#")[0] + "#challenges")
    teacher.enter("Ms Lee")
    teacher.click("my-levels")
    teacher.sees("Grow it")

    pupil = computer()(link)
    pupil.enter("Ana")
    pupil.click(*moves)
    pupil.sees("Solved!")
    pupil.click("done")
    file = pupil.downloaded(lambda: pupil.click("hand-in-results"), tmp_path)
    assert re.search(r"Ana +Grow it +1 .*\d$", nnsim("grade", file, level)[1].strip())
    assert nnsim("check", level, "--quick")[0] == 0
    assert pupil.reload().page.url == link


def test_a_new_address_is_not_overwritten_by_the_screen_that_is_opening(computer):
    tab = computer()("#arcade")
    tab.page.evaluate("""() => {
      nnsim.python.runPython(`
import js
from nnsim.ui.destinations import ToFence
js.nnsim.game.app.do(ToFence())`);
      location.hash = "arcade/storm";
      nnsim.game.frame(16);
    }""")
    tab.until(lambda: tab.scene == "storm")


def test_each_address_leads_to_its_screen_or_says_why_not(computer, site):
    (site.folder / "year 8.zip").write_bytes(zipped({"a.toml": OWN_LEVEL}))
    (site.folder.parent / "secret.csv").write_text("a,b,c")
    tab = computer()("#Learn/Maths/")
    assert tab.ask("app.stack.scene.lesson.name") == "maths"
    for address, scene in {
        "arcade": "arcade",
        "arcade/fence": "fence",
        "arcade/storm": "storm",
        "arcade/race": "race",
        "learn": "learn",
    }.items():
        tab.page.goto(f"{site.address}#{address}")
        tab.until(lambda scene=scene: tab.scene == scene)
    refusals = {
        "learn/nothing": "It has: neuron",
        "nothing": "does not have",
        "play/absent.zip": "absent.zip: cannot read it",
        "setup/AAAA": "cut short",
    } | dict.fromkeys(
        [
            "play/../secret.csv",
            "play/%2e%2e/secret.csv",
            "play///127.0.0.1/a",
            "play/http://127.0.0.1/a",
        ],
        "only open files that lie beside",
    )
    for address, words in refusals.items():
        tab.page.goto(f"{site.address}#{address}")
        tab.sees(words)
        tab.press("Escape")
    assert not any("secret" in path for path in site.asked)
    tab.page.goto(f"{site.address}#play/year 8.zip")
    tab.enter("Ana")
    tab.sees("Our island")


def test_it_starts_offline_and_picks_up_a_new_release(computer, site, tmp_path):
    open_tab = computer()
    tab = open_tab()
    tab.page.evaluate("navigator.serviceWorker.ready")
    session = tab.page.context.new_cdp_session(tab.page)
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [each["errorId"] for each in problems if each["errorId"] != "in-incognito"] == []
    tab.page.close()

    site.is_down = True
    tab = open_tab("index.html#play")
    (workbook := tmp_path / "fruit.xlsx").write_bytes(xlsx(FRUIT))
    tab.drop(workbook)
    tab.sees("plum")

    old = next(site.folder.glob("game-*"))
    new = old.rename(old.with_name("game-" + "0" * 12))
    for name in ("index.html", "service-worker.js"):
        (site.folder / name).write_text(
            (site.folder / name).read_text().replace(old.name, new.name)
        )
    site.is_down, site.asked[:] = False, []
    assert tab.reload().page.evaluate("document.body.dataset.game") == new.name
    kept = """async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map(request => request.url); }"""
    tab.until(lambda: not any(old.name in url for url in tab.page.evaluate(kept)))
    assert not any("runtime" in path for path in site.asked)
    site.is_down = True
    assert tab.reload().page.evaluate("document.body.dataset.game") == new.name
    tab.sees("plum")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("Object.defineProperty(window, 'indexedDB', {get() { throw new Error() }})", "not let"),
        (
            FULL,
            "no room",
        ),
    ],
    ids=["forbidden", "full"],
)
def test_a_browser_that_keeps_nothing_tells_the_player(computer, tmp_path, script, words):
    tab = computer(script)("#challenges/05-first-training")
    if words == "no room":
        tab.enter("Ana")
    tab.sees(words)
    assert "Download your work" in tab.text
    tab.click("ok")
    if words != "no room":
        tab.enter("Ana")
    win(tab, tab.click)
    tab.click("back")
    tab.sees("Not kept")
    assert json.loads(tab.downloaded(lambda: tab.click("hand-in-results"), tmp_path).read_text())[
        "results"
    ]
    assert tab.page.evaluate("nnsim.game.save()")  # so closing the page asks first
    if words == "no room":
        tab.page.evaluate("window.hasRoom = true")
        tab.sees("Your work is saved now")
        tab.reload().click("player-Ana")
        assert stars(tab) == 3


def test_what_stops_it_is_said_plainly(computer, site):
    tab = computer("delete WebAssembly.Tag")(waits=False)
    assert "too old" in tab.cover
    tab = computer()((site.folder / "index.html").as_uri(), waits=False)
    assert "needs a web server" in tab.cover

    site.broken = ("libraries.data",)
    tab = computer()(waits=False)
    tab.until(lambda: "did not load" in tab.cover)
    site.broken = ()
    tab.page.click("#again")
    shares = set()
    tab.until(
        lambda: (
            shares.add(tab.page.evaluate("document.querySelector('progress')?.value"))
            or 1 in shares
        )
    )
    tab.started().ask("setattr(app, 'frame', lambda elapsed: 1 / 0)")
    tab.until(lambda: "NNSim has stopped" in tab.cover)
    assert "Traceback" not in tab.cover
    tab.errors.clear()


def test_the_kiosk_locks_restarts_and_can_be_left(computer, site):
    (site.folder / "fair").mkdir()
    (site.folder / "fair/ours.zip").write_bytes(zipped({"a.toml": OWN_LEVEL}))
    (site.folder / "fair/fair.toml").write_text('title = "Our fair"\npack = "ours.zip"\n')
    open_tab = computer(has_touch=True)
    wrong = open_tab("#kiosk?idle=soon", waits=False)
    wrong.until(lambda: "cannot start" in wrong.cover and "idle" in wrong.cover)
    tab = open_tab("#kiosk?config=fair/fair.toml")
    tab.sees("Our fair")
    for fault in ("1 / 0", "any(False for _ in __import__('itertools').count())"):
        with tab.page.expect_navigation():
            tab.ask(f"setattr(app, 'frame', lambda elapsed: {fault})")
        tab.started().sees("Our fair")
    tab.errors.clear()

    tab.page.touchscreen.tap(600, 300)
    tab.tap("challenges")
    tab.sees("Our island")
    assert tab.page.evaluate("Boolean(document.fullscreenElement)")
    for key in ("Control", "Shift", "X"):
        tab.page.keyboard.down(key)
    tab.until(lambda: "Visits: 1" in tab.cover)
    assert "chose challenges: 1" in tab.cover


def test_a_gamepad_fullscreen_and_a_turned_screen(computer):
    tab = computer(GAMEPAD, device_scale_factor=2, size=(800, 500))()
    assert tab.ask("app.platform.size") == [1600, 1000]
    tab.click("fullscreen")
    tab.until(lambda: tab.page.evaluate("Boolean(document.fullscreenElement)"))
    tab.click("fullscreen")
    tab.until(lambda: not tab.page.evaluate("Boolean(document.fullscreenElement)"))
    for _ in range(2):  # Start opens the sandbox, and then starts it
        for is_down in ("true", "false"):
            tab.page.evaluate(f"pad.buttons[9].pressed = {is_down}")
            tab.frames()
    tab.until(lambda: tab.step)
    tab.page.evaluate("pad.axes[0] = 1")
    tab.until(lambda: "pad 0" in tab.ask("list(app.services.frame.input.pointers)"))
    tab.page.evaluate("pad = null")
    tab.until(lambda: "pad 0" not in tab.ask("list(app.services.frame.input.pointers)"))
    tab.page.set_viewport_size({"width": 500, "height": 800})
    tab.until(lambda: tab.ask("app.platform.size") == [1000, 1600])
    tab.click("start")
    assert not tab.ask("app.stack.scene.experiment.playback.running")


def test_zoom_enlarges_and_an_input_method_types(computer):
    tab = computer(permissions=CLIPBOARD)("#play")
    session = tab.page.context.new_cdp_session(tab.page)
    zoomed = {"width": 640, "height": 360, "deviceScaleFactor": 2, "mobile": False}
    session.send("Emulation.setDeviceMetricsOverride", zoomed)  # what 200% does to a page
    tab.until(lambda: tab.page.locator("canvas").bounding_box()["width"] == 1280)
    tab.page.mouse.move(300, 200)
    tab.page.mouse.wheel(0, 400)
    tab.until(lambda: tab.page.evaluate("scrollY") > 300)
    tab.click("start")
    tab.until(lambda: tab.step)

    tab.press("Control+s", "Control+a")
    session.send("Input.imeSetComposition", {"text": "k", "selectionStart": 1, "selectionEnd": 1})
    session.send("Input.insertText", {"text": "木"})
    tab.press("Control+a", "Control+c", "End", "Control+v")
    tab.until(lambda: tab.ask("app.stack.dialogs[-1].box.text") == "木木")


def test_the_licences_come_with_it(site):
    text = (site.folder / "licences.txt").read_text("utf-8")
    for words in (
        "numpy",
        "pygame-ce",
        "SDL_ttf",
        "FreeType",
        "Pyodide",
        "xlrd",
        "Open Font License",
    ):
        assert words.lower() in text.lower()


def test_from_a_spreadsheet_through_three_pupils_to_a_workbook(computer, tmp_path):
    def win(tab):
        tab.page.mouse.move(*tab.spot("learning_rate"))
        for _notch in range(4):
            tab.page.mouse.wheel(0, -100)
            tab.frames()
        tab.click("start")
        tab.sees("Solved!")

    (table := tmp_path / "survey.csv").write_text(birds())
    teacher = computer(permissions=CLIPBOARD)("#teacher")
    teacher.drop(table)
    teacher.click("use-these-points", "questions", "explain")
    teacher.enter("Why?")
    teacher.click("ok", "record")
    win(teacher)
    teacher.click("save-the-level", "skip", "put-in-a-pack", "lessons", "add-1")
    pack = teacher.downloaded(lambda: teacher.click("save-pack"), tmp_path)
    sheet = teacher.downloaded(lambda: teacher.click("ok", "worksheet"), tmp_path)
    assert "Answer key" in sheet.read_text("utf-8")
    teacher.click("ok", "copy-link")
    link, files = copied_link(teacher), []

    for name, address in (("Ana", link), ("=Bo", link), ("Cy", "")):
        pupil = computer()(address)
        if not address:
            pupil.drop(pack)
        pupil.enter(name)
        pupil.click("level-1")
        win(pupil)
        pupil.click("explain")
        pupil.enter(f"{name} raised <the rate>")
        pupil.click("back")
        files.append(pupil.downloaded(lambda p=pupil: p.click("hand-in-results"), tmp_path))
        pupil.page.close()

    teacher.page.bring_to_front()
    teacher.click("ok", "back", "mark")
    (essay := tmp_path / "essay.docx").write_text("?")
    teacher.drop(essay, *files)
    teacher.sees("1 file not read")
    book = openpyxl.load_workbook(
        teacher.downloaded(lambda: teacher.click("export-xlsx"), tmp_path)
    )
    assert [row[:3] for row in book["Marks"].values][1:4] == [
        (n, 1, 1) for n in ("=Bo", "Ana", "Cy")
    ]
    assert [(row[7], row[-1]) for row in book["Details"].values][1:4] == [
        ("confirmed", f"{name} raised <the rate>") for name in ("=Bo", "Ana", "Cy")
    ]


def test_it_follows_the_browsers_language_text_size_and_contrast(computer):
    larger = "document.onreadystatechange = () => document.documentElement.style.fontSize = '24px'"
    tab = computer(larger, locale="de-AT", contrast="more")()
    german = catalogue_of("de").gettext
    tab.sees(german("Sandbox"))
    assert tab.ask(
        "[(d := __import__('nnsim.ui.styles').ui.styles.Display).text_size, d.is_light]"
    ) == [150, True]
    assert tab.page.text_content("#stopped h2") == german("NNSim has stopped")
    assert (
        tab.page.evaluate(
            "[...document.querySelector('canvas').getContext('2d').getImageData(1, 1, 1, 1).data]"
        )
        == [255] * 4
    )
    tab.click("comfort", "language-uk", "text-100", "dark", "ok")
    tab.until(lambda: tab.page.get_attribute("html", "lang") == "uk")
    tab.lets_pass(1.5)  # preferences are kept once a second
    tab.reload().sees(catalogue_of("uk").gettext("Teacher"))


def test_a_screen_reader_gets_the_briefing_the_focus_and_the_readouts(computer):
    tab = computer()("#challenges/09-four-corners")
    tab.enter("Ana")

    def said(id):
        assert tab.page.get_attribute(f"#{id}", "aria-live")
        return tab.page.text_content(f"#{id}")

    tab.until(lambda: "These flowers are sweet in two opposite corners." in said("news"))
    tab.press("Tab")
    tab.until(lambda: said("focus").startswith("Start"))
    tab.press("Enter")
    tab.until(
        lambda: re.match(r"Step [1-9].* Loss 0\.\d+\. Right in training: \d", said("readouts"))
    )
    assert "Four corners" in tab.page.locator("body").aria_snapshot()
