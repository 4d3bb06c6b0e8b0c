"""The lessons, read from the screen."""

import math

import pytest

from nnsim.files.lessons import lessons
from nnsim.game.commands import change

WORKED_STEP = [
    ["= 0.5000", "= −0.1000"],
    ["= 0.4621", "= −0.0997"],
    ["= 0.5657", "= 0.6378"],
    ["= 0.4498"],
    ["= −1.5679", "= 0.2310", "p − y = −0.3622"],
    ["0.4621 = −0.1674", "= 0.0361", "× 1 = −0.3622"],
    [
        "= −0.3260",
        "= −0.2564",
        "= 0.1793",
        "w_A1 −0.2564",
        "w_A2 −0.1282",
        "b_A −0.2564",
        "w_B1 0.1793",
        "w_B2 0.0897",
        "b_B 0.1793",
    ],
    [
        "w_A1 0.6 − 0.5 × (−0.2564) = 0.7282",
        "w_A2 −0.4 − 0.5 × (−0.1282) = −0.3359",
        "b_A 0.1 − 0.5 × (−0.2564) = 0.2282",
        "w_B1 −0.3 − 0.5 × 0.1793 = −0.3897",
        "w_B2 0.8 − 0.5 × 0.0897 = 0.7552",
        "b_B −0.2 − 0.5 × 0.1793 = −0.2897",
        "v_A 0.9 − 0.5 × (−0.1674) = 0.9837",
        "v_B −0.5 − 0.5 × 0.0361 = −0.5181",
        "c 0.1 − 0.5 × (−0.3622) = 0.2811",
        "p = 0.7464 and L = 0.2925",
    ],
    ["= 0.44974594", "= 0.44977942", "0.0002 = −0.167388", "∂v_A = −0.167388"],
]


def shows(game, *phrases):
    assert [phrase for phrase in phrases if phrase not in game.text] == [], game.text


def turn(game, pages):
    game.key(*["PageDown"] * pages)


def test_the_eight_lessons():
    assert list(lessons()) == [
        "neuron",
        "layer",
        "backprop",
        "activations",
        "linear",
        "vanishing",
        "maths",
        "world",
    ]


def test_the_worked_step(play):
    game = play("lesson", "maths")
    for phrases in WORKED_STEP:
        shows(game, *phrases)
        turn(game, 1)


def test_the_worked_step_follows_its_inputs(play):
    game = play("lesson", "maths")
    game.click("Apply the step")
    shows(game, "p = 0.7464", "loss 0.2925")
    game.click("Reset")
    game.slide("dial-x1", 1)
    game.slide("dial-y", 0)
    game.slide("dial-eta", 1)
    x, y = game.control("vA").center
    game.drag((x, y), (x, y - 50))
    h_a, h_b = math.tanh(0.6 * 3 - 0.2 + 0.1), math.tanh(-0.3 * 3 + 0.4 - 0.2)
    p = 1 / (1 + math.exp(-(1.9 * h_a - 0.5 * h_b + 0.1)))
    turn(game, 3)
    shows(game, f"= {-math.log(1 - p):.4f}")
    turn(game, 4)
    shows(game, f"v_A 1.9 − 2 × {p * h_a:.4f} = {1.9 - 2 * p * h_a:.4f}")
    turn(game, 1)
    game.click("c")
    shows(game, f"0.0002 = {p:.6f}", f"∂c = {p:.6f}")


def test_pointing_at_a_term_lights_its_part(play):
    game = play("lesson", "maths")
    game.frames(15)
    spot = [round(part) for part in (game.control("wA2").right + 2, game.control("wA2").centery)]
    spot[0] -= 3  # the border of its label
    assert game.surface.get_at(spot)[:3] != (255, 255, 255)
    game.point(next(name for name in game.input.controls if name.startswith("term-wA2")))
    assert game.surface.get_at(spot)[:3] == (255, 255, 255)


def test_one_neuron(play):
    game = play("lesson", "neuron")
    game.slide("dial-w1", 1)
    game.click("input")
    shows(game, "z = 3 × 0 + (−0.5) × 0 + 0.3", "z = 0.30")
    turn(game, 1)
    shows(game, f"= {math.tanh(0.3):.2f}")


