"""Editing, rewinding, saving and diagnosing a run."""

import json
import math
import runpy
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.features import FEATURES
from nnsim.core.network import Neuron, Weight
from nnsim.core.points import Points, grid
from nnsim.core.propagation import Pass
from nnsim.files.assets import asset
from nnsim.files.problems import FileProblem
from nnsim.files.python_export import python_function
from nnsim.files.runs import SavedRun, read_run, write_run
from nnsim.files.tables.choice import Choice, settle
from nnsim.files.tables.loading import Selection
from nnsim.files.tables.table import TableFile
from nnsim.game import commands, timeline
from nnsim.game.commands import change
from nnsim.game.diagnosis import diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings

METHODS = st.builds(
    Settings,
    optimizer=st.sampled_from(["sgd", "momentum", "adam"]),
    batch_size=st.sampled_from([0, 1, 7, 50]),
    learning_rate=st.just(0.05),
    l2=st.sampled_from([0, 0.01]),
)
EDITS = st.sampled_from(
    [
        change(learning_rate=0.02),
        change(hidden=(6,)),
        change(activation="silu"),
        change(optimizer="momentum"),
        change(batch_size=9),
        change(features=("x", "y", "xy")),
        change(noise=0.3),
        commands.AddPoints(Points.from_rows([1, 1, 1])),
        commands.Erase(1, 1, 1),
        commands.SetWeights({Weight(0, 1, 1): 2.5}),
        commands.Switch(Neuron(0, 2)),
    ]
)


def trained(steps, **settings):
    experiment = Experiment(Settings(**settings))
    experiment.run(steps)
    return experiment


def weights(experiment):
    return experiment.network.parameters.tolist()


def answers(experiment):
    return Pass.over(experiment.network, grid(9)).forward().ravel()


@given(METHODS)
def test_single_steps_equal_one_run(settings):
    one, many = Experiment(settings), Experiment(settings)
    one.run(400)
    for _ in range(400):
        many.run(1)
    assert weights(one) == weights(many)
    assert one.timeline.marks == many.timeline.marks


@given(METHODS, EDITS, st.integers(0, 900), st.integers(0, 900))
def test_rewinding_equals_a_run_stopped_there(settings, edit, edit_at, target):
    def run_to(step):
        experiment = Experiment(settings)
        experiment.run(min(edit_at, step))
        if edit_at <= step:
            experiment.apply(edit)
        experiment.run(step - experiment.step)
        return experiment

    rewound, stopped = run_to(900), run_to(target)
    end = weights(rewound)
    rewound.apply(commands.Rewind(target))
    assert (rewound.step, rewound.settings, weights(rewound)) == (
        target,
        stopped.settings,
        weights(stopped),
    )
    rewound.apply(commands.Rewind(900))
    assert weights(rewound) == end
    rewound.apply(commands.Rewind(target))
    for experiment in (rewound, stopped):
        experiment.run(20)
    assert weights(rewound) == weights(stopped)
    assert rewound.timeline.end == target + 20


def test_settings_take_numpy_numbers_but_not_booleans():
    assert Settings(learning_rate=np.float64(0.5), hidden=[np.int64(3)]) == Settings(
        learning_rate=0.5, hidden=(3,)
    )
    with pytest.raises(ValueError, match="points: true is not a whole number"):
        Settings(points=True)


def test_the_past_stays_bounded_over_ten_million_steps():
    experiment = trained(10)
    for _ in range(8):
        # Leaps stand in for the steps between: what is kept depends only on the count.
        snapshot = experiment.snapshot()
        experiment.open(
            replace(snapshot, progress=replace(snapshot.progress, step=snapshot.step * 6)),
            experiment.timeline.marks,
        )
        experiment.run(500)
    for index in range(2 * timeline.MAX_EDITS):
        experiment.apply(change(learning_rate=0.1 + index / 1000))
        experiment.run(1)
    assert experiment.step > 10**7
    assert len(experiment.timeline.marks) <= timeline.MAX_MARKS + 2
    assert len(experiment.timeline.checkpoints) <= timeline.MAX_MARKS + timeline.MAX_EDITS
    assert len(experiment.history.undos) <= 60


def test_a_rewind_past_forgotten_edits_lands_on_a_true_moment():
    experiment, history = Experiment(), {}
    for index in range(timeline.MAX_EDITS + 60):
        experiment.apply(change(learning_rate=0.1 + index / 1000))
        for _ in range(5):
            history[experiment.step] = weights(experiment)
            experiment.run(1)
    for target in (7, 101, 290, 304, 998):
        experiment.apply(commands.Rewind(target))
        assert weights(experiment) == history[experiment.step]
    assert experiment.step == 998


@given(
    st.lists(
        st.sampled_from(
            [
                change(hidden=(7, 2)),
                change(hidden=(2,)),
                change(activation="relu"),
                change(features=("xy",)),
                change(shape="moons"),
            ]
        ),
        max_size=5,
    )
)
def test_starting_weights_do_not_depend_on_earlier_clicks(clicks):
    experiment = Experiment()
    for click in [*clicks, change(hidden=(4,), activation="tanh", features=("x", "y"))]:
        experiment.apply(click)
    assert weights(experiment) == weights(Experiment())


@pytest.mark.parametrize(
    "edit",
    [change(hidden=(6, 5)), change(hidden=(5, 9)), change(features=("x", "y", "x2", "sin_y"))],
)
def test_growing_keeps_what_was_learned_and_the_new_parts_learn(edit):
    experiment = trained(100, hidden=(5, 5), shape="circle")
    before = answers(experiment)
    experiment.apply(edit)
    assert experiment.step == 100
    assert answers(experiment) == pytest.approx(before, abs=1e-5)
    experiment.run(3)
    assert experiment.network.parameters.all()


