"""The arcade games, played by bots and through events."""

import re
from datetime import date
from functools import partial
from statistics import mean

import numpy as np
import pygame
import pytest
from bots import RHYTHMS, SEEDS, Rhythm, play_storm
from driver import post

from nnsim.core.network import Weight
from nnsim.desktop.speaker import Speaker
from nnsim.game.arcade import race
from nnsim.game.arcade.initials import check_initials
from nnsim.game.arcade.storm import Drop, Status, Storm
from nnsim.game.arcade.storm_bot import play_sensibly
from nnsim.game.commands import SetWeights
from nnsim.game.scores import Score
from nnsim.messages import verbatim
from nnsim.storage.scores import Scores
from nnsim.storage.shelves import DiskShelf
from nnsim.ui import sound, theme

EASY, MEDIUM, HARD = race.DIFFICULTIES


@pytest.mark.thorough
def test_no_rhythm_passes_wave_three_and_watching_pays_fourfold():
    """A sample of the rhythms. The benchmark `skill` plays them all."""
    scores = []
    for rhythm in RHYTHMS[::23]:
        games = [play_storm(rhythm, seed) for seed in SEEDS]
        assert max(game.wave for game in games) < 3, rhythm
        scores.append(mean(game.score for game in games))
    watched = [play_storm(play_sensibly, seed) for seed in SEEDS]
    assert mean(game.score for game in watched) >= 4 * max(scores)
    assert max(game.wave for game in watched) > 6


def catches_decoys(storm):
    if decoy := next((drop for drop in storm.drops if drop.is_decoy), None):
        storm.catch(decoy)
    play_sensibly(storm)


@pytest.mark.parametrize(
    ("bot", "advice"),
    [
        (Rhythm(1, 0, 0.3, ""), "You were not training"),
        (Rhythm(1, 1, 0.3, ""), "Your battery"),
        (catches_decoys, "caught a decoy"),
        (partial(play_sensibly, rates=(0.03, 0.03)), "rate 0.03, which was too slow"),
    ],
)
def test_the_advice_names_what_the_player_did(bot, advice):
    verdicts = [str(play_storm(bot, seed, 40).habits.verdict()) for seed in range(6)]
    assert sum(advice in verdict for verdict in verdicts) >= 4, verdicts


def test_a_decoy_that_was_never_trained_on_is_not_blamed():
    def gives_up(storm):
        if not storm.wave:
            play_sensibly(storm)
            return
        storm.training = False
        if decoy := next((drop for drop in storm.drops if drop.is_decoy), None):
            storm.catch(decoy)

    games = [play_storm(gives_up, seed) for seed in range(3)]
    assert any(each.is_decoy for game in games for each in game.lessons)
    assert not any(game.habits.misses["poisoned"] for game in games)


def test_energy_is_charged_by_the_weight():
    storm = Storm(1)
    while storm.status is Status.PLAYING:
        play_sensibly(storm)
        storm.tick()
    upgrade = next(each for each in storm.offers if storm.weights_with(each) != 21)
    cost, weights = Storm(1).step_cost, storm.weights_with(upgrade)
    storm.choose(upgrade)
    assert storm.step_cost == pytest.approx(cost * weights / 21)


def test_the_storm_says_truly_how_long_a_battery_lasts_and_recharges(play):
    game = play("storm")
    storm = game.scene.storm
    game.key("Space", up=False)
    game.until(lambda: not storm.is_windy)
    storm.energy, began = storm.battery, storm.ticks
    assert "21 weights would empty a full battery in 1.6 s" in game.text
    game.until(lambda: storm.is_flat)
    assert (storm.ticks - began) / 60 == pytest.approx(1.6, abs=0.15)
    said, began = int(re.search(r"Ready in (\d+) s", game.text)[1]), storm.ticks
    game.key("Space", down=False)
    game.until(lambda: not storm.is_flat)
    assert said - 1 <= (storm.ticks - began) / 60 <= said + 0.1


