"""Fence, played by bots and through events."""

import re
from itertools import combinations, pairwise
from statistics import mean

import numpy as np
import pygame
import pytest
from bots import SEEDS, Idler, Scatterbrain, Shopper, play_fence
from driver import post
from hypothesis import given
from hypothesis import strategies as st

from nnsim.game.arcade.fences import CLEARANCE, REACH, Fence, handles_of, inside, parked
from nnsim.game.arcade.meadow import Meadow, Status, Ware
from nnsim.game.arcade.meadow_bot import Shepherd
from nnsim.ui import theme
from nnsim.ui.figures.fences import FENCE_COLOURS, Rail, pieces, stakes_of
from nnsim.ui.figures.plane import Plane

SPOTS = st.builds(complex, st.floats(-2.8, 2.8), st.floats(-2.8, 2.8))
ARMS = st.builds(
    lambda size, turn: complex(size * np.exp(1j * turn)), st.floats(0.5, 2), st.floats(0, 7)
)
FENCES = st.builds(Fence, SPOTS, ARMS, st.booleans())


def at(game, spot):
    return game.on_field(spot.real, spot.imag)


def play_on(meadow, condition, tastes=tuple(Ware)):
    bot = Shepherd(meadow, tastes)
    while not condition():
        assert meadow.status is not Status.OVER
        bot.play()
        meadow.tick()


@pytest.mark.parametrize("seed", range(8))
def test_the_first_wave_waits_for_a_fence_between_the_flocks(seed):
    meadow = Meadow(seed)
    fence = meadow.fences[0]
    for share in (0.1, 0.2, 0.3):
        meadow.place(0, fence.moved((meadow.first_move - fence.middle) * share))
        for _tick in range(300):
            meadow.tick()
    assert meadow.status is Status.WAITING
    play_on(meadow, lambda: meadow.status is Status.PLAYING or meadow.ticks > 2000)
    assert meadow.status is Status.PLAYING


@pytest.mark.thorough
def test_careful_placing_pays():
    """The careful one is stopped after five minutes, which only lowers its score."""
    careful = mean(play_fence(Shepherd, Ware.FENCE, seed, 5).score for seed in SEEDS)
    assert careful >= 3 * mean(play_fence(Scatterbrain, Ware.FENCE, seed).score for seed in SEEDS)
    for idle in (Idler, Shopper):
        assert careful >= 3 * mean(play_fence(idle, Ware.BACKPROP, seed).score for seed in SEEDS)


def test_a_happy_wave_hurries_and_each_purchase_keeps_its_place(play):
    game = play("fence")
    meadow, places = game.scene.meadow, set()
    play_on(meadow, lambda: meadow.is_stampede)
    before = meadow.wave_ticks
    meadow.tick()
    assert meadow.wave_ticks == before + 2
    for wave in (2, 3):
        play_on(meadow, lambda wave=wave: (meadow.wave, meadow.status) == (wave, Status.SHOPPING))
        game.wait(1)
        places.add(game.control("fence").topleft + game.control("backprop").topleft)
        game.click("sheepdog" if wave == 2 else "fence")
    assert len(places) == 1 and Ware.SHEEPDOG not in meadow.offers


def test_backprop_cannot_be_bought_every_wave(play):
    game = play("fence")
    meadow, offered = game.scene.meadow, []
    for wave in range(6):
        play_on(meadow, lambda: meadow.status is Status.SHOPPING)
        assert meadow.wave == wave
        game.wait(1)
        offered.append(bool(game.find("backprop")))
        game.click("backprop" if offered[-1] else "fence")
    assert offered == [True, False, False, False, True, False]
    game.click("back", "give-up")
    assert ("still had Backprop" in game.text) == (meadow.charges > 0)


def test_the_screen_says_truly_when_the_danger_rises(play):
    game = play("fence")
    meadow, seen = game.scene.meadow, set()
    play_on(meadow, lambda: meadow.wave == 1)
    meadow.place(0, Fence(2.8 + 2.8j, 1 - 1j))
    while not game.scene.ending:
        if meadow.status is Status.SHOPPING:
            meadow.buy(Ware.FENCE)
        game.wait(0.1)
        said, before = re.search(r"Upset: (\d+)\. With more than (\d)", game.text), meadow.danger
        meadow.tick()
        if meadow.status is Status.PLAYING and said and int(said[1]) == meadow.wrong_count:
            seen.add((int(said[1]) > int(said[2])) == (meadow.danger > before))
    assert seen == {True} and "The danger meter filled up." in game.text