def test_activations(play):
    game = play("lesson", "activations")
    shows(game, "f(1.00) = 0.7616", "f′(1.00) = 0.4200")
    game.click("sigmoid")
    game.slide("sum", 0.5)
    shows(game, "f(0.00) = 0.5000", "f′(0.00) = 0.2500")
    turn(game, 1)
    shows(game, "−1 to 1", "Centred on zero", "slope 1", "Saturates", "recurrent")
    for name in ("relu", "sigmoid", "leaky relu", "silu", "linear"):
        game.click(name)
        assert not game.layout_faults() and "recurrent" not in game.text
    turn(game, 1)
    game.slide("sum", 0.75)
    shows(game, "tanh(2.00) = 0.9640", "− 1 = 0.9640")


def test_linear_layers_merge_until_an_activation_is_on(play):
    game = play("lesson", "linear")
    shows(game, "h_1 = 1 × 1 + 2 × 2 + 0 = 5", "3.5 × 2 + (−0.5) = 5", "+ 2 = −0.5")
    turn(game, 1)
    shows(game, "(−1.5) = 2 ", "3.5 = −2.5", "+ 2 = 2.5", "+ 2.5 = −0.5")
    game.click("Merged")
    turn(game, 1)
    shows(game, "Two layers give 2.5", "neuron gives 2.5")
    game.click("tanh")
    shows(game, f"Two layers give {2 + math.tanh(0.5):.4f}", "neuron gives 2.5")


def test_vanishing(play):
    game = play("lesson", "vanishing")
    shows(game, "1 layer 0.2500", "2 layers 0.0625", "10 layers 9.5e−7")
    game.slide("Layers", 1)
    shows(game, "0.25^10 = 9.5e−7")
    game.click("relu")
    shows(game, "1^10 = 1.0000")
    turn(game, 1)
    sizes = game.scene.exhibit.sizes
    assert (
        sizes["sigmoid"][0] < sizes["sigmoid"][-1] / 100
        and sizes["relu"][0] > 30 * sizes["sigmoid"][0]
    )


def test_the_loop_lights_each_stage_until_it_is_trained(play):
    game = play("lesson", "backprop")
    stages = [game.scene.exhibit.active_row]
    while stages[-1] != 5 and len(stages) < 30:
        game.click("Next stage")
        stages.append(game.scene.exhibit.active_row)
    assert stages[:5] == [0, 1, 2, 3, 4] and stages[-2:] == [4, 5]
    turn(game, 1)
    game.slide("guess", 0)
    shows(game, "−ln(0.01) = 4.61")


@pytest.mark.parametrize(
    ("name", "page", "best"),
    [
        ("layer", 1, "A hidden layer"),
        ("layer", 4, "Three"),
        ("backprop", 3, "η = 0.5"),
        ("backprop", 5, "η = 0.5"),
        ("linear", 3, "4 tanh neurons"),
        ("vanishing", 2, "relu"),
        ("world", 5, "tanh"),
    ],
)
def test_each_contest_ends_as_its_text_says(play, name, page, best):
    game = play("lesson", name, size=(640, 400))
    while game.scene.number < page:
        turn(game, 1)
    turn(game, bool(game.scene.page.options))
    game.wait(7)
    losses = {label: run.scores()[0].loss for label, run in game.scene.exhibit.experiments.items()}
    assert losses.pop(best) < 0.8 * min(losses.values())


def test_the_cost_is_that_of_the_players_own_network(play):
    game = play("sandbox", change(hidden=(5, 5), points=50))
    game.click("about hidden")
    assert game.scene.lesson.name == "layer"
    game = play("lesson", "world")
    turn(game, 3)
    shows(game, "50 points × 51 = 2,550", "5,100", "7,650")


@pytest.mark.parametrize("name", lessons())
def test_each_lesson_ends_with_a_question_a_tick_and_the_sandbox(play, name):
    game = play("learn")
    lesson = lessons()[name]
    game.click(f"{list(lessons()).index(name) + 1}. {lesson.title}")
    while game.scene.page is not lesson.pages[-1]:
        turn(game, 1)
    question = lesson.pages[-1]
    assert question.because not in game.text
    game.click(question.options[question.answer])
    shows(game, question.because)
    game.click("Try it in the sandbox")
    assert list(game.experiment.settings.hidden) == lesson.sandbox["hidden"]
    game.wait(1.5)
    game = play("learn")
    game.click("player Guest")
    shows(game, "1 of 8 finished")
