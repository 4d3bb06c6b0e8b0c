"""The teacher's desk, by user actions."""

import csv
import getpass
import json
import socket
import zipfile
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import openpyxl
import pytest
from driver import Driver
from making import birds, class_hand_ins, hand_in, result, table_data, xlsx, zipped

from nnsim.desktop.platform import Desktop
from nnsim.files.home import Home
from nnsim.files.levels.packs import campaign, read_pack
from nnsim.files.levels.writing import as_saved
from nnsim.files.links import read_pack_link
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import finished
from nnsim.game.levels.suggestion import TRIED_RATES, suggesting
from nnsim.scenes.levels.draft import Draft

HOSTILE = '=1+1 <script>alert("hi")</script> {name}'


def raise_the_rate_and_win(game):
    game.slide("learning_rate", 0.27)
    game.key("Space")
    game.until_verdict()


def make_a_level(game, tmp_path):
    """From the desk, to the message that it is saved."""
    rows = [
        [float(c) if c[0].isdigit() and "-" not in c else c for c in line.split(",")]
        for line in birds().splitlines()
    ]
    (table := tmp_path / "survey.xlsx").write_bytes(xlsx(rows))
    game.click("my-levels", "spreadsheet", "type-a-path")
    game.enter(str(table))
    game.click("use-these-points")
    game.until(lambda: "too low a rate" in game.text)
    for names, words in [
        (["title"], "Our birds"),
        (["questions", "predict"], "Will it learn?"),
        (["explain"], "Why <b>now</b>?"),
        (["answer"], "Larger steps."),
    ]:
        game.click(*names)
        game.enter(words)
    game.click("ok", "record")
    raise_the_rate_and_win(game)
    game.save_the_level()
    game.until(lambda: "The level is saved" in game.text)


def pupil_at(folder, name, pack):
    game = Driver(Home(folder, folder))
    game.drop(pack)
    game.enter(name)
    return game


def hand_in_and_leave(game):
    game.click("hand-in-results")
    game.app.close()
    return max(game.app.services.storage.home.results.iterdir())


def open_marks(game, *paths):
    game.go("marks")
    for path in paths:
        game.drop(path)
    game.until(lambda: not game.scene.marking.is_busy)
    game.frames(2)


def test_leaving_the_maker_asks_about_changes(play, home, tmp_path):
    game = play("teacher")
    make_a_level(game, tmp_path)
    game.click("ok", "edit-1", "back")
    assert game.name == "my levels"
    for answer, debrief in (("discard", ""), ("save-the-level", "Well done")):
        game.click("edit-1")
        assert "Well done" not in game.text
        game.click("debrief")
        game.enter("Well done")
        game.click("back", "keep-editing", "back", answer)
        assert read_pack(home.levels).levels[0].debrief == debrief


def test_a_question_that_was_put_off_comes_back(play, home, tmp_path):
    game = play("teacher")
    make_a_level(game, tmp_path)
    game.app.close()
    ada = pupil_at(tmp_path / "a", "Ada", next(home.levels.glob("*.toml")))
    ada.click("predict")
    ada.enter("No")
    assert not ada.find("answer-it")
    raise_the_rate_and_win(ada)
    ada.click("Later", "hand-in-results")
    assert "Our birds has a question that you have not answered" in ada.text
    early = tmp_path / "early.json"
    early.write_bytes(max((tmp_path / "a").glob("results/*")).read_bytes())
    ada.click("ok", "level-1", "answer-it")
    ada.enter("Larger steps")
    assert not ada.find("answer-it")
    ada.click("back", "hand-in-results")
    assert "Give this file" in ada.text and "not answered" not in ada.text
    ada.app.close()

    game = play("teacher")
    open_marks(game, early)
    assert "a written answer is missing" in game.text
    open_marks(game, tmp_path / "a" / "results")
    assert game.find("cell-1-1") and "a written answer is missing" not in game.text


def test_homework_is_there_after_a_restart_and_its_lesson_is_not_forgotten(play, home, tmp_path):
    game = play("teacher")
    make_a_level(game, tmp_path)
    game.click("put-in-a-pack", "lessons", "add-1")
    game.until(lambda: "Checked" in game.text)
    game.click("save-pack")
    game.app.close()
    (pack,) = (home.documents / "teaching").iterdir()
    ada = pupil_at(tmp_path / "a", "Ada", pack)
    ada.click("level-1", "predict")
    ada.enter("No")
    raise_the_rate_and_win(ada)
    ada.click("back")
    assert "Journey complete" not in ada.text
    ada.app.close()
    pack.unlink()

    ada = Driver(Home(tmp_path / "a", tmp_path / "a"), "levels")
    ada.click("Ada", "last-pack", "campaign", "last-pack")
    assert "Our birds" in ada.text and "1 of 1" in ada.text
    ada.click("hand-in-results")
    assert "The lesson One neuron is not finished yet" in ada.text


