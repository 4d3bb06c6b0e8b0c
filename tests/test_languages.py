"""The catalogues are whole, and a language changes words and numbers, but nothing kept."""

import ast
import json
import re
import runpy
from pathlib import Path

import pytest
from driver import entry_named
from making import birds

import nnsim as package
from nnsim.files.languages import catalogue_of, languages, speak
from nnsim.files.levels.packs import campaign, read_pack
from nnsim.files.levels.writing import as_saved
from nnsim.game.arcade.initials import check_initials
from nnsim.messages import Language, _, plural
from nnsim.scenes.kiosk.tiles import ACTIVITIES
from nnsim.ui.styles import Display

TOOL = runpy.run_path(Path(__file__).parent.parent / "packaging" / "extract_texts.py")
TEMPLATE = [message for message in TOOL["template"]() if message.id]
ALPHABETS = {
    "es": "ñáéíóúü",
    "de": "äöüß",
    "fr": "àâçéèêëîïôùû",
    "uk": "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
}
others = pytest.mark.parametrize("code", ALPHABETS)


def values_in(text, is_authored):
    if is_authored:
        return sorted(re.findall(r"\$\w+|<[\w.-]+:|\\frac|[_^]\{|[}>]", text))
    return set(re.findall(r"\{[^{}]*\}|<\w+:", re.sub(r"\{\{\w+\}\}", "", text)))


def test_there_are_five_languages():
    assert set(languages()) == {"en", *ALPHABETS}


@others
def test_every_message_is_translated_with_its_values_intact(code):
    catalogue, faults = TOOL["read"](code), []
    for message in TEMPLATE:
        english = message.id[1] if message.pluralizable else message.id
        found = catalogue.get(message.id)
        forms = (
            ()
            if not found or found.fuzzy
            else found.string
            if found.pluralizable
            else [found.string]
        )
        is_authored = message.locations[0][0].startswith("assets")
        wanted = values_in(english, is_authored)
        if not forms or any(not form or values_in(form, is_authored) != wanted for form in forms):
            faults.append(english)
    assert faults == [] and len(catalogue) == len(TEMPLATE)


@others
def test_the_compiled_catalogue_is_up_to_date(code):
    compiled = catalogue_of(code)
    singles = [m for m in TOOL["read"](code) if m.id and not m.pluralizable]
    assert [m.id for m in singles if compiled.gettext(m.id) != m.string] == []


