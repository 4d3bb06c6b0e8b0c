"""Tables with many columns, many classes or a number to predict, from the file to an answer."""

import csv
import io
import json
import runpy
import warnings
from dataclasses import replace

import numpy as np
import pytest
from making import birds, wide_table, xlsx

from nnsim.core.network import Neuron, Weight
from nnsim.files.levels.packs import read_pack
from nnsim.files.links import level_address, read_level, read_setup, setup_address
from nnsim.files.runs import read_run
from nnsim.game.commands import UseData, change, fresh_data
from nnsim.game.experiment import Experiment
from nnsim.game.history import MOST_BYTES
from nnsim.ui.numbers import chance, measured

ROWS = list(csv.DictReader(io.StringIO(birds())))
PRIVATE = ("Watcher", "school.example", "2027-03", "Observer", "Seen on")
FAR_OUT = [
    ROWS[0] | {"beak (mm)": "-1e9", "wing": "1e40", "mass": "0"},
    ROWS[1] | {"beak (mm)": "4.1 cm", "shore": " SAND ", "luck": "9000"},
]


@pytest.fixture
def write(tmp_path):
    def to_file(content, name="birds.csv"):
        if isinstance(content, list):
            writer = csv.DictWriter(text := io.StringIO(), list(content[0]))
            writer.writeheader()
            writer.writerows(content)
            content = text.getvalue()
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return to_file


@pytest.fixture
def train(nnsim, write, tmp_path):
    """It saves the run as run.json."""

    def report(content, *flags):
        saved = ("--save", tmp_path / "run.json")
        status, output, errors = nnsim("train", "--data", write(content), "--json", *saved, *flags)
        assert status == 0, errors
        return json.loads(output) | {"notes": errors}

    return report


def forward(report, part):
    points = np.array(report[f"{part}_points"])
    values = points[:, :-1]
    for layer in report["layers"]:
        sums = values @ np.transpose(layer["weights"]) + layer["biases"]
        values = np.tanh(sums)
    return sums, points[:, -1]


@pytest.mark.parametrize(
    "old, new",
    [
        (",rock,no,", ",Rock.,no!,"),
        ("2027-03-0", "4644"),
        ("mass,kind\n", "mass,kind\n,,,,mm,-,-,,,-,\n"),
    ],
    ids=["full stops", "dates as counts of days", "one unit among dashes"],
)
def test_a_table_as_people_type_it_is_learned_alike(train, old, new):
    clean, typed = (train(text, "--label", "kind") for text in (birds(), birds().replace(old, new)))
    assert old in birds() and typed["layers"] == clean["layers"] and not typed["skipped_rows"]
    assert [each["name"] for each in typed["inputs"]] == [each["name"] for each in clean["inputs"]]


def test_a_label_alone_takes_every_fitting_column_and_nothing_private(train, tmp_path):
    report = train(birds(), "--label", "KIND")
    names = ["beak (mm)", "wing", "luck", "shore", "ringed", "mass"]
    assert [each["name"] for each in report["inputs"]] == names
    assert report["inputs"][3]["words"] == ["mud", "rock", "sand"]
    assert report["classes"] == {"auk": 30, "gull": 30, "tern": 30}
    sums, labels = forward(report, "test")
    assert report["test_accuracy"] == (sums.argmax(axis=1) == labels).mean() > 0.85
    assert report["baseline"] == pytest.approx(1 / 3)
    assert "ID (names or IDs), Seen on (dates)" in report["notes"]
    assert not any(word in (tmp_path / "run.json").read_text() for word in PRIVATE)


def test_a_number_is_reported_in_the_files_units(train):
    report = train(birds(), "--target", "mass", "--inputs", "beak (mm), wing,8")
    sums, masses = forward(report, "test")
    assert set(masses.round(6)) <= {float(row["mass"]) for row in ROWS}
    misses = sums[:, 0] - masses
    assert report["test_error"] == pytest.approx(np.abs(misses).mean(), rel=1e-4)
    assert report["test_r2"] == pytest.approx(1 - np.square(misses).mean() / masses.var(), abs=1e-4)
    average = forward(report, "train")[1].mean()
    assert report["baseline_error"] == pytest.approx(np.abs(masses - average).mean())
    assert report["test_r2"] > 0.8
    assert report["test_accuracy"] is report["train_accuracy"] is report["baseline"] is None