@pytest.mark.parametrize("seed", range(6))
def test_a_suggested_level_is_not_won_by_pressing_start(tmp_path, seed):
    dice = np.random.default_rng(seed)
    sizes = (dice.normal((12 + 4 * (n % 2), 6 + 2 * (n % 2)), (1.5, 0.8)) for n in range(70))
    rows = (f"{u:.1f},{v:.1f},{'ab'[n % 2]}" for n, (u, v) in enumerate(sizes))
    data = table_data(tmp_path / "t.csv", "\n".join(["u,v,c", *rows]), label="c")
    found = finished(suggesting(data))

    def best_accuracy(**changes):
        experiment = Experiment(replace(found.start.settings, **changes), data)
        return max(
            experiment.run(1) and experiment.scores()[1].accuracy for _ in range(found.steps)
        )

    assert best_accuracy() < found.goal["min_test_accuracy"]
    assert found.goal["min_test_accuracy"] <= max(
        best_accuracy(learning_rate=r) for r in TRIED_RATES
    )


def test_from_a_spreadsheet_to_a_workbook(play, home, nnsim, tmp_path, revealed):
    game = play()
    game.click("teacher")
    make_a_level(game, tmp_path)
    game.click(
        "put-in-a-pack", "page-right", "add-9", "lessons", "add-1", "up-3", "up-2", "pack-title"
    )
    game.enter("Year 8")
    game.until(lambda: "Checked" in game.text)
    game.click("save-pack", "show-the-folder", "ok")
    (pack,) = (home.documents / "teaching").iterdir()
    assert revealed == [str(pack.parent)]
    with zipfile.ZipFile(pack) as archive:
        assert not any(
            b"Larger" in archive.read(n) or b"solution" in archive.read(n)
            for n in archive.namelist()
        )
    game.app.close()

    ada = pupil_at(tmp_path / "a", "Ada", pack)
    ada.click("level-1")
    while not ada.find("option-2"):
        ada.click("next")
    ada.click("option-2", "next", "level-2")
    ada.key("Space")
    assert ada.experiment.step == 0 and "Will it learn?" in ada.text
    ada.enter("Not at this rate")
    raise_the_rate_and_win(ada)
    steps = ada.scene.attempt.best.measures["max_steps"]
    ada.click("explain")
    ada.enter(HOSTILE)
    ada.click("next-level")
    ada.key("T")
    ada.until_verdict()
    ada.click("next-level" if ada.find("next-level") else "done", "carry-on")
    files = {"Ada_1_file/renamed.json.txt": hand_in_and_leave(ada).read_bytes()}

    bo = pupil_at(tmp_path / "b", "=Bo", pack)
    bo.click("level-2", "predict")
    bo.enter("Yes")
    bo.click("back")
    first = hand_in_and_leave(bo)
    bo = Driver(Home(tmp_path / "b2", tmp_path / "b2"))
    bo.drop(first)
    bo.click("yes-carry-on")
    bo.drop(pack)
    bo.click("level-2")
    assert not bo.find("predict")
    raise_the_rate_and_win(bo)
    bo.click("back")
    files |= {
        "Bo/1.json": first.read_bytes(),
        "Bo/more.zip": zipped({"2.json": hand_in_and_leave(bo).read_bytes()}),
    }

    cy = pupil_at(tmp_path / "c", "Cy", pack)
    cy.click("level-3")
    cy.key("T")
    cy.until_verdict()
    cy.click("back")
    edited = json.loads(hand_in_and_leave(cy).read_bytes())
    edited["results"][0]["steps"] = edited["results"][0]["trail"]["spent"] = 3
    files |= {"Cy/cy.json": json.dumps(edited), "Cy/essay.docx": b"PK\x03\x04"}
    (platform_zip := tmp_path / "submissions.zip").write_bytes(zipped(files))

    game = play()
    game.drop(platform_zip)
    game.until(lambda: game.find("export-xlsx"))
    game.click("cell-2-2")
    game.until(lambda: "Replayed" in game.text)
    assert all(
        words in game.text
        for words in ("Not at this rate", "<script>", "Rate: 0.001 → 0.03", f"Steps: {steps}.")
    )
    game.click("close", "not-read")
    assert "essay.docx" in game.text
    game.click("ok", "level-2")
    assert "Solution 2" in game.text and "Ada" not in game.text
    game.click("show-names", "predict")
    assert "Ada" in game.text and "Not at this rate" in game.text
    game.click("back", "export-xlsx")
    game.until(lambda: "The marks are saved" in game.text)

    book = openpyxl.load_workbook(home.documents / "teaching/Marks-Year-8.xlsx")
    assert list(book["Marks"].values)[:4] == [
        ("Pupil", "Stars, of 4", "One neuron", "Our birds", "Hands off"),
        ("=Bo", 1, None, 1, None),
        ("Ada", 4, "1 of 1 right", 1, 3),
        ("Cy", 3, None, None, 3),
    ]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    details = {row[:2]: row for row in book["Details"].values}
    assert details["Ada", "Our birds"][-2:] == ("Not at this rate", HOSTILE)
    assert [details[name, "Hands off"][7] for name in ("Ada", "Cy")] == ["confirmed", "differs"]
    assert "essay.docx" in details[None, None][6]

    game.click("ok", "export-csv")
    assert nnsim("grade", platform_zip, "--out", tmp_path / "marks.csv")[0] == 0
    assert (tmp_path / "marks.csv").read_bytes() == (
        home.documents / "teaching/Marks-Year-8.csv"
    ).read_bytes()