def test_a_caught_point_that_is_still_wrong_calls_for_training(play):
    game = play("storm")
    storm = game.scene.storm
    game.key("Space", up=False)
    game.frames(4)
    game.key("Space", down=False)
    game.until(lambda: storm.threats and not (storm.is_windy or storm.is_gust_near))
    spot = storm.threats[-1].spot  # the last to land
    game.click(game.on_field(spot.real, spot.imag))
    game.wait(0.4)
    assert "Caught! Now train" in game.text


@pytest.mark.parametrize("name", ["fence", "storm", "race"])
def test_each_game_has_a_pause_button_once_it_has_begun(play, name):
    game = play(name)
    assert not game.find("pause")
    game.key("Space", "→", up=False)
    game.until(lambda: game.find("pause"))
    game.click("pause")
    assert "Paused" in game.text


def drag_a_line(game, random):
    """One drag, as by someone with a good eye: the best of a few dozen places for one line."""
    probe, tries = game.player.trainer.copy(), []
    row = random.integers(len(probe.network.layers[0]))
    for angle, shift in random.uniform((0, -5), (2 * np.pi, 5), (60, 2)):
        probe.network.layers[0][row] = line = (3 * np.cos(angle), 3 * np.sin(angle), shift)
        tries.append((Score.of(probe.whole).accuracy, line))
    accuracy, line = max(tries)
    if accuracy > game.player.accuracy:
        game.apply(SetWeights({Weight(0, row, column): value for column, value in enumerate(line)}))


def raced(seed, difficulty):
    game, random, ticks = race.Race(seed, difficulty), np.random.default_rng(seed), 0
    while game.status is not race.Status.OVER:
        if game.status is race.Status.WAITING:
            assert np.array_equal(game.player.network.parameters, game.rival.network.parameters)
            game.apply(SetWeights({}))
        if (ticks := ticks + 1) % 90 == 0:
            drag_a_line(game, random)
        game.tick()
    return game.wins


@pytest.mark.thorough
def test_a_human_pace_wins_more_rounds_of_an_easier_race():
    easy, hard = ([raced(seed, each) for seed in range(6)] for each in (EASY, HARD))
    assert all(wins[0] and len(wins) == 6 for wins in easy)
    assert sum(map(sum, easy)) > sum(map(sum, hard))