def test_a_camp_that_leaves_says_goodbye(play):
    game = play("fence")
    meadow = game.scene.meadow
    play_on(meadow, lambda: meadow.status is Status.SHOPPING and Ware.SHEEPDOG in meadow.offers)
    game.wait(1)
    marked = meadow.pest
    rim = [marked.centre + 0.75 * np.exp(2j * np.pi * n / 24) for n in range(24)]
    assert sum(colour_at(game, spot) == theme.WHITE for spot in rim if spot == inside(spot)) > 5
    assert colour_at(game, marked.centre) != theme.WHITE  # the paw hides none of them
    game.click("sheepdog")
    assert "Bye!" in game.text and marked not in meadow.flocks.camps
    assert abs(meadow.flocks.camps[-1].centre - marked.centre) > 1


@pytest.mark.thorough
def test_no_one_purchase_is_always_best():
    """A ring pays early, and plain fences late, so the games are played to their ends."""

    def is_ring_best(seed):
        ring, fence = (play_fence(Shepherd, ware, seed).score for ware in (Ware.RING, Ware.FENCE))
        return ring > fence

    first = is_ring_best(0)
    assert any(is_ring_best(seed) != first for seed in range(1, 8))


@given(FENCES, SPOTS)
def test_a_fence_is_where_its_neuron_changes_sign(fence, spot):
    a, b, square, bias = fence.weights
    total = a * spot.real + b * spot.imag + square * abs(spot) ** 2 + bias
    if fence.is_ring:
        assert np.isclose(
            total * abs(fence.arm) / 2, abs(fence.arm) ** 2 - abs(spot - fence.middle) ** 2
        )
    else:
        assert np.isclose(abs(total), 4 * fence.distance_to(spot))
    assert np.allclose(fence.following(fence.weights).weights, fence.weights)


@given(st.lists(st.builds(Fence, SPOTS.map(lambda spot: spot / 2), ARMS), max_size=4))
def test_handles_keep_apart_and_on_their_fences(fences):
    fences = [*fences, *fences[:1]]  # even two that lie on each other
    handles = handles_of(fences)
    every = [spot for spots in handles for spot in spots]
    assert all(abs(a - b) > CLEARANCE - 0.01 for i, a in enumerate(every) for b in every[:i])
    assert all(max(abs(spot.real), abs(spot.imag)) < REACH + 0.01 for spot in every)
    assert all(
        f.distance_to(s) < 1e-6 for f, spots in zip(fences, handles, strict=True) for s in spots
    )


def test_a_ring_that_grazes_the_edge_is_drawn_whole():
    def bars(middle):
        ring = Fence(middle, 1, True)
        drawn = pieces(Rail(ring, FENCE_COLOURS[0]), (0, 0, 900, 900), 1.5)
        return len(drawn) - len(stakes_of(ring))

    assert bars(1.95 + 1.95j) == bars(0j)


@pytest.mark.parametrize("seed", range(4))
def test_at_first_one_whole_flock_is_upset(seed):
    meadow = Meadow(seed)
    for _tick in range(120):
        meadow.tick()
    assert all(each.is_wrong == (each.label == 1) for each in meadow.flocks.herd)


def test_the_network_decides_who_is_upset():
    meadow = Meadow(3)
    play_on(meadow, lambda: meadow.wave == 4 and meadow.wave_ticks > 60 and meadow.ticks % 3 == 1)
    hidden, (output,) = meadow.network.layers
    for animal in meadow.flocks.herd[:-1]:
        inputs = [animal.spot.real, animal.spot.imag, abs(animal.spot) ** 2, 1]
        says = output @ [*np.tanh(hidden @ inputs), 1] > 0
        assert animal.is_wrong == (says != animal.label)


def test_backprop_is_twenty_steps_that_move_the_fences_downhill():
    meadow = Meadow(2)
    play_on(meadow, lambda: meadow.status is Status.SHOPPING)
    meadow.buy(Ware.BACKPROP)
    meadow.place(0, askew := meadow.fences[0].turned(0.7))
    for _tick in range(120):
        meadow.tick()
    loss = lambda: (meadow.trainer.whole.forward(), meadow.trainer.whole.loss())[1]  # noqa: E731
    before, shown = loss(), set()
    assert meadow.streak and meadow.backpropagate() and (meadow.charges, meadow.streak) == (1, 0)
    while meadow.steps_left:
        meadow.tick()
        shown.add(meadow.fences[0])
    assert len(shown - {askew}) == 20 and loss() < before


@pytest.mark.parametrize("device", ["mouse", "finger", "keyboard", "pad"])
def test_the_first_move_starts_the_game_on_each_device(play, device):
    game = play("fence")
    meadow, way = game.scene.meadow, -game.scene.meadow.fences[0].middle
    game.wait(3)
    assert meadow.status is Status.WAITING and "Drag the fence" in game.text
    body = meadow.fences[0].middle + 0.5 * meadow.fences[0].arm  # between its middle and a post
    target = body + meadow.first_move + way
    if device == "mouse":
        game.drag(at(game, body), at(game, target))
    elif device == "finger":
        for kind, spot in (("DOWN", body), ("MOTION", target), ("UP", target)):
            game.finger(kind, at(game, spot))
    else:
        key = "←→"[way.real > 0] if abs(way.real) > abs(way.imag) else "↓↑"[way.imag > 0]
        game.key(key, up=False) if device == "keyboard" else game.stick(way.real / 2, -way.imag / 2)
        game.frames(45)
        game.key(key, down=False) if device == "keyboard" else game.stick(0, 0)
    game.wait(5)
    assert meadow.score >= 30 and not meadow.wrong_count