def test_scales_come_from_the_training_rows_alone(train, tmp_path):
    first = train(ROWS, "--target", "mass")
    test = read_run(tmp_path / "run.json").snapshot.data
    held_out = {
        (f"{test.axes[0].value(x[0]):.1f}", f"{test.axes[2].value(x[2]):.3f}") for x in test.test.xy
    }
    moved = {"wing": "260", "mass": "1200"}
    second = train(
        [row | (moved if (row["beak (mm)"], row["luck"]) in held_out else {}) for row in ROWS],
        "--target",
        "mass",
    )
    assert second["layers"] == first["layers"] and second["test_error"] != first["test_error"]


def test_a_new_split_starts_afresh_with_new_scales(train, tmp_path):
    train(birds(), "--target", "mass")
    experiment = Experiment()
    experiment.open(read_run(tmp_path / "run.json").snapshot, [])
    experiment.apply(fresh_data(experiment.settings))
    data = experiment.data
    assert experiment.step == 0 and np.abs(data.train.xy[:, :3]).max(axis=0) == pytest.approx(2.76)
    masses = map(data.target.value, (data.train + data.test).labels)
    assert sorted(masses) == pytest.approx(sorted(float(row["mass"]) for row in ROWS))


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes"])
def test_the_defaults_come_near_scikit_learn(train, name):
    sklearn = pytest.importorskip("sklearn")
    from sklearn import datasets, linear_model, neural_network

    source, is_number = getattr(datasets, f"load_{name}")(), name == "diabetes"
    heads = [*source.feature_names, "answer"]
    rows = [
        dict(zip(heads, [*x, y], strict=True))
        for x, y in zip(source.data, source.target, strict=True)
    ]
    peers = [linear_model.LogisticRegression(), neural_network.MLPClassifier(random_state=1)]
    if is_number:
        peers = [linear_model.LinearRegression(), neural_network.MLPRegressor(random_state=1)]
    scores = []
    for seed in range(1, 6):
        report = train(rows, "--target" if is_number else "--label", "answer", "--seed", seed)
        seen, new = (np.array(report[f"{part}_points"]) for part in ("train", "test"))
        with warnings.catch_warnings(action="ignore"):
            fitted = [sklearn.clone(peer).fit(seen[:, :-1], seen[:, -1]) for peer in peers]
        ours = report["test_r2" if is_number else "test_accuracy"]
        scores.append([ours, *(peer.score(new[:, :-1], new[:, -1]) for peer in fitted)])
    ours, *theirs = np.mean(scores, axis=0)
    assert ours >= max(theirs) - 0.03


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize(
    "flags",
    [
        ("--label", "kind"),
        ("--label", "kind", "--classes", "auk", "--inputs", "wing,ringed"),
        ("--label", "kind", "--inputs", "wing", "--features", "x,x2"),
        ("--target", "mass"),
        ("--target", "mass", "--inputs", "beak (mm)"),
    ],
    ids=" ".join,
)
def test_the_game_ask_and_the_export_agree(
    train, nnsim, write, sandbox, home, tmp_path, flags, activation
):
    train(birds(), *flags, "--activation", activation, "--steps", 60)
    rows = ROWS + FAR_OUT
    shuffled = [dict(reversed(row.items())) for row in rows]
    asked = json.loads(nnsim("ask", tmp_path / "run.json", write(shuffled, "new.csv"), "--json")[1])
    sandbox.drop(tmp_path / "run.json")
    sandbox.click("More", "File", "As Python")
    program, data = runpy.run_path(str(*home.saved.glob("*.py"))), sandbox.experiment.data
    sandbox.click("Ask")
    assert len(asked) == len(rows)
    for number, (row, reply) in enumerate(zip(rows, asked, strict=True)):
        cells = [row[input.heading].replace("4.1 cm", "41") for input in data.inputs]
        values = [
            cell if i.words else float(cell) for cell, i in zip(cells, data.inputs, strict=True)
        ]
        exported = program["predict"](*values)
        if len(data.class_names) == 2:
            exported = dict(zip(data.class_names, (1 - exported, exported), strict=True))
        assert exported == pytest.approx(reply["chances"] or reply["answer"], rel=1e-4, abs=1e-5)
        if number % 30 == 0 or row in FAR_OUT:
            sandbox.scene.view.asked = tuple(
                v.strip().lower() if isinstance(v, str) else v for v in values
            )
            sandbox.key("F1", "Esc")
            sandbox.wait(2)
            answer = reply["answer"]
            shown = (
                f"{answer} {answer} {chance(reply['chances'][answer])}"
                if reply["chances"]
                else measured(answer)
            )
            assert shown in sandbox.text.split("Its answer")[1]