@given(st.lists(EDITS, min_size=1, max_size=6))
def test_undo_and_redo_retrace_every_edit(edits):
    def state():
        return (
            experiment.settings,
            experiment.data.train.rows(),
            weights(experiment),
            experiment.network.architecture,
        )

    experiment = trained(30)
    first = state()
    for edit in [*edits, commands.RESET]:
        experiment.apply(edit)
    last = state()
    while not experiment.apply(commands.Undo()):
        pass
    assert (state(), experiment.step) == (first, 30)
    while not experiment.apply(commands.Redo()):
        pass
    assert state() == last


@pytest.mark.parametrize(
    "settings",
    [
        {"shape": "spiral", "hidden": (8, 8), "learning_rate": 0.3, "l2": 10},
        {"hidden": (8,) * 6, "activation": "sigmoid", "learning_rate": 10, "l2": 3},
        {"batch_size": 1, "learning_rate": 10, "noise": 1},
        {"hidden": (16,) * 6, "activation": "linear", "learning_rate": 30, "optimizer": "momentum"},
        {
            "hidden": (16,) * 6,
            "activation": "relu",
            "start_weights": "large",
            "features": tuple(FEATURES),
        },
        {"hidden": (16,) * 6, "activation": "silu", "learning_rate": 30, "optimizer": "adam"},
    ],
)
def test_wild_settings_end_in_finite_numbers_with_a_way_on(settings):
    experiment = trained(1500, **settings)
    assert np.isfinite(experiment.network.parameters).all()
    assert all(math.isfinite(mark.loss + mark.test_loss) for mark in experiment.timeline.marks)
    assert experiment.diverged == (experiment.step < 1500)
    if experiment.diverged:
        assert weights(experiment) == weights(trained(experiment.step, **settings))
        experiment.apply(diagnose(experiment).remedy)
        assert experiment.run(300) == 300


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("stuck", {"hidden": ()}),
        ("stuck", {"start_weights": "zero"}),
        ("stuck", {"activation": "linear", "learning_rate": 0.1}),
        ("oscillating", {"hidden": (), "learning_rate": 10}),
        (
            "overfitting",
            {"shape": "circle", "points": 24, "noise": 0.3, "hidden": (8, 8), "learning_rate": 0.4},
        ),
        (
            "dead relus",
            {
                "activation": "relu",
                "hidden": (2,),
                "weights": (((1, 0, -9), (0, 1, 0)), ((1, 1, 0),)),
            },
        ),
        ("vanishing", {"hidden": (6,) * 6, "activation": "sigmoid", "learning_rate": 0.1}),
        ("blown up", {"l2": 10}),
        (None, {}),
        (None, {"shape": "circle", "hidden": (5, 5), "learning_rate": 0.6}),
        (None, {"batch_size": 10, "learning_rate": 0.1}),
    ],
)
def test_diagnoses(name, settings):
    diagnosis = diagnose(trained(600, **settings))
    assert (diagnosis and diagnosis.name) == name


@given(METHODS, EDITS, st.integers(0, 60))
def test_training_on_from_a_saved_run_equals_never_stopping(
    tmp_path_factory, settings, edit, steps
):
    path = tmp_path_factory.mktemp("runs") / "run.json"
    original, opened = Experiment(settings), Experiment()
    original.run(steps)
    original.apply(edit)
    original.run(steps)
    write_run(path, SavedRun(original.snapshot(), original.timeline.marks))
    run = read_run(path)
    opened.open(run.snapshot, run.marks)
    for experiment in (original, opened):
        experiment.run(150)
    assert weights(opened) == weights(original)
    assert opened.timeline.marks == original.timeline.marks


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"version": 3}, "newer NNSim"),
        ({"format": "other"}, "not an NNSim run"),
        ({"parameters": [1, 2]}, "parameters: There should be 17"),
        ({"parameters": [math.nan] * 17}, r"parameters\[1\]"),
        ({"settings": {"hidden": [99]}}, "settings.hidden"),
        ({"switched_off": [[3, 0]]}, "switched_off"),
        ({"parameters": [3e38] * 17}, "too large"),
        ({"step": -1}, "step"),
        ({"optimizer_memory": [[1]]}, "optimizer_memory"),
    ],
)
def test_a_damaged_run_is_named_and_never_overwritten(nnsim, tmp_path, damage, message):
    path = tmp_path / "run.json"
    nnsim("train", "--save", path)
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    before = path.read_bytes()
    with pytest.raises(FileProblem, match=f"run.json: .*{message}"):
        read_run(path)
    assert nnsim("train", "--save", path)[0] == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_exported_function_matches_the_network(tmp_path, activation):
    table = TableFile.read(asset("samples", "made-up-leaves.csv")).table()
    data = replace(
        Selection(table, settle(table, Choice())).data(1), class_names=('"""\nraise', "{b}\\")
    )
    experiment = Experiment(
        Settings(
            hidden=(4, 3), activation=activation, features=tuple(FEATURES), learning_rate=0.03
        ),
        data,
    )
    experiment.run(50)
    experiment.apply(commands.Switch(Neuron(0, 1)))
    (tmp_path / "net.py").write_bytes(python_function(experiment.network, data))
    module = runpy.run_path(str(tmp_path / "net.py"))
    check = Pass(experiment.network, data.test)
    check.forward()
    x, y = data.axes
    predicted = [module["predict"](x.value(a), y.value(b)) for a, b, _ in data.test.rows()]
    assert predicted == pytest.approx(check.probabilities(), abs=1e-5)
    assert module["CLASSES"] == data.class_names