def test_a_hand_in_says_nothing_of_the_computer(play, home):
    game = play("levels")
    game.enter("Ada")
    game.win_hands_off()
    game.click("hand-in-results")
    text = next(home.results.iterdir()).read_text()
    assert not any(
        f'"{each}' in text for each in (home.state, socket.gethostname(), getpass.getuser())
    )
    assert json.loads(text).keys() <= {
        "format",
        "version",
        "student",
        "id",
        "is_guest",
        "named",
        "seen",
        "removed",
        "lessons",
        "replies",
        "results",
    }


@pytest.mark.parametrize("level", campaign().levels, ids=lambda level: level.id)
def test_a_copy_of_any_campaign_level_plays_the_same(level):
    copy = as_saved(Draft.of(level, {}).level)
    assert (copy.fingerprint, copy.brief, copy.hints, copy.par) == (
        level.fingerprint,
        level.brief,
        level.hints,
        level.par,
    )
    assert copy.solution


def test_rewording_keeps_the_solution_and_new_rules_keep_old_work_markable(play, home, tmp_path):
    game = play("my levels")
    game.click("copy", "copy-05-first-training", "record", "ok")
    first = read_pack(home.levels).levels[0]
    assert first.id != "05-first-training"
    hand_in(tmp_path / "in", "Ada", [result(first)])
    game.click("edit-1", "title")
    game.enter(" again")
    game.click("record", "ok")
    (second,) = read_pack(home.levels).levels
    assert (second.id, second.fingerprint, second.title) == (
        first.id,
        first.fingerprint,
        "Hands off again",
    )
    game.click("edit-1", "remove-a-star", "record")
    game.key("T")
    game.until_verdict()
    game.save_the_level()
    (third,) = read_pack(home.levels).levels
    assert third.id == first.id and len(third.goals) == 2
    open_marks(game, tmp_path / "in")
    (cell,) = game.scene.marking.book.pupils[0].cells.values()
    assert cell.work.stars == 3 and cell.work.verdict == "confirmed"


def test_a_shared_pack_is_known_to_be_stale_and_a_mere_look_is_marked(play, home, tmp_path):
    game = play("teacher")
    make_a_level(game, tmp_path)
    game.click("put-in-a-pack", "save-pack", "ok", "back", "my-levels", "edit-1", "brief")
    game.enter("New words.")
    game.click("record")
    assert "has the old version" in game.text
    game.click("put-in-a-pack")
    assert "changed since you shared it" in game.text
    game.click("save-pack", "ok")
    assert "changed since" not in game.text
    game.click("try-it")
    game.enter("Ben")
    game.click("level-1", "predict")
    game.enter("dunno")
    game.key("T")
    game.until_verdict()
    game.click("hint")
    assert "Raise the Rate" in game.text
    game.click("got-it", "back", "hand-in-results")
    assert "1 level is not solved yet" in game.text
    open_marks(game, home.results)
    game.click("cell-1-1")
    assert all(
        words in game.text for words in ("dunno", "0 attempts", "Steps: 100", "Larger steps.")
    )


def test_a_level_from_a_file_is_kept(play, home, tmp_path):
    (path := tmp_path / "one.toml").write_text(
        'title = "One"\ndata.shape = "xor"\ngoal.max_loss = 0.3\nrules.max_steps = 99'
    )
    game = play()
    game.drop(path)
    game.enter("Ada")
    game.click("back", "keep")
    assert not game.find("keep")
    assert read_pack(home.levels).levels[0].fingerprint == read_pack(path).levels[0].fingerprint
    game.go("set work")
    game.drop(path)
    game.until(lambda: "Pupils may get stuck" in game.text)
    game.click("save-pack")
    assert (
        "No one has shown that it can be won" in game.text
        and len(read_pack(home.levels).levels) == 1
    )