def test_ask_names_the_row_and_the_cause(train, nnsim, write, tmp_path):
    train(birds(), "--label", "kind")

    def ask(rows, *flags):
        return nnsim("ask", tmp_path / "run.json", write(rows, "new.csv"), *flags)

    flawed = [
        ROWS[0],
        ROWS[1] | {"shore": "sandy"},
        ROWS[2] | {"wing": "long"},
        ROWS[3] | {"luck": ""},
    ]
    status, output, errors = ask(flawed)
    assert (status, output) == (2, "")
    assert 'row 3, column shore: Training never saw "sandy". Did you mean "sand"?' in errors
    assert 'row 4, column wing: "long" is not a number' in errors
    assert "row 5, column luck: It has no value" in errors
    answers = [each["answer"] for each in json.loads(ask(flawed, "--skip-odd", "--json")[1])]
    assert answers == ["auk", None, None, None]
    renamed = [{name.replace("wing", "wings"): cell for name, cell in ROWS[0].items()}]
    assert 'new.csv: row 1 has no column "wing"' in ask(renamed)[2]
    assert "wing is outside what it saw" in ask([ROWS[0] | {"wing": "900"}])[1]


def test_ask_reads_a_table_however_it_is_saved(train, nnsim, write, tmp_path):
    train(birds(), "--target", "mass", "--inputs", "beak (mm),shore")
    forms = {
        "a.csv": "beak (mm),shore\n31.5,mud\n",
        "b.csv": "Our new bird\n\nSHORE;Beak (mm)\nMud;31,5\n",
        "c.tsv": "beak (mm)\tshore\r\n3.15 cm\tmud\r\n",
        "d.xlsx": xlsx([["note", "shore", "beak (mm)"], ["", "mud", 31.5]]),
    }
    files = [write(content, name) for name, content in forms.items()]
    asked = json.loads(nnsim("ask", tmp_path / "run.json", *files, "--json")[1])
    assert asked == [asked[0]] * 4 and 600 < asked[0]["answer"] < 950


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--label", "kind", "--target", "mass"), "do not go together"),
        (("--target", "kind"), "holds words"),
        (("--label", "kind", "--inputs", "wing,kind"), "kind is chosen twice"),
        (("--label", "kind", "--inputs", "wing,E-mail"), "E-mail cannot be an input"),
        (("--label", "mass"), "Use --target"),
        (("--label", "kind", "--frozen", "3"), "has no [3]"),
    ],
)
def test_a_choice_that_cannot_work_says_why(nnsim, write, flags, message):
    status, _, errors = nnsim("train", "--data", write(birds()), *flags)
    assert status == 2 and message in errors


def test_the_limit_is_64_inputs(train, nnsim, write):
    report = train(wide_table(66, 100), "--label", "answer", "--steps", 1)
    assert len(report["train_points"][0]) == 65 and "measure 65 (past the limit" in report["notes"]
    everything = ",".join(map(str, range(1, 66)))
    flags = ("--label", "answer", "--inputs", everything)
    assert "65 inputs" in nnsim("train", "--data", write(wide_table(66, 100)), *flags)[2]


def test_a_table_of_words_alone(train):
    rows = [
        {
            "sky": ("sun", "rain", "fog")[n % 3],
            "wind": "ab"[n % 2],
            "play": "yes" if n % 3 and n % 2 else "no",
        }
        for n in range(36)
    ]
    assert train(rows, "--label", "play")["test_accuracy"] == 1


@pytest.mark.parametrize(
    ("answer", "copy"),
    [
        (("--label", "kind"), lambda row: row["kind"][0].upper()),
        (
            ("--label", "kind"),
            lambda row: len(row["kind"]) * ord(row["kind"][0]) + float(row["luck"]),
        ),
        (("--target", "mass"), lambda row: round(float(row["mass"]) / 28.35, 2)),
    ],
)
def test_an_input_that_gives_the_answer_away_is_named(train, answer, copy):
    assert "gives the answer away" not in train(ROWS, *answer, "--steps", 0)["notes"]
    leaking = [row | {"hint": copy(row)} for row in ROWS]
    assert '"hint" alone gives the answer away' in train(leaking, *answer, "--steps", 0)["notes"]


def test_a_warning_in_the_preview_hides_no_note(play, write):
    game = play("teacher")
    rows = [f"{i},{i * 7 % 11},{'ab'[i < 30]}" for i in range(60)]
    game.drop(write("\n".join(["u,v,c", *rows, "3,,b"])))
    assert "gives the answer away" in game.text and "Rows that lack a value: 62" in game.text