def test_two_fingers_move_two_fences_and_a_post_swings_one(play):
    game = play("fence")
    meadow = game.scene.meadow
    play_on(meadow, lambda: meadow.status is Status.SHOPPING)
    game.key("Enter")
    assert meadow.status is Status.SHOPPING  # a mashed key buys nothing
    game.wait(1)
    game.key("Enter")
    meadow.place(0, Fence(-1 + 0j, 1.3j))
    meadow.place(1, Fence(1 + 0j, 1.3j))
    for kind, spots in (("DOWN", (-1, 1 + 1.3j)), ("MOTION", (-2, 2.3 + 0j))):
        for finger, spot in enumerate(spots):
            game.finger(kind, at(game, complex(spot)), finger)
    slid, swung = meadow.fences
    assert abs(slid.middle + 2) < 0.02 and slid.arm == 1.3j
    assert swung.distance_to(1 - 1.3j) < 0.02 and swung.distance_to(2.3 + 0j) < 0.02
    for finger in (0, 1):
        game.finger("UP", at(game, 0j), finger)
    before = list(meadow.fences)
    game.key("Tab")
    game.key("A", up=False)
    game.frames(20)
    assert meadow.fences[1] == before[1] and np.angle(meadow.fences[0].arm / before[0].arm) > 0.3


