"""Many classes and numbers, against finite differences and scikit-learn; and frozen weights."""

import math
import warnings
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnsim.core.heads import Task
from nnsim.core.network import Architecture, Network, Neuron, Weight, all_weights
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.core.trainer import Method, Trainer
from nnsim.game import freezing
from nnsim.game.commands import RESET, Rewind, Undo, change, freeze
from nnsim.game.comparison import VALUES, Comparison
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.game.worked_example import WorkedExample

HEADS = {"two classes": 2, "three classes": 3, "ten classes": 10, "a number": 0}


def setup(classes, width, hidden, activation="tanh", count=40):
    dice = np.random.default_rng(width)
    xy = dice.normal(size=(count, width))
    labels = (np.arange(count) % classes).astype(np.int8) if classes else dice.normal(size=count)
    names = ("x", "y")[:width] if width <= 2 else tuple(map(str, range(width)))
    shape = Architecture(names, hidden, activation, head=Task(classes=classes).head, width=width)
    return Network.random(shape, 3, dtype=np.float64), Points(xy, labels)


def plain_loss(network, points, classes):
    """With loops and no NumPy, as the textbooks define each loss."""
    total = 0
    for *values, label in points.rows():
        for layer in network.layers:
            sums = [
                sum(map(math.prod, zip(row, [*values, 1], strict=True))) for row in layer.tolist()
            ]
            values = list(map(math.tanh, sums))
        if classes == 2:
            chance = 1 / (1 + math.exp(-sums[0]))
            total -= math.log(chance if label else 1 - chance)
        elif classes:
            total -= math.log(math.exp(sums[label]) / sum(map(math.exp, sums)))
        else:
            total += (sums[0] - label) ** 2 / 2
    return total / len(points)


@pytest.mark.parametrize(("width", "hidden"), [(1, (3,)), (2, ()), (7, (4, 2))])
@pytest.mark.parametrize("classes", HEADS.values(), ids=HEADS)
def test_gradients_match_finite_differences(classes, width, hidden):
    network, points = setup(classes, width, hidden, count=12)
    whole = Pass(network, points)
    whole.forward()
    assert whole.loss() == pytest.approx(plain_loss(network, points, classes))
    gradient = whole.backward()
    for index, value in enumerate(network.parameters.copy()):
        ends = []
        for nudge in (1e-6, -1e-6):
            network.parameters[index] = value + nudge
            ends.append(plain_loss(network, points, classes))
        network.parameters[index] = value
        assert gradient[index] == pytest.approx((ends[0] - ends[1]) / 2e-6, abs=1e-6)


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize(("width", "activation"), [(1, "tanh"), (64, "relu")])
@pytest.mark.parametrize("classes", HEADS.values(), ids=HEADS)
def test_a_run_matches_scikit_learn(classes, width, activation, optimizer):
    peers = pytest.importorskip("sklearn.neural_network")
    network, points = setup(classes, width, (5, 3), activation)
    peer = (peers.MLPClassifier if classes else peers.MLPRegressor)(
        hidden_layer_sizes=(5, 3),
        activation=activation,
        solver="adam" if optimizer == "adam" else "sgd",
        alpha=0.01 * len(points),
        learning_rate_init=0.01,
        momentum=0.9 * (optimizer == "momentum"),
        nesterovs_momentum=False,
        max_iter=1,
        warm_start=True,
        shuffle=False,
        n_iter_no_change=999,
    )
    with warnings.catch_warnings(action="ignore"):
        peer.fit(points.xy, points.labels)
        peer.coefs_ = [layer[:, :-1].T.copy() for layer in network.layers]
        peer.intercepts_ = [layer[:, -1].copy() for layer in network.layers]
        peer.set_params(max_iter=50).fit(points.xy, points.labels)
    trainer = Trainer(network, points, Method(0.01, optimizer=optimizer, l2=0.01))
    trainer.run(50)
    trainer.whole.forward()
    ours = trainer.whole.chances().T if classes else trainer.whole.answers()
    theirs = peer.predict_proba(points.xy) if classes else peer.predict(points.xy)
    # Adam's tiny constant sits in another place there.
    assert ours == pytest.approx(theirs, abs=2e-3 if optimizer == "adam" else 1e-9)