@pytest.fixture
def opened(sandbox, write):
    sandbox.drop(write(birds()))
    sandbox.click("input-mass", "Use these points")
    return sandbox


def test_the_window_starts_as_train_does(sandbox, train, write, tmp_path):
    train(birds(), "--label", "kind", "--steps", 0)
    sandbox.click("More", "Data", "Deep circle", "More")
    sandbox.drop(write(birds()))
    sandbox.key("Enter")
    ours, theirs = sandbox.experiment, read_run(tmp_path / "run.json").snapshot
    assert ours.network.parameters.tolist() == theirs.network.parameters.tolist()
    assert (ours.settings.method, ours.data.train.rows()) == (
        theirs.settings.method,
        theirs.data.train.rows(),
    )


def test_asking_in_the_window(opened):
    opened.experiment.run(300)
    before = opened.experiment.data
    opened.click("Ask", "ask-1")
    opened.enter("4,1 cm")
    opened.click("ask-2")
    opened.enter("long")
    assert "Type a number" in opened.text
    opened.key("Ctrl+A")
    opened.enter("195")
    opened.click("ask-4-right")
    assert opened.scene.view.replay.moment.trace.batch_size == 1
    opened.wait(2)
    assert "Its answer tern" in opened.text and "guess in the dark" not in opened.text
    assert "A slice through your example" in opened.text
    opened.click("ask-1")
    opened.enter("99")
    assert "It saw beak (mm) only from" in opened.text
    opened.click(opened.on_field(-2.5, -2))
    assert opened.scene.view.asked[0] < 28 and opened.experiment.data is before


def test_the_field_is_a_slice_through_the_chosen_point(opened):
    opened.experiment.run(300)
    train = opened.experiment.data.train
    opened.click(opened.on_field(*train.xy[7, :2]), "upward-right")
    slice = opened.scene.view.slice
    assert (slice.through, slice.across, slice.upward) == (tuple(train.xy[7]), 0, 2)
    assert "↑ luck" in opened.text and "A slice through the ringed point" in opened.text
    assert opened.experiment.data.train is train and not opened.find("brush-0")


def test_shuffling_shows_what_matters(opened):
    opened.experiment.run(300)
    opened.click("More", "View", "What matters")
    opened.frames(10)
    bars = opened.text.split("is shuffled.")[1]
    assert max(bars.index("beak"), bars.index("wing")) < min(
        bars.index("luck"), bars.index("ringed")
    )


def test_each_class_has_a_brush_and_a_number_can_be_drawn(play):
    game = play("sandbox", change(shape="pinwheel"))
    game.click("bin", "brush-4")
    game.click(game.on_field(1, 1))
    assert game.experiment.data.train.rows() == [pytest.approx((1, 1, 4), abs=0.02)]
    game.click("shape-right", "bin")
    game.drag(game.on_field(-2, -1), game.on_field(2, 1))
    points = game.experiment.data.train
    assert points.labels == pytest.approx(points.xy[:, 0] / 2, abs=0.02) and len(points) > 15
    game.key("T")
    game.until(lambda: game.experiment.scores()[0].error < 0.05)
    game.click("erase", game.on_field(-2, -1))
    assert len(game.experiment.data.train) == len(points) - 2
    game.click("shape-right", "shape-right", "bin", "brush-4")
    game.click(game.on_field(0, 2))
    assert game.experiment.data.train.rows() == [pytest.approx((0, 2, 2), abs=0.02)]


def test_freezing_by_pressing(sandbox):
    sandbox.click(sandbox.diagram.box_of(Neuron(0, 1)).center, "Freeze", "Freeze its layer")
    sandbox.click("Thaw", "Thaw h2")
    before = sandbox.experiment.network.copy()
    sandbox.click("Maths")
    sandbox.click(sandbox.diagram.box_of(Neuron(0, 0)).center)
    sandbox.key(*"SSSS")
    after = sandbox.experiment.network
    assert (after.layers[0] != before.layers[0]).any(axis=1).tolist() == [False, True, False, False]
    assert "It is frozen" in sandbox.text


def test_comparing_and_adopting(sandbox):
    sandbox.click("More", "View", "Compare", "Start")
    sandbox.frames(90)
    sandbox.click("Pause")
    variant = sandbox.scene.comparison.variants[6]
    sandbox.click("variant-7")
    experiment = sandbox.experiment
    assert (experiment.settings.learning_rate, experiment.step) == (0.3, variant.snapshot.step)
    assert experiment.scores()[1].loss == variant.scores[1].loss and experiment.step > 60
    sandbox.click("Compare", "varied-right", "varied-right", "Turbo")
    sandbox.frames(30)
    assert "Where they disagree" in sandbox.text
    comparison = sandbox.scene.comparison
    answers = [np.array([0, 1, 1])] * 9 + [np.array([0, 0, 1])] * 3
    assert comparison.disagreement(answers).tolist() == [0, 0.5, 0]