def test_every_text_in_the_code_is_extracted():
    known, missed = {m.id[0] if m.pluralizable else m.id for m in TEMPLATE}, []
    for path in Path(package.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", "")
            if name in ("_", "plural") and call.args[0].value not in known:
                missed.append(call.args[0].value)
    assert missed == []


def test_a_missing_or_broken_translation_shows_in_english(monkeypatch):
    speak("de_DE.UTF-8")
    assert str(_("Nobody has translated {this}", this=0.5)) == "Nobody has translated 0,5"
    monkeypatch.setitem(Language.catalogue._catalog, "Saved {where}", "In {wo} gespeichert")
    assert str(_("Saved {where}", where="a.csv")) == "Saved a.csv"


def test_ukrainian_has_three_plurals():
    speak("xx", "uk")
    text = plural("{count} attempt", "{count} attempts")
    assert [str(text.counting(n)) for n in (21, 3, 11)] == ["21 спроба", "3 спроби", "11 спроб"]


@others
def test_numbers_are_shown_and_typed_with_a_comma(play, liking, tmp_path, code):
    liking(code)
    game = play("sandbox")
    for tab in ("maths", "loss", "backward", "update", "nudge-test"):
        game.click(tab)
        assert re.search(r"\d,\d", game.text) and not re.search(r"\d\.\d", game.text)
    (tmp_path / "birds.csv").write_text(birds())
    game.drop(tmp_path / "birds.csv")
    game.click(
        "use-these-points",
        "ask",
        "ask-1",
        "key-3",
        "key-1",
        "key-,",
        "key-2",
        "key-5",
        "key-0",
        "ok",
    )
    assert game.scene.view.asked[0] == 31.25 and "31,25" in game.text


@pytest.mark.parametrize(("code", "gap"), [("de", "\xa0"), ("fr", "\xa0"), ("uk", ""), ("en", "")])
def test_a_percent_sign_stands_as_in_the_school_books(play, liking, code, gap):
    liking(code)
    for scene in ("sandbox", "race"):
        assert set(re.findall(r"\d(\s*)%", play(scene).text)) == {gap}


@others
def test_the_keyboard_on_screen_has_its_letters_and_the_latin_ones(play, liking, code):
    liking(code)
    game, keys = play("levels"), set()
    for _layer in range(3):
        keys |= {id.removeprefix("key-") for id in game.input.controls}
        game.click("signs")
    assert set(ALPHABETS[code] + "abcdefghijklmnopqrstuvwxyz,.?") <= keys


@pytest.mark.parametrize("backwards", ["pdh", "noc", "uas", "йух", "ЙУX", "хол"])
def test_rude_initials_are_known_in_each_language(backwards):
    with pytest.raises(ValueError, match="other letters"):
        check_initials(backwards[::-1])
    assert check_initials("їжа") == "ЇЖА"


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_a_visitor_switches_on_any_screen_and_the_reset_switches_back(kiosk, liking, activity):
    liking("fr")
    game = kiosk()
    game.key("Space")
    game.tap(activity)
    game.wait(1)
    game.tap("comfort", "language-uk", "text-150", "ok")
    game.wait(0.3)
    assert set(re.findall(r"[A-Za-zé]{4,}", game.text)) <= {"tanh", "relu", "Enter"}
    game.until(lambda: game.name == "attract", 400)
    game.frames()
    assert (Language.code, Display.text_size) == ("fr", 100)
    assert catalogue_of("fr").gettext("Touch to play") in game.text


@pytest.mark.parametrize("scene", ["title", "sandbox", "pictures", "lesson", "level", "set work"])
def test_switching_leaves_nothing_in_the_old_language(play, scene):
    argument = {"lesson": "maths", "level": entry_named("left-out")}.get(scene)
    game = play(scene, argument)
    game.click_if_there("maths")
    game.wait(3)
    game.key("F2")
    game.click("language-uk", "ok")
    game.wait(0.3)
    assert set(re.findall(r"[A-Za-z]{4,}|\d\.\d", game.text)) <= {
        "tanh",
        "relu",
        "leaky",
        "softmax",
    }


def test_stars_and_hand_ins_do_not_depend_on_the_language(play, liking, home, nnsim):
    liking("uk")
    game = play("levels")
    game.enter("Оля")
    game.open_level("05-first-training")
    game.key("T")
    game.until_verdict()
    game.click("back", "hand-in-results")
    game.app.save()
    (result,) = json.loads(next(home.results.iterdir()).read_text())["results"]
    assert (result["title"], result["stars"]) == ("Hands off", 3)
    liking("en")
    assert re.search(r"Оля +Hands off +3 .*1$", nnsim("grade", home.results)[1].strip())
    game = play("levels")
    game.click("player-Оля")
    assert f"3 of {3 * len(campaign().levels)}" in game.text


def test_the_command_line_follows_the_system_or_its_flag(nnsim, liking):
    english = nnsim("train", "--json")[1]
    liking("es_MX.UTF-8:en")
    assert re.search(r"\d,\d", nnsim("train")[1]) and nnsim("train", "--json")[1] == english
    assert "network after" in nnsim("--language", "EN", "train")[1]
    assert re.search("[а-я]{4}", nnsim("train", "--language=uk", "--data", "none.csv")[2])
    assert all(nnsim("--language", code, "train", "--help")[0] == 0 for code in languages())
    assert nnsim("--language", "xx", "train")[0] == 2


LEVEL = """title = "Eggs"
brief = "Sort them."
hints = ["First.", "Second."]
data = { shape = "xor", classes = ["hen", "duck"] }
goal.max_loss = 0.3
"""
GERMAN = '[translations.DE]\ntitle = "Eier {x}"\nhints = ["Erstens."]\nnames = [["hen", "Huhn"]]'


def test_a_teachers_level_carries_translations(play, liking, tmp_path):
    (plain := tmp_path / "plain.toml").write_text(LEVEL)
    (path := tmp_path / "eggs.toml").write_text(LEVEL + GERMAN)
    (level,) = read_pack(path).levels
    assert level.fingerprint == read_pack(plain).levels[0].fingerprint
    assert as_saved(level).data.translations == level.data.translations
    liking("de")
    game = play("level", read_pack(path).entries[0])
    assert all(words in game.text for words in ("Eier {x}", "Sort them.", "Huhn", "duck"))
    game.click("hint", "another-hint")
    assert "Erstens. Second." in game.text


def test_a_copy_of_a_campaign_level_keeps_the_teachers_language(play, liking, home):
    liking("uk")
    game = play("my levels")
    game.click("copy", "copy-columns", "record", "ok", "play-1")
    assert not re.search("[A-Za-z]{3}", game.text)
    assert read_pack(home.levels).levels[0].fingerprint == entry_named("columns").level.fingerprint