@given(st.lists(st.floats(-1e30, 1e30), min_size=3, max_size=10))
def test_softmax_gives_chances_however_large_the_sums(sums):
    head, z = Task(classes=len(sums)).head, np.array(sums, np.float32)[:, None]
    head.predict(z, chances := np.empty_like(z))
    assert chances.sum() == pytest.approx(1) and chances[z.argmax(), 0] == chances.max()
    assert 0 <= head.losses(z, head.targets(np.array([0])))[0] < np.inf


@pytest.mark.parametrize("classes", HEADS.values(), ids=HEADS)
def test_the_nudge_test_agrees_with_backprop(classes):
    network, points = setup(classes, 5, (3,))
    example = WorkedExample(network, points.xy[1], points.labels[1].item())
    for weight in all_weights(network.architecture):
        assert example.nudge(weight).slope == pytest.approx(example.gradient(weight), abs=1e-6)


@pytest.mark.parametrize("shape", ["pinwheel", "wave", "saddle"])
def test_rewinding_is_exact_with_batches_and_wrong_labels(shape):
    settings = Settings(shape, wrong_labels=0.1, learning_rate=0.03, batch_size=7, optimizer="adam")
    long, short = Experiment(settings), Experiment(settings)
    long.run(500)
    long.apply(Rewind(101))
    short.run(101)
    assert long.network.parameters.tolist() == short.network.parameters.tolist()
    clean = Experiment(replace(settings, wrong_labels=0)).data.train
    assert np.count_nonzero(clean.labels != long.data.train.labels) == 12


SHAPE = Architecture(hidden=(3, 2))
WEIGHTS = st.frozensets(st.sampled_from(all_weights(SHAPE)))


@given(WEIGHTS, st.sampled_from(["sgd", "momentum", "adam"]))
def test_just_the_frozen_weights_stay(frozen, optimizer):
    places = freezing.places_of(SHAPE, frozen)
    settings = Settings(
        hidden=(3, 2), frozen=places, optimizer=optimizer, learning_rate=0.05, l2=0.1
    )
    experiment = Experiment(settings)
    before = experiment.network.copy()
    experiment.run(5)
    assert {w for w in all_weights(SHAPE) if experiment.network[w] == before[w]} == frozen


def test_freezing_follows_growth_reset_and_undo():
    experiment = Experiment(Settings(hidden=(2,)))
    for place in ((1, 2), (2, 1, 0), (1, 1, 2)):
        experiment.apply(freeze(experiment.settings, place))
    experiment.apply(change(hidden=(3,), features=("y", "xy")))
    experiment.apply(RESET)
    neuron = {Weight(0, 1, column) for column in range(3)}
    assert experiment.trainer.method.frozen == {*neuron, Weight(1, 0, 3), Weight(0, 0, 0)}
    experiment.apply(freeze(experiment.settings, (1,)))
    experiment.apply(freeze(experiment.settings, (1, 3)))
    assert experiment.settings.frozen == ((1, 1), (1, 2), (2, 1, 0))
    experiment.apply(Undo())
    assert experiment.settings.frozen == ((1,), (2, 1, 0))
    assert freezing.place_of(SHAPE, Neuron(1, 0)) == (2, 1)
    with pytest.raises(ValueError, match=r"has no \[1, 9\]"):
        Settings(frozen=((1, 9),))


@pytest.mark.parametrize("setting", VALUES)
def test_each_variant_is_the_run_that_its_setting_gives_alone(setting):
    base = Experiment(Settings("rings", batch_size=30))
    base.run(9)
    comparison = Comparison(base.snapshot(), setting)
    comparison.running = True
    for _ in range(20):
        comparison.tick()
        comparison.work(lambda: True)
    steps = [variant.snapshot.step for variant in comparison.variants if not variant.diverged]
    assert 2 <= len(comparison.variants) <= 12 and max(steps) - 6 <= min(steps) > 0
    for variant in comparison.variants:
        alone = Experiment(replace(base.settings, **{setting: variant.value}))
        alone.run(variant.snapshot.step)
        assert alone.network.parameters.tolist() == variant.snapshot.network.parameters.tolist()