def test_the_same_keys_give_the_same_game_at_any_frame_rate(play):
    outcomes = set()
    for rate in (20, 60, 120):
        game = play("arcade", size=(640, 400))
        game.click("seed")
        game.enter("77")
        game.click("fence")
        meadow = game.scene.meadow
        play_on(meadow, lambda meadow=meadow: meadow.wave == 2 and meadow.ticks % 60 == 0)
        post(pygame.KEYDOWN, key=pygame.K_d, mod=0)
        game.frames(8 * rate, 10**9 // rate + 1)
        outcomes.add(
            (meadow.seed, meadow.score, meadow.danger, meadow.network.parameters.tobytes())
        )
    assert len(outcomes) == 1 and meadow.seed == 77 and meadow.danger > 0


def test_no_face_flashes_and_reduced_motion_holds_the_flocks_still(play):
    game = play("fence")
    game.app.services.preferences.reduced_motion = True
    meadow, seen = game.scene.meadow, []
    for frame in range(120):  # the fence is shaken through a flock ten times a second
        meadow.place(0, Fence(meadow.first_move * (1 - 3 * (frame // 3 % 2)), meadow.fences[0].arm))
        game.frames()
        seen.append(game.scene.field._shown.scenery.herd[:1])
    assert len({figure[0][0] for figure in seen[6:40]}) == 1
    assert sum(a != b for a, b in pairwise(seen)) <= 2 * 3 + 2
    assert not game.scene.field._flying


def colour_at(game, spot):
    place = Plane(game.control("field")).spot(spot.real, spot.imag)
    return tuple(game.surface.get_at(game.pixel(place)))[:3]


@pytest.mark.parametrize("late_by", range(3))
@pytest.mark.parametrize("is_ring", [False, True])
def test_a_fence_is_seen_where_it_is_and_nowhere_else(play, is_ring, late_by):
    game = play("fence")
    meadow = game.scene.meadow
    play_on(meadow, lambda: meadow.wave == 3 and len(meadow.fences) > 1)
    meadow.flocks.herd[:] = [each for each in meadow.flocks.herd if each.spot.imag < 1.5]
    meadow.flocks.coming.clear()
    meadow._retrain()
    for index in range(len(meadow.fences)):
        meadow.place(index, Fence(-2.5j + 0.1j * index, 1))
    for frames, height in ((60 + late_by, 2.1), (1, 2.5), (1, 2.1), (1, 2.5), (7, 2.5)):
        here, there = height * 1j, (4.6 - height) * 1j
        meadow.place(1, Fence(here - 2j, -2j, True) if is_ring else Fence(here, 1.3))
        game.frames(frames)
        assert colour_at(game, here) == FENCE_COLOURS[1] != colour_at(game, there)


def test_a_newcomer_does_not_blink_as_it_lands(play):
    game = play("fence")
    meadow = game.scene.meadow
    play_on(meadow, lambda: meadow.flocks.coming)
    for _animal in range(3):
        game.until(lambda: meadow.flocks.coming)
        animal = meadow.flocks.coming[0]
        while animal in meadow.flocks.coming:
            game.frames()
        for _frame in range(8):
            field = game.scene.field
            drawn = [spot for spot, *_ in field._flying + field._shown.scenery.herd]
            assert min(abs(spot - animal.spot) for spot in drawn) < 0.14
            game.frames()


@given(FENCES)
def test_stakes_stand_on_their_fence_and_on_the_meadow(fence):
    for stake in stakes_of(fence):
        assert fence.distance_to(stake) < 1e-9 and max(abs(stake.real), abs(stake.imag)) < 3


def test_a_held_fence_runs_to_the_edge_of_the_meadow_and_no_further(play):
    game = play("fence")
    game.scene.meadow.place(0, Fence(2.7j, 1.3))
    game.frames(10)
    area = game.pixels(game.control("field"))
    row = [
        tuple(game.surface.get_at((x, area.y + area.h // 20)))[:3] for x in range(area.right + 20)
    ]
    painted = [x for x, colour in enumerate(row) if colour == FENCE_COLOURS[0]]
    assert (painted[0], painted[-1]) == (area.left, area.right - 1)


@given(st.lists(st.booleans(), max_size=6).filter(lambda rings: sum(rings) <= 2))
def test_a_new_fence_never_lies_on_an_unused_one(rings):
    fences = []
    for is_ring in rings:
        fences.append(parked(fences, is_ring))
    assert all(abs(a.middle - b.middle) > 0.25 for a, b in combinations(fences, 2))


def test_a_first_fence_that_was_swung_askew_is_asked_to_swing_back(play):
    game = play("fence")
    meadow = game.scene.meadow
    meadow.place(0, meadow.fences[0].turned(1.5))
    game.wait(1)
    assert "Pull a round post" in game.text
    post, goal, _share = game.scene._ghost
    game.drag(at(game, post), at(game, goal))
    game.wait(1)
    assert "Pull a round post" not in game.text


def test_an_animal_shows_through_a_post_that_stands_on_it(play):
    game = play("fence")
    meadow = game.scene.meadow
    lamb = meadow.flocks.herd[0].spot
    meadow.place(0, Fence(lamb - 1.3 * lamb / abs(lamb), 1.3 * lamb / abs(lamb)))
    game.wait(1)
    across = 0.11j * lamb / abs(lamb)  # clear of the rail, and within a whole post
    assert FENCE_COLOURS[0] not in (colour_at(game, lamb + across), colour_at(game, lamb - across))
    assert colour_at(game, lamb + 1.45 * across) == FENCE_COLOURS[0]


def test_a_lost_multiplier_and_a_lost_bonus_are_both_said(play):
    game = play("fence")
    meadow = game.scene.meadow
    play_on(meadow, lambda: meadow.wave == 1 and meadow.multiplier > 1)
    for index in range(len(meadow.fences)):
        meadow.place(index, Fence(2.8 + 2.8j, 1 - 1j))
    game.until(lambda: not meadow.streak)
    assert "Back to × 1" in game.text
    meadow.wave_ticks, meadow.danger = meadow.wave_length, 0
    game.until(lambda: meadow.status is Status.SHOPPING)
    assert not meadow.bonus and "there is no bonus" in game.text


@given(st.builds(Fence, SPOTS, ARMS))
def test_a_fence_that_is_pushed_into_a_corner_keeps_its_posts_apart(fence):
    ((first, second),) = handles_of([fence.out_of_the_corner()])
    assert abs(first - second) > CLEARANCE - 0.01


def test_keys_cannot_push_a_fence_out_of_sight(play):
    game = play("fence")
    game.scene.meadow.place(0, Fence(0j, 1 - 1j))
    game.key("→", "↑", up=False)
    game.wait(2)
    ((first, second),) = game.scene.field.handles
    assert abs(first - second) > CLEARANCE and "A new camp" not in game.text


def test_the_ground_has_a_colour_where_the_network_barely_leans(play):
    game = play("fence")
    meadow = game.scene.meadow
    meadow.tick = list  # so that it learns nothing more
    meadow.network.layers[1][:] = 0, 0.01  # a chance of 50.25%
    game.wait(3)
    red, green, blue = colour_at(game, 2.9 + 0.5j)
    assert blue > 2 * green and red > green


def test_with_seven_fences_the_shop_gives_that_as_its_reason(play):
    game = play("fence")
    meadow = game.scene.meadow
    meadow.fences += [Fence(2.7j, 1.3 + 0.1j * n) for n in range(6)]
    meadow._rebuild()
    meadow.wave = 1
    meadow._end_wave()
    game.wait(1)
    assert game.text.count("You have all seven fences.") == 2 and "them all" not in game.text
