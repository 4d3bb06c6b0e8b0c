"""The lessons, read from the screen."""

import math
import re

import pytest

from nnsim.files.lessons import lesson_links, lessons
from nnsim.files.levels.packs import campaign
from nnsim.game.commands import change
from nnsim.game.settings import SPECS

WORKED_STEP = [
    ["= 0.5000", "= −0.1000"],
    ["= 0.4621", "= −0.0997"],
    ["= 0.5657", "= 0.6378"],
    ["= 0.4498"],
    ["= −1.5679", "= 0.2310", "p − t = −0.3622"],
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
        "becomes 0.7464, and the loss 0.2925",
    ],
    ["= 0.44974594", "= 0.44977942", "0.0002 = −0.167388", "∂v_A = −0.167388"],
]


def shows(game, *phrases):
    assert [phrase for phrase in phrases if phrase not in game.text] == [], game.text


def turn(game, pages):
    game.key(*["PageDown"] * pages)


@pytest.fixture
def read(play):
    """Opens a lesson with its maths shown, as one press of the switch leaves it."""
    game = play("lesson", "neuron")
    game.click("Show the maths")
    game.wait(1.5)
    return lambda link: play("lesson", link)


def test_words_come_first_and_formulas_name_their_symbols():
    for page in (page for lesson in lessons().values() for page in lesson.pages):
        plain = " ".join([page.text, page.because, *page.formulas, *map(" ".join, page.table)])
        assert not re.search(r"[∂ση⊙δ′]|\bln\b|\\frac|\^|O\(", plain), page.title
        assert not page.maths or page.with_maths.symbols, page.title
        formulas = str([page.with_maths.formulas, page.with_maths.table])
        assert not re.search(r"\by\b", formulas), page.title  # y is an input, and t the truth
        assert {*re.findall("[∂ση⊙δ]|ln", formulas)} <= {
            *re.findall("ln|.", page.with_maths.symbols)
        }


def test_every_setting_and_level_leads_to_a_page():
    links = [spec.lesson for spec in SPECS.values()] + [each.lesson for each in campaign().levels]
    assert set(links) <= set(lesson_links())


def test_nudging_is_in_whole_numbers_and_agrees_with_backprop(play):
    game = play("lesson", "backprop")
    shows(game, "2 × 1 = 2", "8 × 8 ÷ 2 = 32")
    game.click("Nudge up")
    shows(game, "2 × 2 = 4", "6 × 6 ÷ 2 = 18")
    turn(game, 1)
    shows(game, "(8 − 32) ÷ 2 = −12", "(4 − 10) × 2 = −12", "raise the weight")


@pytest.mark.parametrize(
    "link", ["testing/fresh", "fairness/gap", "fairness/shortcut", "answers/outside"]
)
def test_what_was_left_out_is_what_it_fails_on(play, link):
    game = play("lesson", link, size=(640, 400))
    turn(game, bool(game.scene.page.options))
    game.wait(7)
    (experiment,) = game.scene.exhibit.experiments.values()
    train, test = experiment.scores()
    assert train.quality > 0.97 and test.quality < 0.87


def test_a_rare_class_is_missed_at_95_percent(play):
    game = play("lesson", "fairness/rare", size=(640, 400))
    turn(game, 1)
    game.wait(7)
    (experiment,) = game.scene.exhibit.experiments.values()
    assert "95% right" in game.text and not experiment.scores()[0].answers.any()


def test_the_worked_step(read):
    game = read("maths")
    for phrases in WORKED_STEP:
        shows(game, *phrases)
        turn(game, 1)


def test_the_worked_step_follows_its_inputs(read):
    game = read("maths")
    game.click("Apply the step")
    shows(game, "p = 0.7464", "loss 0.2925")
    game.click("Reset")
    game.slide("dial-x1", 1)
    game.slide("dial-t", 0)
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


def test_one_neuron(read):
    game = read("neuron")
    game.slide("dial-w1", 1)
    game.click("input")
    shows(game, "z = 3 × 0 + (−0.5) × 0 + 0.3", "z = 0.30")
    turn(game, 1)
    shows(game, f"= {math.tanh(0.3):.2f}")


def test_activations(read):
    game = read("activations")
    shows(game, "f(1.00) = 0.7616", "f′(1.00) = 0.4200")
    game.click("sigmoid")
    game.slide("sum", 0.5)
    shows(game, "f(0.00) = 0.5000", "f′(0.00) = 0.2500")
    turn(game, 1)
    shows(game, "−1 to 1", "Centred on zero", "slope 1", "Saturates", "recurrent")
    for name in ("relu", "sigmoid", "leaky relu", "silu", "linear"):
        game.click(name)
        assert not game.layout_faults() and "recurrent" not in game.text
    turn(game, 2)
    game.slide("sum", 0.75)
    shows(game, "tanh(2.00) = 0.9640", "− 1 = 0.9640")


def test_linear_layers_merge_until_an_activation_is_on(read):
    game = read("linear")
    shows(game, "h_1 = 1 × 1 + 2 × 2 + 0 = 5", "3.5 × 2 + (−0.5) = 5", "+ 2 = −0.5")
    turn(game, 1)
    shows(game, "(−1.5) = 2 ", "3.5 = −2.5", "+ 2 = 2.5", "+ 2.5 = −0.5")
    game.click("Merged")
    turn(game, 1)
    shows(game, "Two layers give 2.5", "neuron gives 2.5")
    game.click("tanh")
    shows(game, f"Two layers give {2 + math.tanh(0.5):.4f}", "neuron gives 2.5")


def test_vanishing(read):
    game = read("vanishing")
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


def test_the_loop_lights_each_stage_until_it_is_trained(read):
    game = read("backprop/loop")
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
        ("layer", 5, "Told x² and y²"),
        ("layer", 6, "Three"),
        ("backprop", 5, "Rate 0.5"),
        ("backprop", 6, "adam"),
        ("backprop", 7, "Rate 0.5"),
        ("testing", 1, "Small"),
        ("testing", 2, "True labels"),
        ("testing", 3, "200 examples"),
        ("answers", 1, "Four neurons"),
        ("vanishing", 2, "Random"),
        ("linear", 3, "4 tanh neurons"),
        ("vanishing", 3, "relu"),
        ("world", 5, "tanh"),
    ],
)
def test_each_contest_ends_as_its_text_says(play, name, page, best):
    game = play("lesson", name, size=(640, 400))
    while game.scene.number < page:
        turn(game, 1)
    turn(game, bool(game.scene.page.options))
    game.wait(7)
    runs, is_fresh = game.scene.exhibit.experiments, game.scene.page.show == "fresh"
    losses = {label: run.scores()[is_fresh].loss for label, run in runs.items()}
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
    shows(game, "1 of 12 finished")