@pytest.mark.parametrize("answer", ["kind", "mass"])
def test_a_level_is_made_of_a_table_won_and_graded(sandbox, write, home, nnsim, answer):
    sandbox.drop(write(birds()))
    sandbox.click(*["predict-left"] * (answer == "mass"), "Use these points")
    sandbox.stack.do(change(frozen=((1, 1),)))
    assert (
        read_setup(setup_address(sandbox.experiment.snapshot())[6:]).snapshot.data.axes
        == sandbox.experiment.data.axes
    )
    sandbox.click("More", "File", "Save as level")
    sandbox.slide("target-1", 0.6)
    sandbox.click("Record")
    sandbox.key("T")
    sandbox.until_verdict()
    sandbox.save_the_level()
    sandbox.until(lambda: "The level is saved" in sandbox.text)
    (path,) = home.levels.iterdir()
    assert not any(word in path.read_text() for word in PRIVATE)
    assert json.loads(nnsim("check", path, "--json")[1])[0]["solution_stars"] == 1
    (level,) = read_pack(path).levels
    assert read_level(level_address(level)[6:]).levels[0].fingerprint == level.fingerprint

    sandbox.click("ok", "back", "challenges")
    sandbox.enter("Ana")
    sandbox.click("my-levels", "level 1")
    sandbox.key("T")
    sandbox.until_verdict()
    error = sandbox.scene.attempt.best.measures["max_test_error"]
    sandbox.click("Done", "Hand in results")
    row = nnsim("grade", home.results)[1].splitlines()[1].split()
    assert row[3] == "1" and (row[-1] == f"{error:.4g}" if error else row[4].endswith("%"))


LEVEL = """format = 2
title = "T"
[data]
{data}
[start]
learning_rate = 0.1
frozen = [[1, 1]]
[rules]
unlocked = ["weights"{more}]
[goal]
{goal}
"""


@pytest.mark.parametrize(
    ("data", "goal", "more", "message"),
    [
        ('shape = "wave"', "min_test_accuracy = 0.9", "", "another kind of answer"),
        ('shape = "rings"', "max_test_error = 1", "", "another kind of answer"),
        ('shape = "rings"\nclasses = ["a", "b"]', "max_loss = 1", "", "another number of classes"),
        ('classes = ["a", "b", "c"]\ndrawn = [[0, 0, 3]]', "max_loss = 1", "", "point 1: 3"),
        ('target = "t"\ndrawn = [[0, 1]]', "max_loss = 1", "", "point 1: It needs 3 numbers"),
        ('file = "birds.csv"\nlabel = "kind"', "max_loss = 1", ', "draw"', "cannot be drawn"),
        (
            'file = "birds.csv"\ntarget = "mass"\ninputs = ["wing", "shore"]',
            "min_test_r2 = 0.1",
            "",
            "",
        ),
    ],
)
def test_levels_check_their_task(write, data, goal, more, message):
    write(birds())
    (entry,) = read_pack(write(LEVEL.format(data=data, goal=goal, more=more), "a.toml")).entries
    assert message in str(entry.problem) and bool(entry.level) == (not message)


def test_a_levels_frozen_weight_cannot_be_moved(play, write):
    text = LEVEL.format(data='shape = "xor"', goal="max_loss = 0.01", more="")
    game = play("level", read_pack(write(text, "a.toml")).entries[0])
    before = game.experiment.network.copy()
    for row in (0, 1):
        start, end = game.diagram.ends_of(Weight(0, row, 0))
        game.drag(spot := start.lerp(end, 0.8), (spot.x, spot.y - 40))
        assert (game.experiment.network[Weight(0, row, 0)] != before[Weight(0, row, 0)]) == row
    assert "frozen in this level" in game.text and not game.find("freeze")


def test_undo_keeps_within_its_bytes(train, tmp_path):
    train(wide_table(64, 1500), "--label", "answer", "--steps", 0)
    data, experiment = read_run(tmp_path / "run.json").snapshot.data, Experiment()
    for _ in range(60):
        experiment.apply(UseData(replace(data)))
    size = data.train.xy.nbytes + data.test.xy.nbytes
    assert MOST_BYTES / 2 < len(experiment.history.undos) * size <= MOST_BYTES
