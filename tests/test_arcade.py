"""The arcade games, played by bots and through events."""

import numpy as np
import pygame
import pytest
from driver import post

from nnsim.core.network import Weight
from nnsim.desktop.speaker import Speaker
from nnsim.game.arcade import race
from nnsim.game.arcade.bot import play_sensibly
from nnsim.game.arcade.initials import check_initials
from nnsim.game.arcade.storm import Status, Storm
from nnsim.game.commands import SetWeights
from nnsim.game.scores import Score
from nnsim.storage.scores import Scores
from nnsim.storage.shelves import DiskShelf
from nnsim.ui import sound

SEEDS = range(30)


def do_nothing(storm):
    if storm.status is Status.CHOOSING:
        storm.choose(storm.offers[0])


def hold_every_button(storm):
    do_nothing(storm)
    storm.training = True
    if storm.ticks % 10 == 0:
        storm.turn_rate(1)
    if drop := storm.most_urgent():
        storm.catch(drop.x, drop.y)


def run(bot, seed):
    storm = Storm(seed)
    for tick in range(4 * 60 * 60):
        bot(storm)
        storm.tick()
        if storm.status is Status.OVER:
            return storm, tick / 60
    raise AssertionError("The game never ended.")


@pytest.mark.parametrize("seed", SEEDS)
def test_skill_pays_in_the_storm(seed):
    (idle, idle_seconds), (masher, _), (sensible, seconds) = (
        run(bot, seed) for bot in (do_nothing, hold_every_button, play_sensibly)
    )
    assert not idle.has_won and idle_seconds < 60 and "had not trained" in str(idle.verdict())
    assert "battery was flat" in str(masher.verdict())
    assert sensible.score >= 2 * masher.score and seconds > 120


def drag_a_line(game, random):
    """One drag, as by someone with a good eye: the best of a few dozen places for one line."""
    probe, tries = game.player.trainer.copy(), []
    row = random.integers(len(probe.network.layers[0]))
    for angle, shift in random.uniform((0, -4), (2 * np.pi, 4), (40, 2)):
        probe.network.layers[0][row] = line = (2 * np.cos(angle), 2 * np.sin(angle), shift)
        tries.append((Score.of(probe.whole).accuracy, line))
    accuracy, line = max(tries)
    if accuracy > game.player.accuracy:
        game.apply(SetWeights({Weight(0, row, column): value for column, value in enumerate(line)}))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_human_pace_wins_the_first_round_and_loses_the_last(seed):
    game, random = race.Race(seed), np.random.default_rng(seed)
    while game.status is not race.Status.OVER:
        game.next_round()
        if game.ticks < 0:
            assert np.array_equal(game.player.network.parameters, game.rival.network.parameters)
        elif game.ticks % 150 == 149:
            drag_a_line(game, random)
        game.tick()
    assert game.wins[0] and not game.wins[-1]
    assert game.rival.accuracy >= race.TARGET and "all 105 at once" in str(game.verdict())


def test_a_typed_number_gives_the_same_storm_at_any_frame_rate(play):
    scores = set()
    for rate in (30, 60, 144):
        game = play("storm", size=(640, 400))
        game.click("Seed")
        game.type("77")
        game.key("Enter")
        post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
        while not game.scene.is_playing or game.scene.storm.ticks < 600:
            game.frames(1, 10**9 // rate)
        storm = game.scene.storm
        scores.add(
            (storm.seed, storm.score, storm.shield, storm.experiment.network.parameters.tobytes())
        )
    assert len(scores) == 1 and storm.seed == 77 and storm.score > 0


@pytest.mark.parametrize("device", ["keyboard", "mouse", "finger", "pad"])
def test_each_device_trains_and_catches(play, device):
    game = play("storm")
    game.key("Enter")
    storm = game.scene.storm
    game.until(storm.most_urgent)
    drop = storm.most_urgent()
    target = game.on_field(drop.x, drop.y)
    if device == "keyboard":
        game.key("S", "]")
        game.key("Space", up=False)
    elif device == "pad":
        game.pad("Y")
        game.pad("RIGHTSHOULDER")
        game.pad("START", up=False)
    elif device == "finger":
        game.tap(target, "Rate")
        game.finger("DOWN", "Train")
    else:
        game.click(target, "Rate")
        post(pygame.MOUSEBUTTONDOWN, pos=game.pixel("Train"), button=1)
    game.wait(1)
    assert drop.caught and not drop.wrong and storm.experiment.settings.learning_rate > 0.1
    post(pygame.WINDOWFOCUSLOST)
    game.frames()
    ticks = storm.ticks
    game.wait(1)
    assert "Paused" in game.text and storm.ticks == ticks
    game.click("Carry on")
    assert not storm.training


def test_upgrades_and_a_high_score(play, home):
    game = play("storm", size=(640, 400))
    game.key("Enter")
    storm = game.scene.storm
    while storm.status is Status.PLAYING:
        play_sensibly(storm)
        storm.tick()
    game.wait(1.2)
    assert not game.layout_faults()
    game.click(storm.offers[1].id)
    assert storm.wave == 1
    while not game.stack.dialogs:
        do_nothing(storm)
        game.wait(0.5)
    assert str(storm.verdict()) in game.text
    game.key("Enter")
    game.click("key K", "key K", "key K", "OK")
    assert "choose other letters" in game.text
    game.click("Delete", "key A", "OK")
    assert f"KKA {storm.score:,}" in play("storm").text


def test_the_race_through_the_screen(play):
    game = play("race")
    game.key("Enter")
    game.wait(3.2)
    game.key("S")
    assert "Follow the magenta arrows" in game.text and "× 3" in game.text
    game.drag("move line 1", game.on_field(0, 0))
    for angle in np.arange(0, 7, 0.3):
        if not game.scene.race.wins:
            game.drag("turn line 1", game.on_field(np.cos(angle), np.sin(angle)))
    game.until(lambda: game.stack.dialogs)
    assert "You win the round!" in game.text
    game.key("Enter")
    assert "Round 2 of 5" in game.text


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
    game.click("Deep circle")
    game.key("Space")
    game.frames(135)
    assert [shift for cue, shift in heard if cue == "tick"] == [0, 1, 2, 1, 0, -1]


def test_no_speaker_means_silence(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    Speaker().play("win", 0, 1)
    assert not pygame.mixer.get_init()