def test_a_typed_number_gives_the_same_storm_at_any_frame_rate(play):
    scores = set()
    for rate in (30, 60, 144):
        game = play("arcade", size=(640, 400))
        game.click("seed")
        game.enter("77")
        game.click("storm")
        post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
        while game.scene.storm.ticks < 600:
            game.frames(1, 10**9 // rate)
        storm = game.scene.storm
        scores.add(
            (storm.seed, storm.score, storm.shield, storm.experiment.network.parameters.tobytes())
        )
    assert len(scores) == 1 and storm.seed == 77 and storm.score > 0


def test_the_game_of_the_day(play):
    game = play("arcade")
    game.click("Game of the day", "race")
    assert game.scene.race.seed == int(date.today().strftime("%Y%m%d"))


@pytest.mark.parametrize("device", ["keyboard", "mouse", "finger", "pad"])
def test_each_device_trains_and_catches(play, device):
    game = play("storm")
    storm = game.scene.storm
    game.key("Space", up=False)
    game.frames(2)
    game.key("Space", down=False)
    game.until(lambda: len(storm.drops) == 2)
    drop, steps = min(storm.drops, key=lambda each: each.spot.real), storm.experiment.step
    target, rate = game.on_field(drop.spot.real, drop.spot.imag), game.control("rate").midright
    if device == "keyboard":
        game.key("→", "S", "↑")
        game.key("Space", up=False)
    elif device == "pad":
        game.stick(1, 0)
        game.stick(0, 0)
        game.pad("A")
        game.pad("RIGHTSHOULDER")
        game.pad("START", up=False)
    elif device == "finger":
        game.tap(target, (rate[0] - 5, rate[1]))
        game.finger("DOWN", "train")
    else:
        game.click(target, (rate[0] - 5, rate[1]))
        post(pygame.MOUSEBUTTONDOWN, pos=game.pixel("train"), button=1)
    game.wait(0.5)
    assert drop.caught and storm.catches == 2 and storm.experiment.step > steps + 10
    assert storm.experiment.settings.learning_rate > 0.3
    post(pygame.WINDOWFOCUSLOST)
    game.frames()
    ticks = storm.ticks
    game.wait(1)
    assert "Paused" in game.text and storm.ticks == ticks
    game.click("Carry on")
    assert not storm.training


def test_upgrades_a_high_score_and_playing_again(play):
    game = play("storm", size=(640, 400))
    storm = game.scene.storm
    game.key("Space", up=False)
    game.key("Space", down=False)
    while storm.status is Status.PLAYING:
        play_sensibly(storm)
        storm.tick()
    game.wait(1.2)
    game.click(storm.offers[1].id)
    assert storm.wave == 1
    game.until(lambda: game.scene.ending)
    game.key("Space")  # still being mashed
    game.wait(1)
    assert str(storm.habits.verdict()).replace("\n", " ") in game.text
    assert "A new best!" in game.text
    game.click("initials", "key K", "key K", "key K", "OK")
    assert "choose other letters" in game.text
    game.click("Delete", "key A", "OK")
    game.key("Enter")
    game.finish_a_game(10)
    assert f"Your best: {storm.score:,}" in game.text and f"KKA {storm.score:,}" in game.text
    assert f"Your best: {storm.score:,}" in play("arcade").text


def test_the_race_through_the_screen(play):
    game = play("race")
    game.click("hard")
    game.wait(3)
    assert game.scene.race.difficulty is HARD and "Backprop waits" in game.text
    game.click("easy")
    game.key("S")
    assert "Hints (S): 5" in game.text
    train = game.scene.race.player.data.train
    teal, violet = (train.xy[train.labels == label].mean(axis=0) for label in (0, 1))
    for _try in range(3):
        game.drag("move line 1", game.on_field(*(teal + violet) / 2))
        for angle in np.arange(0, 7, 0.1):
            if game.scene.race.player.accuracy < race.TARGET:
                spot = (teal + violet) / 2 + (np.cos(angle), np.sin(angle))
                game.drag("turn line 1", game.on_field(*spot))
    game.until(lambda: "You win the round!" in game.text, 5)
    game.until(lambda: "Round 2 of 6" in game.text)


def test_a_line_in_the_race_is_flipped_by_its_plus_and_steered_by_keys(play):
    game = play("race")
    game.key("Tab")
    assert game.scene.race.difficulty is MEDIUM
    weights = lambda: game.scene.race.player.network.layers[0][0].copy()  # noqa: E731
    before = weights()
    game.click("flip-line-1")
    assert np.allclose(weights(), -before, atol=0.001)
    game.key("Space")
    game.key("A", up=False)
    game.frames(20)
    turned = complex(*weights()[:2]) / complex(*before[:2])
    assert abs(turned) == pytest.approx(1, abs=0.01) and 0.3 < np.angle(turned) < 1


def test_a_pause_that_comes_too_late_does_not_dismiss_the_result(play):
    game = play("storm")
    game.key("Space", up=False)
    game.frames(2)
    game.scene.storm.shield = 0
    game.until(lambda: game.scene.ending)
    game.key("Esc")
    assert "Your shield is gone" in game.text
    game.wait(1)
    game.key("Esc")
    assert "Your shield is gone" not in game.text


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("number", range(6))
def test_following_the_hints_wins_any_round_with_one_for_each_line(number, seed):
    game = race.Race(seed, EASY)
    game.start_round(number)
    for _line in game.round.sides:
        game.ask_for_hint()
        row, side = game.hint.row, game.hint.side
        game.apply(SetWeights({Weight(0, row, n): 3 * value for n, value in enumerate(side)}))
    assert game.player.accuracy >= race.TARGET


def test_a_hint_says_to_flip_and_then_shows_where_to_lay_the_line(play):
    game = play("race")
    playing = game.scene.race
    game.key("S", "S")
    assert "Backprop waits" in game.text
    assert playing.hints == 5  # one that has not been followed is not paid for twice
    if "faces the wrong way" not in game.text:
        game.key("Space")
    assert "faces the wrong way" in game.text
    game.key("Space")
    assert "on the dashes" in game.text
    a, b, bias = playing.hint.side
    foot = -bias * np.array([a, b])
    game.drag("move line 1", game.on_field(*foot))
    game.drag("turn line 1", game.on_field(foot[0] - b, foot[1] + a))
    assert "on the dashes" not in game.text and playing.player.accuracy == 1


@pytest.mark.parametrize("keys", ["→↑", "←↑", "←↓", "→"])
def test_keys_cannot_push_a_lines_handles_off_the_field(play, keys):
    game = play("race", size=(640, 400))
    game.key(*keys, "A", up=False)
    for _look in range(6):
        game.wait(0.4)
        for id in ("move-line-1", "turn-line-1", "flip-line-1"):
            assert game.control("field").collidepoint(game.control(id).center)


def test_a_point_that_a_catch_saves_says_so(play):
    game = play("storm")
    storm = game.scene.storm
    game.key("Space", up=False)
    game.key("Space", down=False)
    saved = None
    while not saved:
        play_sensibly(storm)
        saved = next((each for each in storm.tick() if each.drop.is_rescued and each.points), None)
    storm.drops.clear()
    game.scene.field.greet(game.app.services.frame, saved)
    game.frames()
    assert saved.drop.caught and f"Saved! +{saved.points}" in game.text


def test_a_hand_points_at_a_miss_that_only_a_catch_would_prevent(play):
    game = play("storm")
    storm = game.scene.storm
    game.key("Space", up=False)
    game.until(lambda: storm.fit == 1)
    game.key("Space", down=False)
    game.until(lambda: storm.ticks > 0)
    stray = Drop(-storm.memory[0].spot, storm.memory[0].label, storm.ticks + 170)
    storm.drops.append(stray)
    game.wait(0.4)
    assert "Tap the × to catch" in game.text and game.scene.field._to_catch == stray.spot
    game.click(game.on_field(stray.spot.real, stray.spot.imag))
    assert stray.is_rescued and game.scene.field._to_catch is None


def test_the_miss_that_ends_the_storm_stays_on_show(play):
    game = play("storm", size=(640, 400))
    game.key("Space", up=False)
    game.key("Space", down=False)
    game.scene.storm.shield = 1
    game.until(lambda: game.scene.ending)
    game.wait(3)
    (shown,) = game.scene.field._drops
    assert shown.is_wrong and shown.air == game.scene.storm.memory[-1].spot


def test_a_race_that_is_given_up_counts_only_the_rounds_that_were_played(play):
    game = play("race")
    game.key("Space")
    while not game.scene.race.wins:
        game.scene.race.tick()
    game.click("pause", "give-up")
    assert f"Rounds won (Easy): {sum(game.scene.race.wins)} of 1." in game.text


def test_a_caught_decoy_does_not_make_the_storm_call_for_training(play):
    game = play("storm")
    storm = game.scene.storm
    game.key("Space", up=False)
    game.key("Space", down=False)
    while True:
        play_sensibly(storm)
        storm.tick()
        decoy = next((d for d in storm.drops if d.is_decoy and d.lands > storm.ticks + 60), None)
        is_quiet = not (storm.threats or storm.is_windy or storm.is_gust_near)
        if decoy and is_quiet and storm.experiment.accuracy == 1 and storm.catch(decoy):
            break
    assert storm.experiment.accuracy < 0.9 and storm.fit == 1
    game.wait(0.4)
    assert "Hold Train" not in game.text


def test_rising_words_never_cover_each_other(play):
    game = play("storm")
    frame, particles = game.app.services.frame, game.scene.field.particles
    for across, words in ((0.5, "first"), (0.52, "second"), (0.8, "third")):
        particles.pop(frame, (across, 0.5), verbatim(words), theme.TEXT)
    game.frames()
    assert "first" not in game.text and "second" in game.text and "third" in game.text


def test_no_point_is_marked_right_or_wrong_while_a_gust_swirls_it(play):
    game = play("storm")
    storm = game.scene.storm
    game.key("Space", up=False)
    while storm.gust[0] < 0:
        game.frames()

    def marks():
        field = game.surface.subsurface(game.pixels(game.control("field")))
        return pygame.mask.from_threshold(field, theme.WRONG, (2, 2, 2)).count()

    game.key("Space", down=False)
    assert storm.threats and not marks()
    game.frames(15)
    assert marks()


def test_the_finale_is_shown_once_and_scores_nothing(play):
    finales = []
    for _game in range(2):
        game = play("race", size=(640, 400))
        playing = game.scene.race
        while playing.number < 5 or playing.is_open:
            playing.apply(SetWeights({}))
            playing.tick()
        score = playing.score
        game.wait(3)
        finales.append("105 weights" in game.text)
        if finales[-1]:
            game.wait(20)
            assert "Backprop waits" in game.text
            game.key("Space")
        game.until(lambda game=game: game.scene.ending)
        game.wait(1.2)
        assert playing.score == score and len(playing.wins) == 6
        assert ("On the spiral" in game.text) == finales[-1]
    assert finales == [True, False]


def test_a_skipped_finale_keeps_the_score_and_claims_no_result(play):
    game = play("race", size=(640, 400))
    playing = game.scene.race
    while playing.number < 5 or playing.is_open:
        playing.apply(SetWeights({}))
        playing.tick()
    game.wait(3)
    game.click("Skip")
    game.wait(1.2)
    assert f"{playing.score:,}" in game.text and "On the spiral" not in game.text


@pytest.mark.parametrize(
    "text", ["", "abcd", "a b", "s3x", "=A1", "séx", "se\u0301x", "ＳＥＸ", "ЅЕХ", "pøø"]
)
def test_unfit_initials(text):
    with pytest.raises(ValueError, match="letters"):
        check_initials(text)


def test_the_table_keeps_the_best_eight(tmp_path):
    for score in (5, 90, 30, 70, 10, 80, 20, 60, 40, 50):
        scores = Scores(DiskShelf(tmp_path))
        scores.record("storm", score, 1)
        scores.catch_up()
    table = Scores(DiskShelf(tmp_path)).table("storm")
    assert [entry.score for entry in table] == list(range(90, 10, -10))


@pytest.mark.parametrize("cue", sound.CUES)
def test_sounds_are_soft_and_do_not_click(cue):
    samples = sound.synthesise(cue)
    assert 500 < abs(samples).max() < 16_000 and samples[0] == samples[-1] == 0


def test_ticks_rise_forward_and_fall_backward(play, monkeypatch):
    heard = []
    monkeypatch.setattr(sound.Sound, "play", lambda _, cue, shift=0: heard.append((cue, shift)))
    game = play("sandbox")
    game.click("More", "Data", "Deep circle", "More")
    game.key("Space")
    game.frames(135)
    assert [shift for cue, shift in heard if cue == "tick"] == [0, 1, 2, 1, 0, -1]


def test_no_speaker_means_silence(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    Speaker().play("win", 0, 1)
    assert not pygame.mixer.get_init()