def test_a_link_from_the_desktop_needs_the_sites_address(play, monkeypatch):
    copied = []
    monkeypatch.setattr(Desktop, "copy", lambda _self, text: copied.append(text))
    game = play("set work")
    game.click("add-2", "lessons", "add-3", "copy-link")
    game.enter("our site")
    assert "not a web address" in game.text
    game.key("Ctrl+A")
    game.enter("school.example/nnsim/#play")
    site, _mark, address = copied[0].partition("#pack/")
    entry, lesson = read_pack_link(address).steps
    assert (site, entry, lesson.name) == (
        "https://school.example/nnsim/",
        campaign().entries[1],
        "backprop",
    )
    game.app.save()
    assert "Tall enough?" in play("set work").text.partition("Put it in order")[2]


def test_names_are_merged_and_split_and_stay_so(play, tmp_path):
    first, second = ([result(each)] for each in campaign().levels[:2])
    for number, (name, results) in enumerate([("Ada", first), ("ada", second), ("A. B.", [])]):
        hand_in(tmp_path / "in", name, results, id=f"{number}a")
    game = play()
    open_marks(game, tmp_path / "in")
    game.click("namesakes", "merge", "pupil-2", "merge-with", "other-1")
    assert "6/6" in game.text and not game.find("pupil-2")
    game.app.save()
    open_marks(game := play(), tmp_path / "in")
    assert not game.find("pupil-2")
    game.click("pupil-1", "split")
    assert game.text.count("3/6") == 2 and game.find("pupil-3")


def test_the_hardest_levels_and_the_totals(play, tmp_path):
    levels = campaign().levels[:4]
    for name, solved in (("A", 4), ("B", 3), ("C", 2)):
        hand_in(
            tmp_path / "in",
            name,
            [result(e, None if n < solved else ()) for n, e in enumerate(levels)],
        )
    open_marks(game := play(), tmp_path / "in")
    assert f"Hardest for this class: {levels[3].title}, {levels[2].title}." in game.text
    assert all(total in game.text for total in ("12/12", "9/12", "6/12", "9.0"))


def test_files_dropped_one_by_one_while_it_replays_all_count(play, tmp_path):
    game = play("teacher")
    for number, text in enumerate(class_hand_ins(campaign().levels[15:18], 4).values()):
        (path := tmp_path / f"{number}.json").write_text(text)
        game.drop(path)
    game.click("export-csv")
    game.until(lambda: "The marks are saved" in game.text)
    (table,) = game.app.services.storage.home.documents.glob("teaching/*.csv")
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert len({row["student"] for row in rows}) == 4 and {row["replay"] for row in rows} == {
        "confirmed"
    }


class Sheet(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


def test_the_worksheet_is_self_contained_and_keeps_the_key_apart(play, home, nnsim, tmp_path):
    game = play("teacher")
    make_a_level(game, tmp_path)
    game.click("put-in-a-pack", "add-1", "lessons", "add-1", "pack-title")
    game.enter(HOSTILE)
    game.click("save-pack", "ok", "worksheet")
    game.until(lambda: "The worksheet is saved" in game.text)
    pack, page = (next(home.documents.glob(f"teaching/*.{kind}")) for kind in ("zip", "html"))
    assert nnsim("worksheet", pack, "--out", tmp_path / "w.html")[0] == 0
    assert (tmp_path / "w.html").read_bytes() == page.read_bytes()
    sheet = Sheet(page)
    assert (
        "svg" in sheet.tags
        and "script" not in sheet.tags
        and not {"src", "href"} & sheet.attributes
    )
    questions, key = sheet.text.split("Answer key: ")
    assert all(
        words in questions
        for words in (HOSTILE, "Why <b>now</b>?", "of new examples right", "beak (mm)")
    )
    for answer in (
        "Larger steps.",
        "Rate: 0.03.",
        "B: It slides sideways",
        campaign().levels[0].debrief,
    ):
        assert answer in key and answer not in questions


def test_a_worksheet_for_the_whole_campaign_replaces_no_one_elses_file(nnsim, tmp_path):
    (out := tmp_path / "w.html").write_text("<p>Mine</p>")
    status, _output, error = nnsim("worksheet", campaign().path, "--out", out)
    assert status == 2 and "not overwritten" in error
    out.unlink()
    assert nnsim("worksheet", campaign().path, "--out", out)[0] == 0
    assert Sheet(out).text.count("It gives:") == len(campaign().levels)
